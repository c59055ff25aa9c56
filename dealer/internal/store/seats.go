package store

import "context"

func (s *Script) reseat(tableID string, sat, left []string) {
	for _, account := range sat {
		// The lock keeps a name from being stored just as it is erased.
		s.accounts = append(s.accounts, account)
		s.must(failWith(errErased(account)), lockAccount+` AND NOT erased`, account)
		s.add(`INSERT INTO seats (account_id, table_id) VALUES ($1, $2) ON CONFLICT DO NOTHING`, account, tableID)
	}
	for _, account := range left {
		s.add(`DELETE FROM seats WHERE account_id = $1 AND table_id = $2`, account, tableID)
	}
}

// NoteSeats stores who sits at a table, which format 1 did not. The table must stand at an entry.
func (s *Store) NoteSeats(ctx context.Context, tableID string, sequence int64, accounts []string) error {
	var script Script
	script.standsAt(tableID, sequence)
	script.reseat(tableID, accounts, nil)
	return s.write(ctx, script.Run)
}

const selectSeats = `SELECT table_id FROM seats WHERE account_id = $1`

// SeatsOf returns the tables where an account has a seat.
func (s *Store) SeatsOf(ctx context.Context, account string) ([]string, error) {
	return readAll(ctx, s, scanValue[string], selectSeats, account)
}
