package history

import (
	"fmt"

	"github.com/paigow/paigow/dealer/audit"
	"github.com/paigow/paigow/paigow"
)

// due is what a main bet nets.
func due(r *row, outcome paigow.Outcome, rules paigow.Rules) paigow.Cents {
	gain := r.action * paigow.Cents(outcome)
	return gain - rulesFor(r, rules).Charge(gain)
}

// count adds a bet's money to the summaries.
func (c *checker) count(r *row) {
	for _, t := range c.tallies(r) {
		if t.NetCents = plus(t.NetCents, r.net); !r.void {
			t.WageredCents = plus(t.WageredCents, r.wager)
		}
	}
}

var outcomeWords = map[paigow.Outcome]string{paigow.Win: "a win", paigow.Push: "a push", paigow.Lose: "a loss"}

// checkBet judges a bet on its own row's hands. Banker is the setting of c.banker, or of a duplicate's own.
func (c *checker) checkBet(r *row, banker paigow.Setting, possible bool) {
	c.count(r)
	if !r.duplicate && r.bankerHands != c.banker.bankerHands {
		banker, possible = r.bankerHands.setting()
	}
	player, ok := r.hands.setting()
	if !ok || !possible {
		return
	}
	if r.sideBet != 0 {
		c.checkSideBet(r, player.Holding())
		return
	}
	rules := c.table.Rules
	outcome := rules.Ranking.Outcome(player, banker)
	right := due(r, outcome, rules)
	switch charge := r.action*paigow.Cents(outcome) - right; {
	case r.net != right:
		c.wrongPayouts++
		why := fmt.Sprintf("%s on %v", outcomeWords[outcome], r.action)
		if charge > 0 {
			why += fmt.Sprintf(", less %v,", charge)
		}
		c.wrongPayout(r, right, why)
	case r.hasOutcome && r.outcome != outcome && r.action > 0:
		c.foundf(r, Misrecorded, "the outcome is recorded as %s, and the tiles and the payout show %s", outcomeWords[r.outcome], outcomeWords[outcome])
	case r.hasCommission && r.commission != charge:
		c.foundf(r, Misrecorded, "the commission is recorded as %v, and %v was due and taken", r.commission, charge)
	}
	if r.banker == paigow.House && r.action > 0 {
		risk := c.theory.of(r.action, rules)
		for _, t := range c.tallies(r) {
			t.addBet(r, risk, c.report.Rounds)
		}
	}
}

func (c *checker) checkSideBet(r *row, holding paigow.Holding) {
	bet := c.table.bets[r.sideBet-1]
	switch line, made := bet.OnTiles(holding); {
	case !made && r.net != -r.wager:
		c.wrongPayout(r, -r.wager, fmt.Sprintf("a loss of %v on %s", r.wager, bet.Name()))
	case made && r.net != line.Pays.On(r.wager):
		c.wrongPayout(r, line.Pays.On(r.wager), fmt.Sprintf("%v on %s, with %s at %v,", r.wager, bet.Name(), line.Name, line.Pays))
	}
}

func (c *checker) wrongPayout(r *row, right paigow.Cents, why string) {
	kind, difference := audit.Overpaid, r.net-right
	if difference < 0 {
		kind, difference = audit.Underpaid, -difference
	}
	c.foundf(r, kind, "%s nets %v, and the player got %v", why, right, r.net).DifferenceCents = int64(difference)
	for _, t := range c.tallies(r) {
		if kind == audit.Overpaid {
			t.OverpaidCents = plus(t.OverpaidCents, difference)
		} else {
			t.UnderpaidCents = plus(t.UnderpaidCents, difference)
		}
	}
}
