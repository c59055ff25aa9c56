package store

import (
	"context"
	"database/sql"
	"sync"
	"sync/atomic"
)

// A checkpointer copies SQLite's write-ahead log into the database beside the
// writer. Left to itself, SQLite does that inside a commit, and every table waits.
type checkpointer struct {
	db      *sql.DB
	writes  int
	running sync.WaitGroup
	// busy is set from the start of a copy until the writer has finished it; copied, once the bulk is done.
	busy   bool
	copied atomic.Bool
}

// writesInLog makes a log of about 50 MB.
const writesInLog = 2000

func newCheckpointer(db *sql.DB) *checkpointer { return &checkpointer{db: db} }

// overgrown is the number of pages in a log of 80 MB. A log grows that long only if readers kept it from being reset.
const overgrown = 20_000

// checkpoint returns the number of pages in the log. One that fails loses nothing, and the next does its work.
func checkpoint(q Querier, mode string) int {
	pages, _ := tryCheckpoint(q, mode)
	return pages
}

func tryCheckpoint(q Querier, mode string) (pages int, err error) {
	return first(context.Background(), q, func(rows *sql.Rows) (pages int, err error) {
		err = rows.Scan(new(int), &pages, new(int))
		return pages, err
	}, `PRAGMA wal_checkpoint(`+mode+`)`)
}

// count notes the writer's writes, and starts a copy when there are enough.
func (c *checkpointer) count(writes int) {
	c.writes += writes
	if c.writes < writesInLog || c.busy {
		return
	}
	c.writes, c.busy = 0, true
	c.running.Go(func() {
		// Each pass takes what was written during the one before, so less and less is left.
		for range 3 {
			checkpoint(c.db, "PASSIVE")
		}
		c.copied.Store(true)
	})
}

// finish has the writer copy the last few pages itself. Only a log that is wholly copied can start again.
func (c *checkpointer) finish(writer Querier) {
	if !c.copied.Swap(false) {
		return
	}
	c.busy = false
	if checkpoint(writer, "PASSIVE") > overgrown {
		// Reads that overlap never leave the log free. Wait for those under way, but not for a whole audit.
		_ = exec(context.Background(), writer, `PRAGMA busy_timeout(100)`)
		checkpoint(writer, "RESTART")
		_ = exec(context.Background(), writer, `PRAGMA `+usualWait)
	}
}
