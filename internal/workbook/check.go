package workbook

import (
	"archive/zip"
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/xuri/excelize/v2"
)

const sharedStringsPart = "xl/sharedstrings.xml"

// checkWorkbook refuses a workbook that is too large or is damaged. Excelize would
// take a fault in a sheet for its end, and a cell that it cannot read for an empty one.
func checkWorkbook(packed []byte, limit int64) (*workbookCheck, error) {
	archive, err := zip.NewReader(bytes.NewReader(packed), int64(len(packed)))
	if err != nil {
		return nil, fmt.Errorf("the workbook is damaged or cut short: %w", err)
	}
	if err := checkUnpackedSize(archive, limit); err != nil {
		return nil, err
	}
	// The shared strings come first, so that the cells can be measured by them.
	if i := slices.IndexFunc(archive.File, func(part *zip.File) bool { return partName(part) == sharedStringsPart }); i > 0 {
		archive.File[0], archive.File[i] = archive.File[i], archive.File[0]
	}

	book := &workbookCheck{
		tags: allowance{limit: limit}, sharedText: allowance{limit: limit},
		layouts: map[string]layout{}, sheetIDs: map[string]string{}, targets: map[string]string{},
	}
	seen := map[string]bool{}
	for _, part := range archive.File {
		name := partName(part)
		err := errors.New("it comes twice")
		if !seen[name] || part.FileInfo().IsDir() {
			err = book.checkPart(part)
		}
		if tooLarge, ok := errors.AsType[limitError](err); ok {
			return nil, tooLarge
		} else if err != nil {
			return nil, fmt.Errorf("the workbook is damaged or cut short, in %.80s: %w", part.Name, err)
		}
		seen[name] = true
	}
	if texts := len(book.textBytes); book.textsUsed > texts {
		return nil, fmt.Errorf("the workbook is damaged or cut short: its cells need %d shared strings, and it has %d", book.textsUsed, texts)
	}
	return book, nil
}

func partName(part *zip.File) string { return strings.ToLower(strings.ReplaceAll(part.Name, `\`, "/")) }

// A workbookCheck measures the shared strings that there are, and counts those that the cells refer to.
// On its way it gathers each sheet's layout.
type workbookCheck struct {
	// textBytes is the size of each shared string, as XML.
	textBytes []int32
	textsUsed int
	// sharedText counts a shared string once for each cell, so that too much is refused before any row is worked on.
	tags, sharedText allowance
	// layouts are by part, sheetIDs by name, and targets are the parts by id.
	layouts           map[string]layout
	sheetIDs, targets map[string]string
}

// checkPart holds every part to its checksum, and reads those that hold cells or their text.
func (b *workbookCheck) checkPart(part *zip.File) (err error) {
	content, err := part.Open()
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, content.Close()) }()
	metered := &tagMeter{Reader: content, allowance: &b.tags}
	elements := newElementReader(metered)
	root, err := elements.next()
	// A sheet is read a row at a time, and what is not XML, such as a picture, has no tags.
	if _, notXML := errors.AsType[*xml.SyntaxError](err); notXML || root.Name.Local == "worksheet" {
		metered.allowance = nil
	}

	name := partName(part)
	isSheet := path.Base(path.Dir(name)) == "worksheets" && path.Ext(name) == ".xml"
	switch {
	case err != nil && (isSheet || name == sharedStringsPart):
		return fmt.Errorf("it cannot be read as XML: %w", err)
	case name == sharedStringsPart:
		return b.measureTexts(elements)
	case isSheet || root.Name.Local == "worksheet":
		return b.checkSheet(elements, name)
	case root.Name.Local == "workbook":
		return b.readSheetList(elements)
	case root.Name.Local == "Relationships" && strings.HasPrefix(path.Base(name), "workbook"):
		return b.readTargets(elements, path.Dir(path.Dir(name)))
	}
	_, err = io.Copy(io.Discard, metered)
	return err
}

func (b *workbookCheck) measureTexts(elements *elementReader) error {
	var began int64
	endText := func() {
		ended := elements.decoder.InputOffset()
		if last := len(b.textBytes) - 1; last >= 0 {
			b.textBytes[last] = int32(ended - began)
		}
		began = ended
	}
	defer endText()
	return elements.each(func(element xml.StartElement) error {
		if element.Name.Local == "si" {
			endText()
			b.textBytes = append(b.textBytes, 0)
		}
		return nil
	})
}

// checkSheet wants rows and cells in order, since excelize would run any others together.
func (b *workbookCheck) checkSheet(elements *elementReader, part string) error {
	gathered := layoutReader{layout: layout{merges: map[int][]merge{}}}
	var row, column, grids, rowBytes int
	var shared bool
	err := elements.each(func(element xml.StartElement) (err error) {
		switch element.Name.Local {
		case "sheetData":
			grids++
		case "row":
			row, err = nextRow(row, element)
			column, rowBytes = 0, 0
		case "c":
			if column, err = nextColumn(row, column, element); err == nil {
				gathered.addCell(row, column, element)
			}
			shared = attribute(element, "t") == "s"
		case "mergeCell":
			gathered.addMerge(element)
		case "v":
			if shared {
				var size int
				size, err = b.useText(elements, element)
				rowBytes += size
			}
		}
		if rowBytes > maxRowBytes {
			return rowTooLong(row)
		}
		return err
	})
	gathered.xmlBytes = int(elements.decoder.InputOffset())
	b.layouts[part] = gathered.layout
	switch {
	case err != nil:
		return fmt.Errorf("at or after row %d: %w", max(row, 1), err)
	case grids > 1 || grids == 0 && row > 0:
		return errors.New("its rows are not in one grid")
	}
	return nil
}

func attribute(element xml.StartElement, name string) string {
	for _, attribute := range element.Attr {
		if attribute.Name.Local == name {
			return attribute.Value
		}
	}
	return ""
}

func nextRow(last int, element xml.StartElement) (int, error) {
	given := attribute(element, "r")
	if given == "" {
		return last + 1, nil
	}
	row, err := strconv.Atoi(given)
	if err != nil || row <= last {
		return last, fmt.Errorf("the next row is numbered %s", quote(given))
	}
	return row, nil
}

func nextColumn(row, last int, cell xml.StartElement) (int, error) {
	if style := attribute(cell, "s"); style != "" {
		if _, err := strconv.Atoi(style); err != nil {
			return last, fmt.Errorf("a cell has the style %s", quote(style))
		}
	}
	given := attribute(cell, "r")
	if given == "" {
		return last + 1, nil
	}
	column, itsRow, err := excelize.CellNameToCoordinates(given)
	if err != nil || column <= last || itsRow != row {
		return last, fmt.Errorf("cell %s is out of place", quote(given))
	}
	return column, nil
}

// useText reads a cell's reference to a shared string, and gives the string's size.
func (b *workbookCheck) useText(elements *elementReader, value xml.StartElement) (size int, err error) {
	text, err := elements.text(value)
	if err != nil || text == "" {
		return 0, err
	}
	index, err := strconv.ParseUint(strings.TrimSpace(text), 10, 30)
	if err != nil {
		return 0, fmt.Errorf("%s is not the number of a shared string", quote(text))
	}
	b.textsUsed = max(b.textsUsed, int(index)+1)
	if int(index) < len(b.textBytes) {
		size = int(b.textBytes[index])
	}
	return size, b.sharedText.spend(size)
}
