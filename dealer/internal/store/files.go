package store

import (
	"errors"
	"fmt"
	"io"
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
func (f *files) check() error {
	if f.lost != nil {
		return f.lost
	}
	database, databaseErr := os.Stat(f.path)
	log, logErr := os.Stat(f.path + "-wal")
	switch err := errors.Join(databaseErr, logErr); {
	case err != nil && !errors.Is(err, os.ErrNotExist):
		return err
	case err == nil && (f.database == nil || os.SameFile(database, f.database) && os.SameFile(log, f.log) && !f.shrunk(database, log)):
		f.database, f.log = database, log
		return nil
	}
	f.lost = fmt.Errorf("%s or its log was removed, replaced or cut short while in use; stop the dealer and restore a backup", f.path)
	_ = f.readers.Close()
	return f.lost
}

// shrunk allows for SQLite, which never shortens the database, and the log only to its limit.
func (f *files) shrunk(database, log os.FileInfo) bool {
	return database.Size() < f.database.Size() || log.Size() < min(f.log.Size(), logSizeLimit)
}
