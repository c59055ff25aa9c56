package advise

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/paigow/paigow/cmd/paigow/internal/cli"
	"github.com/paigow/paigow/internal/textfile"
)

// answerEach answers the question, or each line of input if the question is "-".
// A bad line is reported, and the lines after it are still answered.
func answerEach(cmd *cobra.Command, question string, asJSON bool, ask func(string) (cli.Answer, error)) error {
	if question != "-" {
		a, err := ask(question)
		if err != nil {
			return cli.BadInput(namingTheFlag(err))
		}
		return cli.WriteAnswer(cmd.OutOrStdout(), a, asJSON)
	}

	out, failed := bufio.NewWriter(cmd.OutOrStdout()), 0
	in := flushingReader{cli.Interruptible(cmd.Context(), cmd.InOrStdin()), out}
	files := cli.FilesOf(cmd)
	text := textfile.Decode(in, files.Encoding)
	lines, number := bufio.NewScanner(text), 0
	for lines.Scan() {
		number++
		if strings.TrimSpace(lines.Text()) == "" {
			continue
		}
		a, err := ask(lines.Text())
		if err != nil {
			failed++
			err = namingTheFlag(err)
			fmt.Fprintf(cmd.ErrOrStderr(), "paigow: line %d: %v\n", number, err)
			a = badLine{number, err.Error()}
		}
		if err := cli.WriteAnswer(out, a, asJSON); err != nil {
			return err
		}
	}
	switch err := errors.Join(lines.Err(), out.Flush()); {
	case errors.Is(err, bufio.ErrTooLong):
		return cli.BadInput(fmt.Errorf("line %d is too long", number+1))
	case lines.Err() != nil && !errors.Is(err, cli.ErrInterrupted) && out.Flush() == nil:
		return cli.BadInput(err)
	case err == nil && failed > 0:
		return cli.BadInput(fmt.Errorf("%d of %d lines could not be used", failed, number))
	default:
		return err
	}
}

// A badLine keeps JSON answers in step with the lines of input.
type badLine struct {
	Line  int    `json:"line"`
	Error string `json:"error"`
}

func (badLine) Print(io.Writer) {}

// A flushingReader sends the answers so far before it waits for more input, so
// that a person or a program can ask one line at a time.
type flushingReader struct {
	io.Reader
	answers *bufio.Writer
}

func (r flushingReader) Read(p []byte) (int, error) {
	if err := r.answers.Flush(); err != nil {
		return 0, err
	}
	return r.Reader.Read(p)
}
