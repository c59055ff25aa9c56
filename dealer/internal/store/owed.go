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
	ids, err := readAll(ctx, s, scanValue[int64], `SELECT id FROM debits WHERE due IS NOT NULL AND `+isDue+` ORDER BY `+order+` LIMIT $3`, soon, never, most)
	if err != nil || len(ids) == 0 {
		return nil, false, err
	}
	slices.Sort(ids) // the order to lock them in
	err = s.write(ctx, func(ctx context.Context, q Querier) error {
		claimed = nil
		for _, id := range ids {
			changed, err := count(ctx, q, `UPDATE debits SET due = $3,
				owed_time = CASE state WHEN `+asked+` THEN $1 ELSE owed_time END, state = CASE state WHEN `+asked+` THEN `+rollbackOwed+` ELSE state END
				WHERE id = $4 AND `+isDue, soon, never, now.Add(keep).UnixMicro(), id)
			if err == nil && changed > 0 {
				var debit *Debit
				debit, err = first(ctx, q, scanDebit, selectDebits+`WHERE d.id = $1`, id)
				claimed = append(claimed, debit)
			}
			if err != nil {
				return err
			}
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

// Delivered notes that the wallet has taken a credit or a rollback.
func (s *Store) Delivered(ctx context.Context, d *Debit) error {
	var script Script
	if d.GetState() == pb.DebitState_DEBIT_STATE_CREDIT_OWED {
		script.must(failWith(ErrRepeated), `UPDATE debits SET state = `+credited+`, due = NULL WHERE id = $1 AND state = `+creditOwed, d.id)
		script.post(origin{walletOrigin, -d.id, d.GetRound(), s.Now().UnixMicro()}, ledger.OfWallet(d.GetTableId(), d.GetAccountId(), -d.GetCreditCents()))
	} else {
		script.add(`UPDATE debits SET state = `+rolledBack+`, due = NULL WHERE id = $1 AND state = `+rollbackOwed, d.id)
	}
	if err := s.write(ctx, script.Run); !errors.Is(err, ErrRepeated) {
		return err
	}
	return nil // another dealer sent it too
}

// NotDelivered notes why the wallet did not take a credit or a rollback, and when to try again.
func (s *Store) NotDelivered(ctx context.Context, d *Debit, why string, wait time.Duration) error {
	return s.write(ctx, func(ctx context.Context, q Querier) error {
		return exec(ctx, q, `UPDATE debits SET failures = failures + 1, last_error = $1, due = $2 WHERE id = $3 AND `+isOwed,
			why, s.Now().Add(min(wait, LongestRetry)).UnixMicro(), d.id)
	})
}

// RetryOwed makes all that is owed due now, and counts it.
func (s *Store) RetryOwed(ctx context.Context) (owed int64, err error) {
	defer nudge(s.owing)
	for page := (Page{Size: 500}); ; {
		debits, next, err := s.Owed(ctx, page)
		slices.SortFunc(debits, func(a, b *Debit) int { return cmp.Compare(a.id, b.id) }) // the order to lock them in
		var script Script
		for _, d := range debits {
			script.add(`UPDATE debits SET due = $1 WHERE id = $2 AND `+isOwed, s.Now().UnixMicro(), d.id)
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

// Arrears sum up what is owed to the wallet. A rollback counts as its debit, which may never have been made.
type Arrears struct {
	Count, Cents int64
	Oldest       time.Duration
}

// Arrears returns them.
func (s *Store) Arrears(ctx context.Context) (Arrears, error) {
	return readFirst(ctx, s, func(rows *sql.Rows) (a Arrears, err error) {
		var oldest sql.NullInt64
		if err = rows.Scan(&a.Count, &a.Cents, &oldest); oldest.Valid {
			a.Oldest = s.Now().Sub(time.UnixMicro(oldest.Int64))
		}
		return a, err
	}, `SELECT COUNT(*), CAST(COALESCE(SUM(CASE state WHEN `+creditOwed+` THEN credit ELSE amount END), 0) AS BIGINT), MIN(owed_time) FROM debits WHERE `+isOwed)
}
