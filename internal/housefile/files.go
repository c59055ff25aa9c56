// Package housefile reads the files that a house writes: its ways, its pay tables and the YAML of its config.
// They may be on disk, or have come in a call. docs/files.md has their forms.
package housefile

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/paigow/paigow/internal/textfile"
	"github.com/paigow/paigow/internal/waylang"
	"github.com/paigow/paigow/internal/workbook"
	"github.com/paigow/paigow/internal/yamlfile"
)

const (
	// maxWayBytes is the most that either game takes.
	maxWayBytes  = 64 << 20
	maxYAMLBytes = 4 << 20
)

// Files says how to read them.
type Files struct {
	// Encoding is that of a file with no byte-order mark.
	Encoding textfile.Encoding
	// Note, unless nil, is told of a file that may not have been read as it was meant.
	Note func(path, note string)
}

func (f Files) note(path, note string) {
	if f.Note != nil {
		f.Note(path, note)
	}
}

// fromDisk opens a file for a reader, and names it in the reader's error.
func fromDisk[T any](path string, read func(io.Reader) (T, error)) (none T, _ error) {
	file, err := os.Open(path)
	if err != nil {
		return none, err
	}
	value, err := read(file)
	if err = errors.Join(err, file.Close()); err != nil {
		return none, fmt.Errorf("%s: %w", path, err)
	}
	return value, nil
}

// WaySource is [Files.ReadWaySource] for a file on disk.
func (f Files) WaySource(path string) ([]byte, error) {
	return fromDisk(path, func(file io.Reader) ([]byte, error) { return f.ReadWaySource(path, file, maxWayBytes) })
}

// ReadWaySource gives a way's file as it is compiled: in UTF-8, and a workbook as CSV.
// If that comes to more than limit bytes, it is cut off somewhere past the limit.
func (f Files) ReadWaySource(path string, file io.Reader, limit int64) ([]byte, error) {
	buffered := bufio.NewReader(file)
	head, _ := buffered.Peek(len(waylang.CompiledPokerPrefix)) // a fault comes again on reading
	isBook, err := workbook.Is(head)
	switch {
	case err != nil:
		return nil, err
	case isBook:
		return f.longestSheet(path, buffered, limit)
	case string(head) == waylang.CompiledPokerPrefix:
		return io.ReadAll(io.LimitReader(buffered, limit+1))
	}
	return f.text(buffered, limit)
}

func (f Files) text(file io.Reader, limit int64) ([]byte, error) {
	return io.ReadAll(io.LimitReader(textfile.Decode(file, f.Encoding), limit+1))
}

// YAML parses a file on disk.
func (f Files) YAML(path string) (yamlfile.Node, error) { return fromDisk(path, f.readYAML) }

func (f Files) readYAML(file io.Reader) (yamlfile.Node, error) {
	text, err := f.text(file, maxYAMLBytes)
	if err != nil {
		return yamlfile.Node{}, err
	}
	if len(text) > maxYAMLBytes {
		return yamlfile.Node{}, fmt.Errorf("it is larger than the limit of %d MiB", maxYAMLBytes>>20)
	}
	return yamlfile.Parse(string(text))
}
