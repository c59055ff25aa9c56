package store

import (
	"context"
	"database/sql"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer/internal/ledger"
)

// Originals lists by id the tables that are not copies: those of one book, or with nil all.
func (s *Store) Originals(ctx context.Context, book *ledger.Book, page Page) ([]*Head, string, error) {
	if book == nil {
		return s.heads(ctx, page, `original = ''`)
	}
	return s.heads(ctx, page, `original = '' AND book = $3`, book.Tag())
}

// WithCopies lists a table and all of its copies, in no order.
func (s *Store) WithCopies(ctx context.Context, original string) ([]*Head, error) {
	return readAll(ctx, s, s.scanHead, selectHeads+`WHERE id = $1 OR original = $1`, original)
}

// CopiesInUse lists the copies at which anybody sits, of the tables from one id to another.
func (s *Store) CopiesInUse(ctx context.Context, firstID, lastID string) ([]*Head, error) {
	return readAll(ctx, s, s.scanHead,
		selectHeads+`WHERE id IN (SELECT table_id FROM seats WHERE original BETWEEN $1 AND $2 AND table_id <> original)`, firstID, lastID)
}

// Escrows gives what is in escrow at each table from one id to another, with that at its copies but for demos.
func (s *Store) Escrows(ctx context.Context, firstID, lastID string) (map[string]int64, error) {
	escrows := map[string]int64{}
	// Nothing is at stake where nobody sits.
	_, err := readAll(ctx, s, func(rows *sql.Rows) (cents int64, err error) {
		var id string
		err = rows.Scan(&id, &cents)
		escrows[id] = cents
		return cents, err
	}, `SELECT t.original, CAST(SUM(a.balance) AS BIGINT)
		FROM (SELECT DISTINCT original, table_id FROM seats WHERE original BETWEEN $1 AND $2 AND table_id NOT LIKE '%.demo.%') AS t
		JOIN accounts a ON a.id = CAST($3 AS TEXT) || t.table_id GROUP BY t.original`,
		firstID, lastID, ledger.TableAccount("", pb.Purse_PURSE_ESCROW))
	return escrows, err
}

// Lagging lists the copies that have not yet been given their table's latest rules and status.
func (s *Store) Lagging(ctx context.Context) ([]string, error) {
	return readAll(ctx, s, scanValue[string],
		`SELECT c.id FROM tables c JOIN tables o ON o.id = c.original WHERE c.original > '' AND c.terms <> o.terms`)
}
