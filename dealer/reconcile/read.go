package reconcile

import (
	"bufio"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/paigow/paigow/internal/textfile"
	"github.com/paigow/paigow/internal/workbook"
)

// Format says how to read a statement. Both may be left out.
type Format struct {
	// Encoding is that of a text file with no byte-order mark.
	Encoding textfile.Encoding
	// Decimal is '.' or ',', for a file whose amounts do not show which it uses.
	Decimal byte
}

// mostBadRows is how many are named before a file is given up.
const mostBadRows = 20

type reader struct {
	*Statement
	format Format
	bad    []error
	// marks counts the amounts that show a point, and a comma, as their decimal mark.
	marks map[byte]int
	// usualMark is the one to go by if none does.
	usualMark byte
	// ambiguous are the amounts to read again once the file's mark is known.
	ambiguous []amountCell
}

// Read reads a statement from delimited text or an XLSX workbook. If any row is bad, the error names it, and there is no statement.
func Read(file io.Reader, format Format) (*Statement, error) {
	r := &reader{format: format, marks: map[byte]int{}, Statement: &Statement{
		stakes: map[int64]*stake{}, foreign: map[string]*stake{}, players: map[string]string{}, currencies: map[string]place{},
	}}
	hash := sha256.New()
	buffered := bufio.NewReader(io.TeeReader(file, hash))
	head, _ := buffered.Peek(4) // a fault comes again on reading
	isBook, err := workbook.Is(head)
	if err != nil {
		return nil, err
	}
	if isBook {
		err = r.readWorkbook(buffered)
	} else {
		err = r.readText(buffered)
	}
	if err == nil {
		err = r.readAmbiguous()
	}
	if err := errors.Join(append(r.bad, err)...); err != nil {
		return nil, err
	}
	r.sha256 = hex.EncodeToString(hash.Sum(nil))
	return r.Statement, nil
}

func (r *reader) readText(file io.Reader) error {
	text := textfile.Decode(file, r.format.Encoding)
	rows, err := text.Rows(func(cells []string) int { return readHeader(cells).known })
	if err != nil {
		return err
	}
	if rows.Delimiter() == ',' {
		r.usualMark = '.'
	}
	if err := r.readSheet(rows, ""); err != nil {
		return err
	}
	if note := text.Note(); note != "" {
		r.Notes = append(r.Notes, note)
	}
	return nil
}

// readWorkbook reads every sheet that has a header.
func (r *reader) readWorkbook(file io.Reader) (err error) {
	book, err := workbook.Open(file, workbook.MaxBytes)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, book.Close()) }()
	for _, name := range book.Sheets() {
		err := book.Read(name, func(s *workbook.Sheet) error { return r.readSheet(s, name) })
		if errors.Is(err, errNoHeader) {
			r.Notes = append(r.Notes, fmt.Sprintf("Sheet %q has no header and no transactions, and was not read.", name))
		} else if err != nil {
			return fmt.Errorf("sheet %q: %w", name, err)
		}
	}
	if len(r.sheets) == 0 {
		return errNoHeader
	}
	return nil
}

// A sheet yields rows of cells with their line numbers, then [io.EOF].
type sheet interface {
	Next() (cells []string, line int, err error)
}

// mostLines allows for blank lines between the rows.
const mostLines = 4 * MaxRows

func (r *reader) readSheet(s sheet, name string) error {
	h, err := findHeader(s)
	if err != nil {
		return err
	}
	r.sheets = append(r.sheets, name)
	index := uint8(len(r.sheets) - 1)
	r.noteCurrency(h.currency, place{int32(h.line), index})
	for {
		cells, line, err := s.Next()
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		at := place{int32(line), index}
		if err := r.readRow(row{h, cells, at, s}); err != nil {
			if err := r.refuse(at, err); err != nil {
				return err
			}
		}
		if r.rows > MaxRows || line > mostLines {
			return fmt.Errorf("there are more than the limit of %d rows; take a statement of a shorter period", MaxRows)
		}
	}
}

// refuse notes a bad row. Its own error says that there are too many to go on.
func (r *reader) refuse(at place, why error) error {
	if len(r.bad) == mostBadRows {
		return errors.New("there are more bad rows after these")
	}
	r.bad = append(r.bad, fmt.Errorf("%s: %w", r.describe(at), why))
	return nil
}

func (s *Statement) describe(at place) string {
	if name := s.sheets[at.sheet]; name != "" {
		return fmt.Sprintf("sheet %q, line %d", name, at.line)
	}
	return fmt.Sprint("line ", at.line)
}

func (r *reader) noteCurrency(sign string, at place) {
	const mostCurrencies = 10 // no more can be one currency
	if _, known := r.currencies[sign]; sign != "" && !known && len(r.currencies) < mostCurrencies {
		r.currencies[sign] = at
	}
}

func (r *reader) notePassedOver(at place) {
	const mostNotes = 20
	if len(r.Notes) < mostNotes {
		r.Notes = append(r.Notes, fmt.Sprintf("Passed over %s, which is a total or a remark.", r.describe(at)))
	}
}

func filled(cells []string) []string { return slices.DeleteFunc(slices.Clone(cells), isBlank) }
