package store

import (
	"context"
	"errors"
	"fmt"
	"os"
	"time"
)

// PartialSuffix ends the name of a copy until it is marked and synced, so that no dealer opens it.
const PartialSuffix = ".partial"

// A Copy is the copying of a SQLite database, which a dealer may be using, to a new file.
// It takes any format up to this version's, so that an old backup can be restored.
// The new file is marked as restored, so that a dealer gives up its open rounds however it gets there.
type Copy struct {
	From, To string
	// BackupTime is set for a backup. A backup of a backup keeps the earlier time.
	BackupTime time.Time
	// Origin is set for a restore, and names the backup. [OriginOf] gives it back.
	Origin string
	// Accept, if it is set, can refuse the database before anything is written.
	Accept func(Identity) error
}

// Run makes the copy.
func (c Copy) Run(ctx context.Context) (err error) {
	source, err := openReader(ctx, c.From, true)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, source.Close()) }()
	if _, err := formatOf(ctx, source); err != nil {
		return fmt.Errorf("%s: %w", c.From, err)
	}
	identity, err := readIdentity(ctx, source)
	if err != nil {
		return err
	}
	if c.Accept != nil {
		if err := c.Accept(identity); err != nil {
			return err
		}
	}

	partial := c.To + PartialSuffix
	if err := os.WriteFile(partial, nil, 0o600); err != nil {
		return err
	}
	if err = exec(ctx, source, `VACUUM INTO $1`, partial); err == nil {
		err = c.mark(ctx, partial)
	}
	if err != nil {
		return errors.Join(err, os.Remove(partial))
	}
	return os.Rename(partial, c.To)
}

func (c Copy) mark(ctx context.Context, path string) (err error) {
	copied, err := openFile(path, "_pragma=synchronous(FULL)&_pragma=fullfsync(1)")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, copied.Close()) }()
	if !c.BackupTime.IsZero() {
		err := exec(ctx, copied, `INSERT INTO settings (name, value) VALUES ($1, $2) ON CONFLICT DO NOTHING`,
			backupTime, fmt.Sprint(c.BackupTime.UnixMicro()))
		if err != nil {
			return err
		}
	}
	if err := putSetting(ctx, copied, restoredFrom, c.Origin); err != nil {
		return err
	}
	return putSetting(ctx, copied, string(Restored), "true")
}

// OriginOf returns the [Copy.Origin] of a database that a restore made and no dealer has served yet. For any other it is empty.
func OriginOf(ctx context.Context, path string) (origin string, err error) {
	db, err := openReader(ctx, path, true)
	if err != nil {
		return "", err
	}
	defer func() { err = errors.Join(err, db.Close()) }()
	return setting(ctx, db, restoredFrom)
}
