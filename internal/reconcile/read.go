package reconcile

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/paigow/paigow/internal/tablefile"
	"github.com/paigow/paigow/internal/textfile"
)

// Format says how to read a statement. Each may be left out.
type Format struct {
	// Encoding is that of a text file with no byte-order mark.
	Encoding textfile.Encoding
	// Decimal is '.' or ',', for a file whose amounts do not show which it uses.
	Decimal byte
	// Currency is the ISO 4217 code of the amounts that do not show theirs. The statement is held to have all of that currency's debits.
	Currency string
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
func Read(ctx context.Context, file io.Reader, format Format) (*Statement, error) {
	r := &reader{format: format, marks: map[byte]int{}, Statement: &Statement{
		stakes: map[int64]*stake{}, foreign: map[string]*stake{}, texts: map[string]string{}, signs: map[string]place{},
		currency: strings.ToUpper(strings.TrimSpace(format.Currency)),
	}}
	hash := sha256.New()
	known := func(cells []string) int { return readHeader(cells).known }
	err := tablefile.Read(ctx, io.TeeReader(file, hash), format.Encoding, known, r.readSheet)
	if err == nil {
		err = r.readAmbiguous()
	}
	if err := errors.Join(append(r.bad, err)...); err != nil {
		return nil, err
	}
	if len(r.sheets) == 0 {
		return nil, errNoHeader
	}
	r.sha256 = hex.EncodeToString(hash.Sum(nil))
	return r.Statement, nil
}

// mostLines allows for blank lines between the rows.
const mostLines = 4 * maxRows

func (r *reader) readSheet(s *tablefile.Sheet) error {
	h, err := findHeader(s)
	if errors.Is(err, errNoHeader) {
		r.Notes = append(r.Notes, fmt.Sprintf("Sheet %q has no header and no transactions, and was not read.", s.Name))
		return nil
	} else if err != nil {
		return err
	}
	if s.Delimiter == ',' {
		r.usualMark = '.'
	}
	r.sheets = append(r.sheets, s.Name)
	index := uint8(len(r.sheets) - 1)
	if _, known := r.signs[h.currency]; h.currency != "" && !known {
		r.signs[h.currency] = place{int32(h.line), index}
	}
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
		if r.rows > maxRows || line > mostLines {
			return fmt.Errorf("there are more than the limit of %d rows; take a statement of a shorter period", maxRows)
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

func (r *reader) noteSkipped(at place) {
	const mostNotes = 20
	if len(r.Notes) < mostNotes {
		r.Notes = append(r.Notes, fmt.Sprintf("Passed over %s, which is a total or a remark.", r.describe(at)))
	}
}

func filled(cells []string) []string { return slices.DeleteFunc(slices.Clone(cells), isBlank) }
