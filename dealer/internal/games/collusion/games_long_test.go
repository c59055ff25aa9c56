//go:build long

package collusion

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/paigow/paigow/paigow"
	"github.com/paigow/paigow/paigow/houseway"
	"github.com/paigow/paigow/paigow/poker"
)

// A game is tiles or poker. P is a piece, and S a setting.
type game[P, S any] struct {
	pieces []P
	held   int
	byWay  func([]P) S
	// settings are all that a player may choose.
	settings func([]P) []S
	// compare gives +1, 0 or -1 for each of a's hands.
	compare func(a, b *S) (front, rear int)
	// queenHigh says that the house's hand pushes every bet at EZ.
	queenHigh func(S) bool
}

// covers says that a is as strong as b in both hands.
func (g game[P, S]) covers(a, b S) bool {
	front, rear := g.compare(&a, &b)
	return front >= 0 && rear >= 0
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func tiles() game[paigow.Tile, paigow.Setting] {
	set := paigow.ShuffleWoodpile(func(int, func(int, int)) {}).Tiles()
	return game[paigow.Tile, paigow.Setting]{
		pieces: set[:], held: 4,
		byWay: func(t []paigow.Tile) paigow.Setting { return houseway.Standard.Set(must(paigow.NewHolding(t...))) },
		settings: func(t []paigow.Tile) []paigow.Setting {
			all := must(paigow.NewHolding(t...)).Settings()
			return all[:]
		},
		compare: func(a, b *paigow.Setting) (int, int) {
			return paigow.GeeLast.Compare(a.Front(), b.Front()), paigow.GeeLast.Compare(a.Rear(), b.Rear())
		},
		queenHigh: func(paigow.Setting) bool { return false },
	}
}

func cards() game[poker.Card, poker.Setting] {
	return game[poker.Card, poker.Setting]{
		pieces: poker.Deck(), held: 7,
		byWay: func(c []poker.Card) poker.Setting {
			setting, _ := poker.Foxwoods.Set(must(poker.NewHolding(c...)), poker.Rules{})
			return setting
		},
		settings: func(c []poker.Card) []poker.Setting {
			all := poker.Rules{}.Splits(must(poker.NewHolding(c...)))
			return slices.DeleteFunc(all[:], func(s poker.Setting) bool { return poker.Compare(s.Front(), s.Rear()) > 0 })
		},
		compare: func(a, b *poker.Setting) (int, int) {
			return poker.Compare(a.Front(), b.Front()), poker.Compare(a.Rear(), b.Rear())
		},
		queenHigh: func(s poker.Setting) bool { return poker.Rules{Variant: poker.EZ}.PushesAll(s.Holding()) },
	}
}

// worthPlaying leaves out each setting that another covers.
func (g game[P, S]) worthPlaying(holding []P) (kept []S) {
	for _, s := range g.settings(holding) {
		if !slices.ContainsFunc(kept, func(k S) bool { return g.covers(k, s) }) {
			kept = append(slices.DeleteFunc(kept, func(k S) bool { return g.covers(s, k) }), s)
		}
	}
	return kept
}

// mostHouseHands is how many of the hands that the house could hold are weighed in one deal.
const mostHouseHands = 2000

// deal gives the friends their holdings, and sets each hand that the house could
// then hold, or a sample of them if there are too many.
func (g game[P, S]) deal(random *rand.Rand, friends int, house []S) ([][]P, []S) {
	draw := func(from []P, count int) []P {
		for i := range count {
			j := i + random.IntN(len(from)-i)
			from[i], from[j] = from[j], from[i]
		}
		return from[:count]
	}
	holdings := slices.Collect(slices.Chunk(draw(g.pieces, friends*g.held), g.held))
	unseen, possible := g.pieces[friends*g.held:], 1
	for i := range g.held {
		possible = possible * (len(unseen) - i) / (i + 1)
	}
	house = house[:0]
	if possible > mostHouseHands {
		for range mostHouseHands {
			house = append(house, g.byWay(draw(unseen, g.held)))
		}
		return holdings, house
	}
	var choose func(chosen, from []P)
	choose = func(chosen, from []P) {
		if len(chosen) == g.held {
			house = append(house, g.byWay(chosen))
			return
		}
		for i := range len(from) - (g.held - len(chosen) - 1) {
			choose(append(chosen, from[i]), from[i+1:])
		}
	}
	choose(make([]P, 0, g.held), unseen)
	return holdings, house
}

// A mean is of one figure a deal, since the hands of a deal are not independent.
type mean struct{ count, sum, squares float64 }

func (m *mean) add(x float64) {
	m.count = m.count + 1
	m.sum = m.sum + x
	m.squares = m.squares + x*x
}

// An edge is the house's, with its standard error.
type edge struct{ value, standardError float64 }

// less takes a gain of the players' off an edge.
func (e edge) less(gain mean) edge {
	value := gain.sum / gain.count
	return edge{e.value - value, math.Hypot(e.standardError, math.Sqrt((gain.squares/gain.count-value*value)/gain.count))}
}
