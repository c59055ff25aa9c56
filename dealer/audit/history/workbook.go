package history

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"math"

	"github.com/xuri/excelize/v2"
)

const (
	maxWorkbookBytes = 256 << 20
	maxUnpackedBytes = 1 << 30
	// maxPartBytes bounds all but the cells, since those parts are unpacked into memory.
	maxPartBytes = 64 << 20
	maxSheets    = math.MaxUint8
)

// loadWorkbook reads every sheet that has a header.
func (l *loader) loadWorkbook(file io.Reader) (err error) {
	packed, err := io.ReadAll(io.LimitReader(file, maxWorkbookBytes+1))
	if err == nil {
		err = checkWorkbook(packed)
	}
	if err != nil {
		return err
	}
	// Raw values, since a cell's format may hide its cents.
	book, err := excelize.OpenReader(bytes.NewReader(packed), excelize.Options{RawCellValue: true, UnzipSizeLimit: maxUnpackedBytes})
	if err != nil {
		return fmt.Errorf("the workbook cannot be read: %w", err)
	}
	defer func() { err = errors.Join(err, book.Close()) }()
	names := book.GetSheetList()
	if len(names) > maxSheets {
		return fmt.Errorf("the workbook has more than the limit of %d sheets", maxSheets)
	}

	best := headerError{error: errors.New("this archive is not an XLSX workbook: unpack it, or save it as XLSX or CSV"), known: -1}
	for _, name := range names {
		var missing headerError
		if err := l.loadWorksheet(book, name); errors.As(err, &missing) {
			l.notes = append(l.notes, fmt.Sprintf("Sheet %q was not read: %v.", name, err))
			if missing.known > best.known {
				best = headerError{fmt.Errorf("sheet %q: %w", name, err), missing.known}
			}
		} else if err != nil {
			return fmt.Errorf("sheet %q: %w", name, err)
		}
	}
	// A sheet that nearly has the columns holds bets, and must not be passed over.
	if len(l.sheets) == 0 || best.known >= len(required) {
		return best
	}
	return nil
}

func (l *loader) loadWorksheet(book *excelize.File, name string) (err error) {
	rows, err := book.Rows(name)
	if err != nil {
		return fmt.Errorf("the workbook lists it, but it cannot be read: %w", err)
	}
	defer func() { err = errors.Join(err, rows.Close()) }()
	s := &worksheet{rows: rows}
	h, err := l.findHeader(s)
	if err != nil {
		return err
	}
	return l.loadSheet(s, h, name)
}

type worksheet struct {
	rows *excelize.Rows
	line int
}

func (s *worksheet) next() ([]string, int, error) {
	if !s.rows.Next() {
		return nil, 0, cmp.Or(s.rows.Error(), io.EOF)
	}
	s.line++
	cells, err := s.rows.Columns(excelize.Options{RawCellValue: true})
	if len(cells) > maxColumns {
		err = fmt.Errorf("line %d %w", s.line, errManyColumns)
	}
	return cells, s.line, err
}
