package store

import (
	"context"
	"database/sql"
	"time"

	"google.golang.org/protobuf/proto"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer/internal/refusal"
)

const selectHeads = `SELECT round, opened, rules, listing FROM tables `

func (s *Store) scanHead(rows *sql.Rows) (*Head, error) {
	head, listing := &Head{Listing: &pb.Table{}}, []byte(nil)
	if err := rows.Scan(&head.Round, &head.Opened, &head.Rules, &listing); err != nil {
		return nil, err
	}
	err := proto.Unmarshal(listing, head.Listing)
	// Formats 1 and 2 listed no currency, since they had only the store's own.
	if head.Listing.GetUnitCents() == 0 {
		head.Listing.Currency = string(s.currency)
		head.Listing.UnitCents = int64(s.currency.Unit())
	}
	return head, err
}

// NoTable is the refusal for a table that does not exist.
func NoTable(id string) error { return refusal.NotFound.Errorf("there is no table %q", id) }

// TableTaken is the refusal for a new table whose id is in use.
func TableTaken(id string) error {
	return refusal.AlreadyExists.Errorf("there is already a table %s", id)
}

// Head returns one table's head.
func (s *Store) Head(ctx context.Context, tableID string) (*Head, error) {
	head, err := readFirst(ctx, s, s.scanHead, selectHeads+`WHERE id = $1`, tableID)
	if err == nil && head == nil {
		err = NoTable(tableID)
	}
	return head, err
}

// Heads lists the tables and their copies by id.
func (s *Store) Heads(ctx context.Context, page Page) ([]*Head, string, error) {
	return s.heads(ctx, page, `TRUE`)
}

// heads lists by id those that meet a condition, whose parameters start at $3.
func (s *Store) heads(ctx context.Context, page Page, where string, args ...any) ([]*Head, string, error) {
	markOf := func(h *Head) mark { return mark{ID: h.Listing.GetId()} }
	return paged(page, mark{}, markOf, func(after mark, limit int) ([]*Head, error) {
		return readAll(ctx, s, s.scanHead, selectHeads+`WHERE id > $1 AND `+where+` ORDER BY id LIMIT $2`,
			append([]any{after.ID, limit}, args...)...)
	})
}

// EachHead visits every table and copy, by id.
func (s *Store) EachHead(ctx context.Context, visit func(*Head) error) error {
	for page := (Page{Size: 500}); ; {
		heads, next, err := s.Heads(ctx, page)
		for _, head := range heads {
			if err == nil {
				err = visit(head)
			}
		}
		page.Token = next
		if err != nil || next == "" {
			return err
		}
	}
}

// Due returns the tables that need the dealer by now, and when the next one will, or zero.
func (s *Store) Due(ctx context.Context, now time.Time) (tableIDs []string, next time.Time, err error) {
	tableIDs, err = readAll(ctx, s, scanValue[string], `SELECT id FROM tables WHERE due <= $1 ORDER BY due`, now.UnixMicro())
	if err != nil {
		return nil, next, err
	}
	soonest, err := readFirst(ctx, s, scanValue[int64], `SELECT due FROM tables WHERE due > $1 ORDER BY due LIMIT 1`, now.UnixMicro())
	if soonest != 0 {
		next = time.UnixMicro(soonest)
	}
	return tableIDs, next, err
}

// Waiting returns the tables that will need the dealer at any time, which are those where somebody sits.
func (s *Store) Waiting(ctx context.Context) ([]string, error) {
	return readAll(ctx, s, scanValue[string], `SELECT id FROM tables WHERE due IS NOT NULL`)
}

// Poll tells of the latest entry at each of some tables. Only a shared store can be asked.
func (s *Store) Poll(ctx context.Context, tableIDs []string, latest func(tableID string, sequence int64)) error {
	_, err := readAll(ctx, s, func(rows *sql.Rows) (sequence int64, err error) {
		var id string
		if err = rows.Scan(&id, &sequence); err == nil {
			latest(id, sequence)
		}
		return sequence, err
	}, `SELECT id, sequence FROM tables WHERE id = ANY($1)`, tableIDs)
	return err
}
