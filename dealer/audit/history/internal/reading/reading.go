// Package reading adds the rows of a file, delimited text or XLSX, to a history.
package reading

import (
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/paigow/paigow/dealer/audit/history/internal/record"
	"github.com/paigow/paigow/internal/tablefile"
	"github.com/paigow/paigow/internal/textfile"
	"github.com/paigow/paigow/paigow"
)

// Options say how a file is written, and which rules its tables have. Package history describes each.
type Options struct {
	House  record.House
	Tables map[string]record.House

	Columns  map[string]string
	Decimal  byte
	Encoding string
	Notation paigow.Notation
}

// A reader reads one file.
type reader struct {
	history *record.History
	options Options
	// mapped has the headers that the options give to columns.
	mapped map[column]string

	// sheet and header are those of the rows being read. Sheet is nil once the whole file has been seen.
	sheet  *tablefile.Sheet
	header *header
	// hasHeader says that some sheet had one. NearestMiss is the best of the other sheets.
	hasHeader   bool
	nearestMiss *headerError

	tiles   tileReader
	amounts amountReader
	// waiting are the rows with an amount or a tile that only the rest of the file can explain.
	waiting []line
	skipped skippedLines
}

// Read adds a file's rows to a history. A row that cannot be read is marked so. The error is for a file that cannot be used at all.
func Read(ctx context.Context, history *record.History, file io.Reader, options Options) error {
	encoding, err := textfile.ParseEncoding(options.Encoding, "--encoding")
	if err != nil {
		return err
	}
	r, err := newReader(history, options)
	if err != nil {
		return err
	}
	known := func(cells []string) int { return readHeader(cells, 0, r.mapped).known }
	if err := tablefile.Read(ctx, file, encoding, known, r.readSheet); err != nil {
		return err
	}
	// A sheet that nearly has the columns holds bets, and must not be left out.
	if miss := r.nearestMiss; miss != nil && (!r.hasHeader || miss.known >= len(required)) {
		return miss
	}
	if err := r.readWaiting(); err != nil {
		return err
	}
	if note := r.skipped.note(); note != "" {
		r.notef("%s", note)
	}
	return nil
}

func newReader(history *record.History, options Options) (*reader, error) {
	if d := options.Decimal; d != 0 && d != '.' && d != ',' {
		return nil, fmt.Errorf("the decimal mark %q is neither a point nor a comma", d)
	}
	r := &reader{
		history: history,
		options: options,
		mapped:  map[column]string{},
		tiles:   newTileReader(options.Notation),
		amounts: amountReader{given: options.Decimal},
	}
	for _, name := range slices.Sorted(maps.Keys(options.Columns)) {
		c := slices.Index(Columns(), name)
		if c < 0 {
			return nil, fmt.Errorf("there is no column %q; there are %s", name, strings.Join(Columns(), ", "))
		}
		r.mapped[column(c)] = strings.TrimSpace(options.Columns[name])
	}
	return r, nil
}

func (r *reader) notef(format string, args ...any) {
	r.history.Notes = append(r.history.Notes, fmt.Sprintf(format, args...))
}

// ofSheet follows the number of a line.
func (r *reader) ofSheet() string {
	if r.sheet.Name == "" {
		return ""
	}
	return fmt.Sprintf(" of sheet %q", r.sheet.Name)
}

func (r *reader) readSheet(sheet *tablefile.Sheet) error {
	isWorkbook := sheet.Delimiter == 0
	h, err := findHeader(sheet, r.mapped)
	if miss, ok := errors.AsType[*headerError](err); ok && isWorkbook {
		r.notef("Sheet %q was not read: %v.", sheet.Name, err)
		if r.nearestMiss == nil || miss.known > r.nearestMiss.known {
			r.nearestMiss = &headerError{fmt.Errorf("sheet %q: %w", sheet.Name, err), miss.known}
		}
		return nil
	} else if err != nil {
		return err
	}
	r.sheet = sheet
	r.header = h
	r.hasHeader = true
	r.amounts.commaDelimited = sheet.Delimiter == ','
	r.history.Sheets = append(r.history.Sheets, sheet.Name)
	if h.titles > 0 {
		r.notef("The header is on line %d%s; what stands above it was not read.", h.line, r.ofSheet())
	}

	before := r.history.Rows.Len()
	if isWorkbook {
		// A workbook is asked about the cells of its last row, so it cannot be read ahead.
		err = r.readRows(sheet)
	} else {
		ahead := readAhead(sheet)
		defer ahead.stop()
		err = r.readRows(ahead)
	}
	if r.history.Rows.Len() == before {
		r.notef("No bet follows the header on line %d%s.", h.line, r.ofSheet())
	}
	return err
}

// A rowSource yields rows of cells with their line numbers, then [io.EOF]. The cells are good until the next call.
type rowSource interface {
	Next() (cells []string, line int, err error)
}

func (r *reader) readRows(rows rowSource) error {
	for {
		cells, number, err := rows.Next()
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		if number > math.MaxInt32 {
			return fmt.Errorf("there are more than the limit of %d lines", math.MaxInt32)
		}
		if err := r.addLine(&line{header: r.header, cells: cells, number: number}); err != nil {
			return err
		}
	}
}

// readWaiting reads the rows that were put off, now that the file has shown all that it will.
func (r *reader) readWaiting() error {
	// A row that waits was read no further than its first doubt, so its other hands are yet to give their clues.
	for _, l := range r.waiting {
		for _, c := range handColumns {
			_, _ = r.tiles.read(l.text(c))
		}
	}
	if err := r.tiles.checkNotation(); err != nil {
		return err
	}
	r.sheet = nil
	r.amounts.finish()
	for _, l := range r.waiting {
		if err := r.fillRow(&l); err != nil {
			return &textfile.LineError{Line: l.number, Err: err}
		}
	}
	return nil
}
