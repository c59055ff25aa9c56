package store

import (
	"context"
	"database/sql"
	"embed"
	"fmt"
	"io/fs"

	"github.com/pressly/goose/v3"
)

//go:embed migrations
var migrations embed.FS

// migrate brings a database up to this version, or for a reader checks that it is there.
func migrate(ctx context.Context, db *sql.DB, dialect goose.Dialect, folder string, readOnly bool, options ...goose.ProviderOption) error {
	files, err := fs.Sub(migrations, "migrations/"+folder)
	if err != nil {
		return err
	}
	provider, err := goose.NewProvider(dialect, db, files, options...)
	if err != nil {
		return err
	}
	sources := provider.ListSources()
	latest := sources[len(sources)-1].Version

	// A new database has no such table, and counts as version 0.
	version, readErr := first(ctx, db, scanValue[int64], `SELECT MAX(version_id) FROM goose_db_version`)
	switch {
	case version > latest:
		return fmt.Errorf("the database has format %d, from a newer paigow; this one reads up to format %d", version, latest)
	case version == latest:
		return nil
	case readOnly && readErr != nil:
		return fmt.Errorf("this is not a dealer's database: %w", readErr)
	case readOnly:
		return fmt.Errorf("the database has the older format %d; start a dealer on it once to upgrade it", version)
	}
	_, err = provider.Up(ctx)
	return err
}
