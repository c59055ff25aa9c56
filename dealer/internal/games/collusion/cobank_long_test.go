//go:build long

package collusion

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/paigow/paigow/paigow"
)

// shortCoBank is the house edge on its half of a short co-bank, when the banker's friends each
// bet all that it covers. The first of them who does not push then takes the whole action, and
// they set together, knowing the order, so that it falls to a winner if it can.
func shortCoBank(friends, deals int) edge {
	g, rules := tiles(), paigow.DefaultRules()
	const stake = 1000_00
	var worth [3]float64
	for _, outcome := range []paigow.Outcome{paigow.Lose, paigow.Win} {
		paid := rules.Settle(paigow.Bank{Position: 1, Stake: stake, CoBank: true}, 2,
			[]paigow.Bet{{Position: 2, Wager: 2 * stake, Outcome: outcome}})
		worth[1+outcome] = -float64(paid.House+paid.Commission) / stake
	}

	// best is the most that these friends can make of the bank's hands that all before them pushed.
	var best func(choices [][]paigow.Setting, bank []paigow.Setting) float64
	best = func(choices [][]paigow.Setting, bank []paigow.Setting) float64 {
		if len(choices) == 0 || len(bank) == 0 {
			return 0
		}
		most, pushed := math.Inf(-1), make([]paigow.Setting, 0, len(bank))
		for _, mine := range choices[0] {
			total := 0.0
			pushed = pushed[:0]
			for _, theirs := range bank {
				outcome := rules.Ranking.Outcome(mine, theirs)
				total += worth[1+outcome]
				if outcome == paigow.Push {
					pushed = append(pushed, theirs)
				}
			}
			most = max(most, total+best(choices[1:], pushed))
		}
		return most
	}

	random := rand.New(rand.NewPCG(3, uint64(friends)))
	var gain mean
	var holdings [][]paigow.Tile
	var bank []paigow.Setting
	for range deals {
		holdings, bank = g.deal(random, friends, bank)
		var choices [][]paigow.Setting
		for _, holding := range holdings {
			choices = append(choices, g.worthPlaying(holding))
		}
		gain.add(best(choices, bank) / float64(len(bank)))
	}
	return edge{}.less(gain)
}

func TestLongFriendsAgainstAShortCoBank(t *testing.T) {
	t.Parallel()
	documented(t, 0.0012, "`short-co-bank=true`", shortCoBank(6, 200_000))
	// The house has half of each win, and all of its commission: 10% of that half. The banker's is left out.
	documented(t, 0.0012, "`short-co-bank=false`, at the least", share(tiles(), 6, 15_000, tileTerms("10%", false))...)
}
