// Package workbook reads the rows of an XLSX workbook as text, by the values of their cells.
package workbook

import (
	"archive/zip"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"

	"github.com/xuri/excelize/v2"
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
	file *excelize.File
	// layouts and hidden are by the name of their sheet, and formats by the index of their style.
	layouts  map[string]layout
	hidden   map[string]bool
	formats  []format
	from1904 bool
	// calculated says that a spreadsheet saved the workbook, so that a formula's result of 0 is real.
	calculated bool
	// xml and text count what has been read of the sheets. Any number of sheets can name one part.
	xml, text allowance
}

// Open refuses a workbook that is damaged, or that expands to more than limit bytes, which may be up to [MaxBytes].
func Open(ctx context.Context, file io.Reader, limit int64) (*Book, error) {
	mostPacked := min(limit, maxPackedBytes)
	packed, err := io.ReadAll(io.LimitReader(file, mostPacked+1))
	if err != nil {
		return nil, err
	}
	if int64(len(packed)) > mostPacked {
		return nil, pastLimit("the workbook is larger than the limit of %d MiB: save it as CSV", mostPacked>>20)
	}
	archive, err := zip.NewReader(bytes.NewReader(packed), int64(len(packed)))
	if err != nil {
		return nil, fmt.Errorf("the workbook is damaged or cut short: %w", err)
	}
	checked, err := checkArchive(ctx, archive, limit)
	if err != nil {
		return nil, err
	}
	if len(checked.targets) == 0 {
		return nil, errNoWorkbook
	}

	b := &Book{xml: allowance{limit: limit}, text: allowance{limit: limit}}
	// Raw values, since a cell's format may hide its cents.
	b.file, err = excelize.OpenReader(bytes.NewReader(packed), excelize.Options{RawCellValue: true, UnzipSizeLimit: limit})
	if err != nil {
		return nil, fmt.Errorf("the workbook cannot be read: %w", err)
	}
	if err := b.readProperties(checked); err != nil {
		return nil, errors.Join(err, b.Close())
	}
	return b, nil
}

var errNoWorkbook = errors.New("this archive is not an XLSX workbook: unpack it, or save it as XLSX or CSV")

func (b *Book) readProperties(checked *check) error {
	properties, err := b.file.GetWorkbookProps()
	if err != nil {
		return fmt.Errorf("the workbook is damaged or cut short: %w", err)
	}
	sheets := b.file.WorkBook.Sheets.Sheet
	switch {
	case len(sheets) == 0:
		return errNoWorkbook
	case len(sheets) > maxSheets:
		return fmt.Errorf("the workbook has more than the limit of %d sheets", maxSheets)
	}
	b.layouts = map[string]layout{}
	b.hidden = map[string]bool{}
	for _, sheet := range sheets {
		b.hidden[sheet.Name] = sheet.State == "hidden" || sheet.State == "veryHidden"
		b.layouts[sheet.Name] = checked.layouts[checked.targets[sheet.ID]]
	}
	b.formats = formatsOf(b.file)
	b.from1904 = properties.Date1904 != nil && *properties.Date1904
	calculation := b.file.WorkBook.CalcPr
	b.calculated = calculation != nil && (calculation.FullCalcOnLoad == nil || !*calculation.FullCalcOnLoad)
	return nil
}

// Close removes what was unpacked.
func (b *Book) Close() error { return b.file.Close() }

// Sheets names the sheets, in order.
func (b *Book) Sheets() []string { return b.file.GetSheetList() }

// Read hands one sheet to a function.
func (b *Book) Read(name string, read func(*Sheet) error) error {
	layout := b.layouts[name]
	if layout.part != nil {
		if err := b.xml.spend(int(layout.part.UncompressedSize64)); err != nil {
			return err
		}
	}
	if layout.hasEmptyStyle {
		if err := b.removeEmptyStyles(layout.part); err != nil {
			return err
		}
	}
	rows, err := b.file.Rows(name)
	if err != nil {
		return fmt.Errorf("the workbook lists it, but it cannot be read: %w", err)
	}
	err = read(&Sheet{Hidden: b.hidden[name], book: b, rows: rows, layout: layout, merged: map[int]mergedCell{}})
	if closeErr := rows.Close(); err == nil {
		return closeErr
	}
	return err
}

var emptyStyle = regexp.MustCompile(`(<[^<>]*)\ss\s*=\s*(?:""|'')`)

// removeEmptyStyles gives excelize a sheet with no s="", since it would skip every cell that has one.
func (b *Book) removeEmptyStyles(part *zip.File) error {
	content, err := part.Open()
	if err != nil {
		return err
	}
	sheet, err := io.ReadAll(content)
	if err := errors.Join(err, content.Close()); err != nil {
		return err
	}
	b.file.Pkg.Store(strings.ReplaceAll(part.Name, `\`, "/"), emptyStyle.ReplaceAll(sheet, []byte("$1")))
	return nil
}
