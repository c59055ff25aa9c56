package store

import (
	"context"
	"database/sql"
	"strings"

	"google.golang.org/protobuf/proto"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer/internal/houselog"
	"github.com/paigow/paigow/dealer/internal/ledger"
	"github.com/paigow/paigow/dealer/internal/refusal"
)

const accountColumns = `id, kind, name, COALESCE(external_id, ''), suspended, balance, create_time`

// selectAccounts leaves out what an older format lacks, if the store is open for reading only.
func (s *Store) selectAccounts() string {
	if s.keys == nil {
		return `SELECT ` + accountColumns + `, FALSE, NULL FROM accounts `
	}
	return `SELECT ` + accountColumns + `, erased, mac FROM accounts `
}

// An accountRow is an account as it is stored.
type accountRow struct {
	*pb.Account
	mac []byte
}

func scanAccountRow(rows *sql.Rows) (accountRow, error) {
	a, created := accountRow{Account: &pb.Account{}}, int64(0)
	err := rows.Scan(&a.Id, &a.Kind, &a.Name, &a.ExternalId, &a.Suspended, &a.BalanceCents, &created, &a.Erased, &a.mac)
	a.CreateTime = stamp(created)
	a.Wallet = ledger.IsWalletPlayer(a.GetId())
	return a, err
}

func (s *Store) accountMAC(a *pb.Account) []byte {
	return s.mac(vouchedAccounts, a.GetId(), a.GetExternalId(), a.GetSuspended())
}

func (s *Store) isAltered(a accountRow) bool {
	return ledger.IsPlayer(a.GetId()) && !s.vouches(vouchedAccounts, a.mac, a.GetId(), a.GetExternalId(), a.GetSuspended())
}

// scanAccount reads an account. One whose mac is wrong comes back suspended and with no external id,
// so that its player can only finish a hand.
func (s *Store) scanAccount(rows *sql.Rows) (*pb.Account, error) {
	a, err := scanAccountRow(rows)
	if s.isAltered(a) {
		a.ExternalId, a.Suspended = "", true
	}
	return a.Account, err
}

// trustedAccount reads an account to act on, or nil. It refuses one that has been altered.
func (s *Store) trustedAccount(ctx context.Context, q Querier, column, value string) (*pb.Account, error) {
	a, err := first(ctx, q, scanAccountRow, s.selectAccounts()+`WHERE `+column+` = $1`, value)
	if err == nil && a.Account != nil && s.isAltered(a) {
		s.log.Error("an account has been altered in the database; run an audit", "account", a.GetId())
		return nil, refusal.AccountSuspended.Errorf("account %s is on hold, since it has been altered in the dealer's database; "+
			"the house must run an audit, and put it back as the house log has it", a.GetId())
	}
	return a.Account, err
}

// CreateAccount opens a player's account.
func (s *Store) CreateAccount(ctx context.Context, account *pb.Account, author string) error {
	return s.write(ctx, func(ctx context.Context, q Querier) error {
		opened, err := s.openAccount(ctx, q, account, author)
		if err == nil && !opened {
			err = refusal.AlreadyExists.Errorf("an account with the external id %q already exists", account.GetExternalId())
		}
		return err
	})
}

// CreateGuest opens an account with its token and, if there is one, its first deposit.
func (s *Store) CreateGuest(ctx context.Context, account *pb.Account, token *pb.Token, secret string, deposit *pb.Transfer) error {
	return s.write(ctx, func(ctx context.Context, q Querier) error {
		if opened, err := s.openAccount(ctx, q, account, houselog.ByDealer); err != nil {
			return err
		} else if !opened {
			return refusal.AlreadyExists.Errorf("the account id is taken")
		}
		if err := s.insertToken(ctx, q, token, secret, houselog.ByDealer); err != nil || deposit.GetAmountCents() == 0 {
			return err
		}
		return s.insertTransfer(ctx, q, deposit, nil)
	})
}

// openAccount opens a player's account, unless its id or its external id is taken.
func (s *Store) openAccount(ctx context.Context, q Querier, a *pb.Account, author string) (opened bool, err error) {
	added, err := count(ctx, q, `INSERT INTO accounts (id, kind, name, external_id, create_time, mac)
		VALUES ($1, $2, $3, NULLIF($4, ''), $5, $6) ON CONFLICT DO NOTHING`,
		a.GetId(), int64(a.GetKind()), a.GetName(), a.GetExternalId(), micros(a.GetCreateTime()), s.accountMAC(a))
	if err != nil || added == 0 {
		return false, err
	}
	return true, s.record(ctx, q, houselog.AccountOpened(a, author))
}

// Account returns one account.
func (s *Store) Account(ctx context.Context, id string) (*pb.Account, error) {
	account, err := readFirst(ctx, s, s.scanAccount, s.selectAccounts()+`WHERE id = $1`, id)
	if err == nil && account == nil {
		err = noAccount(id)
	}
	return account, err
}

func noAccount(id string) error { return refusal.NotFound.Errorf("there is no account %q", id) }

// findAccount reads an account's balance and standing as they are stored.
func findAccount(ctx context.Context, q Querier, id string) (*pb.Account, error) {
	a, err := first(ctx, q, scanAccountRow, `SELECT `+accountColumns+`, erased, mac FROM accounts WHERE id = $1`, id)
	if err == nil && a.Account == nil {
		err = noAccount(id)
	}
	return a.Account, err
}

// findPlayer reads a player's account to act on.
func (s *Store) findPlayer(ctx context.Context, q Querier, id string) (*pb.Account, error) {
	account, err := s.trustedAccount(ctx, q, "id", id)
	switch {
	case err != nil:
		return nil, err
	case account == nil:
		return nil, noAccount(id)
	case account.GetKind() != pb.AccountKind_ACCOUNT_KIND_PLAYER:
		return nil, refusal.Invalid.Errorf("%s is one of the house's accounts, not a player's", id)
	}
	return account, nil
}

const lockAccount = `UPDATE accounts SET balance = balance WHERE id = $1`

// lockPlayer is [Store.findPlayer] for a change to the account, or to who may use it. It refuses one that is erased.
func (s *Store) lockPlayer(ctx context.Context, q Querier, id string) (*pb.Account, error) {
	if err := exec(ctx, q, lockAccount, id); err != nil {
		return nil, err
	}
	account, err := s.findPlayer(ctx, q, id)
	if err == nil && account.GetErased() {
		err = errErased(id)
	}
	return account, err
}

func errErased(id string) error {
	return refusal.AccountSuspended.Errorf("account %s has been erased, and cannot be used again; open a new one", id)
}

// Accounts lists accounts by id: all of them, or the one with an external id.
func (s *Store) Accounts(ctx context.Context, externalID string, page Page) (accounts []*pb.Account, next string, err error) {
	if externalID == "" {
		return s.SearchAccounts(ctx, "", pb.AccountKind_ACCOUNT_KIND_UNSPECIFIED, page)
	}
	err = s.read(ctx, func(ctx context.Context, q Querier) error {
		account, err := s.trustedAccount(ctx, q, "external_id", externalID)
		if account != nil {
			accounts = []*pb.Account{account}
		}
		return err
	})
	return accounts, "", err
}

var likeEscapes = strings.NewReplacer(`!`, `!!`, `%`, `!%`, `_`, `!_`)

// SearchAccounts lists by id the accounts whose name holds some text, or whose id or external id it is.
// No text matches them all, and so does no kind.
func (s *Store) SearchAccounts(ctx context.Context, text string, kind pb.AccountKind, page Page) ([]*pb.Account, string, error) {
	markOf := func(a *pb.Account) mark { return mark{ID: a.GetId()} }
	return paged(page, mark{}, markOf, func(after mark, limit int) ([]*pb.Account, error) {
		return readAll(ctx, s, s.scanAccount, s.selectAccounts()+`WHERE id > $1 AND CAST($2 AS BIGINT) IN (kind, 0)
			AND (LOWER(name) LIKE LOWER($3) ESCAPE '!' OR id = $4 OR external_id = $5) ORDER BY id LIMIT $6`,
			after.ID, int64(kind), "%"+likeEscapes.Replace(text)+"%", text, text, limit)
	})
}

// UpdateAccount changes those of a player's name and suspension that are not nil.
func (s *Store) UpdateAccount(ctx context.Context, id string, name *string, suspended *bool, author string) error {
	return s.changeAccess(ctx, func(ctx context.Context, q Querier) error {
		old, err := s.lockPlayer(ctx, q, id)
		if err != nil {
			return err
		}
		next := proto.CloneOf(old)
		if name != nil {
			next.Name = *name
		}
		if suspended != nil {
			next.Suspended = *suspended
		}
		if proto.Equal(old, next) {
			return errUnchanged
		}
		err = exec(ctx, q, `UPDATE accounts SET name = $1, suspended = $2, mac = $3 WHERE id = $4`,
			next.GetName(), next.GetSuspended(), s.accountMAC(next), id)
		if err != nil {
			return err
		}
		return s.record(ctx, q, houselog.AccountChanged(old, next, author, s.Now()))
	})
}
