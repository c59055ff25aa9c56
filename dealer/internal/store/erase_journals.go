package store

import (
	"bytes"
	"context"
	"database/sql"
	"errors"
	"math"

	"google.golang.org/protobuf/proto"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer/internal/houselog"
)

// eraseFromJournals renames an account wherever it has sat.
func (s *Store) eraseFromJournals(ctx context.Context, id string, pace func() error) error {
	stays, err := s.staysOf(ctx, id)
	if err != nil {
		return err
	}
	for _, stay := range stays {
		if err := s.eraseStay(ctx, id, stay, pace); err != nil {
			return err
		}
	}
	return nil
}

// A stay is the entries of a table that may name a player.
type stay struct {
	tableID     string
	first, last int64
}

// staysOf reads from the house log where an account has sat.
func (s *Store) staysOf(ctx context.Context, id string) ([]stay, error) {
	changes, err := readAll(ctx, s, scanChange,
		selectChanges+`WHERE account_id = $1 AND account_id <> '' AND action IN ($2, $3) ORDER BY id`,
		id, houselog.SeatTake, houselog.SeatLeave)
	if err != nil {
		return nil, err
	}
	var stays []stay
	open := map[string]int{}
	for _, c := range changes {
		i, seated := open[c.GetTableId()]
		switch {
		case c.GetAction() == houselog.SeatTake && !seated:
			// Formats 1 and 2 did not say when a player left, so a stay may run to the journal's end.
			open[c.GetTableId()] = len(stays)
			stays = append(stays, stay{c.GetTableId(), c.GetSequence(), math.MaxInt64})
		case c.GetAction() == houselog.SeatLeave && seated:
			stays[i].last = c.GetSequence() + 1 // the opening that was stored with it
			delete(open, c.GetTableId())
		}
	}
	return stays, nil
}

// eraseBatch is how many entries are looked through at a time.
const eraseBatch = 2000

func (s *Store) eraseStay(ctx context.Context, id string, stay stay, pace func() error) error {
	scan := func(rows *sql.Rows) (e Entry, err error) {
		err = rows.Scan(&e.Sequence, &e.Body, &e.Beside)
		return e, err
	}
	for from := stay.first; ; {
		entries, err := readAll(ctx, s, scan, `SELECT sequence, body, beside FROM entries
			WHERE table_id = $1 AND sequence BETWEEN $2 AND $3 AND beside IS NOT NULL ORDER BY sequence LIMIT $4`,
			stay.tableID, from, stay.last, eraseBatch)
		if err != nil || len(entries) == 0 {
			return err
		}
		err = s.write(ctx, func(ctx context.Context, q Querier) error { return eraseFromEntries(ctx, q, id, stay.tableID, entries) })
		if err := errors.Join(err, pace()); err != nil {
			return err
		}
		from = entries[len(entries)-1].Sequence + 1
	}
}

// eraseFromEntries renames a player beside some entries, and among the players of those entries' rounds.
func eraseFromEntries(ctx context.Context, q Querier, id, tableID string, entries []Entry) error {
	for _, stored := range entries {
		entry := &pb.Entry{}
		if !bytes.Contains(stored.Beside, []byte(id)) || proto.Unmarshal(stored.Body, entry) != nil {
			continue
		}
		if err := rename(ctx, q, id, "entries", "beside", "sequence", tableID, stored.Sequence); err != nil {
			return err
		}
		if err := rename(ctx, q, id, "rounds", "players", "round", tableID, entry.GetRound()); err != nil {
			return err
		}
	}
	return nil
}

// rename erases a player's name in one row's Beside message. It reads the row under its lock, since another player in it
// may be being erased.
func rename(ctx context.Context, q Querier, id, table, column, key, tableID string, number int64) error {
	where := ` WHERE table_id = $1 AND ` + key + ` = $2`
	stored, err := first(ctx, q, scanValue[[]byte], `UPDATE `+table+` SET `+column+` = `+column+where+` RETURNING `+column, tableID, number)
	beside := readBeside(stored)
	if err != nil || beside == nil {
		return err
	}
	for _, occupant := range beside.GetOccupants() {
		if occupant.GetAccountId() == id {
			occupant.Name = houselog.ErasedName
		}
	}
	if stored, err = proto.Marshal(beside); err != nil {
		return err
	}
	return exec(ctx, q, `UPDATE `+table+` SET `+column+` = $3`+where, tableID, number, stored)
}
