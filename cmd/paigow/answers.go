package main

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/text/language"
	"golang.org/x/text/message"

	"github.com/paigow/paigow/internal/textfile"
)

// An answer is a command's result: text for people, and its fields for --json.
type answer interface{ print(io.Writer) }

func writeAnswer(w io.Writer, a answer, asJSON bool) error {
	if asJSON {
		encoder := json.NewEncoder(w)
		encoder.SetEscapeHTML(false)
		return encoder.Encode(a)
	}
	// A buffer keeps the first failed write, which print has no way to report.
	buffered := bufio.NewWriter(w)
	a.print(buffered)
	return buffered.Flush()
}

// answerEach answers the question, or each line of input if the question is "-".
// A bad line is reported, and the lines after it are still answered.
func answerEach(cmd *cobra.Command, question string, asJSON bool, ask func(string) (answer, error)) error {
	if question != "-" {
		a, err := ask(question)
		if err != nil {
			return badInput(err)
		}
		return writeAnswer(cmd.OutOrStdout(), a, asJSON)
	}

	out, failed := bufio.NewWriter(cmd.OutOrStdout()), 0
	in := flushingReader{interruptible(cmd.Context(), cmd.InOrStdin()), out}
	files := filesOf(cmd)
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
			fmt.Fprintf(cmd.ErrOrStderr(), "paigow: line %d: %v\n", number, err)
			a = badLine{number, err.Error()}
		}
		if err := writeAnswer(out, a, asJSON); err != nil {
			return err
		}
	}
	if note := text.Note(); note != "" {
		files.Note("standard input", note)
	}
	switch err := errors.Join(lines.Err(), out.Flush()); {
	case errors.Is(err, bufio.ErrTooLong):
		return badInput(fmt.Errorf("line %d is too long", number+1))
	case lines.Err() != nil && !errors.Is(err, errInterrupted) && out.Flush() == nil:
		return badInput(err)
	case err == nil && failed > 0:
		return badInput(fmt.Errorf("%d of %d lines could not be used", failed, number))
	default:
		return err
	}
}

// A badLine keeps JSON answers in step with the lines of input.
type badLine struct {
	Line  int    `json:"line"`
	Error string `json:"error"`
}

func (badLine) print(io.Writer) {}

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

// interruptible lets Ctrl-C end a read that is waiting on a terminal.
func interruptible(ctx context.Context, in io.Reader) io.Reader {
	r, w := io.Pipe()
	context.AfterFunc(ctx, func() { w.CloseWithError(errInterrupted) })
	go func() {
		_, err := io.Copy(w, in)
		w.CloseWithError(err)
	}()
	return r
}

var errInterrupted = errors.New("interrupted")

// grouped writes a count with commas.
func grouped(n int64) string { return message.NewPrinter(language.English).Sprint(n) }

func percentage(share float64, digits int) string { return fmt.Sprintf("%.*f%%", digits, 100*share) }
