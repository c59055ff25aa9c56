package reconcile

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/paigow/paigow/api"
	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/internal/walletcall"
	"github.com/paigow/paigow/paigow"
)

// ErrUnusable is wrapped by the error for a statement that cannot be this dealer's.
var ErrUnusable = errors.New("the statement cannot be used")

type comparison struct {
	*Result
	coverage coverage
	// unseen are the statement's stakes that the dealer has not yet named.
	unseen map[int64]*stake
	// unlisted are the debits in doubt that the statement has no row of. What that shows depends on the currencies that it is of.
	unlisted []*pb.Debit
	// tallies are by currency, and meaningsOf by a stake's signs.
	tallies    map[string]*tally
	meaningsOf map[string][]string
}

// Compare holds a statement to a dealer's books. It changes nothing, and needs an auditor's or an operator's client.
//
// The dealer may be in play. It stores each debit before sending it, and is read after the statement was made,
// so a debit of its own is never taken for one that it has not heard of.
func Compare(ctx context.Context, client *api.Client, statement *Statement, period Period) (*Result, error) {
	notes := append([]string{}, statement.Notes...)
	c := &comparison{
		Result:     &Result{Rows: statement.rows, SHA256: statement.sha256, Notes: notes, statement: statement},
		coverage:   coverage{Period: period, absent: map[string][]absence{}},
		unseen:     maps.Clone(statement.stakes),
		tallies:    map[string]*tally{},
		meaningsOf: map[string][]string{},
	}
	if err := c.readCurrencies(ctx, client); err != nil {
		return nil, err
	}
	if err := c.readDebits(ctx, client); err != nil {
		return nil, err
	}
	for _, number := range slices.Sorted(maps.Keys(c.unseen)) {
		c.compareUnknown(number, c.unseen[number])
	}
	for _, id := range slices.Sorted(maps.Keys(statement.foreign)) {
		s := statement.foreign[id]
		c.report(c.aboutStake(Unknown, id, s, s.first(), "no dealer makes a debit with such an id"))
	}
	for _, d := range c.unlisted {
		c.resolveUnlisted(d)
	}
	if err := c.reportMissing(); err != nil {
		return nil, err
	}
	c.holdBack(c.isWhole())
	c.noteUncompared()
	slices.SortStableFunc(c.fixes, func(a, b *fix) int {
		return cmp.Or(cmp.Compare(a.place.sheet, b.place.sheet), cmp.Compare(a.place.line, b.place.line))
	})
	c.sumUp()
	return c.Result, nil
}

func (c *comparison) readDebits(ctx context.Context, client *api.Client) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	stream, err := client.Operator.ReadDebits(ctx, &pb.ReadDebitsRequest{})
	if err != nil {
		return err
	}
	for {
		part, err := stream.Recv()
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		c.coverage.restored = timeOf(part.GetRestoreTime())
		for _, d := range part.GetDebits() {
			_, number, _ := walletcall.ParseID(d.GetId())
			s := cmp.Or(c.unseen[number], &stake{})
			delete(c.unseen, number)
			if err := c.checkGivenCurrency(d, s); err != nil {
				return err
			}
			if c.compareKnown(number, d, s) {
				c.coverage.note(d, s)
			}
		}
	}
}

// compareKnown compares a debit of the dealer's with its rows, of which there may be none. It reports whether those agree with it.
func (c *comparison) compareKnown(number int64, d *pb.Debit, s *stake) bool {
	tally := c.tallyOf(d.GetCurrency())
	tally.debits++
	if s.first().line != 0 && !slices.Contains(c.meanings(s), d.GetCurrency()) {
		// It counts against the currency that the statement would have other debits booked in.
		tally = c.tallyOf(cmp.Or(c.statedCurrency(s), d.GetCurrency()))
		tally.shared++
		tally.unlike++
		what := fmt.Sprintf("the wallet has it in %s, and the dealer in %s", s.quotedSigns(), d.GetCurrency())
		c.report(c.aboutDebit(Mismatch, d, s.first(), what))
		return false
	}
	tally.inStatement = tally.inStatement || s.first().line != 0
	if s.debit.made() {
		tally.shared++
	}
	if s.debit.cents == 100*paigow.Cents(d.GetAmountCents()) {
		tally.inCents++
	}
	amount := c.amountsIn(d.GetCurrency())
	if at, what := unlike(d, s, amount); what != "" {
		tally.unlike++
		c.report(c.aboutDebit(Mismatch, d, at, what))
		return false
	}
	if clash := s.contradiction(amount); clash != nil {
		c.report(c.aboutDebit(Contradiction, d, clash.place, clash.what))
		return false
	}

	rolledBackUnseen := d.GetReconciliation() != nil && closerOf(d) == walletcall.Rollback && d.GetHandSettlement() == nil
	switch {
	case d.GetState() == pb.DebitState_DEBIT_STATE_IN_DOUBT && s.first().line == 0:
		c.unlisted = append(c.unlisted, d)
	case d.GetState() == pb.DebitState_DEBIT_STATE_IN_DOUBT:
		c.fixKnown(InDoubt, number, d, s)
	case rolledBackUnseen && s.credit.made():
		c.fixKnown(Mismatch, number, d, s)
	default:
		if at, what := otherOutcome(d, s, amount); what != "" {
			c.report(c.aboutDebit(Mismatch, d, at, what))
			return false
		}
	}
	return true
}

func (c *comparison) fixKnown(kind string, number int64, d *pb.Debit, s *stake) {
	f := fixOf(kind, number, s, paigow.Cents(d.GetAmountCents()), d.GetCurrency())
	f.player = d.GetExternalId()
	c.fixes = append(c.fixes, f)
}

func (c *comparison) resolveUnlisted(d *pb.Debit) {
	var why string
	switch {
	case !c.covers(d.GetCurrency()):
		why = fmt.Sprintf("it is in doubt, and needs the statement of %s; if this is that, use --currency %[1]s", d.GetCurrency())
	case !c.coverage.beginsBefore(d):
		why = "it is in doubt, and is from before the statement begins"
	case d.GetStakedSequence() != 0:
		why = "it is in doubt, and the statement lacks it, though the wallet said yes to it"
		c.coverage.lacking++
	}
	if why != "" {
		c.report(c.aboutDebit(InDoubt, d, place{}, why))
		return
	}
	_, number, _ := walletcall.ParseID(d.GetId())
	c.fixKnown(InDoubt, number, d, &stake{})
}

// unlike says how a stake's player or amount is not the dealer's. A player who has been erased has no id to compare.
func unlike(d *pb.Debit, s *stake, amount func(paigow.Cents) string) (place, string) {
	player := strings.TrimSpace(d.GetExternalId())
	asked := paigow.Cents(d.GetAmountCents())
	switch {
	case s.player != "" && player != "" && s.player != player:
		return s.first(), fmt.Sprintf("the wallet has it for %q, and the dealer for %q", s.player, player)
	case s.debit.made() && s.debit.cents != asked:
		return s.debit.place, fmt.Sprintf("the wallet took %s, and the dealer asked for %s", amount(s.debit.cents), amount(asked))
	case !s.debit.made() && s.rollback.cents != 0 && s.rollback.cents != asked:
		return s.rollback.place, fmt.Sprintf("the wallet returned %s, and the dealer asked for %s", amount(s.rollback.cents), amount(asked))
	default:
		return place{}, ""
	}
}

// closerOf is the call that the dealer closes a debit with, or "" if that is not yet known.
func closerOf(d *pb.Debit) walletcall.Call {
	switch d.GetState() {
	case pb.DebitState_DEBIT_STATE_CREDIT_OWED, pb.DebitState_DEBIT_STATE_CREDITED:
		return walletcall.Credit
	case pb.DebitState_DEBIT_STATE_ROLLBACK_OWED, pb.DebitState_DEBIT_STATE_ROLLED_BACK:
		return walletcall.Rollback
	default:
		return ""
	}
}

func creditOf(d *pb.Debit) paigow.Cents {
	if r := d.GetReconciliation(); r != nil {
		return paigow.Cents(r.GetCreditCents())
	}
	return paigow.Cents(d.GetCreditCents())
}

// otherOutcome says how the wallet has done something with a debit that the dealer has not asked for.
func otherOutcome(d *pb.Debit, s *stake, amount func(paigow.Cents) string) (place, string) {
	closer, dealer := closerOf(d), "has not closed it"
	switch closer {
	case walletcall.Credit:
		dealer = "has a credit of " + amount(creditOf(d))
	case walletcall.Rollback:
		dealer = "has a rollback"
	}
	switch {
	case d.GetState() == pb.DebitState_DEBIT_STATE_REFUSED && s.debit.made() && !s.rollback.made():
		return s.debit.place, fmt.Sprintf("the wallet took %s, and told the dealer that it refused", amount(s.debit.cents))
	case s.credit.made() && (closer != walletcall.Credit || s.credit.cents != creditOf(d)):
		return s.credit.place, fmt.Sprintf("the wallet paid %s, and the dealer %s", amount(s.credit.cents), dealer)
	case s.rollback.made() && !s.credit.made() && closer != walletcall.Rollback && d.GetState() != pb.DebitState_DEBIT_STATE_REFUSED:
		return s.rollback.place, "the wallet rolled it back, and the dealer " + dealer
	default:
		return place{}, ""
	}
}

func (c *comparison) compareUnknown(number int64, s *stake) {
	id := walletcall.Debit.ID(number)
	currency := c.statedCurrency(s)
	if currency != "" {
		c.tallyOf(currency).inStatement = true
	}
	amount := c.amountsIn(currency)
	f := fixOf(Unknown, number, s, s.debit.cents, currency)
	switch clash := s.contradiction(amount); {
	case clash != nil:
		c.report(c.aboutStake(Contradiction, id, s, clash.place, clash.what))
	case s.debit.made() && c.coverage.restored.IsZero():
		c.giveUp(f, "its store was never restored, so it has lost none")
	case s.debit.made() && currency == "":
		c.giveUp(f, c.whyNoCurrency(s))
	case s.debit.made():
		c.fixes = append(c.fixes, f)
	case s.credit.made() || s.rollback.cents != 0:
		message := fmt.Sprintf("the wallet paid %s for a debit that neither the statement nor the dealer has",
			amount(s.credit.cents+s.rollback.cents))
		c.report(c.aboutStake(Unknown, id, s, s.first(), message))
	}
}

func (c *comparison) aboutDebit(kind string, d *pb.Debit, at place, message string) Difference {
	return c.difference(kind, d.GetId(), d.GetExternalId(), d.GetCurrency(), at, message)
}

func (c *comparison) aboutStake(kind, debitID string, s *stake, at place, message string) Difference {
	return c.difference(kind, debitID, s.player, c.statedCurrency(s), at, message)
}

// holdBack gives up the fixes that the statement is too weak for. A row is evidence of what it says. But a debit
// is taken to be open only because no row closes it, and that can be trusted only if the statement is whole.
func (c *comparison) holdBack(whole bool) {
	var all tally
	for _, t := range c.tallies {
		all.shared += t.shared
		all.unlike += t.unlike
		all.inCents += t.inCents
	}
	if all.isMisread() && 2*all.inCents > all.shared {
		c.Notes = append(c.Notes, "The amounts look like cents. If they are, name their column amount_cents.")
	}
	c.fixes = slices.DeleteFunc(c.fixes, func(f *fix) bool {
		switch {
		case all.isMisread():
			c.giveUp(f, "it is left, since the statement has most of the dealer's debits with another player or amount")
		case c.tallyOf(f.currency).isMisread():
			c.giveUp(f, "it is left, since most of the statement's debits in "+f.currency+" are unlike the dealer's")
		case f.isOpen() && !whole:
			c.giveUp(f, "it is left, since the statement is stale or partial, and may lack its credit")
		default:
			return false
		}
		return true
	})
}
