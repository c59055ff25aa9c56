package store

import (
	"context"
	"database/sql"
	"strings"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer/internal/ledger"
	"github.com/paigow/paigow/dealer/internal/refusal"
)

const selectAccounts = `SELECT id, kind, name, COALESCE(external_id, ''), suspended, balance, create_time FROM accounts `

func scanAccount(rows *sql.Rows) (*pb.Account, error) {
	a, created := &pb.Account{}, int64(0)
	err := rows.Scan(&a.Id, &a.Kind, &a.Name, &a.ExternalId, &a.Suspended, &a.BalanceCents, &created)
	a.CreateTime, a.Wallet = stamp(created), ledger.IsWalletPlayer(a.GetId())
	return a, err
}

// CreateAccount opens a player's account.
func (s *Store) CreateAccount(ctx context.Context, account *pb.Account) error {
	taken := refusal.AlreadyExists.Errorf("an account with the external id %q already exists", account.GetExternalId())
	return s.write(ctx, func(ctx context.Context, q Querier) error { return insertAccount(ctx, q, taken, account) })
}

// CreateGuest opens an account with its token and, if there is one, its first deposit.
func (s *Store) CreateGuest(ctx context.Context, account *pb.Account, token *pb.Token, secret string, deposit *pb.Transfer) error {
	return s.write(ctx, func(ctx context.Context, q Querier) error {
		if err := insertAccount(ctx, q, refusal.AlreadyExists.Errorf("the account id is taken"), account); err != nil {
			return err
		}
		if err := insertToken(ctx, q, token, secret); err != nil || deposit.GetAmountCents() == 0 {
			return err
		}
		return s.insertTransfer(ctx, q, deposit, nil)
	})
}

func insertAccount(ctx context.Context, q Querier, ifTaken error, a *pb.Account) error {
	return touch(ctx, q, ifTaken,
		`INSERT INTO accounts (id, kind, name, external_id, create_time) VALUES ($1, $2, $3, NULLIF($4, ''), $5) ON CONFLICT DO NOTHING`,
		a.GetId(), int64(a.GetKind()), a.GetName(), a.GetExternalId(), micros(a.GetCreateTime()))
}

// Account returns one account.
func (s *Store) Account(ctx context.Context, id string) (account *pb.Account, err error) {
	err = s.read(ctx, func(ctx context.Context, q Querier) error {
		account, err = findAccount(ctx, q, id)
		return err
	})
	return account, err
}

func findAccount(ctx context.Context, q Querier, id string) (*pb.Account, error) {
	account, err := first(ctx, q, scanAccount, selectAccounts+`WHERE id = $1`, id)
	if err == nil && account == nil {
		err = refusal.NotFound.Errorf("there is no account %q", id)
	}
	return account, err
}

func findPlayer(ctx context.Context, q Querier, id string) error {
	account, err := findAccount(ctx, q, id)
	if err == nil && account.GetKind() != pb.AccountKind_ACCOUNT_KIND_PLAYER {
		err = refusal.Invalid.Errorf("%s is one of the house's accounts, not a player's", id)
	}
	return err
}

// Accounts lists accounts by id: all of them, or the one with an external id.
func (s *Store) Accounts(ctx context.Context, externalID string, page Page) ([]*pb.Account, string, error) {
	markOf := func(a *pb.Account) mark { return mark{ID: a.GetId()} }
	return paged(page, mark{}, markOf, func(after mark, limit int) ([]*pb.Account, error) {
		if externalID != "" {
			return readAll(ctx, s, scanAccount, selectAccounts+`WHERE external_id = $1`, externalID)
		}
		return readAll(ctx, s, scanAccount, selectAccounts+`WHERE id > $1 ORDER BY id LIMIT $2`, after.ID, limit)
	})
}

var likeEscapes = strings.NewReplacer(`!`, `!!`, `%`, `!%`, `_`, `!_`)

// SearchAccounts lists by id the accounts whose name holds some text, or whose id or external id it is.
// No text matches them all, and so does no kind.
func (s *Store) SearchAccounts(ctx context.Context, text string, kind pb.AccountKind, page Page) ([]*pb.Account, string, error) {
	markOf := func(a *pb.Account) mark { return mark{ID: a.GetId()} }
	return paged(page, mark{}, markOf, func(after mark, limit int) ([]*pb.Account, error) {
		return readAll(ctx, s, scanAccount, selectAccounts+`WHERE id > $1 AND CAST($2 AS BIGINT) IN (kind, 0)
			AND (LOWER(name) LIKE LOWER($3) ESCAPE '!' OR id = $4 OR external_id = $5) ORDER BY id LIMIT $6`,
			after.ID, int64(kind), "%"+likeEscapes.Replace(text)+"%", text, text, limit)
	})
}

// UpdateAccount changes those of a player's name and suspension that are not nil.
func (s *Store) UpdateAccount(ctx context.Context, id string, name *string, suspended *bool) error {
	return s.changeAccess(ctx, func(ctx context.Context, q Querier) error {
		if err := findPlayer(ctx, q, id); err != nil {
			return err
		}
		return touch(ctx, q, errUnchanged, `UPDATE accounts SET name = COALESCE($1, name), suspended = COALESCE($2, suspended)
			WHERE id = $3 AND (name <> COALESCE($1, name) OR suspended <> COALESCE($2, suspended))`, name, suspended, id)
	})
}
