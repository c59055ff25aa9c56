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

// A checkpoint that fails loses nothing, and the next one does its work.
func checkpoint(q Querier) { _ = exec(context.Background(), q, `PRAGMA wal_checkpoint(PASSIVE)`) }

// count notes the writer's writes, and starts a copy when there are enough.
func (c *checkpointer) count(writes int) {
	if c.writes += writes; c.writes < writesInLog || c.busy {
		return
	}
	c.writes, c.busy = 0, true
	c.running.Go(func() {
		// Each pass takes what was written during the one before, so less and less is left.
		for range 3 {
			checkpoint(c.db)
		}
		c.copied.Store(true)
	})
}

// finish has the writer copy the last few pages itself. Only a log that is wholly copied can start again.
func (c *checkpointer) finish(writer Querier) {
	if c.copied.Swap(false) {
		checkpoint(writer)
		c.busy = false
	}
}
