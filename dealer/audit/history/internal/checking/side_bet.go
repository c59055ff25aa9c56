package checking

import (
	"slices"

	"github.com/paigow/paigow/dealer/audit/history/internal/game"
	"github.com/paigow/paigow/dealer/audit/history/internal/record"
	"github.com/paigow/paigow/paigow"
	"github.com/paigow/paigow/paigow/sidebet"
)

func (c *checker) checkSideBet(r *record.Row, player, banker game.Setting) {
	bet := c.SideBet(c.table, r.Kind).Bet
	if bet.OnBanker() && c.isBankers(r.Seat) {
		if r.Net != 0 {
			c.wrongPayout(bankersOwnBet, r, 0)
		}
		return
	}
	line, made := c.table.SideBet(bet, player, banker)
	if line.Pays.FromMeter() {
		c.uncheckedMeters++
		return
	}
	ofLine := lineNet(c.table, r, line, made)
	envy := c.envyDue(r, bet, banker, r.Net-ofLine)
	if r.Net == ofLine+envy {
		return
	}
	mistake := WrongSideBet
	if r.StatesEnvy && r.Net-c.round.envy[r.Seat] == ofLine || !r.StatesEnvy && envy > 0 {
		mistake = wrongEnvy
	}
	c.wrongPayout(mistake, r, ofLine+envy)
}

// isBankers reports whether a seat is that of a player who banks the current round.
func (c *checker) isBankers(seat uint8) bool {
	return seat != paigow.House && slices.ContainsFunc(c.round.bets, func(r *record.Row) bool { return r.Banker == seat })
}

// lineNet is what a side bet gains without envy.
func lineNet(t *record.Table, r *record.Row, line sidebet.Line, made bool) paigow.Cents {
	if !made {
		return -r.Wager
	}
	return line.Pays.On(r.Wager).Truncate(t.Money.Unit())
}

// LineOf is the line of its pay table that a side bet makes, if any.
func (r *Result) LineOf(t *record.Table, row *record.Row) (line sidebet.Line, made bool) {
	player, _ := t.Setting(row.Hands)
	banker, _ := t.Setting(row.BankerHands)
	return t.SideBet(r.SideBet(t, row.Kind).Bet, player, banker)
}
