package store

import (
	"context"
	"database/sql"
	"slices"
	"strings"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer/internal/fold"
)

// searchBatch is how many names are read at a time.
const searchBatch = 5000

// A candidate is what a search reads of an account.
type candidate struct{ id, name, externalID string }

func scanCandidate(rows *sql.Rows) (c candidate, err error) {
	err = rows.Scan(&c.id, &c.name, &c.externalID)
	return c, err
}

// place is where an account comes among those that a folded text finds, as a key to sort by. It is empty if it is not found.
func (c candidate) place(text string) string {
	name := fold.Text(c.name)
	switch {
	case c.id == text || fold.Text(c.externalID) == text:
		return "1" + name + "\t" + c.id
	case strings.Contains(name, text):
		return "2" + name + "\t" + c.id
	default:
		return ""
	}
}

// A match is an account that a search found.
type match struct{ id, place string }

// SearchAccounts lists the accounts whose id or external id is some text, and then by name those whose name holds it.
// With no text it is [Store.Accounts]. It calls pace between its steps.
//
// The names are compared here, since the two databases do not fold case and accents alike.
func (s *Store) SearchAccounts(
	ctx context.Context, text string, kind pb.AccountKind, page Page, pace func() error,
) (accounts []*pb.Account, next string, err error) {
	if text = fold.Text(text); text == "" {
		return s.Accounts(ctx, kind, page)
	}
	markOf := func(m match) mark { return mark{ID: m.place} }
	matches, next, err := paged(page, mark{}, markOf, func(after mark, limit int) ([]match, error) {
		return s.matches(ctx, text, kind, after.ID, limit, pace)
	})
	if err != nil {
		return nil, "", err
	}
	for _, found := range matches {
		account, err := s.Account(ctx, found.id)
		if err != nil {
			return nil, "", err
		}
		accounts = append(accounts, account)
	}
	return accounts, next, nil
}

// matches goes through every account, and keeps the first few that come after a place.
func (s *Store) matches(
	ctx context.Context, text string, kind pb.AccountKind, after string, limit int, pace func() error,
) (best []match, _ error) {
	for lastID := ""; ; {
		batch, err := readAll(ctx, s, scanCandidate,
			`SELECT id, name, COALESCE(external_id, '') FROM accounts WHERE `+ofKind+` AND id > $2 ORDER BY id LIMIT $3`,
			int64(kind), lastID, searchBatch)
		if err != nil || len(batch) == 0 {
			return best, err
		}
		for _, one := range batch {
			if place := one.place(text); place > after {
				best = append(best, match{one.id, place})
			}
			lastID = one.id
		}
		slices.SortFunc(best, func(a, b match) int { return strings.Compare(a.place, b.place) })
		best = best[:min(len(best), limit)]
		if err := pace(); err != nil {
			return nil, err
		}
	}
}
