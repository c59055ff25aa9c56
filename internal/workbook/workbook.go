// Package workbook reads the rows of an XLSX workbook as text, by the values of their cells.
package workbook

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"

	"github.com/xuri/excelize/v2"

	"github.com/paigow/paigow/internal/textfile"
)

// Is tells a workbook from text by its first four bytes. The error is for a file that is neither.
func Is(head []byte) (bool, error) {
	switch {
	case bytes.HasPrefix(head, []byte("\xd0\xcf\x11\xe0")):
		return false, errors.New("this is an old XLS workbook, or one with a password: save it as XLSX or CSV with none")
	case bytes.HasPrefix(head, []byte("\x1f\x8b")):
		return false, errors.New("this is a gzip file: unpack it first")
	}
	return bytes.HasPrefix(head, []byte("PK\x03\x04")), nil
}

// A Book is an open workbook.
type Book struct {
	file     *excelize.File
	check    *workbookCheck
	formats  map[int]format
	from1904 bool
	// xml and text count what has been read of the sheets. Any number of sheets can name one part.
	xml, text allowance
}

// Open refuses a workbook that is damaged, or that expands to more than limit bytes, which may be up to [MaxBytes].
func Open(file io.Reader, limit int64) (*Book, error) {
	mostPacked := min(limit, maxPackedBytes)
	packed, err := io.ReadAll(io.LimitReader(file, mostPacked+1))
	if err != nil {
		return nil, err
	}
	if int64(len(packed)) > mostPacked {
		return nil, pastLimit("the workbook is larger than the limit of %d MiB: save it as CSV", mostPacked>>20)
	}
	b := &Book{formats: map[int]format{}, xml: allowance{limit: limit}, text: allowance{limit: limit}}
	if b.check, err = checkWorkbook(packed, limit); err != nil {
		return nil, err
	}
	// Raw values, since a cell's format may hide its cents.
	b.file, err = excelize.OpenReader(bytes.NewReader(packed), excelize.Options{RawCellValue: true, UnzipSizeLimit: limit})
	if err != nil {
		return nil, fmt.Errorf("the workbook cannot be read: %w", err)
	}
	properties, err := b.file.GetWorkbookProps()
	b.from1904 = properties.Date1904 != nil && *properties.Date1904
	switch sheets := len(b.Sheets()); {
	case sheets == 0:
		err = errors.New("this archive is not an XLSX workbook: unpack it, or save it as XLSX or CSV")
	case sheets > maxSheets:
		err = fmt.Errorf("the workbook has more than the limit of %d sheets", maxSheets)
	}
	if err != nil {
		return nil, errors.Join(err, b.Close())
	}
	return b, nil
}

// Close removes what was unpacked.
func (b *Book) Close() error { return b.file.Close() }

// Sheets names the sheets, in order.
func (b *Book) Sheets() []string { return b.file.GetSheetList() }

// Read hands one sheet to a function.
func (b *Book) Read(name string, read func(*Sheet) error) error {
	layout := b.check.layoutOf(name)
	if err := b.xml.spend(layout.xmlBytes); err != nil {
		return err
	}
	rows, err := b.file.Rows(name)
	if err != nil {
		return fmt.Errorf("the workbook lists it, but it cannot be read: %w", err)
	}
	err = read(&Sheet{book: b, rows: rows, layout: layout, merged: map[int]mergedCell{}})
	return cmp.Or(err, rows.Close())
}

// A Sheet yields its rows in order.
type Sheet struct {
	book *Book
	rows *excelize.Rows
	line int
	layout
	// styles and numbers are of the last row's cells, and merged of those that reach down from it or above.
	styles  [textfile.MaxColumns]int
	numbers [textfile.MaxColumns]bool
	merged  map[int]mergedCell
}

type mergedCell struct {
	text    string
	number  bool
	lastRow int
}

// Next returns a row's cells and its number, and after the last row [io.EOF].
// A rate is given as 5%, a time as 2026-03-14 20:00:00, and a merged cell in each of its rows.
func (s *Sheet) Next() (cells []string, line int, err error) {
	if !s.rows.Next() {
		return nil, 0, cmp.Or(s.rows.Error(), io.EOF)
	}
	s.line++
	if cells, err = s.rows.Columns(excelize.Options{RawCellValue: true}); err != nil {
		return nil, 0, err
	}
	if len(cells) > textfile.MaxColumns {
		return nil, 0, fmt.Errorf("line %d has more than the limit of %d columns", s.line, textfile.MaxColumns)
	}
	for ; len(s.changes) > 0 && int(s.changes[0].row) <= s.line; s.changes = s.changes[1:] {
		s.styles[s.changes[0].column] = int(s.changes[0].style)
	}
	for i, cell := range cells {
		cells[i], s.numbers[i] = s.book.value(cell, s.styles[i])
	}
	cells = s.fillMerged(cells)
	if err := s.count(cells); err != nil {
		return nil, 0, err
	}
	return cells, s.line, nil
}

// count measures a row as it would be in CSV.
func (s *Sheet) count(cells []string) error {
	size := 1
	for _, cell := range cells {
		size += len(cell) + 1
	}
	if size > maxRowBytes {
		return rowTooLong(s.line)
	}
	return s.book.text.spend(size)
}

// IsNumber reports whether a cell of the last row holds a number, whose decimal mark is always a point.
func (s *Sheet) IsNumber(column int) bool { return s.numbers[column] }

// fillMerged leaves a row empty if it has nothing of its own: it is then the lower half of the row above.
func (s *Sheet) fillMerged(cells []string) []string {
	if cmp.Or(cells...) != "" {
		for column, above := range s.merged {
			if above.lastRow < s.line {
				delete(s.merged, column)
				continue
			}
			cells = append(cells, make([]string, max(0, column+1-len(cells)))...)
			if cells[column] == "" {
				cells[column], s.numbers[column] = above.text, above.number
			}
		}
	}
	for _, m := range s.merges[s.line] {
		if m.column < len(cells) {
			s.merged[m.column] = mergedCell{cells[m.column], s.numbers[m.column], m.lastRow}
		}
	}
	return cells
}
