package overlap

import (
	"cmp"
	"math/bits"
	"math/rand/v2"
	"slices"
	"testing"
)

// spell lists the holdings of three ranks and the joker that have some Ranks, four bits to a rank.
func spell(ranks Ranks, flush int) (holdings []uint) {
	for cards := range uint(1 << 13) {
		has := Ranks(cards>>12) << (4*JokerPlace + 1)
		for place := range 3 {
			suits := cards >> (4 * place) & 15
			state := 2 * bits.OnesCount(suits)
			if flush != NoSuit {
				state -= int(suits >> flush & 1)
			}
			has |= Ranks(state) << (4 * place)
		}
		if has == ranks {
			holdings = append(holdings, cards)
		}
	}
	return holdings
}

func TestCountMatchesThePlainLoop(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	side := func(flush int) (groups []Group) {
		for len(groups) < 30 {
			g := Group{Strength: random.Uint32N(6)<<8 | 15*random.Uint32N(7), Ranks: Ranks(random.IntN(2)) << (4*JokerPlace + 1)}
			for place := range 3 {
				g.Ranks |= Ranks(random.IntN(6)) << (4 * place)
			}
			if g.Holdings = int32(len(spell(g.Ranks, flush))); g.Holdings > 0 {
				groups = append(groups, g)
			}
		}
		slices.SortFunc(groups, func(a, b Group) int { return cmp.Compare(a.Strength, b.Strength) })
		return groups
	}
	for _, flushes := range [][2]int{{NoSuit, NoSuit}, {NoSuit, 0}, {0, 0}, {0, 1}} {
		players, opponents := side(flushes[0]), side(flushes[1])
		got, want := make([]Tally, len(players)), make([]Tally, len(players))
		for part := range Parts {
			for i, tally := range new(Counter).Count(NewSuits(flushes[0], flushes[1]), players, opponents, part) {
				got[i] = Tally{got[i].Wins + tally.Wins, got[i].Losses + tally.Losses}
			}
		}
		var theirs [][]uint
		for _, o := range opponents {
			theirs = append(theirs, spell(o.Ranks, flushes[1]))
		}
		for i, p := range players {
			for _, own := range spell(p.Ranks, flushes[0]) {
				for j, o := range opponents {
					front, rear := p.Strength&255 > o.Strength&255, p.Strength>>8 > o.Strength>>8
					for _, cards := range theirs[j] {
						if own&cards == 0 && front && rear {
							want[i].Wins++
						} else if own&cards == 0 && !front && !rear {
							want[i].Losses++
						}
					}
				}
			}
		}
		if !slices.Equal(got, want) {
			t.Errorf("flushes in %v:\ngot  %v\nwant %v", flushes, got, want)
		}
	}
}
