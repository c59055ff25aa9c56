package store

import (
	"context"
	"database/sql"
	"embed"
	"errors"
	"fmt"
	"io/fs"

	"github.com/pressly/goose/v3"
	codes "modernc.org/sqlite/lib"
)

//go:embed migrations
var migrations embed.FS

// ErrNoStore says that a database has none of a dealer's tables.
var ErrNoStore = errors.New("this is not a dealer's database")

// A schema is the formats that one kind of database has had, numbered from 1.
type schema struct {
	dialect goose.Dialect
	folder  string
}

var (
	sqliteSchema   = schema{goose.DialectSQLite3, "migrations/sqlite"}
	postgresSchema = schema{goose.DialectPostgres, "migrations/postgres"}
)

// Format is the format that this version writes, which is the number of its migrations.
func Format() int64 {
	files, _ := migrations.ReadDir(sqliteSchema.folder) // it is embedded
	return int64(len(files))
}

// formatOf reads a database's format, and refuses one that this version does not know.
func formatOf(ctx context.Context, db Querier) (int64, error) {
	format, err := first(ctx, db, scanValue[int64], `SELECT MAX(version_id) FROM goose_db_version`)
	switch {
	case hasCode(err, codes.SQLITE_ERROR, codes.SQLITE_NOTADB) || hasState(err, undefinedTable):
		return 0, fmt.Errorf("%w: %w", ErrNoStore, err)
	case err != nil:
		return 0, err
	case format > Format():
		return 0, fmt.Errorf("the database has format %d, from a newer paigow; this one reads up to format %d", format, Format())
	}
	return format, nil
}

// checkFormat refuses a database that this version cannot read. An older one can be audited, exported and reported on as it is.
func checkFormat(ctx context.Context, db *sql.DB) error {
	format, err := formatOf(ctx, db)
	if err == nil && format == 0 {
		err = fmt.Errorf("%w: its first start was cut short", ErrNoStore)
	}
	return err
}

// migrate brings a database up to this version's format, as far as the options allow.
func (s schema) migrate(ctx context.Context, db *sql.DB, options Options, how ...goose.ProviderOption) error {
	if options.ReadOnly {
		return checkFormat(ctx, db)
	}
	format, err := formatOf(ctx, db)
	if create := errors.Is(err, ErrNoStore) && !options.Existing; format == Format() || err != nil && !create {
		return err
	}
	files, err := fs.Sub(migrations, s.folder)
	if err != nil {
		return err
	}
	provider, err := goose.NewProvider(s.dialect, db, files, how...)
	if err != nil {
		return err
	}
	if _, err := provider.Up(ctx); err != nil {
		return err
	}
	// A newer dealer may have had its turn first.
	return checkFormat(ctx, db)
}
