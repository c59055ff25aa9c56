package store

import (
	"context"
	"database/sql"
	"regexp"
	"strconv"
	"time"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer/internal/refusal"
)

const selectSettled = `SELECT ` + debitColumns + `, h.time, h.author, h.reason, h.taken_time` + fromDebits + `JOIN hand_settlements h ON h.debit_id = d.id `

func scanSettled(rows *sql.Rows) (*Debit, error) {
	var settled int64
	var taken sql.NullInt64
	settlement := &pb.HandSettlement{}
	d, err := scanDebitAnd(rows, &settled, &settlement.Author, &settlement.Reason, &taken)
	settlement.Time = stamp(settled)
	if taken.Valid {
		settlement.TakenTime = stamp(taken.Int64)
	}
	d.HandSettlement = settlement
	return d, err
}

var transactionIDForm = regexp.MustCompile(`^(?:debit|credit|rollback)-([0-7][0-9a-f]{15})$`)

// overdue is how long something must have been owed to be settled by hand, if the wallet has never failed to take it.
const overdue = 5 * time.Minute

// SettleByHand closes a credit or a rollback as if the wallet had taken it, and keeps who said so.
// The same author and reason again get the same answer.
func (s *Store) SettleByHand(ctx context.Context, transaction, author, reason string) (settled *Debit, err error) {
	parts := transactionIDForm.FindStringSubmatch(transaction)
	if parts == nil {
		return nil, refusal.Invalid.Errorf("%q is not the id of a debit, a credit or a rollback, such as debit-1f0c5e7a9b3d2468", transaction)
	}
	id, err := strconv.ParseInt(parts[1], 16, 64)
	if err != nil {
		return nil, err
	}
	err = s.write(ctx, func(ctx context.Context, q Querier) error {
		// This takes the row's lock, so that no dealer can claim it from here on.
		claimedUntil, err := first(ctx, q, scanValue[int64], `UPDATE debits SET claimed_until = claimed_until WHERE id = $1 RETURNING claimed_until`, id)
		if err != nil {
			return err
		}
		if settled, err = first(ctx, q, scanSettled, selectSettled+`WHERE d.id = $1`, id); err != nil || settled != nil {
			return err
		}
		d, err := first(ctx, q, scanDebit, selectDebits+`WHERE d.id = $1`, id)
		if err != nil {
			return err
		}
		if d == nil {
			return refusal.NotFound.Errorf("this dealer has made no %s", transactionID(id))
		}
		d.claimedUntil = claimedUntil
		if err := s.checkSettling(d); err != nil {
			return err
		}
		if err := s.closeOwed(ctx, q, d); err != nil {
			return err
		}
		err = exec(ctx, q, `INSERT INTO hand_settlements (debit_id, time, author, reason) VALUES ($1, $2, $3, $4)`, id, s.Now().UnixMicro(), author, reason)
		if err != nil {
			return err
		}
		settled, err = first(ctx, q, scanSettled, selectSettled+`WHERE d.id = $1`, id)
		return err
	})
	if err != nil {
		return nil, err
	}
	if earlier := settled.GetHandSettlement(); earlier.GetAuthor() != author || earlier.GetReason() != reason {
		return nil, refusal.AlreadyExists.Errorf("%s was already settled by hand, by %s at %s: %s",
			settled.GetId(), earlier.GetAuthor(), earlier.GetTime().AsTime().Format(time.RFC3339), earlier.GetReason())
	}
	return settled, nil
}

// checkSettling refuses all but what is stuck, so that nobody can stop a payment that is going through.
func (s *Store) checkSettling(d *Debit) error {
	switch state := d.GetState(); {
	case state == pb.DebitState_DEBIT_STATE_CREDITED || state == pb.DebitState_DEBIT_STATE_ROLLED_BACK:
		return refusal.AlreadyExists.Errorf("the wallet has already taken what was owed for %s; if it was paid by hand too, it has been paid twice", d.GetId())
	case state != pb.DebitState_DEBIT_STATE_CREDIT_OWED && state != pb.DebitState_DEBIT_STATE_ROLLBACK_OWED:
		return refusal.Invalid.Errorf("nothing is owed for %s: its stake is in play, or was refused", d.GetId())
	case s.ClaimLeft(d) > 0:
		return refusal.Busy(refusal.Shortly, "what is owed for %s is being sent to the wallet just now; try again in a moment", d.GetId())
	case d.GetFailures() == 0 && s.Now().Sub(d.GetOwedTime().AsTime()) < overdue:
		return refusal.Invalid.Errorf("what is owed for %s is about to be sent; it can be settled by hand once that has failed, or after %s", d.GetId(), overdue)
	default:
		return nil
	}
}

// SettledByHand lists the debits whose credit or rollback was, in the order that they were.
func (s *Store) SettledByHand(ctx context.Context, page Page) ([]*Debit, string, error) {
	markOf := func(d *Debit) mark { return mark{Time: micros(d.GetHandSettlement().GetTime()), Number: d.id} }
	return paged(page, mark{}, markOf, func(after mark, limit int) ([]*Debit, error) {
		return readAll(ctx, s, scanSettled, selectSettled+`WHERE (h.time, h.debit_id) > ($1, $2) ORDER BY h.time, h.debit_id LIMIT $3`,
			after.Time, after.Number, limit)
	})
}
