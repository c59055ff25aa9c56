package dealer

import (
	"context"
	"errors"
	"os"
	"path/filepath"

	"github.com/paigow/paigow/dealer/internal/store"
)

// BackUp copies a SQLite store and its signing key to a new folder. A dealer
// may be using the store meanwhile. The copy holds seeds that are still secret.
func BackUp(ctx context.Context, config Config, to string) error {
	config, err := config.settle()
	if err != nil {
		return err
	}
	if config.DB != "" {
		return badConfig("back PostgreSQL up with its own tools, such as pg_dump")
	}
	return copyStore(ctx, config.Data, config.SigningKey, to)
}

// Restore fills a configuration's new data folder from a backup. It replaces the
// seed of every round not yet dealt and returns its bets, since that seed may
// have been revealed after the backup was made.
//
// With DB set, backup must be empty: PostgreSQL's own tools put the data
// back, and this then renews the seeds, before any dealer is started.
func Restore(ctx context.Context, config Config, backup string) error {
	config, err := config.settle()
	switch {
	case err != nil:
	case (config.DB == "") == (backup == ""):
		err = badConfig("restore takes a backup folder for SQLite, or a PostgreSQL database that already holds the backup")
	case backup != "":
		err = copyStore(ctx, backup, filepath.Join(backup, keyFile), config.Data)
	default:
		err = markRestored(ctx, config)
	}
	if err != nil {
		return err
	}
	h, err := openHouse(ctx, config)
	if err != nil {
		return err
	}
	return h.close()
}

func markRestored(ctx context.Context, config Config) error {
	opened, err := openStore(ctx, config, store.Options{})
	if err != nil {
		return err
	}
	identity, err := opened.Identity(ctx)
	if err == nil && identity.PublicKey == "" {
		err = badConfig("the database is empty; load the backup into it first")
	} else if err == nil {
		err = opened.SetRestored(ctx, true)
	}
	return errors.Join(err, opened.Close())
}

// copyStore writes the database last, so a folder that has one is complete.
func copyStore(ctx context.Context, from, key, to string) error {
	if err := checkHasDatabase(from); err != nil {
		return err
	}
	if present, _ := os.ReadDir(to); len(present) > 0 {
		return badConfig("%s is not empty; nothing is ever overwritten, so name a new folder", to)
	}
	keyText, err := os.Open(key)
	if err != nil {
		return badConfig("the signing key: %w", err)
	}
	defer func() { _ = keyText.Close() }()

	if err := os.MkdirAll(to, 0o700); err != nil {
		return err
	}
	if err := writeNew(filepath.Join(to, keyFile), keyText); err != nil {
		return err
	}
	if err := store.BackUpSQLite(ctx, filepath.Join(from, databaseFile), filepath.Join(to, databaseFile)); err != nil {
		return errors.Join(err, os.Remove(filepath.Join(to, keyFile)))
	}
	return syncFolder(to)
}
