package workbook

import (
	"archive/zip"
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"path"
	"strconv"
	"strings"

	"github.com/xuri/excelize/v2"
	"golang.org/x/net/html/charset"
)

const sharedStringsPart = "xl/sharedstrings.xml"

// checkWorkbook refuses a workbook that is too large or is damaged. Excelize would
// take a fault in a sheet for its end, and a cell that it cannot read for an empty one.
func checkWorkbook(packed []byte) (*workbookCheck, error) {
	if len(packed) > maxWorkbookBytes {
		return nil, errors.New("the workbook is larger than the limit of 256 MiB: save it as CSV")
	}
	archive, err := zip.NewReader(bytes.NewReader(packed), int64(len(packed)))
	if err != nil {
		return nil, fmt.Errorf("the workbook is damaged or cut short: %w", err)
	}
	if err := checkUnpackedSize(archive); err != nil {
		return nil, err
	}

	book := &workbookCheck{layouts: map[string]layout{}, sheetIDs: map[string]string{}, targets: map[string]string{}}
	seen := map[string]bool{}
	for _, part := range archive.File {
		name := partName(part)
		err := errors.New("it comes twice")
		if !seen[name] || part.FileInfo().IsDir() {
			err = book.checkPart(part)
		}
		if err != nil {
			return nil, fmt.Errorf("the workbook is damaged or cut short, in %.80s: %w", part.Name, err)
		}
		seen[name] = true
	}
	if book.textsUsed > book.texts {
		return nil, fmt.Errorf("the workbook is damaged or cut short: its cells need %d shared strings, and it has %d", book.textsUsed, book.texts)
	}
	return book, nil
}

func partName(part *zip.File) string { return strings.ToLower(strings.ReplaceAll(part.Name, `\`, "/")) }

// checkUnpackedSize goes by the sizes declared, which archive/zip holds each part to.
func checkUnpackedSize(archive *zip.Reader) error {
	var all, others uint64
	for _, part := range archive.File {
		size, name := min(part.UncompressedSize64, maxUnpackedBytes+1), partName(part)
		if all += size; !strings.HasPrefix(name, "xl/worksheets/sheet") && name != sharedStringsPart {
			others += size
		}
	}
	if all > maxUnpackedBytes || others > maxPartBytes {
		return errors.New("the workbook unpacks to more than the limit of 1 GiB, or 64 MiB apart from its cells: save it as CSV")
	}
	return nil
}

// A workbookCheck counts the shared strings that there are, and those that the cells refer to.
// On its way it gathers each sheet's layout.
type workbookCheck struct {
	texts, textsUsed int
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
	decoder := xml.NewDecoder(content)
	decoder.CharsetReader = charset.NewReaderLabel // as excelize has it

	name := partName(part)
	isSheet := path.Base(path.Dir(name)) == "worksheets" && path.Ext(name) == ".xml"
	switch root, err := nextElement(decoder); {
	case err != nil && (isSheet || name == sharedStringsPart):
		return fmt.Errorf("it cannot be read as XML: %w", err)
	case name == sharedStringsPart:
		return b.countTexts(decoder)
	case isSheet || root.Name.Local == "worksheet":
		return b.checkSheet(decoder, name)
	case root.Name.Local == "workbook":
		return b.readSheetList(decoder)
	case root.Name.Local == "Relationships" && strings.HasPrefix(path.Base(name), "workbook"):
		return b.readTargets(decoder, path.Dir(path.Dir(name)))
	}
	_, err = io.Copy(io.Discard, content)
	return err
}

func nextElement(decoder *xml.Decoder) (xml.StartElement, error) {
	for {
		token, err := decoder.Token()
		if element, ok := token.(xml.StartElement); ok || err != nil {
			return element, err
		}
	}
}

// eachElement visits the elements that are left. The decoder reports any that is never closed.
func eachElement(decoder *xml.Decoder, visit func(xml.StartElement) error) error {
	for {
		element, err := nextElement(decoder)
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err == nil {
			err = visit(element)
		}
		if err != nil {
			return err
		}
	}
}

func (b *workbookCheck) countTexts(decoder *xml.Decoder) error {
	return eachElement(decoder, func(element xml.StartElement) error {
		if element.Name.Local == "si" {
			b.texts++
		}
		return nil
	})
}

// checkSheet wants rows and cells in order, since excelize would run any others together.
func (b *workbookCheck) checkSheet(decoder *xml.Decoder, part string) error {
	gathered := layoutReader{layout: layout{merges: map[int][]merge{}}}
	var row, column, grids int
	var shared bool
	err := eachElement(decoder, func(element xml.StartElement) (err error) {
		switch element.Name.Local {
		case "sheetData":
			grids++
		case "row":
			row, err = nextRow(row, element)
			column = 0
		case "c":
			if column, err = nextColumn(row, column, element); err == nil {
				gathered.addCell(row, column, element)
			}
			shared = attribute(element, "t") == "s"
		case "mergeCell":
			gathered.addMerge(element)
		case "v":
			if shared {
				err = b.useText(decoder, element)
			}
		}
		return err
	})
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

func (b *workbookCheck) useText(decoder *xml.Decoder, value xml.StartElement) error {
	var text string
	if err := decoder.DecodeElement(&text, &value); err != nil || text == "" {
		return err
	}
	index, err := strconv.ParseUint(strings.TrimSpace(text), 10, 30)
	if err != nil {
		return fmt.Errorf("%s is not the number of a shared string", quote(text))
	}
	b.textsUsed = max(b.textsUsed, int(index)+1)
	return nil
}
