package store

import (
	"context"
	"database/sql"
)

// rewrite changes what is encrypted of some entries. Their true bodies never change.
func (s *Script) rewrite(tableID string, entries []Entry) {
	for _, entry := range entries {
		s.add(`UPDATE entries SET body = $1, encrypted = $2 WHERE table_id = $3 AND sequence = $4`,
			entry.Body, entry.Encrypted, tableID, entry.Sequence)
	}
}

// EncryptSeed encrypts the seed of a table's round, if formats 1 and 2 left it in the clear.
func (s *Store) EncryptSeed(ctx context.Context, tableID string, encrypt func(seed, opening []byte) []byte) error {
	return s.write(ctx, func(ctx context.Context, q Querier) error {
		var seed []byte
		opening, err := first(ctx, q, func(rows *sql.Rows) (e Entry, err error) {
			err = rows.Scan(&e.Sequence, &e.Body, &seed)
			return e, err
		}, `SELECT e.sequence, body, clear_seed FROM tables t JOIN entries e ON table_id = id AND e.sequence = opened
			WHERE id = $1`, tableID)
		if err != nil || len(seed) == 0 {
			return err
		}
		return exec(ctx, q,
			`UPDATE entries SET clear_seed = NULL, encrypted = $1 WHERE table_id = $2 AND sequence = $3 AND clear_seed IS NOT NULL`,
			encrypt(seed, opening.Body), tableID, opening.Sequence)
	})
}
