package history

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/paigow/paigow/paigow"
	"github.com/paigow/paigow/paigow/odds"
)

// A ladder grades a deal by how far it favours a player. Each rung is rarer than the one below, and a deal
// that reaches one has reached all below it.
type ladder struct {
	// tries names what is graded, in the plural.
	tries string
	rungs []rung
}

type rung struct {
	// least is the lowest score that reaches it, and chance how often a fair deal does, at most.
	least, chance float64
	// words follow "was dealt".
	words string
}

// reached counts the rungs that a score reaches.
func (l *ladder) reached(score float64) (rungs int) {
	for rungs < len(l.rungs) && score >= l.rungs[rungs].least {
		rungs++
	}
	return rungs
}

// holdingLadder scores a holding by its grade. Its rungs are the best third of all holdings, the best ninth, and so on.
func holdingLadder(d *deck) *ladder {
	const step, rungs = 3, 5
	var asGood [len(worths{}.shares) + 1]float64
	for grade, share := range slices.Backward(d.worths().shares[:]) {
		asGood[grade] = asGood[grade+1] + share
	}
	l, most := &ladder{tries: "rounds of " + d.piece + "s"}, 1.0/step
	for grade, chance := range asGood {
		if chance > 0 && chance <= most && len(l.rungs) < rungs {
			l.rungs = append(l.rungs, rung{float64(grade), chance, fmt.Sprintf("one of the best %.2g%% of holdings", 100*chance)})
			most = chance / step
		}
	}
	return l
}

// outcomeLadder scores a deal by its outcome with both sides set the house way, on which a player's skill has no bearing.
func outcomeLadder(g game) *ladder {
	t := g.theory()
	wins := rung{float64(paigow.Win), t.win + t.winError, "a holding that beats the banker's"}
	return &ladder{tries: "bets on " + g.deck().piece + "s", rungs: []rung{wins}}
}

// sideBetLadder scores a holding by what it pays to one.
func sideBetLadder(payTable paigow.PayTable) *ladder {
	price, _ := odds.Price(payTable) // it has been read before
	l := &ladder{tries: "side bets on " + printable(payTable.Name)}
	for _, own := range price.Lines {
		payout := own.Pays
		pays := payout.Float64()
		var holdings int64
		for _, line := range price.Lines {
			if line.Pays.Float64() >= pays {
				holdings += line.Holdings
			}
		}
		if pays > 0 && holdings > 0 && holdings < price.Deals() {
			words := fmt.Sprintf("a holding that pays %v or more", payout)
			l.rungs = append(l.rungs, rung{pays, float64(holdings) / float64(price.Deals()), words})
		}
	}
	slices.SortFunc(l.rungs, func(a, b rung) int { return cmp.Compare(a.least, b.least) })
	l.rungs = slices.Compact(l.rungs)
	return l
}
