package dealer

import (
	"bufio"
	"bytes"
	"context"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/paigow/paigow/internal/textfile"
	"github.com/paigow/paigow/internal/workbook"
	"github.com/paigow/paigow/paigow/houseway"
	"github.com/paigow/paigow/paigow/poker"
)

// Files reads the files that a house writes: its config, ways and pay tables. docs/files.md has their forms.
type Files struct {
	// Encoding is that of a file with no byte-order mark.
	Encoding textfile.Encoding
	// Note, unless nil, is told of a file that may not have been read as it was meant.
	Note func(path, note string)
	// upload, unless nil, is read in place of any file.
	upload io.Reader
}

func (f Files) note(path, note string) {
	if f.Note != nil && note != "" {
		f.Note(path, note)
	}
}

// Way compiles a way for tiles from YAML, CSV or a workbook.
func (f Files) Way(path string) (*houseway.Way, error) {
	return houseway.Load(path, func(path string) ([]byte, error) { return f.WaySource(path, houseway.MaxFileSize) })
}

// PokerWay compiles a way for poker from YAML, CSV or a workbook.
func (f Files) PokerWay(path string) (*poker.Way, error) {
	return poker.LoadWay(path, func(path string) ([]byte, error) { return f.WaySource(path, poker.MaxWayFileSize) })
}

// WaySource is a way's file as [houseway.Parse] and [poker.ParseWay] take it: in UTF-8, and a workbook
// as CSV. If that comes to more than limit bytes, it is cut off somewhere past the limit.
func (f Files) WaySource(path string, limit int64) ([]byte, error) {
	return f.readFile(path, func(file *bufio.Reader) ([]byte, error) { return f.waySource(path, file, limit) })
}

func (f Files) waySource(path string, file *bufio.Reader, limit int64) ([]byte, error) {
	head, _ := file.Peek(len(poker.CompiledWayPrefix)) // a fault comes again on reading
	switch isBook, err := workbook.Is(head); {
	case err != nil:
		return nil, err
	case isBook:
		return f.longestSheet(path, file, limit)
	case string(head) == poker.CompiledWayPrefix:
		return io.ReadAll(io.LimitReader(file, limit+1))
	}
	return f.decode(file, limit)
}

func (f Files) open(path string) (io.ReadCloser, error) {
	if f.upload != nil {
		return io.NopCloser(f.upload), nil
	}
	return os.Open(path)
}

func (f Files) readFile(path string, read func(*bufio.Reader) ([]byte, error)) ([]byte, error) {
	file, err := f.open(path)
	if err != nil {
		return nil, err
	}
	data, err := read(bufio.NewReader(file))
	if err = errors.Join(err, file.Close()); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return data, nil
}

func (f Files) decode(file io.Reader, limit int64) ([]byte, error) {
	return io.ReadAll(io.LimitReader(textfile.Decode(file, f.Encoding), limit+1))
}

// longestSheet is the way's table, beside any covers and notes. Its lines are the sheet's rows.
func (f Files) longestSheet(path string, file io.Reader, limit int64) (longest []byte, err error) {
	// As XML, and beside its covers and notes, a table is many times its size as CSV.
	book, err := workbook.Open(context.Background(), file, min(16*limit, workbook.MaxBytes))
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, book.Close()) }()
	var chosen string
	var uncalculated error
	for _, name := range book.Sheets() {
		var table sheetAsCSV
		if err := book.Read(name, func(s *workbook.Sheet) error { return table.write(s, limit) }); err != nil {
			return nil, fmt.Errorf("sheet %q: %w", name, err)
		}
		if bytes.Count(table.Bytes(), []byte("\n")) > bytes.Count(longest, []byte("\n")) {
			longest = table.Bytes()
			chosen = name
			uncalculated = table.uncalculated
		}
	}
	if uncalculated != nil {
		return nil, fmt.Errorf("sheet %q: %w", chosen, uncalculated)
	}
	if len(book.Sheets()) > 1 {
		f.note(path, fmt.Sprintf("Only the longest sheet, %q, was read.", chosen))
	}
	return longest, nil
}

type sheetAsCSV struct {
	bytes.Buffer
	// uncalculated names the first cell that has a formula in place of a value, if any does.
	uncalculated error
}

func (table *sheetAsCSV) write(s *workbook.Sheet, limit int64) error {
	rows := csv.NewWriter(table)
	defer rows.Flush()
	for int64(table.Len()) <= limit {
		cells, _, err := s.Next()
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return err
		}
		for i, cell := range cells {
			cells[i] = strings.Join(strings.Fields(cell), " ")
			if table.uncalculated == nil {
				table.uncalculated = s.CheckCalculated(i)
			}
		}
		if err := rows.Write(cells); err != nil {
			return err
		}
	}
	return nil
}
