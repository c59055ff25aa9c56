package store

import (
	"context"
	"database/sql"
	"errors"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer/internal/houselog"
	"github.com/paigow/paigow/dealer/internal/ledger"
	"github.com/paigow/paigow/paigow"
)

// An Ending is the end of a player's session.
type Ending struct {
	AccountID, RequestID, Reference, Author string
	// Done says that it is over, and Transfer what it paid out, if anything. One that is called off is never done.
	Done, CalledOff bool
	Transfer        *pb.Transfer
}

// IsOver reports whether nothing more will come of it.
func (e Ending) IsOver() bool { return e.Done || e.CalledOff }

func (e Ending) vouchedValues() []any { return []any{e.AccountID, e.RequestID, e.Reference, e.Author} }

// endingPrefix keeps the request id on an ending's transfer apart from a cashier's own, which cannot hold a tab.
const endingPrefix = "ending\t"

// callOffEndings is for a player who is let in again, so that an earlier session's ending does not take the new one's money.
const callOffEndings = `UPDATE endings SET transfer_id = -1, mac = NULL WHERE account_id = $1 AND transfer_id IS NULL`

// BeginEnding stores an ending for an account and for the person's others that it covers, and takes away their ways in.
// If its request has been sent before, it does nothing.
func (s *Store) BeginEnding(ctx context.Context, e Ending, allCurrencies bool) error {
	if err := checkRequestID(e.RequestID); err != nil {
		return err
	}
	return s.changeAccess(ctx, func(ctx context.Context, q Querier) error {
		person, err := s.lockPersonOf(ctx, q, e.AccountID)
		if err != nil {
			return err
		}
		begun, err := s.beginEnding(ctx, q, e)
		if err != nil {
			return err
		}
		if !begun {
			return errUnchanged
		}
		for _, other := range alsoEnded(e.AccountID, person, allCurrencies) {
			if _, err := s.beginEnding(ctx, q, e.of(other)); err != nil {
				return err
			}
		}
		return nil
	})
}

// of is the same ending, for another account.
func (e Ending) of(accountID string) Ending {
	return Ending{AccountID: accountID, RequestID: e.RequestID, Reference: e.Reference, Author: e.Author}
}

// alsoEnded are the other accounts of a person that the ending of one covers. That of a demo never moves real money.
func alsoEnded(accountID string, person []*pb.Account, allCurrencies bool) (ids []string) {
	named := ledger.BookOf(accountID)
	for _, account := range person {
		book := ledger.BookOf(account.GetId())
		isLeft := named.Demo && !book.Demo || !allCurrencies && book.Other != named.Other
		if account.GetId() != accountID && !isLeft {
			ids = append(ids, account.GetId())
		}
	}
	return ids
}

// beginEnding is for one account, which is locked. It reports false if that has had the request before.
func (s *Store) beginEnding(ctx context.Context, q Querier, e Ending) (begun bool, _ error) {
	added, err := count(ctx, q, `INSERT INTO endings (account_id, request_id, reference, author, mac)
		VALUES ($1, $2, $3, $4, $5) ON CONFLICT DO NOTHING`, append(e.vouchedValues(), s.mac(vouchedEndings, e.vouchedValues()...))...)
	if err != nil || added == 0 {
		return false, err
	}
	var script Script
	script.add(spendLaunches+`account_id = $2`, launchEnded, e.AccountID)
	c := houselog.OfAccount(houselog.SessionEnd, e.AccountID, e.Author, s.Now())
	c.Personal.After = houselog.Values{"reference": e.Reference, "request_id": e.RequestID}
	if err := s.addChanges(&script, c); err != nil {
		return false, err
	}
	if err := script.Run(ctx, q); err != nil {
		return false, err
	}
	_, err = s.revokeTokens(ctx, q, e.Author, `account_id = $1`, e.AccountID)
	return true, err
}

// EndingsOfPerson returns, as they stand, the ending of an account and then those that its request made for the person's others.
func (s *Store) EndingsOfPerson(ctx context.Context, accountID, requestID string) (endings []Ending, _ error) {
	others, err := readAll(ctx, s, scanValue[string], `SELECT a.id FROM accounts a JOIN endings e ON e.account_id = a.id
		WHERE a.external_id = (SELECT external_id FROM accounts WHERE id = $1) AND a.id <> $1 AND e.request_id = $2 ORDER BY a.id`,
		accountID, requestID)
	if err != nil {
		return nil, err
	}
	for _, id := range append([]string{accountID}, others...) {
		ending, err := s.ending(ctx, id, requestID)
		if err != nil {
			return nil, err
		}
		endings = append(endings, ending)
	}
	return endings, nil
}

func (s *Store) ending(ctx context.Context, accountID, requestID string) (e Ending, err error) {
	e = Ending{AccountID: accountID, RequestID: requestID}
	err = s.read(ctx, func(ctx context.Context, q Querier) error {
		id, err := first(ctx, q, func(rows *sql.Rows) (id sql.NullInt64, err error) {
			err = rows.Scan(&e.Reference, &id)
			return id, err
		}, `SELECT reference, transfer_id FROM endings WHERE account_id = $1 AND request_id = $2`, accountID, requestID)
		e.Done = id.Valid && id.Int64 >= 0
		e.CalledOff = id.Int64 < 0
		if err == nil && id.Int64 > 0 {
			e.Transfer, err = s.madeBy(ctx, q, id.Int64, accountID, endingPrefix+requestID)
		}
		return err
	})
	return e, err
}

// Endings returns those that are not over, and that the dealer itself stored.
func (s *Store) Endings(ctx context.Context) (endings []Ending, err error) {
	_, err = readAll(ctx, s, func(rows *sql.Rows) (e Ending, err error) {
		var mac []byte
		err = rows.Scan(&e.AccountID, &e.RequestID, &e.Reference, &e.Author, &mac)
		if s.vouches(vouchedEndings, mac, e.vouchedValues()...) {
			endings = append(endings, e)
		}
		return e, err
	}, `SELECT account_id, request_id, reference, author, mac FROM endings WHERE transfer_id IS NULL`)
	return endings, err
}

// FinishEnding withdraws a player's whole balance, if the ending is not over and they have no seat. A demo pays nothing out.
// A seat is freed by the commit that pays its last hand, so no win can come after this.
func (s *Store) FinishEnding(ctx context.Context, e Ending) error {
	const finish = `UPDATE endings SET transfer_id = $1, mac = NULL WHERE account_id = $2 AND request_id = $3`
	err := s.write(ctx, func(ctx context.Context, q Querier) error {
		var script Script
		// The lock keeps out a stake that is already on its way. The cashier's account is locked first, as in every transfer.
		for _, id := range []string{ledger.BookOf(e.AccountID).Cashier(), e.AccountID} {
			script.add(lockAccount, id)
		}
		script.must(failWith(ErrRepeated), finish+` AND transfer_id IS NULL`, 0, e.AccountID, e.RequestID)
		if err := script.Run(ctx, q); err != nil {
			return err
		}
		seatedAt, err := first(ctx, q, scanValue[string], selectSeats, e.AccountID)
		if err != nil {
			return err
		}
		if seatedAt != "" {
			return ErrBehind
		}
		account, err := s.findAccount(ctx, q, e.AccountID)
		if err != nil || account.GetWallet() || account.GetDemo() {
			return err
		}
		// An earlier release may have left a fraction that the currency cannot pay, which stays.
		payable := paigow.Cents(account.GetBalanceCents()).Truncate(paigow.Cents(account.GetUnitCents()))
		for left := int64(payable); left > 0; left -= ledger.MaxTransfer {
			transfer := &pb.Transfer{
				AccountId: e.AccountID, Kind: pb.TransferKind_TRANSFER_KIND_WITHDRAWAL, AmountCents: min(left, ledger.MaxTransfer),
				Reference: e.Reference, Reason: "the session ended", Author: e.Author, CreateTime: stamp(s.Now().UnixMicro()),
			}
			if err := s.insertTransfer(ctx, q, transfer, nil); err != nil {
				return err
			}
			var paid Script
			paid.vouchTransfer(s, transfer, endingPrefix+e.RequestID)
			paid.add(finish, transfer.GetId(), e.AccountID, e.RequestID)
			if err := paid.Run(ctx, q); err != nil {
				return err
			}
		}
		return nil
	})
	if errors.Is(err, ErrRepeated) || errors.Is(err, ErrBehind) {
		return nil
	}
	return err
}
