package history

import (
	"fmt"
	"io"
	"math"

	"github.com/sourcegraph/conc"

	"github.com/paigow/paigow/internal/textfile"
)

func (l *loader) loadText(file io.Reader) error {
	rows := textfile.NewRows(textfile.Decode(file, l.options.Encoding), func(cells []string) int { return l.readHeader(cells, 0).known })
	h, err := l.findHeader(rows)
	if err != nil {
		return err
	}
	l.commaGroups = rows.Delimiter() == ','
	return l.loadSheet(readAhead(rows), h, "")
}

// A batch is some rows, and any error that came after them.
type batch struct {
	cells []string
	rows  []batchedRow
	err   error
}

type batchedRow struct{ start, end, line int }

// An aheadSheet cuts rows into cells on one core while another checks them.
// It must be read until it gives an error, which is when its goroutine ends.
type aheadSheet struct {
	full, empty chan *batch
	current     *batch
	next        int
	reading     conc.WaitGroup
}

func readAhead(s sheet) *aheadSheet {
	const batches = 4
	a := &aheadSheet{full: make(chan *batch, batches), empty: make(chan *batch, batches), current: new(batch)}
	for range batches - 1 {
		a.empty <- new(batch)
	}
	a.reading.Go(func() {
		defer close(a.full)
		for more := true; more; {
			b := <-a.empty
			more = b.fill(s)
			a.full <- b
		}
	})
	return a
}

func (b *batch) fill(s sheet) (more bool) {
	const mostRows, mostBytes = 1024, 1 << 20
	b.cells, b.rows = b.cells[:0], b.rows[:0]
	for size := 0; len(b.rows) < mostRows && size < mostBytes; {
		cells, line, err := s.Next()
		if line > math.MaxInt32 {
			err = fmt.Errorf("there are more than the limit of %d lines", math.MaxInt32)
		}
		if b.err = err; err != nil {
			return false
		}
		b.rows = append(b.rows, batchedRow{len(b.cells), len(b.cells) + len(cells), line})
		b.cells = append(b.cells, cells...)
		for _, cell := range cells {
			size += len(cell) + 1
		}
	}
	return true
}

func (a *aheadSheet) Next() ([]string, int, error) {
	for a.next == len(a.current.rows) {
		if a.current.err != nil {
			return nil, 0, a.current.err
		}
		a.empty <- a.current
		if a.current, a.next = <-a.full, 0; a.current == nil {
			a.reading.Wait() // it has panicked, and so does this
		}
	}
	r := a.current.rows[a.next]
	a.next++
	return a.current.cells[r.start:r.end:r.end], r.line, nil
}
