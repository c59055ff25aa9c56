package cli

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"os"

	"github.com/paigow/paigow/internal/textfile"
)

// AsUTF8 reads what a program wrote, however Windows saved it.
func AsUTF8(r io.Reader) io.Reader { return textfile.Decode(r, textfile.Encoding{}) }

// ReadAtMost keeps a wrong file, however large, from filling memory.
func ReadAtMost(path string, size int64) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	data, err := io.ReadAll(io.LimitReader(file, size))
	return data, errors.Join(err, file.Close())
}

// Exists reports whether there is such a file, even one that cannot be read.
func Exists(file string) bool {
	_, err := os.Stat(file)
	return !errors.Is(err, fs.ErrNotExist)
}

// Interruptible lets Ctrl-C end a read that is waiting on a terminal.
func Interruptible(ctx context.Context, in io.Reader) io.Reader {
	r, w := io.Pipe()
	context.AfterFunc(ctx, func() { w.CloseWithError(ErrInterrupted) })
	go func() {
		_, err := io.Copy(w, in)
		w.CloseWithError(err)
	}()
	return r
}

// ErrInterrupted ends a command that was stopped by Ctrl-C or a signal.
var ErrInterrupted = errors.New("interrupted")
