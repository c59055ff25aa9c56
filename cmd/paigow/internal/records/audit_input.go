package records

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/schollz/progressbar/v3"
	"github.com/spf13/cobra"

	"github.com/paigow/paigow/cmd/paigow/internal/cli"
)

// An input is a file or standard input, which shows progress and stops at Ctrl-C.
type input struct {
	io.ReadCloser
	name     string
	ctx      context.Context
	progress *progressbar.ProgressBar
}

func openInput(cmd *cobra.Command, path, doing string) (*input, error) {
	in := &input{name: path, ctx: cmd.Context()}
	size := int64(-1)
	if path == "-" {
		in.name = "standard input"
		in.ReadCloser = io.NopCloser(cli.Interruptible(in.ctx, cmd.InOrStdin()))
	} else {
		file, err := os.Open(path)
		if err != nil {
			return nil, cli.BadInput(err)
		}
		// The bar is kept short of full while the last of the work is done.
		if info, err := file.Stat(); err == nil && info.Mode().IsRegular() {
			size = info.Size() + info.Size()/10 + 1
		}
		in.ReadCloser = file
	}
	in.progress = cli.NewProgress(cmd.ErrOrStderr(), size, doing)
	return in, nil
}

func (in *input) Read(p []byte) (int, error) {
	if in.ctx.Err() != nil {
		return 0, cli.ErrInterrupted
	}
	n, err := in.ReadCloser.Read(p)
	_ = in.progress.Add(n)
	return n, err
}

// finish closes the input, and names it in the error that came of reading it.
func (in *input) finish(err error) error {
	_ = in.progress.Finish()
	_ = in.Close() // nothing was written
	switch {
	case err == nil:
		return nil
	case in.ctx.Err() != nil:
		return cli.ErrInterrupted
	default:
		return cli.BadInput(fmt.Errorf("%s: %w", in.name, err))
	}
}

// textStart returns a file's first byte other than space, or 0, and all of its text.
func textStart(file io.Reader) (byte, io.Reader) {
	text := bufio.NewReader(cli.AsUTF8(file))
	head, err := text.Peek(text.Size())
	if err != nil && !errors.Is(err, io.EOF) {
		return 0, io.MultiReader(bytes.NewReader(head), failedReader{err})
	}
	if head = bytes.TrimSpace(head); len(head) > 0 {
		return head[0], text
	}
	return 0, text
}

type failedReader struct{ err error }

func (r failedReader) Read([]byte) (int, error) { return 0, r.err }

// A jsonVisitor is given a value with the line that it starts on, or the error in parsing it.
type jsonVisitor func(value []byte, line int, err error) error

// eachJSONValue visits each value, and each element of an array. After a damaged one it goes on at the next line that opens an object.
func eachJSONValue(text io.Reader, visit jsonVisitor) error {
	lines := bufio.NewScanner(text)
	lines.Buffer(nil, maxReceiptBytes)
	var pending []byte
	start := 0
	for number := 1; lines.Scan(); number++ {
		if startsAValue(lines.Bytes(), pending) {
			if err := visitValues(pending, start, visit); err != nil {
				return err
			}
			pending = nil
			start = number
		}
		pending = append(pending, lines.Bytes()...)
		pending = append(pending, '\n')
		if len(pending) > maxReceiptBytes {
			return fmt.Errorf("line %d: a receipt is longer than the limit of 16 MiB", start)
		}
	}
	if errors.Is(lines.Err(), bufio.ErrTooLong) {
		return errors.New("a line is longer than the limit of 16 MiB")
	}
	return errors.Join(lines.Err(), visitValues(pending, start, visit))
}

// startsAValue reports whether a line is no part of the text before it.
// An object that is printed over several lines opens no other at the margin, except after a key. An array does.
func startsAValue(line, before []byte) bool {
	before = bytes.TrimSpace(before)
	if len(before) == 0 {
		return true
	}
	return bytes.HasPrefix(line, []byte("{")) && before[0] != '[' && !bytes.HasSuffix(before, []byte(":"))
}

func visitValues(text []byte, line int, visit jsonVisitor) error {
	values := json.NewDecoder(bytes.NewReader(text))
	for {
		var value json.RawMessage
		if err := values.Decode(&value); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return visit(nil, line, err)
		}
		elements := []json.RawMessage{value}
		if value[0] == '[' {
			_ = json.Unmarshal(value, &elements) // it has just been parsed
		}
		for _, element := range elements {
			if err := visit(element, line, nil); err != nil {
				return err
			}
		}
	}
}
