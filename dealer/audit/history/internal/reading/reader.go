package reading

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"sync/atomic"

	"github.com/paigow/paigow/dealer/audit/history/internal/record"
	"github.com/paigow/paigow/internal/tablefile"
	"github.com/paigow/paigow/internal/textfile"
)

// A reader reads one file.
type reader struct {
	*files
	file      File
	bytesRead atomic.Int64

	// sheet and header are those of the rows being read. Sheet is nil once the whole file has been seen.
	sheet  *tablefile.Sheet
	header *header
	// hasHeader says that some sheet had one. NearestMiss is the best of the other sheets.
	hasHeader   bool
	nearestMiss *headerError
	// lastDate is the latest in the sheet's column of dates.
	lastDate string

	tiles   tileReader
	amounts amountReader
	// waiting are the rows with an amount or a tile that only the rest of the file can explain.
	waiting []line
	skipped skippedLines
	hidden  hiddenLines
	notes   []string
}

func (f *files) newReader(file File) *reader {
	return &reader{files: f, file: file, tiles: newTileReader(f.options.Notation), amounts: amountReader{given: f.options.Decimal}}
}

// recorded is the history's account of this file.
func (r *reader) recorded() *record.File { return &r.history.Files[len(r.history.Files)-1] }

func (r *reader) read(ctx context.Context, content io.Reader) error {
	known := func(cells []string) int {
		// Under the wrong delimiter a row is one cell.
		if len(cells) == 1 || hasFigures(cells) {
			return 0
		}
		return readHeader(cells, 0, r.mapped).known
	}
	if err := tablefile.Read(ctx, content, r.encoding, known, r.readSheet); err != nil {
		return err
	}
	// A sheet that nearly has the columns holds bets, and must not be left out.
	if miss := r.nearestMiss; miss != nil && (!r.hasHeader || miss.known >= columnsOfAHistory) {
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

// looksLikeHistory reports whether a file that could not be read has a header, or much of one.
func (r *reader) looksLikeHistory(err error) bool {
	miss, isMiss := errors.AsType[*headerError](err)
	return r.hasHeader || isMiss && miss.known > columnsOfAHistory/2
}

// notef adds a note on this file.
func (r *reader) notef(format string, args ...any) {
	r.notes = append(r.notes, fmt.Sprintf(format, args...))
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
		r.passOver(sheet, miss)
		return nil
	} else if err != nil {
		return err
	}
	if len(r.history.Sheets) == record.MaxSheets {
		return fmt.Errorf("the files have more than the limit of %d sheets of bets", record.MaxSheets)
	}
	r.history.Sheets = append(r.history.Sheets, record.Sheet{File: len(r.history.Files) - 1, Name: sheet.Name})
	r.sheet = sheet
	r.hasHeader = true
	r.lastDate = ""
	r.amounts.commaDelimited = sheet.Delimiter == ','
	r.useHeader(h)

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
	r.noteHidden()
	return err
}

// passOver notes a sheet that has no header.
func (r *reader) passOver(sheet *tablefile.Sheet, miss *headerError) {
	why := miss.Error()
	if miss.known < 2 {
		why = "it has no columns of a hand history"
	}
	if sheet.Hidden {
		r.notef("Sheet %q is hidden, and was not read: %s.", sheet.Name, why)
	} else {
		r.notef("Sheet %q was not read: %s.", sheet.Name, why)
	}
	if r.nearestMiss == nil || miss.known > r.nearestMiss.known {
		r.nearestMiss = &headerError{fmt.Errorf("sheet %q: %w", sheet.Name, miss.error), miss.known}
	}
}

// useHeader reads the rows from here on by a header.
func (r *reader) useHeader(h *header) {
	r.header = h
	r.mapped.noteFound(h)
	if h.titles > 0 {
		r.skipped.add(fmt.Sprintf("the titles above line %d%s", h.line, r.ofSheet()))
	}
	for _, name := range h.unread {
		r.noteUnread(name)
	}
}

// maxUnread bounds the list of unread columns. One header may have as many.
const maxUnread = textfile.MaxColumns

func (r *reader) noteUnread(name string) {
	if unread := &r.history.UnreadColumns; !slices.Contains(*unread, name) && len(*unread) < maxUnread {
		*unread = append(*unread, name)
	}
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
		if number%rowsBetweenReports == 0 {
			r.reportProgress()
		}
	}
}

const rowsBetweenReports = 1024

func (r *reader) reportProgress() {
	if r.options.Progress == nil || r.size == 0 {
		return
	}
	done := float64(min(r.bytesRead.Load(), r.file.Size))
	if share, known := r.sheet.ShareRead(); known {
		done = share * float64(r.file.Size)
	}
	r.options.Progress((float64(r.done) + done) / float64(r.size))
}

// readWaiting reads the rows that were put off, now that the file has shown all that it will.
func (r *reader) readWaiting() error {
	// A row that waits was read no further than its first doubt, so its other hands are yet to give their clues.
	for _, l := range r.waiting {
		for _, c := range handColumns {
			_, _ = r.tiles.read(l.text(c))
		}
		for _, c := range []column{colHolding, colBankerHolding} {
			_, _ = r.tiles.readHolding(l.text(c))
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
