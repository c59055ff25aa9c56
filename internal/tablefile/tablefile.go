// Package tablefile reads a table that is either delimited text or an XLSX workbook, told apart by content.
package tablefile

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/paigow/paigow/internal/textfile"
	"github.com/paigow/paigow/internal/workbook"
)

// A Sheet is one sheet of a workbook, or all of a text file.
type Sheet struct {
	// Name is empty for text, and Delimiter is 0 for a workbook.
	Name      string
	Delimiter rune
	// Hidden says that a spreadsheet does not show the sheet.
	Hidden bool

	ctx  context.Context
	next func() (cells []string, line int, err error)
	// worksheet is nil for text.
	worksheet *workbook.Sheet
	// index is its place among the workbook's count of sheets.
	index, count int
}

// Next returns a row's cells and its line, and after the last row [io.EOF]. The slice is good until the next call.
func (s *Sheet) Next() (cells []string, line int, err error) {
	if err := s.ctx.Err(); err != nil {
		return nil, 0, err
	}
	return s.next()
}

// IsNumber reports whether a cell of the last row is a workbook's number, whose decimal mark is always a point.
func (s *Sheet) IsNumber(column int) bool { return s.worksheet != nil && s.worksheet.IsNumber(column) }

// Currency is the sign or the code that the format of a cell in the last row shows, if any.
func (s *Sheet) Currency(column int) string {
	if s.worksheet == nil {
		return ""
	}
	return s.worksheet.Currency(column)
}

// IsRowHidden reports whether a spreadsheet does not show the last row.
func (s *Sheet) IsRowHidden() bool { return s.worksheet != nil && s.worksheet.IsRowHidden() }

// IsColumnHidden reports whether a spreadsheet does not show a column.
func (s *Sheet) IsColumnHidden(column int) bool {
	return s.worksheet != nil && s.worksheet.IsColumnHidden(column)
}

// ShareRead is about how much of a workbook has been read, from 0 to 1. For text it is not known.
func (s *Sheet) ShareRead() (share float64, known bool) {
	if s.worksheet == nil {
		return 0, false
	}
	return (float64(s.index) + s.worksheet.ShareRead()) / float64(s.count), true
}

// CheckCalculated refuses the last row if any of these cells has a formula in place of a value. A column of -1 is none.
func (s *Sheet) CheckCalculated(columns []int) error {
	if s.worksheet == nil {
		return nil
	}
	for _, column := range columns {
		if column < 0 {
			continue
		}
		if err := s.worksheet.CheckCalculated(column); err != nil {
			return err
		}
	}
	return nil
}

// Read hands each sheet of a file to a function, until one fails. Known counts the columns that a row names, as for [textfile.NewRows].
func Read(ctx context.Context, file io.Reader, encoding textfile.Encoding, known func([]string) int, read func(*Sheet) error) error {
	buffered := bufio.NewReader(file)
	head, err := buffered.Peek(4)
	if err != nil && !errors.Is(err, io.EOF) {
		return err
	}
	isBook, err := workbook.Is(head)
	if err != nil {
		return err
	}
	if isBook {
		return readWorkbook(ctx, buffered, read)
	}
	rows := textfile.NewRows(textfile.Decode(buffered, encoding), known)
	return read(&Sheet{Delimiter: rows.Delimiter(), ctx: ctx, next: rows.Next})
}

func readWorkbook(ctx context.Context, file io.Reader, read func(*Sheet) error) (err error) {
	book, err := workbook.Open(ctx, file, workbook.MaxBytes)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, book.Close()) }()
	names := book.Sheets()
	for i, name := range names {
		err := book.Read(name, func(s *workbook.Sheet) error {
			return read(&Sheet{Name: name, Hidden: s.Hidden, ctx: ctx, next: s.Next, worksheet: s, index: i, count: len(names)})
		})
		if err != nil {
			return fmt.Errorf("sheet %q: %w", name, err)
		}
	}
	return nil
}
