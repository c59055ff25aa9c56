package store

import (
	"context"
	"database/sql"
	"math"
	"slices"

	"github.com/paigow/paigow/dealer/internal/refusal"
	"github.com/paigow/paigow/internal/tableid"
	"github.com/paigow/paigow/paigow/phrase"
)

// reseat notes who gains and loses a seat. The statement that gives one also checks what other seats the player has,
// under the account's lock, so that two dealers cannot both seat them.
func (s *Script) reseat(tableID string, sat, left []string, mostSeats int) {
	for _, account := range sat {
		// The lock also keeps a name from being stored just as it is erased.
		s.accounts = append(s.accounts, account)
		s.must(failWith(errErased(account)), lockAccount+` AND NOT erased`, account)
		why := func(ctx context.Context, q Querier) error { return whyNotSeated(ctx, q, account, tableID) }
		s.must(why, `INSERT INTO seats (account_id, table_id, original) SELECT $1, $2, $3
			WHERE (SELECT COUNT(*) FROM seats WHERE account_id = $4) < $5 ON CONFLICT DO NOTHING`,
			account, tableID, tableid.Original(tableID), account, mostSeats)
	}
	for _, account := range left {
		s.add(`DELETE FROM seats WHERE account_id = $1 AND table_id = $2`, account, tableID)
	}
}

// ErrSeatedElsewhere is wrapped by the refusal of a second seat among a table and its copies.
var ErrSeatedElsewhere = phrase.Errorf("you already have a seat at another table of this kind")

// whyNotSeated is nil if the seat was already noted.
func whyNotSeated(ctx context.Context, q Querier, account, tableID string) error {
	seats, err := collect(ctx, q, scanValue[string], selectSeats, account)
	if err != nil || slices.Contains(seats, tableID) {
		return err
	}
	if other := SeatAmong(seats, tableID); other != "" {
		return refusal.IllegalMove.Wrap(phrase.Errorf("%w, %s; leave it first", ErrSeatedElsewhere, other))
	}
	return TooManySeats(len(seats))
}

// SeatAmong is the one of a player's seats that is at a table, at its original or at another copy of that. It is empty if none is.
func SeatAmong(seats []string, tableID string) string {
	for _, seat := range seats {
		if tableid.Original(seat) == tableid.Original(tableID) {
			return seat
		}
	}
	return ""
}

// TooManySeats is the refusal for a player who holds all the seats that one may.
func TooManySeats(held int) error {
	if held == 1 {
		return refusal.LimitReached.Errorf("you have a seat at another table, and a player may have only one; leave it first")
	}
	return refusal.LimitReached.Errorf("you have seats at %d tables, the most that a player may; leave one first", held)
}

// NoteSeats stores who sits at a table, which format 1 did not. The table must stand at an entry.
func (s *Store) NoteSeats(ctx context.Context, tableID string, sequence int64, accounts []string) error {
	var script Script
	script.standsAt(tableID, sequence)
	script.reseat(tableID, accounts, nil, math.MaxInt32)
	return s.write(ctx, script.Run)
}

const selectSeats = `SELECT table_id FROM seats WHERE account_id = $1`

// SeatsOf returns the tables where an account has a seat.
func (s *Store) SeatsOf(ctx context.Context, account string) ([]string, error) {
	return readAll(ctx, s, scanValue[string], selectSeats, account)
}

// Players counts the people at each table from one id to another, with those at its copies: for real play, or else at its demos.
func (s *Store) Players(ctx context.Context, firstID, lastID string, demo bool) (map[string]int32, error) {
	players := map[string]int32{}
	_, err := readAll(ctx, s, func(rows *sql.Rows) (count int32, err error) {
		var id string
		err = rows.Scan(&id, &count)
		players[id] = count
		return count, err
	}, `SELECT original, COUNT(*) FROM seats WHERE original BETWEEN $1 AND $2 AND (table_id LIKE '%.demo.%') = $3 GROUP BY original`,
		firstID, lastID, demo)
	return players, err
}
