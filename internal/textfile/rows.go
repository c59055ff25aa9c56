package textfile

import (
	"bufio"
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"strings"
)

const (
	// MaxColumns is the most cells that a row may have.
	MaxColumns = 4096
	// MaxTitleRows is how many rows, other than blank ones, may stand above a header.
	MaxTitleRows = 100

	maxRowBytes = 1 << 20
	// headBytes is how much of a file is searched for its header.
	headBytes = 128 << 10
)

// Rows reads delimited text.
type Rows struct {
	records *csv.Reader
	// text runs out if one row is too long.
	text *io.LimitedReader
	// rowDelimiters is the fewest delimiters that a row of this table has.
	rowDelimiters int
}

// NewRows reads what [Decode] yields as a table, from its first line. The delimiter is the comma, semicolon, tab
// or bar under which one of the first rows is most like a header: known counts the columns that a row names.
func NewRows(text io.Reader, known func(cells []string) int) *Rows {
	buffered := bufio.NewReaderSize(text, headBytes)
	head, _ := buffered.Peek(headBytes) // any error comes again, after the rows before it
	best, most := ',', 0
	for _, delimiter := range ",;\t|" {
		if count := mostKnown(newCSV(bytes.NewReader(head), delimiter), known); count > most {
			best, most = delimiter, count
		}
	}
	limited := &io.LimitedReader{R: buffered}
	return &Rows{records: newCSV(limited, best), text: limited, rowDelimiters: max(most-1, 2)}
}

func newCSV(text io.Reader, delimiter rune) *csv.Reader {
	records := csv.NewReader(text)
	records.Comma = delimiter
	records.FieldsPerRecord = -1
	records.ReuseRecord = true
	records.LazyQuotes = true // as in O"Hara, or a spreadsheet's ="007"
	records.TrimLeadingSpace = delimiter != '\t'
	return records
}

// mostKnown is the most columns that any of the first rows names.
func mostKnown(records *csv.Reader, known func(cells []string) int) (most int) {
	for rows := 0; rows <= MaxTitleRows; {
		cells, err := records.Read()
		if err != nil || len(cells) > MaxColumns {
			break
		}
		if strings.TrimSpace(strings.Join(cells, "")) != "" {
			rows++
			most = max(most, known(cells))
		}
	}
	return most
}

// Delimiter is what parts the cells.
func (r *Rows) Delimiter() rune { return r.records.Comma }

// Next returns a row's cells and its first line, and after the last row [io.EOF].
// It skips empty lines. The slice is good until the next call.
func (r *Rows) Next() (cells []string, line int, err error) {
	r.text.N = maxRowBytes
	cells, err = r.records.Read()
	if errors.Is(err, io.EOF) && r.text.N == 0 {
		return nil, 0, fmt.Errorf("there are more than the limit of %d MiB of empty lines", maxRowBytes>>20)
	}
	if err != nil {
		return nil, 0, err
	}
	line, _ = r.records.FieldPos(0)
	switch {
	case r.hasSwallowedRow(cells, line):
		return nil, 0, &LineError{line, errOpenQuote}
	case r.text.N == 0:
		return nil, 0, fmt.Errorf("line %d is longer than the limit of %d MiB", line, maxRowBytes>>20)
	case len(cells) > MaxColumns:
		return nil, 0, fmt.Errorf("line %d has more than the limit of %d columns", line, MaxColumns)
	}
	return cells, line, nil
}

var errOpenQuote = errors.New("a cell opens with a quote, and runs on over the next row: " +
	"remove the quote, or close it just before the delimiter")

// hasSwallowedRow reports whether a quoted cell holds a line's end and a whole row's delimiters.
// To encoding/csv, that is one long cell.
func (r *Rows) hasSwallowedRow(cells []string, line int) bool {
	// If the last cell starts on the first line, no other holds a line's end.
	last := len(cells) - 1
	if lastLine, _ := r.records.FieldPos(last); lastLine == line {
		cells = cells[last:]
	}
	for _, cell := range cells {
		if strings.Contains(cell, "\n") && strings.Count(cell, string(r.Delimiter())) >= r.rowDelimiters {
			return true
		}
	}
	return false
}
