package history

import (
	"errors"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/paigow/paigow/paigow"
)

// A handReader remembers each spelling of a hand, since a file has few.
type handReader map[string][2]piece

func (known handReader) read(text string) ([2]piece, error) {
	const most = 1 << 16
	hand, ok := known[text]
	if ok {
		return hand, nil
	}
	hand, err := parseHand(text)
	if err == nil && len(known) < most {
		known[strings.Clone(text)] = hand
	}
	return hand, err
}

// parseHand reads each tile alone, so that a hand such as 1-2 1-2 is found impossible, not unreadable.
func parseHand(text string) ([2]piece, error) {
	const longest = 80
	if text == "" {
		return [2]piece{}, errors.New("there are no tiles")
	}
	if len(text) > longest {
		return [2]piece{}, errors.New("it is too long to be two tiles")
	}
	for i, c := range text {
		end, start := i, i+utf8.RuneLen(c)
		if c == ']' {
			end = start
		} else if !unicode.IsSpace(c) && !strings.ContainsRune(",;/+&|", c) {
			continue
		}
		if first, ok := parsePiece(text[:end]); ok {
			if second, ok := parsePiece(text[start:]); ok {
				return [2]piece{first, second}, nil
			}
		}
	}
	_, err := paigow.ParseHand(text)
	if err == nil {
		err = errors.New("put a space between the two tiles")
	}
	return [2]piece{}, err
}

func parsePiece(text string) (piece, bool) {
	text = strings.Replace(text, "/", "-", 1)
	tile, err := paigow.ParseTile(text)
	if err != nil {
		return 0, false
	}
	// Of the two unlike tiles of a mixed pair, only a name can give way to the face.
	if tile.Kind() >= paigow.ChopGow {
		if _, err := paigow.ParseTiles(tile.String() + " " + text); err == nil {
			return piece(tile) | named, true
		}
	}
	return piece(tile.Face()), true
}
