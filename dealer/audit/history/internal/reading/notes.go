package reading

import (
	"slices"

	"github.com/paigow/paigow/dealer/audit/history/internal/record"
	"github.com/paigow/paigow/dealer/audit/history/internal/words"
)

// fileNotes has each note once, with the files that it is true of. A month's files are mostly alike.
type fileNotes struct {
	texts []string
	files map[string][]string
}

func (n *fileNotes) add(note, file string) {
	if n.files == nil {
		n.files = map[string][]string{}
	}
	if n.files[note] == nil {
		n.texts = append(n.texts, note)
	}
	if !slices.Contains(n.files[note], file) {
		n.files[note] = append(n.files[note], file)
	}
}

func (n *fileNotes) addTo(h *record.History) {
	const mostNamed = 3
	for _, note := range n.texts {
		if files := words.List(n.files[note], mostNamed); files != "" {
			note = files + ": " + note
		}
		h.Notes = append(h.Notes, note)
	}
}
