package workbook

import (
	"cmp"
	"encoding/xml"
	"fmt"
	"path"
	"strconv"
	"strings"

	"github.com/xuri/excelize/v2"

	"github.com/paigow/paigow/internal/textfile"
)

// A layout is what excelize leaves out when it streams a sheet: which cells are numbers, in what style, and which are merged.
type layout struct {
	// changes are in the order of their rows. A column keeps its style until the next.
	changes []styleChange
	// merges are by their first row.
	merges map[int][]merge
	// xmlBytes is the size of the sheet, unpacked.
	xmlBytes int
}

type styleChange struct{ row, column, style int32 }

type merge struct{ column, lastRow int }

// A number's style is its index among the workbook's, counted from firstStyle.
const (
	textStyle = iota
	isoDateStyle
	firstStyle
)

// A layoutReader gathers a layout from a sheet's elements.
type layoutReader struct {
	layout
	styles [textfile.MaxColumns]int32
}

// addCell counts from 1, as the sheet does.
func (l *layoutReader) addCell(row, column int, cell xml.StartElement) {
	style := int32(textStyle)
	switch attribute(cell, "t") {
	case "", "n":
		index, _ := strconv.ParseUint(attribute(cell, "s"), 10, 16) // none is the first
		style = firstStyle + int32(index)
	case "d":
		style = isoDateStyle
	}
	if column--; column < len(l.styles) && l.styles[column] != style {
		l.styles[column], l.changes = style, append(l.changes, styleChange{int32(row), int32(column), style})
	}
}

func (l *layoutReader) addMerge(element xml.StartElement) {
	from, to, _ := strings.Cut(attribute(element, "ref"), ":")
	column, row, fromErr := excelize.CellNameToCoordinates(from)
	_, lastRow, toErr := excelize.CellNameToCoordinates(to)
	if cmp.Or(fromErr, toErr) == nil && lastRow > row {
		l.merges[row] = append(l.merges[row], merge{column - 1, lastRow})
	}
}

// readSheetList notes the id by which the workbook refers to each sheet.
func (b *workbookCheck) readSheetList(elements *elementReader) error {
	return elements.each(func(element xml.StartElement) error {
		if element.Name.Local == "sheet" {
			b.sheetIDs[attribute(element, "name")] = attribute(element, "id")
		}
		return nil
	})
}

// readTargets notes the part that each id stands for. Their paths start from the workbook's folder.
func (b *workbookCheck) readTargets(elements *elementReader, folder string) error {
	return elements.each(func(element xml.StartElement) error {
		target := strings.ToLower(strings.ReplaceAll(attribute(element, "Target"), `\`, "/"))
		if !path.IsAbs(target) {
			target = path.Join(folder, target)
		}
		b.targets[attribute(element, "Id")] = strings.TrimPrefix(target, "/")
		return nil
	})
}

func (b *workbookCheck) layoutOf(sheet string) layout { return b.layouts[b.targets[b.sheetIDs[sheet]]] }

func quote(text string) string { return fmt.Sprintf("%.40q", text) }
