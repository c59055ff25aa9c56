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
	"github.com/paigow/paigow/internal/cell"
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
	// Of the debits that both sides have, these count all, those with another player or amount, and those a hundred times as large.
	shared, unlike, inCents int
}

// Compare holds a statement to a dealer's books. It changes nothing, and needs an auditor's or an operator's client.
//
// The dealer may be in play. It stores each debit before sending it, and is read after the statement was made,
// so a debit of its own is never taken for one that it has not heard of.
func Compare(ctx context.Context, client *api.Client, statement *Statement, period Period) (*Result, error) {
	if err := statement.checkCurrency(ctx, client); err != nil {
		return nil, err
	}
	notes := append([]string{}, statement.Notes...)
	c := &comparison{
		Result:   &Result{Rows: statement.rows, SHA256: statement.sha256, Notes: notes, statement: statement},
		coverage: coverage{Period: period},
		unseen:   maps.Clone(statement.stakes),
	}
	if err := c.readDebits(ctx, client); err != nil {
		return nil, err
	}
	for _, number := range slices.Sorted(maps.Keys(c.unseen)) {
		c.compareUnknown(number, c.unseen[number])
	}
	for _, id := range slices.Sorted(maps.Keys(statement.foreign)) {
		s := statement.foreign[id]
		c.report(c.difference(Unknown, id, s.player, s.first(), "no dealer makes a debit with such an id"))
	}
	c.holdBack(c.reportMissing())
	slices.SortStableFunc(c.fixes, func(a, b *fix) int {
		return cmp.Or(cmp.Compare(a.place.sheet, b.place.sheet), cmp.Compare(a.place.line, b.place.line))
	})
	c.sumUp()
	return c.Result, nil
}

func (s *Statement) checkCurrency(ctx context.Context, client *api.Client) error {
	info, err := client.Dealer.GetInfo(ctx, &pb.GetInfoRequest{})
	if err != nil {
		return err
	}
	if info.GetCurrency() == "" {
		return fmt.Errorf("%w: this dealer plays for play money, and so has no wallet", ErrUnusable)
	}
	for _, sign := range slices.Sorted(maps.Keys(s.currencies)) {
		if !cell.CanMean(sign, info.GetCurrency()) {
			return fmt.Errorf("%w: %s is in %.20q, and the dealer's currency is %s",
				ErrUnusable, s.describe(s.currencies[sign]), sign, info.GetCurrency())
		}
	}
	return nil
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
			if !c.compareKnown(number, d, s) {
				continue
			}
			if err := c.coverage.note(d, s); err != nil {
				return err
			}
		}
	}
}

// compareKnown compares a debit of the dealer's with its rows, of which there may be none. It reports whether those agree with it.
func (c *comparison) compareKnown(number int64, d *pb.Debit, s *stake) bool {
	amount := paigow.Cents(d.GetAmountCents())
	if s.debit.made() {
		c.shared++
	}
	if s.debit.cents == 100*amount {
		c.inCents++
	}
	if at, what := unlike(d, s); what != "" {
		c.unlike++
		c.report(c.difference(Mismatch, d.GetId(), d.GetExternalId(), at, what))
		return false
	}
	if clash := s.contradiction(); clash != nil {
		c.report(c.difference(Contradiction, d.GetId(), d.GetExternalId(), clash.place, clash.what))
		return false
	}

	rolledBackUnseen := d.GetReconciliation() != nil && closerOf(d) == walletcall.Rollback && d.GetHandSettlement() == nil
	switch {
	case d.GetState() == pb.DebitState_DEBIT_STATE_IN_DOUBT:
		c.resolveDoubt(number, d, s)
	case rolledBackUnseen && s.credit.made():
		c.fixKnown(Mismatch, number, d, s)
	default:
		if at, what := otherOutcome(d, s); what != "" {
			c.report(c.difference(Mismatch, d.GetId(), d.GetExternalId(), at, what))
			return false
		}
	}
	return true
}

func (c *comparison) fixKnown(kind string, number int64, d *pb.Debit, s *stake) {
	f := fixOf(kind, number, s, paigow.Cents(d.GetAmountCents()))
	f.player = d.GetExternalId()
	c.fixes = append(c.fixes, f)
}

func (c *comparison) resolveDoubt(number int64, d *pb.Debit, s *stake) {
	var why string
	switch {
	case s.first().line != 0:
	case !c.coverage.beginsBefore(d):
		why = "it is in doubt, and is from before the statement begins"
	case d.GetStakedSequence() != 0:
		why = "it is in doubt, and the statement lacks it, though the wallet said yes to it"
		c.coverage.lacking++
	}
	if why != "" {
		c.report(c.difference(InDoubt, d.GetId(), d.GetExternalId(), place{}, why))
	} else {
		c.fixKnown(InDoubt, number, d, s)
	}
}

// unlike says how a stake's player or amount is not the dealer's. A player who has been erased has no id to compare.
func unlike(d *pb.Debit, s *stake) (place, string) {
	player := strings.TrimSpace(d.GetExternalId())
	amount := paigow.Cents(d.GetAmountCents())
	switch {
	case s.player != "" && player != "" && s.player != player:
		return s.first(), fmt.Sprintf("the wallet has it for %q, and the dealer for %q", s.player, player)
	case s.debit.made() && s.debit.cents != amount:
		return s.debit.place, fmt.Sprintf("the wallet took %s, and the dealer asked for %s", s.debit.cents, amount)
	case !s.debit.made() && s.rollback.cents != 0 && s.rollback.cents != amount:
		return s.rollback.place, fmt.Sprintf("the wallet returned %s, and the dealer asked for %s", s.rollback.cents, amount)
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
func otherOutcome(d *pb.Debit, s *stake) (place, string) {
	closer, dealer := closerOf(d), "has not closed it"
	switch closer {
	case walletcall.Credit:
		dealer = fmt.Sprintf("has a credit of %s", creditOf(d))
	case walletcall.Rollback:
		dealer = "has a rollback"
	}
	switch {
	case d.GetState() == pb.DebitState_DEBIT_STATE_REFUSED && s.debit.made() && !s.rollback.made():
		return s.debit.place, fmt.Sprintf("the wallet took %s, and told the dealer that it refused", s.debit.cents)
	case s.credit.made() && (closer != walletcall.Credit || s.credit.cents != creditOf(d)):
		return s.credit.place, fmt.Sprintf("the wallet paid %s, and the dealer %s", s.credit.cents, dealer)
	case s.rollback.made() && !s.credit.made() && closer != walletcall.Rollback && d.GetState() != pb.DebitState_DEBIT_STATE_REFUSED:
		return s.rollback.place, "the wallet rolled it back, and the dealer " + dealer
	default:
		return place{}, ""
	}
}

func (c *comparison) compareUnknown(number int64, s *stake) {
	id := walletcall.Debit.ID(number)
	switch clash := s.contradiction(); {
	case clash != nil:
		c.report(c.difference(Contradiction, id, s.player, clash.place, clash.what))
	case s.debit.made() && c.coverage.restored.IsZero():
		c.giveUp(fixOf(Unknown, number, s, s.debit.cents), "its store was never restored, so it has lost none")
	case s.debit.made():
		c.fixes = append(c.fixes, fixOf(Unknown, number, s, s.debit.cents))
	case s.credit.made() || s.rollback.cents != 0:
		message := fmt.Sprintf("the wallet paid %s for a debit that neither the statement nor the dealer has",
			s.credit.cents+s.rollback.cents)
		c.report(c.difference(Unknown, id, s.player, s.first(), message))
	}
}

// holdBack gives up the fixes that the statement is too weak for. A row is evidence of what it says. But a debit
// is taken to be open only because no row closes it, and that can be trusted only if the statement is whole.
func (c *comparison) holdBack(whole bool) {
	misread := 2*c.unlike > c.shared && c.unlike > 0
	if misread && 2*c.inCents > c.shared {
		c.Notes = append(c.Notes, "The amounts look like cents. If they are, name their column amount_cents.")
	}
	c.fixes = slices.DeleteFunc(c.fixes, func(f *fix) bool {
		switch {
		case misread:
			c.giveUp(f, "it is left, since the statement has most of the dealer's debits with another player or amount")
		case f.isOpen() && !whole:
			c.giveUp(f, "it is left, since the statement is stale or partial, and may lack its credit")
		default:
			return false
		}
		return true
	})
}
