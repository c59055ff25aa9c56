package dealer

import (
	"bytes"
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"

	"github.com/paigow/paigow/dealer/internal/roundlog"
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
		// The configured key may have been lost with the store.
		config.SigningKey = filepath.Join(config.Data, keyFile)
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
	opened, err := openStore(ctx, config, store.Options{Existing: true})
	if errors.Is(err, store.ErrNoStore) {
		return badConfig("load the backup into the database first: %w", err)
	} else if err != nil {
		return err
	}
	return errors.Join(opened.SetMark(ctx, store.Restored, true), opened.Close())
}

// copyStore writes the database last, so a folder that has one is complete.
func copyStore(ctx context.Context, from, keyPath, to string) error {
	if err := checkHasDatabase(from); err != nil {
		return err
	}
	if present, err := os.ReadDir(to); len(present) > 0 {
		return badConfig("%s is not empty; nothing is ever overwritten, so name a new folder", to)
	} else if err != nil && !errors.Is(err, os.ErrNotExist) {
		return badConfig("%w; name a new folder", err)
	}
	keyText, err := os.ReadFile(keyPath)
	if err != nil {
		return badConfig("the signing key: %w", err)
	}
	key, err := roundlog.ParseKey(strings.TrimSpace(string(keyText)))
	if err != nil {
		return badConfig("%s: %w", keyPath, err)
	}

	if err := os.MkdirAll(to, 0o700); err != nil {
		return err
	}
	if err := writeNew(filepath.Join(to, keyFile), bytes.NewReader(keyText)); err != nil {
		return err
	}
	// With any other key, no dealer could ever start on the copy.
	err = store.BackUpSQLite(ctx, filepath.Join(from, databaseFile), filepath.Join(to, databaseFile), func(identity store.Identity) error {
		return checkKey(keyPath, key, identity)
	})
	if err != nil {
		return errors.Join(err, os.Remove(filepath.Join(to, keyFile)))
	}
	return errors.Join(syncFolder(to), syncFolder(filepath.Join(to, "..")))
}
