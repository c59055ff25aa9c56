package workbook

import (
	"archive/zip"
	"encoding/xml"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/xuri/excelize/v2"

	"github.com/paigow/paigow/internal/textfile"
)

// A layout is what excelize leaves out when it streams a sheet. Its rows count from 1, and its columns from 0.
type layout struct {
	part *zip.File
	// changes are in the order of their rows. A column keeps its style until the next.
	changes []styleChange
	// formulas are those that have no result or a result of 0, in the order of their rows.
	formulas []formula
	// merges are by their first row.
	merges        map[int][]merge
	hasEmptyStyle bool
	lastRow       int
	// hiddenRows are in order, and hiddenColumns are ranges.
	hiddenRows    []int32
	hiddenColumns []columnRange
}

type columnRange struct{ first, last int }

type styleChange struct{ row, column, style int32 }

type formula struct {
	row, column int32
	isZero      bool
}

type merge struct{ column, lastRow int }

// A number's style is its index among the workbook's, counted from firstStyle.
const (
	textStyle = iota
	isoDateStyle
	firstStyle
)

// A sheetCheck wants a sheet's rows and cells in order, since excelize would run any others together. It gathers the layout.
type sheetCheck struct {
	layout
	book     *check
	elements *elementReader
	styles   [textfile.MaxColumns]int32
	grids    int

	// The rest is of the latest cell. Its column counts from 1.
	row, column, rowBytes int
	cellType              string
	hasFormula            bool
}

func (c *check) checkSheet(elements *elementReader, part *zip.File) (layout, error) {
	s := sheetCheck{layout: layout{part: part, merges: map[int][]merge{}}, book: c, elements: elements}
	if err := elements.each(s.visit); err != nil {
		return layout{}, fmt.Errorf("at or after row %d: %w", max(s.row, 1), err)
	}
	if s.grids > 1 || s.grids == 0 && s.row > 0 {
		return layout{}, errors.New("its rows are not in one grid")
	}
	return s.layout, nil
}

func (s *sheetCheck) visit(element xml.StartElement) error {
	switch element.Name.Local {
	case "sheetData":
		s.grids++
	case "row":
		return s.nextRow(element)
	case "col":
		s.noteColumns(element)
	case "c":
		return s.nextCell(element)
	case "f":
		// After the grid, a validation or a sparkline may have a formula too.
		if s.elements.depth == cellDepth+1 && !s.hasFormula {
			s.hasFormula = true
			s.formulas = append(s.formulas, formula{row: int32(s.row), column: int32(s.column - 1)})
		}
	case "v":
		return s.readValue(element)
	case "mergeCell":
		s.addMerge(element)
	}
	return nil
}

// cellDepth is that of worksheet, sheetData, row and c.
const cellDepth = 4

func (s *sheetCheck) nextRow(element xml.StartElement) error {
	row := s.row + 1
	if given, _ := attribute(element, "r"); given != "" {
		row, _ = strconv.Atoi(given) // 0 if it is no number
		if row <= s.row {
			return fmt.Errorf("the next row is numbered %.40q", given)
		}
	}
	s.row = row
	s.lastRow = row
	s.column = 0
	s.rowBytes = 0
	if isHidden(element) {
		s.hiddenRows = append(s.hiddenRows, int32(row))
	}
	return nil
}

func isHidden(element xml.StartElement) bool {
	hidden, _ := attribute(element, "hidden")
	return hidden == "1" || hidden == "true"
}

func (s *sheetCheck) noteColumns(element xml.StartElement) {
	if !isHidden(element) {
		return
	}
	number := func(name string) int {
		text, _ := attribute(element, name)
		number, _ := strconv.Atoi(text) // 0 if it is no number, which is no column
		return number
	}
	s.hiddenColumns = append(s.hiddenColumns, columnRange{number("min") - 1, number("max") - 1})
}

func (s *sheetCheck) nextCell(element xml.StartElement) error {
	s.column++
	if given, _ := attribute(element, "r"); given != "" {
		column, row, err := excelize.CellNameToCoordinates(given)
		if err != nil || column < s.column || row != s.row {
			return fmt.Errorf("cell %.40q is out of place", given)
		}
		s.column = column
	}
	s.cellType, _ = attribute(element, "t")
	s.hasFormula = false

	var index uint64
	if given, found := attribute(element, "s"); given != "" {
		var err error
		if index, err = strconv.ParseUint(given, 10, 30); err != nil {
			return fmt.Errorf("a cell has the style %.40q", given)
		}
	} else if found {
		s.hasEmptyStyle = true
	}
	switch s.cellType {
	case "", "n":
		s.setStyle(firstStyle + int32(index))
	case "d":
		s.setStyle(isoDateStyle)
	default:
		s.setStyle(textStyle)
	}
	return nil
}

func (s *sheetCheck) setStyle(style int32) {
	if column := s.column - 1; column < len(s.styles) && s.styles[column] != style {
		s.styles[column] = style
		s.changes = append(s.changes, styleChange{int32(s.row), int32(column), style})
	}
}

func (s *sheetCheck) readValue(element xml.StartElement) error {
	if s.cellType != "s" && !s.hasFormula {
		return nil
	}
	value, err := s.elements.text(element)
	if err != nil || value == "" && s.cellType != "str" {
		return err
	}
	if s.hasFormula {
		s.noteResult(value)
	}
	if s.cellType == "s" {
		return s.useText(value)
	}
	return nil
}

// noteResult forgets the latest formula, unless its result is the 0 that programs write in place of calculating.
func (s *sheetCheck) noteResult(value string) {
	last := len(s.formulas) - 1
	if s.cellType != "s" && (value == "0" || value == "0.0") {
		s.formulas[last].isZero = true
	} else {
		s.formulas = s.formulas[:last]
	}
	s.hasFormula = false
}

// useText counts a cell's reference to a shared string.
func (s *sheetCheck) useText(value string) error {
	index, err := strconv.ParseUint(strings.TrimSpace(value), 10, 30)
	if err != nil {
		return fmt.Errorf("%.40q is not the number of a shared string", value)
	}
	s.book.textsUsed = max(s.book.textsUsed, int(index)+1)
	if int(index) >= len(s.book.textBytes) {
		return nil // that is reported at the end, with the number of strings needed
	}
	size := int(s.book.textBytes[index])
	s.rowBytes += size
	if s.rowBytes > maxRowBytes {
		return rowTooLong(s.row)
	}
	return s.book.sharedText.spend(size)
}

func (s *sheetCheck) addMerge(element xml.StartElement) {
	cells, _ := attribute(element, "ref")
	from, to, _ := strings.Cut(cells, ":")
	column, row, fromErr := excelize.CellNameToCoordinates(from)
	_, lastRow, toErr := excelize.CellNameToCoordinates(to)
	if fromErr == nil && toErr == nil && lastRow > row {
		s.merges[row] = append(s.merges[row], merge{column - 1, lastRow})
	}
}
