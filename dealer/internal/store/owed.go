package store

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"slices"
	"time"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer/internal/houselog"
	"github.com/paigow/paigow/dealer/internal/ledger"
)

// Owing signals to one reader that this dealer has come to owe the wallet something.
func (s *Store) Owing() <-chan struct{} { return s.owing }

// ClaimOwed returns some of the credits and rollbacks that are due to be sent, and keeps
// other dealers from them for a time. A debit whose time to be staked has run out becomes a rollback.
// It takes those that came due first, or else last, and reports whether more may be due.
func (s *Store) ClaimOwed(ctx context.Context, most int, latestFirst bool, keep time.Duration) (claimed []*Debit, more bool, err error) {
	now := s.Now()
	// A due time beyond the longest wait was set by a clock that ran fast, so it counts as due now.
	const isDue = `(due <= $1 OR due > $2)`
	soon := now.UnixMicro()
	never := now.Add(keep + 2*LongestRetry).UnixMicro()
	order := `due`
	if latestFirst {
		order = `due DESC`
	}
	// Written as two ranges of the index, the query reads no row that is not yet due.
	ids, err := readAll(ctx, s, scanValue[int64], `SELECT id FROM (SELECT id FROM debits WHERE due > $2 ORDER BY due LIMIT $3) AS misdated
		UNION ALL SELECT id FROM (SELECT id FROM debits WHERE due <= $1 ORDER BY `+order+` LIMIT $3) AS ready LIMIT $3`, soon, never, most)
	if err != nil || len(ids) == 0 {
		return nil, false, err
	}
	slices.Sort(ids) // the order to lock them in
	until := now.Add(keep).UnixMicro()
	err = s.write(ctx, func(ctx context.Context, q Querier) error {
		claimed = nil
		for _, id := range ids {
			changed, err := count(ctx, q, `UPDATE debits SET due = $3, claimed_until = $3 WHERE id = $4 AND `+isDue, soon, never, until, id)
			if err != nil {
				return err
			}
			if changed == 0 {
				continue
			}
			debit, err := s.readClaimed(ctx, q, id, soon)
			if err != nil {
				return err
			}
			if debit != nil {
				claimed = append(claimed, debit)
			}
		}
		return nil
	})
	if err != nil {
		return nil, false, err
	}
	return claimed, len(ids) == most, nil
}

// readClaimed reads a debit that has just been claimed, or gives nil if nothing may be sent for it.
// One that was only asked becomes a rollback.
func (s *Store) readClaimed(ctx context.Context, q Querier, id, now int64) (*Debit, error) {
	d, err := findDebit(ctx, q, id)
	if err != nil {
		return nil, err
	}
	if state := d.GetState(); state != asked && state != creditOwed && state != rollbackOwed {
		return nil, exec(ctx, q, `UPDATE debits SET due = NULL, claimed_until = 0 WHERE id = $1`, id)
	}
	if sendable, err := s.isSendable(ctx, q, d); err != nil {
		return nil, err
	} else if !sendable {
		return nil, s.hold(ctx, q, d, now)
	}
	if d.GetState() != asked {
		return d, nil
	}
	next := d.owing(rollbackOwed, now)
	next.RetryTime = d.GetRetryTime()
	var script Script
	if err := s.moveAndRecord(&script, houselog.WalletRollback, d, next); err != nil {
		return nil, err
	}
	return next, script.Run(ctx, q)
}

// isSendable reports whether a row is the dealer's own. An old copy of the row would have a good mac too, so the row must
// also agree with what was stored after it.
func (s *Store) isSendable(ctx context.Context, q Querier, d *Debit) (bool, error) {
	if !s.isOwnDebit(d) || d.GetHandSettlement() != nil {
		return false, nil
	}
	if d.GetStakedSequence() != 0 {
		return true, nil
	}
	stakes, err := first(ctx, q, scanValue[int64], `SELECT COUNT(*) FROM postings WHERE table_id = $1 AND sequence = $2`,
		walletOrigin, d.id)
	return stakes == 0, err
}

const heldError = "held: its row was altered in the dealer's database, so its player and amount may be false; run an audit"

// hold lists an altered debit as owed and failing. It is looked at again each minute, in case it has been put back.
func (s *Store) hold(ctx context.Context, q Querier, d *Debit, now int64) error {
	var script Script
	if d.GetState() == asked {
		next := d.owing(rollbackOwed, now)
		d.mac = nil
		s.moveDebit(&script, nil, d, next)
	}
	if d.GetLastError() != heldError {
		s.log.Error("a debit has been altered in the database, so nothing is sent for it; run an audit", "debit", d.GetId())
	}
	script.add(`UPDATE debits SET failures = failures + 1, last_error = $1, due = $2, claimed_until = 0 WHERE id = $3`,
		heldError, now+LongestRetry.Microseconds(), d.id)
	return script.Run(ctx, q)
}

// LongestRetry is the longest that anything owed waits to be sent again.
const LongestRetry = time.Minute

// ClaimLeft is how much longer this dealer may be sending a debit's credit or rollback.
func (s *Store) ClaimLeft(d *Debit) time.Duration { return time.UnixMicro(d.claimedUntil).Sub(s.Now()) }

// Delivered notes that the wallet has taken a credit or a rollback, and reports whether it had been settled by hand as well.
func (s *Store) Delivered(ctx context.Context, d *Debit) (twice bool, err error) {
	err = s.write(ctx, func(ctx context.Context, q Querier) error {
		twice = false
		now := s.Now()
		next, err := s.closeOwed(ctx, q, d, now)
		switch {
		case errors.Is(err, ErrRepeated):
			// Unless it was settled by hand, another dealer sent it too, and the wallet took it once.
			twice, err = s.noteTakenToo(ctx, q, next, now)
			return err
		case err == nil && next.GetState() == rolledBack:
			return s.record(ctx, q, houselog.OfDebit(houselog.WalletRollback, d.Debit, next.Debit, houselog.ByDealer, now))
		default:
			return err
		}
	})
	return twice && err == nil, err
}

// closeOwed books a credit or a rollback as paid, and returns the debit as that leaves it.
// If it is no longer owed, it changes nothing, and the error is [ErrRepeated].
func (s *Store) closeOwed(ctx context.Context, q Querier, d *Debit, now time.Time) (*Debit, error) {
	next := d.in(rolledBack)
	if d.GetState() == creditOwed {
		next = d.in(credited)
	}
	next.CloseTime = stamp(now.UnixMicro())
	var script Script
	s.moveDebit(&script, failWith(ErrRepeated), d, next)
	s.post(&script, origin{walletOrigin, -d.id, d.GetRound(), now.UnixMicro()}, ledger.OfClosing(next.Debit))
	return next, script.Run(ctx, q)
}

// NotDelivered notes why the wallet did not take a credit or a rollback, and when to try again, unless it has been claimed since.
func (s *Store) NotDelivered(ctx context.Context, d *Debit, why string, wait time.Duration) error {
	return s.write(ctx, func(ctx context.Context, q Querier) error {
		return exec(ctx, q, `UPDATE debits SET failures = failures + 1, last_error = $1, due = $2, claimed_until = 0
			WHERE id = $3 AND claimed_until = $4 AND `+isOwed,
			why, s.Now().Add(min(wait, LongestRetry)).UnixMicro(), d.id, d.claimedUntil)
	})
}

// RetryOwed makes all that is owed due now, unless it is being sent, and counts it.
func (s *Store) RetryOwed(ctx context.Context) (owed int64, err error) {
	defer nudge(s.owing)
	for page := (Page{Size: 500}); ; {
		debits, next, err := s.Owed(ctx, page)
		debits = slices.DeleteFunc(debits, func(d *Debit) bool { return d.GetState() == inDoubt })
		slices.SortFunc(debits, func(a, b *Debit) int { return cmp.Compare(a.id, b.id) }) // the order to lock them in
		var script Script
		for _, d := range debits {
			script.add(`UPDATE debits SET due = $1 WHERE id = $2 AND claimed_until <= $1 AND `+isOwed, s.Now().UnixMicro(), d.id)
		}
		if err == nil && len(debits) > 0 {
			err = s.write(ctx, script.Run)
		}
		owed = owed + int64(len(debits))
		page.Token = next
		if err != nil || next == "" {
			return owed, err
		}
	}
}

// Owed lists the debits whose credit or rollback is owed, and those in doubt, the oldest first.
func (s *Store) Owed(ctx context.Context, page Page) ([]*Debit, string, error) {
	markOf := func(d *Debit) mark { return mark{Time: micros(d.GetOwedTime()), Number: d.id} }
	return paged(page, mark{}, markOf, func(after mark, limit int) ([]*Debit, error) {
		return readAll(ctx, s, scanDebit,
			selectDebits+`WHERE `+isOwedOrInDoubt+` AND (owed_time, d.id) > ($1, $2) ORDER BY owed_time, d.id LIMIT $3`,
			after.Time, after.Number, limit)
	})
}

// A Sum is of the debits in one state. A rollback or a doubt counts as its debit, which may never have been made.
type Sum struct{ Count, Cents int64 }

// Arrears sum up what is owed to the wallet, and what is in doubt.
type Arrears struct {
	Credits, Rollbacks, InDoubt Sum
	// Oldest is the age of the oldest credit or rollback.
	Oldest time.Duration
}

// Arrears returns them for each currency that has any.
func (s *Store) Arrears(ctx context.Context) (map[ledger.Currency]Arrears, error) {
	return s.arrears(ctx, ``)
}

// OwedTo returns one player's.
func (s *Store) OwedTo(ctx context.Context, account string) (Arrears, error) {
	all, err := s.arrears(ctx, ` AND account_id = $1`, account)
	return all[s.CurrencyOf(account)], err
}

func (s *Store) arrears(ctx context.Context, and string, args ...any) (map[ledger.Currency]Arrears, error) {
	all := map[ledger.Currency]Arrears{}
	_, err := readAll(ctx, s, func(rows *sql.Rows) (sum Sum, err error) {
		var tag string
		var state pb.DebitState
		var credits, oldest int64
		err = rows.Scan(&tag, &state, &sum.Count, &sum.Cents, &credits, &oldest)
		currency := ledger.BookTagged(tag).Currency(s.currency)
		a := all[currency]
		switch state {
		case creditOwed:
			a.Credits = Sum{sum.Count, credits}
		case rollbackOwed:
			a.Rollbacks = sum
		default:
			a.InDoubt = sum
		}
		if state != inDoubt {
			a.Oldest = max(a.Oldest, s.Now().Sub(time.UnixMicro(oldest)))
		}
		all[currency] = a
		return sum, err
	}, `SELECT COALESCE(book, ''), state, COUNT(*), CAST(SUM(amount) AS BIGINT), CAST(SUM(credit) AS BIGINT), MIN(owed_time)
		FROM debits LEFT JOIN accounts a ON a.id = account_id WHERE `+isOwedOrInDoubt+and+` GROUP BY 1, 2`, args...)
	return all, err
}
