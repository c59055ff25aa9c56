package checking

import (
	"cmp"
	"slices"

	"github.com/paigow/paigow/dealer/audit/history/internal/game"
	"github.com/paigow/paigow/dealer/audit/history/internal/record"
	"github.com/paigow/paigow/dealer/audit/history/internal/stats"
	"github.com/paigow/paigow/internal/cell"
	"github.com/paigow/paigow/paigow"
)

// checkBet judges a bet on its own row's hands. Banker is the round's setting, or a duplicate's own, if that is possible.
func (c *checker) checkBet(r *record.Row, banker game.Setting, possible bool) (player game.Setting, judged bool) {
	c.countMoney(r)
	c.checkLimits(r)
	t := c.table
	if !r.Duplicate && r.BankerHands != c.round.banker.BankerHands {
		banker, possible = t.Setting(r.BankerHands)
	}
	player, ok := t.Setting(r.Hands)
	switch {
	case !ok || !possible:
		c.round.isDamaged = true
		return player, false
	case r.IsSideBet():
		c.checkSideBet(r, player, banker)
		c.countSideBet(r)
	case r.Kind == record.MainBet:
		r.Outcome = t.Outcome(player, banker)
		r.Judged = true
		c.checkMainBet(r)
		c.countHold(r)
	}
	return player, true
}

func (c *checker) checkMainBet(r *record.Row) {
	right := r.Due(r.Outcome, c.table.Money)
	charge := r.Action*paigow.Cents(r.Outcome) - right
	switch {
	case r.Net != right:
		c.wrongPayout(mistakeOf(r, right, c.table.Money), r, right)
	case r.Recorded != record.Unrecorded && r.Recorded != r.Outcome && r.Action > 0:
		c.foundf(misrecordedRow, r, "the outcome is recorded as %s, and the %ss and the payout show %s",
			outcomeWords[r.Recorded], c.table.Deck().Piece, outcomeWords[r.Outcome])
	case r.HasCommission && r.Commission != charge:
		c.foundf(misrecordedRow, r, "the commission is recorded as %v, and %v was due and taken",
			c.Amount(r, r.Commission), c.Amount(r, charge))
	}
}

type mixUp struct{ right, paid paigow.Outcome }

var mixUps = map[mixUp]Mistake{
	{paigow.Push, paigow.Win}:  pushPaid,
	{paigow.Lose, paigow.Win}:  lossPaid,
	{paigow.Lose, paigow.Push}: lossPushed,
	{paigow.Win, paigow.Push}:  winPushed,
	{paigow.Win, paigow.Lose}:  winTaken,
	{paigow.Push, paigow.Lose}: pushTaken,
}

// mistakeOf says how a main bet came to be paid wrongly.
func mistakeOf(r *record.Row, right paigow.Cents, rules paigow.Rules) Mistake {
	for _, paid := range [...]paigow.Outcome{paigow.Win, paigow.Push, paigow.Lose} {
		if paid != r.Outcome && r.Action > 0 && wasPaidAs(r, paid, rules) {
			return mixUps[mixUp{r.Outcome, paid}]
		}
	}
	gain := r.Action * paigow.Cents(r.Outcome)
	switch {
	case r.Net == gain:
		return commissionWaived
	case r.Net < gain && gain-r.Net <= 2*(gain-right):
		return CommissionMiscounted
	}
	return wrongAmount
}

func wasPaidAs(r *record.Row, outcome paigow.Outcome, rules paigow.Rules) bool {
	if r.Net == r.Due(outcome, rules) || r.Net == r.Action*paigow.Cents(outcome) {
		return true
	}
	// A win is a win, whatever commission up to a tenth was taken from it.
	return outcome == paigow.Win && r.Net < r.Action && 10*r.Net >= 9*r.Action
}

// checkBank checks the result of a player who banked, if every bet against them is there to check it by.
func (c *checker) checkBank() {
	i := slices.IndexFunc(c.round.bets, (*record.Row).IsBank)
	if i < 0 || c.round.isDamaged {
		return
	}
	r := c.round.bets[i]
	if slices.ContainsFunc(c.round.bets, func(bet *record.Row) bool { return bet.Kind == record.MainBet && bet.Currency != r.Currency }) {
		c.uncheckedBanks++
		return
	}
	said := c.Banks[r]
	houseNet := said.HouseNet
	var action paigow.Cents
	var bets []paigow.Bet
	for _, bet := range c.round.bets {
		if bet.Kind != record.MainBet {
			continue
		}
		bets = append(bets, paigow.Bet{Position: int(bet.Seat), Wager: bet.Action, Outcome: bet.Outcome})
		if bet.Seat == paigow.House {
			houseNet = 0 // it has a row of its own
		} else {
			action += bet.Action
		}
	}
	if said.Action > action {
		c.uncheckedBanks++
		return
	}
	houseOutcome := paigow.Outcome(cmp.Compare(houseNet, 0))
	bets = append(bets, paigow.Bet{Position: paigow.House, Wager: max(houseNet, -houseNet), Outcome: houseOutcome})
	// Each action is known, so the stake must not cut it again.
	bank := paigow.Bank{Position: int(r.Seat), Stake: record.MaxPosition * cell.MaxAmount, CoBank: r.Kind == record.CoBank}
	if right := c.table.Money.Settle(bank, 0, bets).Banker.Net; r.Net != right {
		c.wrongPayout(wrongBank, r, right)
	}
}

func (c *checker) wrongPayout(mistake Mistake, r *record.Row, right paigow.Cents) {
	f := c.found(mistake, r)
	f.cents = right
	for _, t := range c.talliesOf(r) {
		if f.Gain() > 0 {
			t.OverpaidCents = stats.Plus(t.OverpaidCents, f.Cost())
		} else {
			t.UnderpaidCents = stats.Plus(t.UnderpaidCents, f.Cost())
		}
	}
}
