package workbook

import (
	"archive/zip"
	"context"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"path"
	"slices"
	"strings"
)

const sharedStringsPart = "xl/sharedstrings.xml"

// otherFormats are archives too. Each is known by a part that only it has.
var otherFormats = map[string]string{
	"content.xml":        "an OpenDocument spreadsheet (ODS)",
	"xl/workbook.bin":    "a binary workbook (XLSB)",
	"index/document.iwa": "a Numbers spreadsheet",
}

// A check goes once through a workbook's parts before excelize does. When it streams a sheet, excelize
// takes a fault for the sheet's end, and a cell that it cannot read for an empty one.
type check struct {
	// textBytes is the size of each shared string, as XML, and textsUsed how many the cells need.
	textBytes []int32
	textsUsed int
	// sharedText counts a shared string once for each cell, so that too much is refused before any row is worked on.
	tags, sharedText allowance
	// layouts are by the name of their part, and targets are those names by the workbook's ids for them.
	layouts map[string]layout
	targets map[string]string
}

// checkArchive refuses a workbook that is too large, is damaged, or is of another format.
func checkArchive(ctx context.Context, archive *zip.Reader, limit int64) (*check, error) {
	for _, part := range archive.File {
		if format, found := otherFormats[partName(part.Name)]; found {
			return nil, fmt.Errorf("this is %s: save it as XLSX or CSV", format)
		}
	}
	if err := checkUnpackedSize(archive, limit); err != nil {
		return nil, err
	}
	// The shared strings come first, so that the cells can be measured by them.
	parts := archive.File
	if i := slices.IndexFunc(parts, func(part *zip.File) bool { return partName(part.Name) == sharedStringsPart }); i > 0 {
		parts[0], parts[i] = parts[i], parts[0]
	}

	c := &check{
		tags: allowance{limit: limit}, sharedText: allowance{limit: limit},
		layouts: map[string]layout{}, targets: map[string]string{},
	}
	seen := map[string]bool{}
	for _, part := range parts {
		err := errors.New("it comes twice")
		if !seen[partName(part.Name)] || part.FileInfo().IsDir() {
			err = c.checkPart(ctx, part)
		}
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		if tooLarge, ok := errors.AsType[limitError](err); ok {
			return nil, tooLarge
		}
		if err != nil {
			return nil, fmt.Errorf("the workbook is damaged or cut short, in %.80s: %w", part.Name, err)
		}
		seen[partName(part.Name)] = true
	}
	if texts := len(c.textBytes); c.textsUsed > texts {
		return nil, fmt.Errorf("the workbook is damaged or cut short: its cells need %d shared strings, and it has %d", c.textsUsed, texts)
	}
	return c, nil
}

func partName(name string) string { return strings.ToLower(strings.ReplaceAll(name, `\`, "/")) }

// checkPart holds every part to its checksum, and reads those that hold cells or their text.
func (c *check) checkPart(ctx context.Context, part *zip.File) (err error) {
	content, err := part.Open()
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, content.Close()) }()
	metered := &tagMeter{ctx: ctx, part: content, allowance: &c.tags}
	elements := newElementReader(metered)
	root, err := elements.next()
	// A sheet is read a row at a time, and what is not XML, such as a picture, has no tags.
	if _, notXML := errors.AsType[*xml.SyntaxError](err); notXML || root.Name.Local == "worksheet" {
		metered.allowance = nil
	}

	name := partName(part.Name)
	isSheet := path.Base(path.Dir(name)) == "worksheets" && path.Ext(name) == ".xml"
	switch {
	case err != nil && (isSheet || name == sharedStringsPart):
		return fmt.Errorf("it cannot be read as XML: %w", err)
	case name == sharedStringsPart:
		return c.measureTexts(elements)
	case isSheet || root.Name.Local == "worksheet":
		c.layouts[name], err = c.checkSheet(elements, part)
		return err
	case root.Name.Local == "Relationships" && strings.HasPrefix(path.Base(name), "workbook"):
		return c.readTargets(elements, path.Dir(path.Dir(name)))
	}
	_, err = io.Copy(io.Discard, metered)
	return err
}

func (c *check) measureTexts(elements *elementReader) error {
	var began int64
	endText := func() {
		ended := elements.decoder.InputOffset()
		if last := len(c.textBytes) - 1; last >= 0 {
			c.textBytes[last] = int32(ended - began)
		}
		began = ended
	}
	defer endText()
	return elements.each(func(element xml.StartElement) error {
		if element.Name.Local == "si" {
			endText()
			c.textBytes = append(c.textBytes, 0)
		}
		return nil
	})
}

// readTargets notes the part that each id stands for. Their paths start from the workbook's folder.
func (c *check) readTargets(elements *elementReader, folder string) error {
	return elements.each(func(element xml.StartElement) error {
		target, _ := attribute(element, "Target")
		target = partName(target)
		if !path.IsAbs(target) {
			target = path.Join(folder, target)
		}
		id, _ := attribute(element, "Id")
		c.targets[id] = strings.TrimPrefix(target, "/")
		return nil
	})
}

func attribute(element xml.StartElement, name string) (value string, found bool) {
	for _, attribute := range element.Attr {
		if attribute.Name.Local == name {
			return attribute.Value, true
		}
	}
	return "", false
}
