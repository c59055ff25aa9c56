package advise

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/paigow/paigow/cmd/paigow/internal/cli"
	"github.com/paigow/paigow/internal/textfile"
	"github.com/paigow/paigow/paigow"
)

// A tileSpeller settles 11 and 12 in each question: by the flag, the question's own tiles, or the other lines of input.
type tileSpeller struct {
	given    paigow.Notation
	input    paigow.Clues
	warnings io.Writer
}

// speller reads standard input through once, if the questions are there and it is a file. A pipe shows only its earlier lines.
func newSpeller(f cli.NotationFlag, cmd *cobra.Command, args []string) *tileSpeller {
	s := &tileSpeller{given: paigow.Notation(f), warnings: cmd.ErrOrStderr()}
	file, isFile := cmd.InOrStdin().(*os.File)
	if !isFile || s.given != 0 || len(args) != 1 || args[0] != "-" {
		return s
	}
	info, err := file.Stat()
	start, seekErr := file.Seek(0, io.SeekCurrent)
	if err != nil || seekErr != nil || !info.Mode().IsRegular() {
		return s
	}
	// Any fault is met again, and reported, when the lines are answered.
	for lines := bufio.NewScanner(textfile.Decode(io.NewSectionReader(file, start, info.Size()-start), cli.FilesOf(cmd).Encoding)); lines.Scan(); {
		s.input.Add(splitAtStroke(lines.Text(), paigow.ParseHand)...)
	}
	return s
}

// respell rewrites the texts of one question.
func (s *tileSpeller) respell(texts ...string) []string {
	var own paigow.Clues
	own.Add(texts...)
	s.input.Add(texts...)
	notation := s.given
	switch {
	case own.Doubtful == 0:
		return texts
	case notation != 0:
	case own.Pips+own.Halves > 0:
		notation = own.Notation()
	default:
		notation = s.input.Notation()
	}
	if notation == 0 && (own.Codes > 0 || s.input.Pips > 0) {
		fmt.Fprintf(s.warnings, "paigow: warning: in %q, 11 and 12 are ambiguous: halves (1-1 Day, 1-2 Gee Joon) or pips (5-6 Foo, 6-6 Teen). "+
			"Halves are the default; say which with --notation halves or --notation pips\n", strings.Join(strings.Fields(strings.Join(texts, " ")), " "))
	}
	respelt := make([]string, len(texts))
	for i, text := range texts {
		respelt[i] = notation.Respell(text)
	}
	return respelt
}
