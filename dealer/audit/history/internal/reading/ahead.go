package reading

import "github.com/sourcegraph/conc"

// An aheadReader cuts rows into cells on one core, while another reads the bets in them.
type aheadReader struct {
	// Batches go round between the two. Each channel has room for all of them, so that no send waits.
	full, empty chan *batch
	current     *batch
	next        int
	reading     conc.WaitGroup
}

// A batch is some rows, and any error that came after them.
type batch struct {
	cells []string
	rows  []batchedRow
	err   error
}

// A batchedRow has a batch's cells from start to end.
type batchedRow struct{ start, end, line int }

// readAhead starts a goroutine, which [aheadReader.stop] ends.
func readAhead(rows rowSource) *aheadReader {
	const batches = 4
	a := &aheadReader{full: make(chan *batch, batches), empty: make(chan *batch, batches), current: new(batch)}
	for range batches - 1 {
		a.empty <- new(batch)
	}
	a.reading.Go(func() {
		defer close(a.full)
		for b := range a.empty {
			b.fill(rows)
			hasEnded := b.err != nil
			a.full <- b
			if hasEnded {
				return
			}
		}
	})
	return a
}

func (b *batch) fill(rows rowSource) {
	const mostRows, mostBytes = 1024, 1 << 20
	b.cells = b.cells[:0]
	b.rows = b.rows[:0]
	for size := 0; len(b.rows) < mostRows && size < mostBytes; {
		cells, line, err := rows.Next()
		if err != nil {
			b.err = err
			return
		}
		b.rows = append(b.rows, batchedRow{len(b.cells), len(b.cells) + len(cells), line})
		b.cells = append(b.cells, cells...)
		for _, cell := range cells {
			size += len(cell) + 1
		}
	}
}

func (a *aheadReader) Next() ([]string, int, error) {
	for a.next == len(a.current.rows) {
		if a.current.err != nil {
			return nil, 0, a.current.err
		}
		a.empty <- a.current
		a.current = <-a.full
		a.next = 0
		if a.current == nil {
			a.reading.Wait() // the goroutine has panicked, and this passes that on
		}
	}
	r := a.current.rows[a.next]
	a.next++
	return a.current.cells[r.start:r.end:r.end], r.line, nil
}

func (a *aheadReader) stop() { close(a.empty) }
