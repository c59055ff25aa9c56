package store

import (
	"context"
	"time"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer/internal/houselog"
	"github.com/paigow/paigow/dealer/internal/refusal"
	"github.com/paigow/paigow/internal/walletcall"
)

// overdue is how long something must have been owed to be settled by hand, if the wallet has never failed to take it.
const overdue = 5 * time.Minute

// SettleByHand closes a credit or a rollback as if the wallet had taken it, and keeps who said so.
// The same author and reason again get the same answer.
func (s *Store) SettleByHand(ctx context.Context, transaction, author, reason string) (d *Debit, err error) {
	call, id, ok := walletcall.ParseID(transaction)
	if !ok {
		return nil, refusal.Invalid.Errorf("%q is not the id of a debit, a credit or a rollback, such as debit-1f0c5e7a9b3d2468",
			transaction)
	}
	err = s.write(ctx, func(ctx context.Context, q Querier) error {
		// This takes the row's lock, so that no dealer can claim it from here on.
		missing := refusal.NotFound.Errorf("this dealer has made no %s", walletcall.Debit.ID(id))
		if err := touch(ctx, q, missing, `UPDATE debits SET claimed_until = claimed_until WHERE id = $1`, id); err != nil {
			return err
		}
		if d, err = findDebit(ctx, q, id); err != nil {
			return err
		}
		if closer := d.closer(); call != walletcall.Debit && call != closer {
			return refusal.NotFound.Errorf("this dealer has made no %s; give the id that `wallet owed` shows, which is %s",
				transaction, d.GetId())
		}
		if d.GetHandSettlement() != nil {
			return nil
		}
		d, err = s.settleByHand(ctx, q, d, author, reason)
		return err
	})
	if err != nil {
		return nil, err
	}
	if earlier := d.GetHandSettlement(); earlier.GetAuthor() != author || earlier.GetReason() != reason {
		return nil, refusal.AlreadyExists.Errorf("%s was already settled by hand, by %s at %s: %s",
			d.GetId(), earlier.GetAuthor(), earlier.GetTime().AsTime().Format(time.RFC3339), earlier.GetReason())
	}
	return d, nil
}

// closer is the call that closes a debit, or "" if that is not yet known.
func (d *Debit) closer() walletcall.Call {
	switch d.GetState() {
	case creditOwed, credited:
		return walletcall.Credit
	case rollbackOwed, rolledBack:
		return walletcall.Rollback
	default:
		return ""
	}
}

func (s *Store) settleByHand(ctx context.Context, q Querier, d *Debit, author, reason string) (*Debit, error) {
	if err := s.checkSettling(d); err != nil {
		return nil, err
	}
	now := s.Now()
	next, err := s.closeOwed(ctx, q, d, now)
	if refusal.InsufficientFunds.Matches(err) {
		return nil, refusal.Invalid.Errorf("the credit of %s is more than the ledger owes its player; run an audit", d.GetId())
	} else if err != nil {
		return nil, err
	}
	next.HandSettlement = &pb.HandSettlement{Time: next.GetCloseTime(), Author: author, Reason: reason}
	err = exec(ctx, q, `INSERT INTO hand_settlements (debit_id, time, author, reason) VALUES ($1, $2, $3, $4)`,
		d.id, now.UnixMicro(), author, reason)
	if err != nil {
		return nil, err
	}
	c := houselog.OfDebit(houselog.WalletSettle, d.Debit, next.Debit, author, now)
	c.Personal = &pb.Personal{After: houselog.Values{"reason": reason}}
	return next, s.record(ctx, q, c)
}

// noteTakenToo reports whether a debit that the wallet has just closed was settled by hand, and if so notes that.
func (s *Store) noteTakenToo(ctx context.Context, q Querier, d *Debit, now time.Time) (bool, error) {
	settled, err := count(ctx, q, `UPDATE hand_settlements SET taken_time = $1 WHERE debit_id = $2`, now.UnixMicro(), d.id)
	if err != nil || settled == 0 {
		return false, err
	}
	return true, s.record(ctx, q, houselog.OfDebit(houselog.WalletPaidTwice, nil, d.Debit, houselog.ByDealer, now))
}

// checkSettling refuses all but what is stuck, so that nobody can stop a payment that is going through.
func (s *Store) checkSettling(d *Debit) error {
	switch state := d.GetState(); {
	case state == credited || state == rolledBack:
		return refusal.AlreadyExists.Errorf(
			"the wallet has already taken what was owed for %s; if it was paid by hand too, it has been paid twice", d.GetId())
	case state == inDoubt:
		return refusal.Invalid.Errorf("%s is in doubt since a restore; settle it with `paigow reconcile` and the wallet's statement",
			d.GetId())
	case state != creditOwed && state != rollbackOwed:
		return refusal.Invalid.Errorf("nothing is owed for %s: its stake is in play, or was refused", d.GetId())
	case s.ClaimLeft(d) > 0:
		return refusal.Busy(refusal.Shortly, "what is owed for %s is being sent to the wallet just now; try again in a moment", d.GetId())
	case d.GetFailures() == 0 && s.Now().Sub(d.GetOwedTime().AsTime()) < overdue:
		return refusal.Invalid.Errorf(
			"what is owed for %s is about to be sent; it can be settled by hand once that has failed, or after %s", d.GetId(), overdue)
	default:
		return nil
	}
}

// SettledByHand lists the debits whose credit or rollback was, in the order that they were.
func (s *Store) SettledByHand(ctx context.Context, page Page) ([]*Debit, string, error) {
	markOf := func(d *Debit) mark { return mark{Time: micros(d.GetHandSettlement().GetTime()), Number: d.id} }
	return paged(page, mark{}, markOf, func(after mark, limit int) ([]*Debit, error) {
		return readAll(ctx, s, scanDebit, selectDebits+`WHERE d.id IN (SELECT debit_id FROM hand_settlements
			WHERE (time, debit_id) > ($1, $2) ORDER BY time, debit_id LIMIT $3) ORDER BY h.time, d.id`, after.Time, after.Number, limit)
	})
}

// PaidTwice counts the credits and rollbacks that the wallet took in the last day, after they had been settled by hand.
func (s *Store) PaidTwice(ctx context.Context) (int64, error) {
	dayAgo := s.Now().Add(-24 * time.Hour).UnixMicro()
	return readFirst(ctx, s, scanValue[int64], `SELECT COUNT(*) FROM hand_settlements WHERE taken_time > $1`, dayAgo)
}
