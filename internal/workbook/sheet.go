package workbook

import (
	"fmt"
	"io"
	"slices"

	"github.com/xuri/excelize/v2"

	"github.com/paigow/paigow/internal/textfile"
)

// A Sheet yields its rows in order.
type Sheet struct {
	// Hidden says that a spreadsheet does not show the sheet.
	Hidden bool

	book *Book
	rows *excelize.Rows
	line int
	layout

	// The rest is of the last row's cells. Merged has those that reach down from it or above.
	styles [textfile.MaxColumns]int
	kinds  [textfile.MaxColumns]kind
	merged map[int]mergedCell
}

// A kind is what a cell's text stands for.
type kind uint8

const (
	textCell kind = iota
	numberCell
	uncalculatedCell
)

type mergedCell struct {
	text    string
	kind    kind
	lastRow int
}

// Next returns a row's cells and its number, and after the last row [io.EOF].
// A rate is given as 5%, a time as 2026-03-14 20:00:00, and a merged cell in each of its rows.
// A formula that was never calculated is given as 0, so ask [Sheet.CheckCalculated] of each cell that is used.
func (s *Sheet) Next() (cells []string, line int, err error) {
	if !s.rows.Next() {
		if err := s.rows.Error(); err != nil {
			return nil, 0, err
		}
		return nil, 0, io.EOF
	}
	s.line++
	if cells, err = s.rows.Columns(excelize.Options{RawCellValue: true}); err != nil {
		return nil, 0, err
	}
	if len(cells) > textfile.MaxColumns {
		return nil, 0, fmt.Errorf("line %d has more than the limit of %d columns", s.line, textfile.MaxColumns)
	}
	for len(s.changes) > 0 && int(s.changes[0].row) <= s.line {
		s.styles[s.changes[0].column] = int(s.changes[0].style)
		s.changes = s.changes[1:]
	}
	clear(s.kinds[:])
	for i, cell := range cells {
		cells[i], s.kinds[i] = s.book.value(cell, s.styles[i])
	}
	s.markUncalculated(cells)
	cells = s.fillMerged(cells)
	if err := s.count(cells); err != nil {
		return nil, 0, err
	}
	return cells, s.line, nil
}

// IsNumber reports whether a cell of the last row holds a number, whose decimal mark is always a point.
func (s *Sheet) IsNumber(column int) bool { return s.kinds[column] == numberCell }

// Currency is the sign or the code that a number of the last row is shown with, if any.
func (s *Sheet) Currency(column int) string {
	if !s.IsNumber(column) {
		return ""
	}
	return s.book.format(s.styles[column]).currency
}

// IsRowHidden reports whether a spreadsheet does not show the last row, as when a filter is on.
func (s *Sheet) IsRowHidden() bool {
	_, found := slices.BinarySearch(s.hiddenRows, int32(s.line))
	return found
}

// IsColumnHidden reports whether a spreadsheet does not show a column.
func (s *Sheet) IsColumnHidden(column int) bool {
	return slices.ContainsFunc(s.hiddenColumns, func(r columnRange) bool { return r.first <= column && column <= r.last })
}

// ShareRead is how much of the sheet has been read, from 0 to 1.
func (s *Sheet) ShareRead() float64 { return min(float64(s.line)/float64(max(s.lastRow, 1)), 1) }

// CheckCalculated refuses a cell of the last row that has a formula in place of a value.
func (s *Sheet) CheckCalculated(column int) error {
	if s.kinds[column] != uncalculatedCell {
		return nil
	}
	name, _ := excelize.CoordinatesToCellName(column+1, s.line) // both are in range
	return fmt.Errorf("cell %s has a formula that was never calculated: "+
		"open the workbook in a spreadsheet, have it recalculate, and save it", name)
}

func (s *Sheet) markUncalculated(cells []string) {
	for len(s.formulas) > 0 && int(s.formulas[0].row) <= s.line {
		f := s.formulas[0]
		s.formulas = s.formulas[1:]
		if f.isZero && s.book.calculated || f.column < 0 || int(f.column) >= len(cells) {
			continue
		}
		cells[f.column] = "0"
		s.kinds[f.column] = uncalculatedCell
	}
}

// fillMerged leaves a row empty if it has nothing of its own: it is then the lower half of the row above.
func (s *Sheet) fillMerged(cells []string) []string {
	if slices.ContainsFunc(cells, func(cell string) bool { return cell != "" }) {
		for column, above := range s.merged {
			if above.lastRow < s.line {
				delete(s.merged, column)
				continue
			}
			cells = append(cells, make([]string, max(0, column+1-len(cells)))...)
			if cells[column] == "" {
				cells[column] = above.text
				s.kinds[column] = above.kind
			}
		}
	}
	for _, m := range s.merges[s.line] {
		if m.column < len(cells) {
			s.merged[m.column] = mergedCell{cells[m.column], s.kinds[m.column], m.lastRow}
		}
	}
	return cells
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
