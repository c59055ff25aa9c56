package store

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"time"

	"google.golang.org/protobuf/proto"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer/internal/houselog"
	"github.com/paigow/paigow/dealer/internal/ledger"
	"github.com/paigow/paigow/dealer/internal/refusal"
)

// newDebitID draws an id. They are not counted, so that a store restored from a backup repeats none.
func newDebitID() int64 { return 1 + rand.Int64N(math.MaxInt64) }

// OpenDebit stores a debit that is about to be sent, or returns the one that this request opened before.
// One that can never be staked gives way to a new one.
// If it has not been staked within a time, its dealer is taken for dead and it is rolled back.
func (s *Store) OpenDebit(ctx context.Context, wanted *pb.Debit, request *Request, within time.Duration) (debit *Debit, err error) {
	fresh := &Debit{Debit: proto.CloneOf(wanted), id: newDebitID()}
	now := s.Now()
	fresh.State = asked
	fresh.CreateTime = stamp(now.UnixMicro())
	fresh.RetryTime = stamp(now.Add(within).UnixMicro())
	err = s.write(ctx, func(ctx context.Context, q Querier) error {
		account, err := s.findPlayer(ctx, q, wanted.GetAccountId())
		if err != nil {
			return err
		}
		fresh.ExternalId = account.GetExternalId()
		fresh.mac = s.debitMAC(fresh)

		var script Script
		script.openHouseAccount(ledger.WalletAccount(wanted.GetTableId()), ledger.BookOf(account.GetId()), now)
		script.add(`UPDATE debits SET request = NULL WHERE account_id = $1 AND request = $2 AND state <> $3 AND staked_sequence = 0`,
			account.GetId(), request.hash, int64(asked))
		script.insertDebit(nil, fresh, request.hash, `ON CONFLICT (account_id, request) DO UPDATE SET sends = debits.sends + 1`)
		if err := script.Run(ctx, q); err != nil {
			return err
		}
		debit, err = first(ctx, q, scanDebit, selectDebits+`WHERE account_id = $1 AND request = $2`, account.GetId(), request.hash)
		if err == nil && (!s.isOwnDebit(debit) || debit.GetTableId() != wanted.GetTableId() || debit.GetRound() != wanted.GetRound()) {
			return ErrDebitClosed
		}
		return err
	})
	return debit, err
}

// openHouseAccount opens one of the house's accounts, unless it is there.
func (s *Script) openHouseAccount(id string, book ledger.Book, now time.Time) {
	s.add(`INSERT INTO accounts (id, kind, name, create_time, book) VALUES ($1, $2, '', $3, $4) ON CONFLICT DO NOTHING`,
		id, int64(ledger.KindOf(id)), now.UnixMicro(), book.Tag())
}

// ErrDebitClosed says that a debit can no longer be staked.
var ErrDebitClosed = refusal.WalletUnavailable.Errorf(
	"your stake did not reach the table in time, and anything that was taken for it is being returned")

// RefuseDebit notes the wallet's refusal. Nothing moved, so the request may be tried again.
// But a debit that was sent twice may have been made the other time, and is rolled back.
func (s *Store) RefuseDebit(ctx context.Context, d *Debit) error {
	var script Script
	script.must(failWith(ErrRepeated), `UPDATE debits SET request = NULL WHERE id = $1 AND sends = 1`, d.id)
	s.moveDebit(&script, failWith(ErrRepeated), d, d.in(debitRefused))
	err := s.write(ctx, script.Run)
	if errors.Is(err, ErrRepeated) {
		return s.AbandonDebit(ctx, d)
	}
	return err
}

// AbandonDebit has a debit rolled back, unless it has been staked after all.
func (s *Store) AbandonDebit(ctx context.Context, d *Debit) error {
	defer nudge(s.owing)
	var script Script
	if err := s.moveAndRecord(&script, houselog.WalletRollback, d, d.owing(rollbackOwed, s.Now().UnixMicro())); err != nil {
		return err
	}
	if err := s.write(ctx, script.Run); !errors.Is(err, ErrRepeated) {
		return err
	}
	return nil
}

// stakeDebit brings a debit into its player's account, for the entry to stake.
func (s *Store) stakeDebit(script *Script, a *Append, sequence int64) {
	d := a.Debit
	if d == nil {
		return
	}
	next := d.in(staked)
	next.StakedSequence = sequence
	s.post(script, origin{walletOrigin, d.id, a.Round, a.Time.UnixMicro()},
		ledger.OfWallet(a.TableID, d.GetAccountId(), d.GetAmountCents()))
	s.moveDebit(script, failWith(ErrDebitClosed), d, next)
}

// oweCredits closes the debit of each stake that an entry settles or returns. One that is in doubt stays so.
// The round ends even if its debit has been altered or is gone. The credit then has no mac, and is held.
func (s *Store) oweCredits(ctx context.Context, script *Script, a *Append, sequence int64) error {
	if len(a.Credits) == 0 {
		return nil
	}
	return s.read(ctx, func(ctx context.Context, q Querier) error {
		for _, credit := range a.Credits {
			// The <> keeps the database to the index of open debits, and from going through all of the table's.
			d, err := first(ctx, q, scanDebit, selectDebits+`WHERE `+isOpen+` AND account_id = $1 AND table_id = $2
				AND staked_sequence <> 0 AND closed_sequence = 0 ORDER BY staked_sequence DESC LIMIT 1`, credit.Account, a.TableID)
			if err != nil {
				return err
			}
			s.oweCredit(script, a, sequence, d, credit)
		}
		return nil
	})
}

func (s *Store) oweCredit(script *Script, a *Append, sequence int64, d *Debit, credit ledger.Posting) {
	found := d != nil
	if !found {
		d = &Debit{id: newDebitID(), Debit: &pb.Debit{AccountId: credit.Account, TableId: a.TableID, Round: a.Round}}
	}
	next := d.owing(creditOwed, a.Time.UnixMicro())
	if d.GetState() == inDoubt && s.isOwnDebit(d) {
		next = d.in(inDoubt)
	}
	next.CreditCents = credit.Cents
	next.ClosedSequence = sequence
	if found {
		s.moveDebit(script, nil, d, next)
	} else {
		script.insertDebit(nil, next, nil, ``)
	}
}
