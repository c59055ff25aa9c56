package store

import (
	"context"
	"database/sql"
	"math"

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
		return `SELECT ` + accountColumns + `, FALSE, NULL, '' FROM accounts `
	}
	return `SELECT ` + accountColumns + `, erased, mac, book FROM accounts `
}

// An accountRow is an account as it is stored.
type accountRow struct {
	*pb.Account
	mac []byte
}

func (s *Store) scanAccountRow(rows *sql.Rows) (accountRow, error) {
	a := accountRow{Account: &pb.Account{}}
	var created int64
	var tag string
	err := rows.Scan(&a.Id, &a.Kind, &a.Name, &a.ExternalId, &a.Suspended, &a.BalanceCents, &created, &a.Erased, &a.mac, &tag)
	a.CreateTime = stamp(created)
	// The mac covers the id and not the column, so the id is believed wherever it can say.
	book := ledger.BookOf(a.GetId())
	if ledger.IsTableAccount(a.GetId()) {
		book = ledger.BookTagged(tag)
	}
	s.describe(a.Account, book)
	return a, err
}

// describe fills in what follows from an account's id and its book.
func (s *Store) describe(a *pb.Account, book ledger.Book) {
	currency := book.Currency(s.currency)
	a.Currency = string(currency)
	a.UnitCents = int64(currency.Unit())
	a.Demo = book.Demo
	a.Wallet = ledger.IsWalletPlayer(a.GetId())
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
	a, err := s.scanAccountRow(rows)
	if s.isAltered(a) {
		a.ExternalId, a.Suspended = "", true
	}
	return a.Account, err
}

// checkTrusted refuses to act on an account that has been altered.
func (s *Store) checkTrusted(a accountRow) error {
	if !s.isAltered(a) {
		return nil
	}
	s.log.Error("an account has been altered in the database; run an audit", "account", a.GetId())
	return refusal.AccountSuspended.Errorf("account %s is on hold, since it has been altered in the dealer's database; "+
		"the house must run an audit, and put it back as the house log has it", a.GetId())
}

// CreateAccount opens a player's account, and returns it as it is stored.
func (s *Store) CreateAccount(ctx context.Context, fresh *pb.Account, author string) (account *pb.Account, err error) {
	err = s.write(ctx, func(ctx context.Context, q Querier) (err error) {
		var opened bool
		account, opened, err = s.findOrOpen(ctx, q, fresh, author)
		if err == nil && !opened {
			err = refusal.AlreadyExists.Errorf("an account with the external id %q already exists in %s",
				fresh.GetExternalId(), s.CurrencyOf(fresh.GetId()))
		}
		return err
	})
	return account, err
}

// CreateGuest opens an account with its token and, if there is one, its first deposit.
func (s *Store) CreateGuest(ctx context.Context, account *pb.Account, token *pb.Token, secret string, deposit *pb.Transfer) error {
	return s.write(ctx, func(ctx context.Context, q Querier) error {
		s.describe(account, ledger.Book{})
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
	added, err := count(ctx, q, `INSERT INTO accounts (id, kind, name, external_id, suspended, create_time, mac, book)
		VALUES ($1, $2, $3, NULLIF($4, ''), $5, $6, $7, $8) ON CONFLICT DO NOTHING`,
		a.GetId(), int64(a.GetKind()), a.GetName(), a.GetExternalId(), a.GetSuspended(), micros(a.GetCreateTime()), s.accountMAC(a),
		ledger.BookOf(a.GetId()).Tag())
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
func (s *Store) findAccount(ctx context.Context, q Querier, id string) (*pb.Account, error) {
	a, err := first(ctx, q, s.scanAccountRow, s.selectAccounts()+`WHERE id = $1`, id)
	if err == nil && a.Account == nil {
		err = noAccount(id)
	}
	return a.Account, err
}

// findPlayer reads a player's account to act on.
func (s *Store) findPlayer(ctx context.Context, q Querier, id string) (*pb.Account, error) {
	row, err := first(ctx, q, s.scanAccountRow, s.selectAccounts()+`WHERE id = $1`, id)
	switch {
	case err != nil:
		return nil, err
	case row.Account == nil:
		return nil, noAccount(id)
	case row.GetKind() != pb.AccountKind_ACCOUNT_KIND_PLAYER:
		return nil, refusal.Invalid.Errorf("%s is one of the house's accounts, not a player's", id)
	}
	return row.Account, s.checkTrusted(row)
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

// ofKind is the condition for the accounts of the kind in $1, or with none for all. It leaves out those of demos.
const ofKind = `CAST($1 AS BIGINT) IN (kind, 0) AND book NOT LIKE '-demo%'`

// Accounts lists those of a kind, or with none all, by id or the latest first. It leaves out those of demos.
func (s *Store) Accounts(ctx context.Context, kind pb.AccountKind, page Page) ([]*pb.Account, string, error) {
	markOf := func(a *pb.Account) mark { return mark{Time: micros(a.GetCreateTime()), ID: a.GetId()} }
	return paged(page, mark{Time: math.MaxInt64}, markOf, func(after mark, limit int) ([]*pb.Account, error) {
		rest, args := page.byIDOrAge(after, limit, int64(kind))
		return readAll(ctx, s, s.scanAccount, s.selectAccounts()+`WHERE `+ofKind+` AND `+rest, args...)
	})
}

// UpdateAccount changes those of a player's name and suspension that are not nil, in each of the person's accounts. It returns those.
func (s *Store) UpdateAccount(
	ctx context.Context, id string, name *string, suspended *bool, author string,
) (person []*pb.Account, _ error) {
	err := s.changeAccess(ctx, func(ctx context.Context, q Querier) (err error) {
		if person, err = s.lockPersonOf(ctx, q, id); err != nil {
			return err
		}
		var script Script
		for _, old := range person {
			if old.GetErased() {
				return errErased(id)
			}
			next := proto.CloneOf(old)
			if name != nil {
				next.Name = *name
			}
			if suspended != nil {
				next.Suspended = *suspended
			}
			if proto.Equal(old, next) {
				continue
			}
			script.add(`UPDATE accounts SET name = $1, suspended = $2, mac = $3 WHERE id = $4`,
				next.GetName(), next.GetSuspended(), s.accountMAC(next), old.GetId())
			if err := s.addChanges(&script, houselog.AccountChanged(old, next, author, s.Now())); err != nil {
				return err
			}
		}
		if len(script.statements) == 0 {
			return errUnchanged
		}
		return script.Run(ctx, q)
	})
	return person, err
}
