package history

import (
	"cmp"
	"slices"

	"github.com/paigow/paigow/internal/cell"
	"github.com/paigow/paigow/paigow"
	"github.com/paigow/paigow/paigow/sidebet"
)

// due is what a main bet nets.
func due(r *row, outcome paigow.Outcome, rules paigow.Rules) paigow.Cents {
	gain := r.action * paigow.Cents(outcome)
	return gain - rulesFor(r, rules).Charge(gain)
}

// count adds a row's money to the summaries.
func (c *checker) count(r *row) {
	for _, t := range c.tallies(r) {
		if t.NetCents = plus(t.NetCents, r.net); !r.void && !r.isBank() {
			t.WageredCents = plus(t.WageredCents, r.wager)
		}
	}
}

// checkBet judges a bet on its own row's hands. Banker is the setting of c.banker, or of a duplicate's own.
func (c *checker) checkBet(r *row, banker setting, possible bool) (player setting, judged bool) {
	c.count(r)
	t := c.table
	if !r.duplicate && r.bankerHands != c.banker.bankerHands {
		banker, possible = t.setting(r.bankerHands)
	}
	player, ok := t.setting(r.hands)
	switch {
	case !ok || !possible:
		c.damaged = true
		return player, false
	case r.isSideBet():
		right := -r.wager
		if line, made := t.sideBet(c.sideBet(t, r).Bet, player); made {
			right = line.Pays.On(r.wager).Truncate(t.money.Unit())
		}
		if r.net != right {
			c.wrongPayout(wrongSideBet, r, right)
		}
	case !r.isBank():
		r.outcome, r.judged = t.outcome(player, banker), true
		c.checkMainBet(r)
	}
	return player, true
}

func (c *checker) checkMainBet(r *row) {
	rules := c.table.money
	right := due(r, r.outcome, rules)
	switch charge := r.action*paigow.Cents(r.outcome) - right; {
	case r.net != right:
		c.wrongPayout(slipOf(r, right, rules), r, right)
	case r.recorded != unrecorded && r.recorded != r.outcome && r.action > 0:
		c.foundf(misrecordedRow, r, "the outcome is recorded as %s, and the %ss and the payout show %s", outcomeWords[r.recorded], c.table.deck().piece, outcomeWords[r.outcome])
	case r.hasCommission && r.commission != charge:
		c.foundf(misrecordedRow, r, "the commission is recorded as %v, and %v was due and taken", r.commission, charge)
	}
	if r.banker == paigow.House && r.action > 0 && c.shows(c.table, c.number, r) {
		risk := c.table.theory().of(r.action, rules)
		for _, t := range c.tallies(r) {
			t.addBet(r, risk, c.serial)
		}
		c.course.addBet(r, risk, c.serial)
	}
}

// mistaken is by the right outcome, and then the one that was paid.
var mistaken = map[[2]paigow.Outcome]slip{
	{paigow.Push, paigow.Win}: pushPaid, {paigow.Lose, paigow.Win}: lossPaid, {paigow.Lose, paigow.Push}: lossPushed,
	{paigow.Win, paigow.Push}: winPushed, {paigow.Win, paigow.Lose}: winTaken, {paigow.Push, paigow.Lose}: pushTaken,
}

func slipOf(r *row, right paigow.Cents, rules paigow.Rules) slip {
	gain := r.action * paigow.Cents(r.outcome)
	for _, paid := range [...]paigow.Outcome{paigow.Win, paigow.Push, paigow.Lose} {
		// A win is a win, whatever commission was taken from it.
		asPaid := r.net == due(r, paid, rules) || r.net == r.action*paigow.Cents(paid) || paid == paigow.Win && r.net < r.action && 10*r.net >= 9*r.action
		if paid != r.outcome && r.action > 0 && asPaid {
			return mistaken[[2]paigow.Outcome{r.outcome, paid}]
		}
	}
	switch {
	case r.net == gain:
		return commissionWaived
	case r.net < gain && gain-r.net <= 2*(gain-right):
		return commissionMiscounted
	}
	return wrongAmount
}

// checkBank checks the result of a player who banked, if every bet against them is there to check it by.
func (c *checker) checkBank() {
	i := slices.IndexFunc(c.bets, (*row).isBank)
	if i < 0 || c.damaged {
		return
	}
	r := c.bets[i]
	var action paigow.Cents
	var bets []paigow.Bet
	houseNet := c.banks[r].houseNet
	for _, bet := range c.bets {
		if bet.sideBet != 0 {
			continue
		}
		bets = append(bets, paigow.Bet{Position: int(bet.seat), Wager: bet.action, Outcome: bet.outcome})
		if bet.seat == paigow.House {
			houseNet = 0 // it has a row of its own
		} else {
			action += bet.action
		}
	}
	if said := c.banks[r].action; said > action {
		c.uncheckedBanks++
		return
	}
	bets = append(bets, paigow.Bet{Position: paigow.House, Wager: max(houseNet, -houseNet), Outcome: paigow.Outcome(cmp.Compare(houseNet, 0))})
	// Each action is known, so the stake must not cut it again.
	bank := paigow.Bank{Position: int(r.seat), Stake: maxPosition * cell.MaxAmount, CoBank: r.sideBet == coBank}
	if right := c.table.money.Settle(bank, 0, bets).Banker.Net; r.net != right {
		c.wrongPayout(wrongBank, r, right)
	}
}

// lineOf is the line that a side bet makes.
func (c *checker) lineOf(t *table, r *row) (sidebet.Line, bool) {
	player, _ := t.setting(r.hands)
	return t.sideBet(c.sideBet(t, r).Bet, player)
}

func (c *checker) wrongPayout(slip slip, r *row, right paigow.Cents) {
	f := c.found(slip, r)
	f.cents = right
	for _, t := range c.tallies(r) {
		if f.gain() > 0 {
			t.OverpaidCents = plus(t.OverpaidCents, f.cost())
		} else {
			t.UnderpaidCents = plus(t.UnderpaidCents, f.cost())
		}
	}
}
