package reconcile

import (
	"context"
	"fmt"

	"github.com/paigow/paigow/api"
	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/internal/walletcall"
	"github.com/paigow/paigow/paigow"
)

// A fix is a difference that the dealer can settle.
type fix struct {
	kind           string
	debit          int64
	player         string
	currency       string
	amount, credit paigow.Cents
	outcome        pb.StakeOutcome
	// place is none for a debit that the wallet never made.
	place place
}

// fixOf is the fix that takes a statement's word.
func fixOf(kind string, debit int64, s *stake, amount paigow.Cents, currency string) *fix {
	f := &fix{
		kind: kind, debit: debit, player: s.player, currency: currency, amount: amount,
		outcome: pb.StakeOutcome_STAKE_OUTCOME_OPEN, place: s.first(),
	}
	if s.credit.made() {
		f.outcome = pb.StakeOutcome_STAKE_OUTCOME_CREDITED
		f.credit = s.credit.cents
	} else if s.rollback.made() {
		f.outcome = pb.StakeOutcome_STAKE_OUTCOME_ROLLED_BACK
	}
	return f
}

func (f *fix) isOpen() bool { return f.outcome == pb.StakeOutcome_STAKE_OUTCOME_OPEN }

var dealersSide = map[string]string{
	InDoubt:  "the dealer has it in doubt",
	Unknown:  "the dealer has never heard of it",
	Mismatch: "the dealer rolled it back by an earlier statement",
}

func (r *Result) describe(f *fix) Difference {
	remedy := Book
	amount := r.amountsIn(f.currency)
	wallet := fmt.Sprintf("the wallet took %s and paid %s", amount(f.amount), amount(f.credit))
	switch {
	case f.place.line == 0:
		remedy = RollBack
		wallet = fmt.Sprintf("the wallet has not taken the %s that it was asked for", amount(f.amount))
	case f.isOpen():
		remedy = RollBack
		wallet = fmt.Sprintf("the wallet took %s and has it open", amount(f.amount))
	case f.outcome == pb.StakeOutcome_STAKE_OUTCOME_ROLLED_BACK:
		wallet = fmt.Sprintf("the wallet has rolled back this debit of %s", amount(f.amount))
	}
	d := r.difference(f.kind, walletcall.Debit.ID(f.debit), f.player, f.currency, f.place, wallet+"; "+dealersSide[f.kind])
	d.Remedy = remedy
	return d
}

// giveUp turns a fix into a difference with no remedy.
func (r *Result) giveUp(f *fix, why string) {
	d := r.describe(f)
	d.Remedy = ""
	d.Message += "; " + why
	r.report(d)
}

// stakesInCall is the most that a dealer takes at once.
const stakesInCall = 200

// Apply has the dealer book what the wallet did, and roll back what is still open. It needs an operator's client.
// Each part is settled whole or not at all, so after an error it is safe to compare and apply again.
func (r *Result) Apply(ctx context.Context, client *api.Client) error {
	defer r.sumUp()
	for len(r.fixes) > 0 {
		part := r.fixes[:min(len(r.fixes), stakesInCall)]
		request := &pb.ReconcileRequest{StatementSha256: r.SHA256}
		for _, f := range part {
			request.Stakes = append(request.Stakes, &pb.WalletStake{
				DebitId: walletcall.Debit.ID(f.debit), Player: f.player, AmountCents: int64(f.amount),
				Outcome: f.outcome, CreditCents: int64(f.credit), Currency: f.currency,
			})
		}
		response, err := client.Operator.Reconcile(ctx, request)
		if err != nil {
			return err
		}
		for _, f := range part {
			if why, refused := response.GetRefusals()[walletcall.Debit.ID(f.debit)]; refused {
				r.giveUp(f, "it was not settled, since "+why)
			} else {
				r.Settled.add(f)
				r.inCurrency(f.currency).Settled.add(f)
			}
		}
		r.fixes = r.fixes[len(part):]
	}
	return nil
}
