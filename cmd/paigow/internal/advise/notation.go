package advise

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/spf13/cobra"

	"github.com/paigow/paigow/cmd/paigow/internal/cli"
	"github.com/paigow/paigow/internal/textfile"
	"github.com/paigow/paigow/paigow"
	"github.com/paigow/paigow/paigow/advice"
)

// A notationReader decides what 11 and 12 mean in each question: by the flag, the question's own tiles, or the other lines of input.
type notationReader struct {
	given paigow.Notation
	input paigow.Clues
}

// newNotationReader reads standard input through once, if the questions are there and it is a file. A pipe shows only its earlier lines.
func newNotationReader(cmd *cobra.Command, flag cli.NotationFlag, terms advice.Terms, args []string) (*notationReader, error) {
	r := &notationReader{given: paigow.Notation(flag)}
	if len(terms.Game.Faces()) == 0 {
		return r, cli.RefuseFlags(cmd, "for "+terms.Game.Pieces(), "notation")
	}
	file, isFile := cmd.InOrStdin().(*os.File)
	if !isFile || r.given != 0 || len(args) != 1 || args[0] != "-" {
		return r, nil
	}
	info, err := file.Stat()
	start, seekErr := file.Seek(0, io.SeekCurrent)
	if err != nil || seekErr != nil || !info.Mode().IsRegular() {
		return r, nil
	}
	// Any fault is met again, and reported, when the lines are answered.
	lines := bufio.NewScanner(textfile.Decode(io.NewSectionReader(file, start, info.Size()-start), cli.FilesOf(cmd).Encoding))
	for lines.Scan() {
		r.input.Add(splitHands(terms, lines.Text())...)
	}
	return r, nil
}

// resolve rewrites each 11 and 12 in the texts of one question, if anything shows how they are meant.
func (r *notationReader) resolve(texts ...string) []string {
	var own paigow.Clues
	own.Add(texts...)
	r.input.Add(texts...)
	notation := r.given
	if notation == 0 && own.Pips+own.Halves == 0 {
		notation = r.input.Notation()
	}
	resolved := make([]string, len(texts))
	for i, text := range texts {
		resolved[i] = notation.Rewrite(text)
	}
	return resolved
}

// namingTheFlag adds the other way out to a refusal of 11 and 12.
func namingTheFlag(err error) error {
	if errors.Is(err, paigow.ErrAmbiguous) {
		return fmt.Errorf("%w; or say which with --notation halves or --notation pips", err)
	}
	return err
}
