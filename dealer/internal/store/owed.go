package store

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"slices"
	"time"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer/internal/ledger"
)

// Owing signals to one reader that this dealer has come to owe the wallet something.
func (s *Store) Owing() <-chan struct{} { return s.owing }

// ClaimOwed returns some of the credits and rollbacks that are due to be sent, and keeps
// other dealers from them for a time. A debit whose time to be staked has run out becomes a rollback.
// It takes those that came due first, or else last, and reports whether more may be due.
func (s *Store) ClaimOwed(ctx context.Context, most int, latestFirst bool, keep time.Duration) (claimed []*Debit, more bool, err error) {
	now := s.Now()
	// One that is due later than any wait could be was set by a clock that was fast.
	const isDue = `(due <= $1 OR due > $2)`
	soon, never := now.UnixMicro(), now.Add(keep+2*LongestRetry).UnixMicro()
	order := `due`
	if latestFirst {
		order = `due DESC`
	}
	// As two ranges of the index, this passes over none of those that are waiting.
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
			changed, err := count(ctx, q, `UPDATE debits SET due = $3, claimed_until = $3,
				owed_time = CASE state WHEN `+asked+` THEN $1 ELSE owed_time END, state = CASE state WHEN `+asked+` THEN `+rollbackOwed+` ELSE state END
				WHERE id = $4 AND `+isDue, soon, never, until, id)
			if err != nil {
				return err
			}
			if changed == 0 {
				continue
			}
			debit, err := first(ctx, q, scanDebit, selectDebits+`WHERE d.id = $1`, id)
			if err != nil {
				return err
			}
			debit.claimedUntil = until
			claimed = append(claimed, debit)
		}
		return nil
	})
	if err != nil {
		return nil, false, err
	}
	return claimed, len(ids) == most, nil
}

// LongestRetry is the longest that anything owed waits to be sent again.
const LongestRetry = time.Minute

// ClaimLeft is how much longer this dealer may be sending a debit's credit or rollback.
func (s *Store) ClaimLeft(d *Debit) time.Duration { return time.UnixMicro(d.claimedUntil).Sub(s.Now()) }

// Delivered notes that the wallet has taken a credit or a rollback, and reports whether it had been settled by hand as well.
func (s *Store) Delivered(ctx context.Context, d *Debit) (twice bool, err error) {
	err = s.write(ctx, func(ctx context.Context, q Querier) error {
		twice = false
		if err := s.closeOwed(ctx, q, d); !errors.Is(err, ErrRepeated) {
			return err
		}
		// Unless it was settled by hand, another dealer sent it too, and the wallet took it once.
		settled, err := count(ctx, q, `UPDATE hand_settlements SET taken_time = $1 WHERE debit_id = $2`, s.Now().UnixMicro(), d.id)
		twice = settled > 0
		return err
	})
	return twice && err == nil, err
}

// closeOwed books a credit or a rollback as paid. If it is no longer owed, it changes nothing and returns [ErrRepeated].
func (s *Store) closeOwed(ctx context.Context, q Querier, d *Debit) error {
	var script Script
	if d.GetState() == pb.DebitState_DEBIT_STATE_CREDIT_OWED {
		script.must(failWith(ErrRepeated), `UPDATE debits SET state = `+credited+`, due = NULL WHERE id = $1 AND state = `+creditOwed, d.id)
		script.post(origin{walletOrigin, -d.id, d.GetRound(), s.Now().UnixMicro()}, ledger.OfWallet(d.GetTableId(), d.GetAccountId(), -d.GetCreditCents()))
	} else {
		script.must(failWith(ErrRepeated), `UPDATE debits SET state = `+rolledBack+`, due = NULL WHERE id = $1 AND state = `+rollbackOwed, d.id)
	}
	return script.Run(ctx, q)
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
		slices.SortFunc(debits, func(a, b *Debit) int { return cmp.Compare(a.id, b.id) }) // the order to lock them in
		var script Script
		for _, d := range debits {
			script.add(`UPDATE debits SET due = $1 WHERE id = $2 AND claimed_until <= $1 AND `+isOwed, s.Now().UnixMicro(), d.id)
		}
		if err == nil && len(debits) > 0 {
			err = s.write(ctx, script.Run)
		}
		owed, page.Token = owed+int64(len(debits)), next
		if err != nil || next == "" {
			return owed, err
		}
	}
}

// Owed lists the debits whose credit or rollback is owed, the oldest first.
func (s *Store) Owed(ctx context.Context, page Page) ([]*Debit, string, error) {
	markOf := func(d *Debit) mark { return mark{Time: micros(d.GetOwedTime()), Number: d.id} }
	return paged(page, mark{}, markOf, func(after mark, limit int) ([]*Debit, error) {
		return readAll(ctx, s, scanDebit, selectDebits+`WHERE `+isOwed+` AND (owed_time, d.id) > ($1, $2) ORDER BY owed_time, d.id LIMIT $3`,
			after.Time, after.Number, limit)
	})
}

// OwedTo sums up one player's credits and rollbacks that the wallet has not yet taken.
func (s *Store) OwedTo(ctx context.Context, account string) (credits, rollbacks int64, err error) {
	sums, err := readFirst(ctx, s, func(rows *sql.Rows) (sums [2]int64, err error) {
		err = rows.Scan(&sums[0], &sums[1])
		return sums, err
	}, `SELECT CAST(COALESCE(SUM(credit), 0) AS BIGINT), CAST(COALESCE(SUM(CASE state WHEN `+rollbackOwed+` THEN amount END), 0) AS BIGINT)
		FROM debits WHERE account_id = $1 AND state IN (`+creditOwed+`, `+rollbackOwed+`)`, account)
	return sums[0], sums[1], err
}

// Arrears sum up what is owed to the wallet. A rollback counts as its debit, which may never have been made.
type Arrears struct {
	Count, Cents int64
	Oldest       time.Duration
	// PaidTwice counts those that the wallet took in the last day, after they had been settled by hand.
	PaidTwice int64
}

// Arrears returns them.
func (s *Store) Arrears(ctx context.Context) (Arrears, error) {
	return readFirst(ctx, s, func(rows *sql.Rows) (a Arrears, err error) {
		var oldest sql.NullInt64
		if err = rows.Scan(&a.Count, &a.Cents, &oldest, &a.PaidTwice); oldest.Valid {
			a.Oldest = s.Now().Sub(time.UnixMicro(oldest.Int64))
		}
		return a, err
	}, `SELECT COUNT(*), CAST(COALESCE(SUM(CASE state WHEN `+creditOwed+` THEN credit ELSE amount END), 0) AS BIGINT), MIN(owed_time),
		(SELECT COUNT(*) FROM hand_settlements WHERE taken_time > $1) FROM debits WHERE `+isOwed, s.Now().Add(-24*time.Hour).UnixMicro())
}
