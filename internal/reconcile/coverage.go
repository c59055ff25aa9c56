package reconcile

import (
	"fmt"
	"maps"
	"slices"
	"time"

	"google.golang.org/protobuf/types/known/timestamppb"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/internal/walletcall"
	"github.com/paigow/paigow/paigow"
)

// A Period says what a statement should hold. Each time may be zero.
type Period struct {
	// From is when it begins. By default it has all of the store's past.
	From time.Time
	// To is when it ends. By default that is at its own latest transaction, and no earlier than the latest restore.
	To time.Time
	// Saved is when its file was written. If no stake has been made or closed since, it should have them all.
	Saved time.Time
}

// mostAbsent bounds the memory for transactions that a statement does not have, in each currency.
const mostAbsent = 1_000_000

// A coverage works out which of the dealer's transactions a statement should have had. Its rows have no times, but the
// dealer knows of each that the wallet booked it after it was due to be sent, and before its answer was stored.
type coverage struct {
	Period
	restored time.Time
	// latest is a time that the statement was surely made after.
	latest time.Time
	// inPlay says that there has been play since the file was saved, or is now.
	inPlay bool
	// absent are by currency.
	absent map[string][]absence
	// lacking counts the transactions that it should have had, and has not.
	lacking int
}

// An absence is a transaction that the wallet had said yes to by some time, and that the statement does not have.
type absence struct {
	debitID, player string
	call            walletcall.Call
	cents           paigow.Cents
	by              time.Time
}

func timeOf(t *timestamppb.Timestamp) time.Time {
	if t == nil {
		return time.Time{}
	}
	return t.AsTime()
}

func later(a, b time.Time) time.Time {
	if a.After(b) {
		return a
	}
	return b
}

func (c *coverage) beginsBefore(d *pb.Debit) bool { return !timeOf(d.GetCreateTime()).Before(c.From) }

func (c *coverage) note(d *pb.Debit, s *stake) {
	state, isClosed := d.GetState(), s.credit.made() || s.rollback.made()
	created, owed := timeOf(d.GetCreateTime()), timeOf(d.GetOwedTime())
	closed := later(owed, timeOf(d.GetCloseTime()))
	if s.debit.made() {
		c.latest = later(c.latest, created)
	}
	if isClosed && state != pb.DebitState_DEBIT_STATE_IN_DOUBT && d.GetReconciliation() == nil {
		c.latest = later(c.latest, owed)
	}
	if state == pb.DebitState_DEBIT_STATE_ASKED || state == pb.DebitState_DEBIT_STATE_STAKED || later(created, closed).After(c.Saved) {
		c.inPlay = true
	}
	if d.GetReconciliation() != nil && d.GetCloseTime() == nil {
		// The wallet closed it before a restore.
		owed, closed = c.restored, c.restored
	}

	closer := closerOf(d)
	wasMade := d.GetStakedSequence() != 0 || closer == walletcall.Credit
	wasTaken := state == pb.DebitState_DEBIT_STATE_CREDITED || state == pb.DebitState_DEBIT_STATE_ROLLED_BACK
	switch {
	case !c.beginsBefore(d) && !s.debit.made():
		// It is from before the statement.
	case wasMade && !s.debit.made() && (closer != "" || state == pb.DebitState_DEBIT_STATE_IN_DOUBT && isClosed):
		c.noteAbsent(d, walletcall.Debit, paigow.Cents(d.GetAmountCents()), owed)
	case !wasTaken || isClosed || !s.debit.made() || d.GetHandSettlement() != nil:
		// The statement has every row that it should.
	case closer == walletcall.Credit:
		c.noteAbsent(d, closer, creditOf(d), closed)
	default:
		c.noteAbsent(d, closer, paigow.Cents(d.GetAmountCents()), closed)
	}
}

func (c *coverage) noteAbsent(d *pb.Debit, call walletcall.Call, cents paigow.Cents, by time.Time) {
	if currency := d.GetCurrency(); (c.To.IsZero() || !by.After(c.To)) && len(c.absent[currency]) <= mostAbsent {
		c.absent[currency] = append(c.absent[currency], absence{d.GetId(), d.GetExternalId(), call, cents, by})
	}
}

// end is the time up to which the statement should have everything.
func (c *coverage) end() time.Time {
	switch {
	case !c.To.IsZero():
		return c.To
	case c.inPlay:
		return later(c.latest, c.restored)
	default:
		return later(later(c.latest, c.restored), c.Saved)
	}
}

// reportMissing reports what the statement should have had. One that is of none of the dealer's currencies is held to them all.
func (c *comparison) reportMissing() error {
	end, after := c.coverage.end(), 0
	coversSome := slices.ContainsFunc(c.codes, c.covers)
	for _, currency := range slices.Sorted(maps.Keys(c.coverage.absent)) {
		if coversSome && !c.covers(currency) {
			continue
		}
		if len(c.coverage.absent[currency]) > mostAbsent {
			return fmt.Errorf("%w: it lacks over %d of the dealer's transactions; say what it covers with --from and --to",
				ErrUnusable, mostAbsent)
		}
		for _, a := range c.coverage.absent[currency] {
			if a.by.After(end) {
				after++
				continue
			}
			c.coverage.lacking++
			message := fmt.Sprintf("the statement lacks its %s of %s, which the wallet had taken by %s",
				a.call, c.amountsIn(currency)(a.cents), a.by.UTC().Format(time.RFC3339))
			c.report(c.difference(Missing, a.debitID, a.player, currency, place{}, message))
		}
	}
	if after > 0 {
		c.Notes = append(c.Notes, fmt.Sprintf("Debits that were made or closed after the statement's end, and not compared: %d.", after))
	}
	return nil
}

// isWhole reports whether the statement has all that it should, up to the latest restore. If not, it notes why.
func (c *comparison) isWhole() bool {
	if c.coverage.lacking > 0 {
		c.Notes = append(c.Notes, "The statement is stale or partial. Take a new one, or say what it covers with --from and --to.")
	}
	if c.coverage.endsTooSoon() {
		c.Notes = append(c.Notes, fmt.Sprintf("The statement is from before the restore, at %s, so no rollback rests on it.",
			c.coverage.restored.UTC().Format(time.RFC3339)))
		return false
	}
	return c.coverage.lacking == 0
}

// endsTooSoon reports whether the statement may have been made while the store that was lost was still in play.
// The rows cannot show that, since the dealer knows nothing of that time.
func (c *coverage) endsTooSoon() bool {
	// One may well be taken while the restore runs.
	const restoring = time.Hour
	if !c.To.IsZero() {
		return c.To.Before(c.restored)
	}
	return !c.Saved.IsZero() && c.Saved.Add(restoring).Before(c.restored)
}
