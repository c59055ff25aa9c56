package store

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
)

// files are those of an open SQLite database. The system lets a program go on
// writing to a file that has been removed, and all of that is gone when it stops.
type files struct {
	path string
	// readers are closed on a loss, so that nothing is acknowledged by reading it back.
	readers       io.Closer
	database, log os.FileInfo
	lost          error
}

// check fails, for good, once a file has been removed, replaced or cut short.
func (f *files) check(q Querier) error {
	if f.lost != nil {
		return f.lost
	}
	database, databaseErr := os.Stat(f.path)
	log, logErr := os.Stat(f.path + "-wal")
	switch err := errors.Join(databaseErr, logErr); {
	case err != nil && !errors.Is(err, os.ErrNotExist):
		return err
	case err == nil && (f.database == nil || os.SameFile(database, f.database) && os.SameFile(log, f.log) && !f.shrunk(database, log, q)):
		f.database, f.log = database, log
		return nil
	}
	f.lost = fmt.Errorf("%s or its log was removed, replaced or cut short while in use; stop the dealer and restore a backup", f.path)
	_ = f.readers.Close()
	return f.lost
}

// shrunk reports whether a file is shorter than SQLite could have left it. SQLite never shortens the database,
// and by itself shortens the log only to its limit.
// Another program's checkpoint, as Litestream runs one, may empty the log. SQLite then expects nothing of it.
func (f *files) shrunk(database, log os.FileInfo, q Querier) bool {
	if database.Size() < f.database.Size() {
		return true
	}
	if log.Size() >= min(f.log.Size(), logSizeLimit) {
		return false
	}
	// That program may write or checkpoint again meanwhile, so SQLite is asked before and after the file is measured.
	before := expectedLogSize(q)
	log, err := os.Stat(f.path + "-wal")
	return err != nil || log.Size() < min(before, expectedLogSize(q))
}

// expectedLogSize is the least that the log can be, if it holds all that SQLite has put in it.
func expectedLogSize(q Querier) int64 {
	pageSize, sizeErr := first(context.Background(), q, scanValue[int64], `PRAGMA page_size`)
	pages, pagesErr := tryCheckpoint(q, "NOOP")
	if sizeErr != nil || pagesErr != nil || pages < 0 {
		return math.MaxInt64
	}
	return int64(pages) * pageSize
}
