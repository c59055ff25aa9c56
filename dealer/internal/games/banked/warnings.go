package banked

import (
	"fmt"
	"sort"

	"github.com/paigow/paigow/paigow"
	"github.com/paigow/paigow/paigow/odds"
)

// Warnings has a sentence for each of the table's rules by which the house stands to lose.
func (g *game[H, S]) Warnings(playMoney bool) (warnings []string) {
	for _, payTable := range g.payTables {
		// A game is loaded only with pay tables that can be priced.
		if bet, err := odds.Price(payTable.PayTable); err == nil && bet.HouseEdge < 0 {
			warnings = append(warnings, fmt.Sprintf("Pay table %s favours the player, who gains %s of each side bet on average.", payTable.Name, percent(-bet.HouseEdge)))
		}
	}
	switch kit := any(g.kit).(type) {
	case tiles:
		warnings = append(warnings, g.tileExpert(kit)...)
	case cards:
		warnings = append(warnings, g.pokerExpert()...)
	}
	if g.coBankCanBeShort() && g.shortCoBank && g.seats > 2 {
		warnings = append(warnings, "A co-bank may be short at this table, so friends who bet against it can steer the house's half "+
			"to their best hand; set short-co-bank=false.")
	}
	if safe := g.safeSeats(); !playMoney && g.seats > safe {
		warnings = append(warnings, fmt.Sprintf("At a commission of 5%%, more than %d friends who show each other their hands have the edge, "+
			"and this table has %d seats.", safe, g.seats))
	}
	return warnings
}

// safeSeats is the most friends that the house does not lose to, by the figures in docs/collusion.md.
func (g *game[H, S]) safeSeats() int {
	safe := 6
	if _, isTiles := any(g.kit).(tiles); isTiles {
		safe = 5
	}
	if g.Banking == paigow.FullCover {
		safe--
	}
	return safe
}

func percent(share float64) string { return fmt.Sprintf("%.4f%%", 100*share) }

// cheapestWager is the one that is charged least for its size. A fee weighs least on the largest,
// and a commission that is rounded down on the last wager before it first goes up.
func (h *house) cheapestWager() paigow.Cents {
	least := h.Commission.On(h.minWager)
	above := sort.Search(int(h.maxWager-h.minWager), func(i int) bool { return h.Commission.On(h.minWager+paigow.Cents(i)+1) > least })
	if wager := h.minWager + paigow.Cents(above); h.charge(wager) < h.charge(h.maxWager) {
		return wager
	}
	return h.maxWager
}

// charge is roughly the share of a wager that goes in fee and commission, since about three hands in ten win.
func (h *house) charge(wager paigow.Cents) float64 {
	return (float64(h.Fee) + 0.3*float64(h.Commission.On(wager))) / float64(wager)
}

// tileExpert counts every deal against the best reply to the table's way.
func (h *house) tileExpert(kit tiles) []string {
	wager := h.cheapestWager()
	gain := func(banking bool) float64 {
		terms := odds.Game{Rules: h.Rules, Wager: wager, Banking: banking}
		way := odds.Against(kit.way, terms)
		return -terms.HouseEdge(way.Exact(way.BestReply()))
	}
	betting := gain(false)
	if betting > 0 {
		return []string{fmt.Sprintf("These rules favour an expert, who gains %s of each wager of %s on average.", percent(betting), wager)}
	}
	if h.Banking != paigow.FullCover {
		return nil
	}
	// The house bets against a banker only what they bet against it the round before.
	if inTurn := (betting + gain(true)) / 2; inTurn > 0 {
		return []string{fmt.Sprintf("These rules favour an expert who bets %s and then banks against the house's bet, "+
			"gaining %s of each wager on average.", wager, percent(inTurn))}
	}
	return nil
}

// pokerSkill is the share of a wager that the best play gains over the house way: 0.21% for Foxwoods, by the exact count, which
// takes too long to make for each table.
const pokerSkill = 0.002

// pokerExpert needs no count. Skill never makes up for the copies, but a player who banks in turn has them as often as the house.
func (h *house) pokerExpert() []string {
	wager := h.cheapestWager()
	if h.Banking != paigow.FullCover || h.charge(wager) >= pokerSkill {
		return nil
	}
	return []string{fmt.Sprintf("These rules favour an expert who bets %s and then banks against the house's bet: "+
		"skill is worth about 0.2%% of each wager, which is more than the table charges.", wager)}
}
