package dealer

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/paigow/paigow/dealer/internal/roundlog"
	"github.com/paigow/paigow/dealer/internal/store"
)

// BackUp copies a SQLite store to a new folder. A dealer may be using the store meanwhile.
// The copy holds no key, and so gives away no seed or piece that is still secret.
func BackUp(ctx context.Context, config Config, to string) error {
	config, err := config.complete()
	if err != nil {
		return err
	}
	if config.DB != "" {
		return badConfig("back PostgreSQL up with its own tools, such as pg_dump")
	}
	if err := checkRoomFor(config.Data, to); err != nil {
		return err
	}
	return copyDatabase(ctx, config.Data, to, store.Copy{BackupTime: config.hooks.Now()})
}

// Restore fills a configuration's new data folder from a backup. It gives up every round and match that was in play,
// since its end may have been seen and paid, and tells of each stake. If it is cut short, it can be run again.
//
// If the store's signing key is neither where the configuration says nor beside the backup, Restore starts a
// new one. Every finished round and balance is kept either way.
//
// With DB set, backup must be empty: PostgreSQL's own tools put the data
// back, and this then does the rest, before any dealer is started.
func Restore(ctx context.Context, config Config, backup string) (*Restoration, error) {
	config, err := config.complete()
	switch {
	case err != nil:
	case (config.DB == "") == (backup == ""):
		err = badConfig("restore takes a backup folder for SQLite, or a PostgreSQL database that already holds the backup")
	case backup != "":
		config.SigningKey, err = fillFolder(ctx, config, backup)
	default:
		err = markRestored(ctx, config)
	}
	if err != nil {
		return nil, err
	}
	config.restoring = true
	h, err := openHouse(ctx, config)
	if err != nil {
		return nil, err
	}
	restoration, err := h.restoration(ctx)
	return restoration, errors.Join(err, h.close())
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

// fillFolder copies a backup to the data folder, with its key if that can be found, and returns where the key belongs.
func fillFolder(ctx context.Context, config Config, backup string) (keyPath string, _ error) {
	origin, err := originOf(backup)
	if err != nil {
		return "", err
	}
	keyPath = filepath.Join(config.Data, keyFile)
	if wasFilledFrom(ctx, config.Data, origin) {
		if exists(keyPath) {
			return keyPath, nil
		}
		return config.SigningKey, nil
	}
	// These are what is left of a folder that has lost its database, or of a copy that was cut short.
	partial := databaseFile + store.PartialSuffix
	if err := checkRoomFor(backup, config.Data, keyFile, tokenFile, lockFile, checkpointFile, partial, partial+"-journal"); err != nil {
		return "", err
	}
	places := []string{config.SigningKey, keyPath, filepath.Join(backup, keyFile)}
	found := slices.IndexFunc(places, exists)
	if found < 0 {
		return config.SigningKey, copyDatabase(ctx, backup, config.Data, store.Copy{Origin: origin})
	}

	text, err := os.ReadFile(places[found])
	if err != nil {
		return "", badConfig("the signing key: %w", err)
	}
	key, err := roundlog.ParseKey(string(text))
	if err != nil {
		return "", badConfig("%s: %w", places[found], err)
	}
	// The key is written first, so a folder that has a database is complete.
	keepKey := func(identity store.Identity) error {
		if err := checkKey(places[found], key, identity); err != nil {
			return err
		}
		_, err := readOrCreate(keyPath, func() (string, error) { return string(text), nil })
		return err
	}
	return keyPath, copyDatabase(ctx, backup, config.Data, store.Copy{Origin: origin, Accept: keepKey})
}

// originOf tells one backup from another.
func originOf(backup string) (string, error) {
	if err := checkHasDatabase(backup); err != nil {
		return "", err
	}
	file, err := os.Stat(filepath.Join(backup, databaseFile))
	if err != nil {
		return "", err
	}
	return fmt.Sprint(file.Size(), " ", file.ModTime().UnixNano()), nil
}

// wasFilledFrom reports whether an earlier restore copied this backup to a folder, and no dealer has served it since.
func wasFilledFrom(ctx context.Context, data, origin string) bool {
	path := filepath.Join(data, databaseFile)
	if !exists(path) {
		return false
	}
	found, err := store.OriginOf(ctx, path)
	return err == nil && found == origin
}

// checkRoomFor refuses to copy a store to a folder that has anything but some files.
func checkRoomFor(from, to string, allowed ...string) error {
	if err := checkHasDatabase(from); err != nil {
		return err
	}
	present, err := os.ReadDir(to)
	if err != nil && !errors.Is(err, os.ErrNotExist) {
		return badConfig("%w; name a new folder", err)
	}
	for _, file := range present {
		if !slices.Contains(allowed, file.Name()) {
			return badConfig("%s is not empty; nothing is ever overwritten, so name a new folder", to)
		}
	}
	return nil
}

func copyDatabase(ctx context.Context, from, to string, copying store.Copy) error {
	if err := os.MkdirAll(to, 0o700); err != nil {
		return err
	}
	copying.From = filepath.Join(from, databaseFile)
	copying.To = filepath.Join(to, databaseFile)
	if err := copying.Run(ctx); err != nil {
		return err
	}
	return errors.Join(syncFolder(to), syncFolder(filepath.Join(to, "..")))
}
