package workbook

import (
	"archive/zip"
	"bytes"
	"context"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"strings"

	"golang.org/x/net/html/charset"
)

// A small workbook can stand for a great deal. It is packed, a few bytes of XML become a whole
// structure in memory, and any number of cells can share one text. Each is counted as it is read.

const (
	// MaxBytes is the most that any workbook may expand to.
	MaxBytes = 1 << 30

	maxPackedBytes = 256 << 20
	// maxPartBytes bounds all but the cells, since those parts are unpacked into memory.
	maxPartBytes = 64 << 20
	maxSheets    = 255
	// maxRowBytes bounds the text of a row, and any one tag or text.
	maxRowBytes = 1 << 20
	maxDepth    = 64
	// tagBytes is what a tag or an attribute counts as, in a part that is held in memory.
	tagBytes = 32
)

// A limitError is for a workbook that is too large, which is not to say that it is damaged.
type limitError struct{ error }

func pastLimit(format string, args ...any) error { return limitError{fmt.Errorf(format, args...)} }

func rowTooLong(row int) error {
	return pastLimit("line %d is longer than the limit of %d MiB", row, maxRowBytes>>20)
}

// An allowance is how much of one kind a workbook may expand to.
type allowance struct{ limit, used int64 }

func (a *allowance) spend(size int) error {
	a.used += int64(size)
	if a.used > a.limit {
		return pastLimit("the workbook expands to more than the limit of %d MiB: save it as CSV", a.limit>>20)
	}
	return nil
}

// checkUnpackedSize goes by the sizes declared, which archive/zip holds each part to.
func checkUnpackedSize(archive *zip.Reader, limit int64) error {
	all := allowance{limit: limit}
	var others uint64
	for _, part := range archive.File {
		name := partName(part.Name)
		size := min(part.UncompressedSize64, MaxBytes+1)
		if err := all.spend(int(size)); err != nil {
			return err
		}
		if !strings.HasPrefix(name, "xl/worksheets/sheet") && name != sharedStringsPart {
			others += size
		}
	}
	if others > maxPartBytes {
		return pastLimit("apart from its cells, the workbook unpacks to more than the limit of %d MiB: save it as CSV", maxPartBytes>>20)
	}
	return nil
}

// A tagMeter counts a part's tags and attributes against an allowance, if it has one. It stops when its context ends.
type tagMeter struct {
	ctx       context.Context
	part      io.Reader
	allowance *allowance
}

func (m *tagMeter) Read(p []byte) (int, error) {
	if err := m.ctx.Err(); err != nil {
		return 0, err
	}
	n, err := m.part.Read(p)
	if m.allowance != nil {
		marks := bytes.Count(p[:n], []byte("<")) + bytes.Count(p[:n], []byte("="))
		if err := m.allowance.spend(marks * tagBytes); err != nil {
			return 0, err
		}
	}
	return n, err
}

// An elementReader reads the elements of a part, within the limits on their size and depth.
type elementReader struct {
	decoder *xml.Decoder
	token   *io.LimitedReader
	depth   int
}

func newElementReader(part io.Reader) *elementReader {
	token := &io.LimitedReader{R: part}
	decoder := xml.NewDecoder(token)
	decoder.CharsetReader = charset.NewReaderLabel // as excelize has it
	return &elementReader{decoder: decoder, token: token}
}

func (r *elementReader) next() (xml.StartElement, error) {
	for {
		r.token.N = maxRowBytes
		token, err := r.decoder.Token()
		if r.token.N == 0 {
			return xml.StartElement{}, pastLimit("the workbook has a text or a tag longer than the limit of %d MiB", maxRowBytes>>20)
		}
		switch token := token.(type) {
		case xml.StartElement:
			r.depth++
			if r.depth > maxDepth {
				return token, fmt.Errorf("its tags are nested more than %d deep", maxDepth)
			}
			return token, nil
		case xml.EndElement:
			r.depth--
		case nil:
			return xml.StartElement{}, err
		}
	}
}

// each visits the elements that are left. The decoder reports any that is never closed.
func (r *elementReader) each(visit func(xml.StartElement) error) error {
	for {
		element, err := r.next()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return err
		}
		if err := visit(element); err != nil {
			return err
		}
	}
}

// text reads the rest of the element that was last begun.
func (r *elementReader) text(element xml.StartElement) (text string, err error) {
	r.depth--
	err = r.decoder.DecodeElement(&text, &element)
	return text, err
}
