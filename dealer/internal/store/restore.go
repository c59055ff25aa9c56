package store

import (
	"context"
	"database/sql"
	"encoding/json"
	"fmt"
	"strconv"
	"time"

	"google.golang.org/protobuf/proto"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer/internal/houselog"
	"github.com/paigow/paigow/dealer/internal/ledger"
)

// The settings that a backup or a restore leaves.
const (
	// backupTime is when the copy was made, in microseconds.
	backupTime = "backup_time"
	// restoredFrom names the backup that a restore filled this folder from.
	restoredFrom = "restored_from"
	// restoreNote is a [Restore], in JSON.
	restoreNote = "restore"
	// firstRound is the lowest round number since the latest restore, and firstID the lowest number of a transfer or an event.
	firstRound = "first_round"
	firstID    = "first_id"
)

// A Restore is what a backup held. It is stored before anything is given up, and kept until a dealer serves the store,
// so a restore that is run again tells the same.
type Restore struct {
	BackupTime time.Time
	Stakes     []OpenStake
	// Damaged are the tables whose rounds could not be given up.
	Damaged []string
}

// An OpenStake is what a player had in a table's escrow.
type OpenStake struct {
	Table   string
	Round   int64
	Account string
	Cents   int64
}

// NoteRestore stores what a backup held.
func (s *Store) NoteRestore(ctx context.Context, restore *Restore) error {
	text, err := json.Marshal(restore)
	if err != nil {
		return err
	}
	return s.write(ctx, func(ctx context.Context, q Querier) error { return putSetting(ctx, q, restoreNote, string(text)) })
}

// NotedRestore returns what [Store.NoteRestore] stored, or nil.
func (s *Store) NotedRestore(ctx context.Context) (*Restore, error) {
	text, err := readFirst(ctx, s, scanValue[string], `SELECT value FROM settings WHERE name = $1`, restoreNote)
	if err != nil || text == "" {
		return nil, err
	}
	restore := &Restore{}
	return restore, json.Unmarshal([]byte(text), restore)
}

// ForgetRestore drops the note of a restore, and all else that was said of the backup.
func (s *Store) ForgetRestore(ctx context.Context) error {
	return s.write(ctx, func(ctx context.Context, q Querier) error {
		return exec(ctx, q, `DELETE FROM settings WHERE name IN ($1, $2, $3)`, restoreNote, backupTime, restoredFrom)
	})
}

// BackupTime is when `paigow backup` made this copy. For any other copy it is the time of the latest write.
func (s *Store) BackupTime(ctx context.Context) (at time.Time, err error) {
	err = s.read(ctx, func(ctx context.Context, q Querier) error {
		micros, err := numberSetting(ctx, q, backupTime)
		if err == nil && micros == 0 {
			micros, err = latestWrite(ctx, q)
		}
		at = time.UnixMicro(micros).UTC()
		return err
	})
	return at, err
}

func latestWrite(ctx context.Context, q Querier) (int64, error) {
	latest, err := first(ctx, q, scanValue[int64], `SELECT COALESCE(MAX(time), 0) FROM (
		SELECT MAX(time) AS time FROM postings
		UNION ALL SELECT MAX(create_time) FROM accounts
		UNION ALL SELECT MAX(create_time) FROM tokens) AS times`)
	if err != nil {
		return 0, err
	}
	// Opening the store may already have recorded changes by these three authors.
	body, err := first(ctx, q, scanValue[[]byte], `SELECT body FROM changes WHERE token_id <> '' OR author NOT IN ($1, $2, $3)
		ORDER BY id DESC LIMIT 1`, houselog.ByDealer, houselog.ByUpgrade, houselog.ByCommandLine)
	if err != nil {
		return 0, err
	}
	if change, err := houselog.Decode(body, nil); err == nil {
		latest = max(latest, micros(change.GetTime()))
	}
	entries, err := collect(ctx, q, func(rows *sql.Rows) (int64, error) {
		var body []byte
		err := rows.Scan(&body)
		entry := &pb.Entry{}
		// An entry that cannot be read has no time, and is for an audit to report.
		_ = proto.Unmarshal(body, entry)
		return micros(entry.GetTime()), err
	}, `SELECT body FROM tables t JOIN entries e ON e.table_id = t.id AND e.sequence = t.sequence`)
	for _, time := range entries {
		latest = max(latest, time)
	}
	return latest, err
}

// SkipLostNumbers moves the numbers of rounds, transfers and events past any that a lost history could have used.
//
// Rounds go on from the store's age in milliseconds, and the others from its age in microseconds.
// No store makes them that fast, so no number that has been used is above the age.
// That stays true through any restores, in any order, and needs no record of them.
func (s *Store) SkipLostNumbers(ctx context.Context, now time.Time) error {
	return s.write(ctx, func(ctx context.Context, q Querier) error {
		made, err := first(ctx, q, scanValue[int64], `SELECT create_time FROM accounts WHERE id = $1`, ledger.Cashier)
		if err != nil {
			return err
		}
		age := max(now.Sub(time.UnixMicro(made)), time.Millisecond)
		if err := putSetting(ctx, q, firstRound, fmt.Sprint(age.Milliseconds())); err != nil {
			return err
		}
		if err := putSetting(ctx, q, firstID, fmt.Sprint(age.Microseconds())); err != nil {
			return err
		}
		if !s.Shared() {
			return nil
		}
		return exec(ctx, q, `SELECT setval(pg_get_serial_sequence('transfers', 'id'), GREATEST($1, MAX(id))) FROM transfers`,
			age.Microseconds())
	})
}

// nextTransferID is the SQL for a new transfer's id. PostgreSQL has a sequence for it, and for a null SQLite takes the next.
func (s *Store) nextTransferID() string {
	if s.Shared() {
		return `DEFAULT`
	}
	return `(SELECT CAST(value AS INTEGER) FROM settings
		WHERE name = '` + firstID + `' AND CAST(value AS INTEGER) > (SELECT COALESCE(MAX(id), 0) FROM transfers))`
}

// FirstRound is the number at which a new table starts. After a restore that is not 1, since the lost history may have had the table.
func (s *Store) FirstRound(ctx context.Context) (round int64, err error) {
	err = s.read(ctx, func(ctx context.Context, q Querier) error {
		round, err = numberSetting(ctx, q, firstRound)
		return err
	})
	return max(round, 1), err
}

// numberSetting is 0 for a setting that is not there.
func numberSetting(ctx context.Context, q Querier, name string) (int64, error) {
	text, err := setting(ctx, q, name)
	if err != nil || text == "" {
		return 0, err
	}
	return strconv.ParseInt(text, 10, 64)
}
