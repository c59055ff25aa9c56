package store

import (
	"context"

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

// Lagging lists the copies that have not yet been given their table's latest rules and status.
func (s *Store) Lagging(ctx context.Context) ([]string, error) {
	return readAll(ctx, s, scanValue[string],
		`SELECT c.id FROM tables c JOIN tables o ON o.id = c.original WHERE c.original > '' AND c.terms <> o.terms`)
}
