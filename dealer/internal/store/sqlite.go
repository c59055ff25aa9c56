package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	driver "modernc.org/sqlite"
	codes "modernc.org/sqlite/lib"
)

// Options say how to open a backend.
type Options struct {
	// ReadOnly opens a database that exists, and writes nothing to it.
	ReadOnly bool
	// Existing gives [ErrNoStore] for a database that is empty, and leaves it so.
	Existing bool
	// Warn, if set, is told of what is unwise in how the database is set up.
	Warn func(warning string)
	// Committed, if set, is told how many writes each commit held and how long it took.
	Committed func(writes int, took time.Duration)
}

func (o Options) committed(writes int, began time.Time) {
	if o.Committed != nil {
		o.Committed(writes, time.Since(began))
	}
}

func (o Options) warn(warning string) {
	if o.Warn != nil {
		o.Warn(warning)
	}
}

var errReadOnly = errors.New("the database is open for reading only")

// sqlite has one writer and a few readers. The caller sees to it that no other dealer has the file.
type sqlite struct {
	readers *sql.DB
	reads   prepared
	writer  *groupWriter // nil when read-only
}

// OpenSQLite opens a database file, and unless read-only creates or upgrades it.
func OpenSQLite(ctx context.Context, path string, options Options) (_ Backend, err error) {
	s := &sqlite{}
	defer func() {
		if err != nil {
			err = errors.Join(fmt.Errorf("%s: %w", path, err), s.Close())
		}
	}()
	// SQLite would take an empty file for a new database, and delete the log beside it.
	file, err := os.Stat(path)
	if missing := errors.Is(err, os.ErrNotExist) || err == nil && file.Size() == 0; missing && (options.Existing || options.ReadOnly) {
		return nil, fmt.Errorf("%w: the file is missing or empty", ErrNoStore)
	}
	if s.readers, err = openReader(ctx, path, options.ReadOnly); err != nil {
		return nil, err
	}
	if !options.ReadOnly {
		if s.writer, err = openWriter(ctx, path, options, s.readers); err != nil {
			return nil, err
		}
	}
	// Enough that a few long exports cannot starve the tables.
	s.readers.SetMaxOpenConns(16)
	// A new connection must read the schema and compile its statements, so each is kept while there is work for it.
	s.readers.SetMaxIdleConns(16)
	s.readers.SetConnMaxIdleTime(10 * time.Second)
	s.reads.on = s.readers
	return s, checkFormat(ctx, s.readers)
}

func openWriter(ctx context.Context, path string, options Options, readers io.Closer) (*groupWriter, error) {
	// The file holds players' names and money. SQLite gives its other files the same mode.
	// Closing a descriptor drops this process's locks on the file, so one that exists is left alone.
	file, err := os.OpenFile(path, os.O_CREATE|os.O_EXCL|os.O_WRONLY, 0o600)
	if err == nil {
		err = file.Close()
	}
	if err != nil && !errors.Is(err, os.ErrExist) {
		return nil, err
	}
	db, err := openFile(path, "_pragma=journal_mode(WAL)&_pragma=synchronous(FULL)&_pragma=fullfsync(1)"+
		"&_pragma=temp_store(MEMORY)&_pragma=cache_size(-32000)&_pragma=wal_autocheckpoint(50000)"+
		"&_pragma=secure_delete(1)&_pragma=journal_size_limit("+strconv.Itoa(logSizeLimit)+")")
	if err != nil {
		return nil, err
	}
	if err := sqliteSchema.migrate(ctx, db, options); err != nil {
		return nil, errors.Join(err, db.Close())
	}
	return newGroupWriter(ctx, db, options, &files{path: path, readers: readers})
}

// openReader opens a database for reading. Even that makes files beside it, so one that was closed
// cleanly, on a disk that takes no writes, is read as a file that cannot change.
func openReader(ctx context.Context, path string, mayBeAtRest bool) (*sql.DB, error) {
	db, err := openFile(path, "mode=ro")
	if err != nil || !mayBeAtRest || !hasCode(exec(ctx, db, `PRAGMA schema_version`), codes.SQLITE_CANTOPEN, codes.SQLITE_READONLY) {
		return db, err
	}
	_ = db.Close()
	if log, err := os.Stat(path + "-wal"); err == nil && log.Size() > 0 {
		return nil, errors.New("the dealer did not stop cleanly, and its log cannot be read from a read-only disk; " +
			"copy the folder to a writable one")
	}
	return openFile(path, "mode=ro&immutable=1")
}

// logSizeLimit is the size that the write-ahead log is cut back to.
const logSizeLimit = 64 << 20

// usualWait is how many milliseconds SQLite waits for a lock.
const usualWait = "busy_timeout(10000)"

func openFile(path, query string) (*sql.DB, error) {
	absolute, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	address := url.URL{
		Scheme:   "file",
		Path:     "/" + strings.TrimPrefix(filepath.ToSlash(absolute), "/"),
		RawQuery: "_pragma=" + usualWait + "&" + query,
	}
	return sql.Open("sqlite", address.String())
}

// sqliteBlamesRows knows the errors for a broken constraint, a value that does not fit and a corrupt page.
func sqliteBlamesRows(err error) bool {
	return hasCode(err, codes.SQLITE_CONSTRAINT, codes.SQLITE_MISMATCH, codes.SQLITE_TOOBIG, codes.SQLITE_CORRUPT)
}

// hasCode reports whether err is SQLite's, with one of some primary codes. That is the low byte of an extended one.
func hasCode(err error, primary ...int) bool {
	fault, ok := errors.AsType[*driver.Error](err)
	return ok && slices.Contains(primary, fault.Code()&0xff)
}

func (s *sqlite) Write(ctx context.Context, change Change) error {
	if s.writer == nil {
		return errReadOnly
	}
	return s.writer.write(ctx, change)
}

func (s *sqlite) WriteScript(ctx context.Context, script *Script) error {
	return s.Write(ctx, script.Run)
}

// AwaitDurable has nothing to wait for: SQLite shows a commit only once it is synced.
func (s *sqlite) AwaitDurable(context.Context) error { return nil }

func (s *sqlite) Reader() Querier { return &s.reads }

func (s *sqlite) Readers() *sql.DB { return s.readers }

func (s *sqlite) Shared() bool { return false }

func (s *sqlite) Announce(context.Context, Querier, string) error { return nil }

func (s *sqlite) Listen(ctx context.Context, _ func(), _ func(string)) error {
	<-ctx.Done()
	return ctx.Err()
}

func (s *sqlite) Close() error {
	var err error
	if s.readers != nil {
		err = s.readers.Close()
	}
	// The writer goes last, so that it folds the write-ahead log into the file.
	if s.writer != nil {
		err = errors.Join(err, s.writer.close())
	}
	return err
}
