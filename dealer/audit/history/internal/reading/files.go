// Package reading makes a history of files, each delimited text or XLSX.
package reading

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"sync/atomic"

	"github.com/paigow/paigow/dealer/audit/history/internal/record"
	"github.com/paigow/paigow/dealer/audit/history/internal/words"
	"github.com/paigow/paigow/internal/textfile"
	"github.com/paigow/paigow/paigow"
)

// A File is a part of a history. Package history describes each field.
type File struct {
	Name       string
	Open       func() (io.ReadCloser, error)
	Size       int64
	MayBeOther bool
}

// Options say how the files are written, and which rules their tables have. Package history describes each.
type Options struct {
	House  record.House
	Tables map[string]record.House

	Columns  map[string]string
	Decimal  byte
	Encoding string
	Notation paigow.Notation
	record.Assumed
	// Progress is given the share that has been read, now and then.
	Progress func(share float64)
}

// MaxFiles is how many a history may have.
const MaxFiles = 10_000

// files has what the readers of a history's files share.
type files struct {
	history  *record.History
	options  Options
	encoding textfile.Encoding
	mapped   *mapping
	// sideColumns has where each kind of side bet was first found in columns of its own.
	sideColumns map[record.Kind]sideColumnsAt
	// size is that of all the files, and done that of those which have been read.
	size, done int64
	notes      fileNotes
	// unlisted names the tables that the options give no rules, and names has the file that has each digest.
	unlisted []string
	names    map[string]string
}

// Read reads files into an empty history, and finishes it. A row that cannot be read is marked so. The error is for
// a file that cannot be used at all. It returns the names of the files that may be no part of a history, and are none.
func Read(ctx context.Context, history *record.History, all []File, options Options) (leftOut []string, _ error) {
	f, err := newFiles(history, all, options)
	if err != nil {
		return nil, err
	}
	for _, file := range all {
		err := f.read(ctx, file)
		switch {
		case errors.Is(err, errOtherFile):
			leftOut = append(leftOut, words.Printable(file.Name))
		case isHeaderless(err) && len(all) > 1:
			return nil, fmt.Errorf("%s: %w. If it is no hand history, move it away from the others", words.Printable(file.Name), err)
		case err != nil && file.Name != "":
			return nil, fmt.Errorf("%s: %w", words.Printable(file.Name), err)
		case err != nil:
			return nil, err
		}
		f.done += file.Size
	}
	if err := f.checkAnyBets(leftOut); err != nil {
		return nil, err
	}
	if err := f.mapped.checkAllFound(); err != nil {
		return nil, err
	}
	f.notes.addTo(history)
	if err := history.Finish(options.Assumed); err != nil {
		return nil, err
	}
	return leftOut, f.applyRules()
}

func newFiles(history *record.History, all []File, options Options) (f *files, err error) {
	if len(all) > MaxFiles {
		return nil, fmt.Errorf("there are more than the limit of %s files", words.Grouped(MaxFiles))
	}
	if d := options.Decimal; d != 0 && d != '.' && d != ',' {
		return nil, fmt.Errorf("the decimal mark %q is neither a point nor a comma", d)
	}
	f = &files{history: history, options: options, sideColumns: map[record.Kind]sideColumnsAt{}, names: map[string]string{}}
	for _, file := range all {
		f.size += file.Size
	}
	if f.encoding, err = textfile.ParseEncoding(options.Encoding, "--encoding"); err != nil {
		return nil, err
	}
	f.mapped, err = newMapping(options)
	return f, err
}

func (f *files) checkAnyBets(leftOut []string) error {
	switch read := f.history.Files; {
	case f.history.Rows.Len() > 0:
		return nil
	case len(read) == 0 && len(leftOut) > 0:
		return fmt.Errorf("no file is a hand history; there are only %s", words.List(leftOut, 5))
	case len(read) == 0:
		return errors.New("there is no file to check")
	case len(read) > 1:
		return errors.New("each file has a header and no bets, so there is nothing to check")
	case read[0].Name == "":
		return errors.New("it has a header and no bets, so there is nothing to check")
	default:
		return fmt.Errorf("%s has a header and no bets, so there is nothing to check", read[0].Name)
	}
}

func isHeaderless(err error) bool {
	miss, isMiss := errors.AsType[*headerError](err)
	return isMiss && miss.known <= columnsOfAHistory/2
}

// errOtherFile is for a file that may be no hand history, and shows no sign of being one.
var errOtherFile = errors.New("it is no hand history")

func (f *files) read(ctx context.Context, file File) (err error) {
	opened, err := file.Open()
	if err != nil {
		return err
	}
	defer func() { _ = opened.Close() }() // nothing was written

	// A file that can be read twice is hashed first, so that a copy is not read at all.
	h := f.history
	hash := sha256.New()
	digest := func() string { return hex.EncodeToString(hash.Sum(nil)) }
	content := io.TeeReader(opened, hash)
	if again, ok := opened.(io.ReadSeeker); ok && file.Size > 0 {
		if err := hashAndRewind(hash, again); err != nil {
			return err
		}
		content = opened
		if original, isCopy := f.names[digest()]; isCopy {
			f.noteCopy(words.Printable(file.Name), original)
			return nil
		}
	}

	h.Files = append(h.Files, record.File{Name: words.Printable(file.Name)})
	r := f.newReader(file)
	err = r.read(ctx, &countingReader{content, &r.bytesRead})
	if file.MayBeOther && err != nil && ctx.Err() == nil && !r.looksLikeHistory(err) {
		h.Files = h.Files[:len(h.Files)-1]
		return errOtherFile
	}
	r.recorded().SHA256 = digest()
	f.names[digest()] = r.recorded().Name
	for _, note := range r.notes {
		f.notes.add(note, r.recorded().Name)
	}
	return err
}

func (f *files) noteCopy(name, original string) {
	if name == original {
		f.history.Notef("%s was given twice, and counts once.", name)
	} else {
		f.history.Notef("%s is the same file as %s, and counts once.", name, original)
	}
}

func hashAndRewind(hash io.Writer, file io.ReadSeeker) error {
	if _, err := io.Copy(hash, file); err != nil {
		return err
	}
	_, err := file.Seek(0, io.SeekStart)
	return err
}

// A countingReader counts on one goroutine for another to see.
type countingReader struct {
	io.Reader
	count *atomic.Int64
}

func (c *countingReader) Read(p []byte) (int, error) {
	n, err := c.Reader.Read(p)
	c.count.Add(int64(n))
	return n, err
}
