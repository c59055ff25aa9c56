package store

import (
	"context"
	"strings"
	"time"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer/internal/ledger"
)

// A Mark is work that a dealer must do on a store before it serves.
type Mark string

// The marks.
const (
	// Restored says that the store came from a backup, and still has the rounds that were then in play.
	Restored Mark = "restored"
	// Upgraded says that the store's tables are as format 1 left them.
	Upgraded Mark = "upgraded"
	// SeedsKnown says that the open seeds can be read in another place: a backup from before format 3, or one with an earlier key.
	SeedsKnown Mark = "seeds_known"
	// Unchecked says that the tables are from before format 3, and may have rules that would now be refused.
	Unchecked Mark = "unchecked"
)

// An Identity is what a store is given when it is created.
type Identity struct {
	// Currency is empty for play money.
	Currency  string
	PublicKey string
	// EarlierKeys are the public keys that it had before, oldest first.
	EarlierKeys []string
}

// Establish gives a new store its identity and its cashier, and returns the identity that the store has.
func (s *Store) Establish(ctx context.Context, wanted Identity) (Identity, error) {
	identity, err := s.Identity(ctx)
	if err == nil && identity.PublicKey == "" {
		if err = s.establish(ctx, wanted); err == nil {
			identity, err = s.Identity(ctx)
		}
	}
	s.currency = ledger.Currency(identity.Currency)
	return identity, err
}

func (s *Store) establish(ctx context.Context, wanted Identity) error {
	return s.write(ctx, func(ctx context.Context, q Querier) error {
		err := exec(ctx, q, `INSERT INTO settings (name, value) VALUES ('currency', $1), ('public_key', $2) ON CONFLICT DO NOTHING`,
			wanted.Currency, wanted.PublicKey)
		if err != nil {
			return err
		}
		return exec(ctx, q, `INSERT INTO accounts (id, kind, name, create_time) VALUES ($1, $2, '', $3) ON CONFLICT DO NOTHING`,
			ledger.Cashier, int64(pb.AccountKind_ACCOUNT_KIND_CASHIER), time.Now().UnixMicro())
	})
}

// Identity returns the store's identity, which is zero until it is established.
func (s *Store) Identity(ctx context.Context) (identity Identity, err error) {
	err = s.read(ctx, func(ctx context.Context, q Querier) error {
		identity, err = readIdentity(ctx, q)
		return err
	})
	return identity, err
}

func readIdentity(ctx context.Context, q Querier) (identity Identity, err error) {
	if identity.Currency, err = setting(ctx, q, "currency"); err != nil {
		return identity, err
	}
	if identity.PublicKey, err = setting(ctx, q, "public_key"); err != nil {
		return identity, err
	}
	earlier, err := setting(ctx, q, "earlier_keys")
	identity.EarlierKeys = strings.Fields(earlier)
	return identity, err
}

// Marked reports whether the store has a mark.
func (s *Store) Marked(ctx context.Context, mark Mark) (marked bool, err error) {
	err = s.read(ctx, func(ctx context.Context, q Querier) error {
		value, err := setting(ctx, q, string(mark))
		marked = value != ""
		return err
	})
	return marked, err
}

// SetMark sets or clears a mark.
func (s *Store) SetMark(ctx context.Context, mark Mark, marked bool) error {
	return s.write(ctx, func(ctx context.Context, q Querier) error {
		if marked {
			return putSetting(ctx, q, string(mark), "true")
		}
		return exec(ctx, q, `DELETE FROM settings WHERE name = $1`, string(mark))
	})
}

func setting(ctx context.Context, q Querier, name string) (string, error) {
	return first(ctx, q, scanValue[string], `SELECT value FROM settings WHERE name = $1`, name)
}

func putSetting(ctx context.Context, q Querier, name, value string) error {
	return exec(ctx, q, `INSERT INTO settings (name, value) VALUES ($1, $2) ON CONFLICT (name) DO UPDATE SET value = excluded.value`,
		name, value)
}
