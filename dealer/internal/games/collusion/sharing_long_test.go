//go:build long

package collusion

import (
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/paigow/paigow/internal/counting"
	"github.com/paigow/paigow/paigow"
	"github.com/paigow/paigow/paigow/houseway"
	"github.com/paigow/paigow/paigow/poker"
)

// terms are how one friend's hand meets the house's.
type terms[P, S any] struct {
	banking, ez bool
	winPays     float64
	// Only the gain over a usual strategy, whose edge is known, is left to chance.
	usual     func([]P) S
	usualEdge edge
}

// A tally counts the house's hands by whether they are queen-high, and by how a setting's front and rear compare.
type tally [2][3][3]int

func (g game[P, S]) tally(mine S, house []S, queenHigh []int) (counts tally) {
	for i := range house {
		front, rear := g.compare(&mine, &house[i])
		counts[queenHigh[i]][1+front][1+rear]++
	}
	return counts
}

func (t terms[P, S]) total(counts tally) (total float64) {
	least := 2 // to win a hand
	if t.banking {
		least = 1
	}
	for queenHigh, byFront := range counts {
		for front, byRear := range byFront {
			for rear, count := range byRear {
				switch {
				case t.ez && queenHigh == 1:
				case front >= least && rear >= least:
					total += t.winPays * float64(count)
				case front < least && rear < least:
					total -= float64(count)
				}
			}
		}
	}
	return total
}

// share is the house edge on each of the terms, against friends who set as is best given all their pieces.
func share[P, S any](g game[P, S], friends, deals int, all ...terms[P, S]) (edges []edge) {
	random, gains := rand.New(rand.NewPCG(1, uint64(friends))), make([]mean, len(all))
	var holdings [][]P
	var house []S
	for range deals {
		holdings, house = g.deal(random, friends, house)
		queenHigh, gain := make([]int, len(house)), make([]float64, len(all))
		for i, theirs := range house {
			if g.queenHigh(theirs) {
				queenHigh[i] = 1
			}
		}
		for _, holding := range holdings {
			choices := g.worthPlaying(holding)
			tallies := make([]tally, len(choices))
			for i, choice := range choices {
				tallies[i] = g.tally(choice, house, queenHigh)
			}
			for i, t := range all {
				best, usual := math.Inf(-1), t.usual(holding)
				for _, counts := range tallies {
					best = max(best, t.total(counts))
				}
				if same := slices.IndexFunc(choices, func(s S) bool { return g.covers(usual, s) }); same >= 0 {
					best -= t.total(tallies[same])
				} else {
					best -= t.total(g.tally(usual, house, queenHigh))
				}
				gain[i] += best / float64(friends*len(house))
			}
		}
		for i := range gains {
			gains[i].add(gain[i])
		}
	}
	for i, t := range all {
		edges = append(edges, t.usualEdge.less(gains[i]))
	}
	return edges
}

// documented wants a row in the page, with the edges to a tenth of a percent, and no more error than it claims.
func documented(t *testing.T, mostError float64, label string, edges ...edge) {
	t.Helper()
	row := "| " + label + " |"
	for _, e := range edges {
		row += strings.NewReplacer("-0.0", "0.0", "-", "−").Replace(fmt.Sprintf(" %.1f%% |", 100*e.value))
		t.Logf("%s: %.3f%% ± %.3f", label, 100*e.value, 100*e.standardError)
		if e.standardError > mostError {
			t.Errorf("%s has a standard error of %.5f", label, e.standardError)
		}
	}
	if page := must(os.ReadFile("../../../../docs/manager/collusion.md")); !strings.Contains(string(page), "\n"+row) {
		t.Errorf("docs/manager/collusion.md has no row %s", row)
	}
}

// agrees holds a simulated edge to an exact one.
func agrees(t *testing.T, got edge, exact float64) {
	t.Helper()
	t.Logf("exactly %.4f%%", 100*exact)
	if math.Abs(got.value-exact) > 4*got.standardError+0.0002 { // choosing on a sample flatters the choice
		t.Errorf("the edge is %+v, and exactly %.6f", got, exact)
	}
}

// inTurn is the edge on a wager that is bet against the house in one round, and by the house in the next.
func inTurn(betting, banking edge) edge {
	return edge{(betting.value + banking.value) / 2, (betting.standardError + banking.standardError) / 2}
}

func tileTerms(commission string, banking bool) terms[paigow.Tile, paigow.Setting] {
	rules := must(paigow.ParseRules(map[string]string{"commission": commission}))
	exact := counting.Game{Rules: rules, Banking: banking}
	house := counting.Against(houseway.Standard, exact)
	reply := house.BestReply()
	return terms[paigow.Tile, paigow.Setting]{
		banking: banking, winPays: 1 - rules.Commission.Rate.Float64(),
		usual:     func(t []paigow.Tile) paigow.Setting { return reply.Set(must(paigow.NewHolding(t...))) },
		usualEdge: edge{value: exact.HouseEdge(house.Exact(reply))},
	}
}

// knowingTheHouseTiles is the house edge at 5% against a player who sees its hands, by a plain count of every deal.
func knowingTheHouseTiles() float64 {
	var counts [3]float64
	for mine := range paigow.Class(paigow.ClassCount) {
		holding := mine.Holding()
		settings, size := holding.Settings(), float64(mine.Size())
		for theirs := range paigow.Holdings() {
			if theirs.TileSet()&holding.TileSet() == 0 {
				house, outcome := houseway.Standard.Set(theirs), paigow.GeeLast.Outcome
				counts[1+max(outcome(settings[0], house), outcome(settings[1], house), outcome(settings[2], house))] += size
			}
		}
	}
	return (counts[0] - 0.95*counts[2]) / counting.Deals
}

func TestLongFriendsAtTiles(t *testing.T) {
	t.Parallel()
	all := []terms[paigow.Tile, paigow.Setting]{
		tileTerms("5%", false), tileTerms("5%", true), tileTerms("0", false),
	}
	for i, deals := range []int{500, 1000, 1000, 1500, 4000, 15_000, 100_000} {
		edges := share(tiles(), i+1, deals, all...)
		if i == 0 {
			for j, lone := range all {
				agrees(t, edges[j], lone.usualEdge.value)
				edges[j] = lone.usualEdge
			}
		}
		if i+1 == paigow.Positions-1 {
			agrees(t, edges[0], knowingTheHouseTiles())
		}
		documented(t, 0.0005, fmt.Sprint(i+1), edges[0], edges[1], inTurn(edges[0], edges[1]), edges[2])
	}
}

// Of all deals of poker with both sides on the foxwoods way, the shares that the player wins and loses.
// Wizard of Odds publishes them, and the poker package's tests hold the way to them.
const foxwoodsWins, foxwoodsLosses = 0.29120, 0.30385

func TestLongFriendsAtPoker(t *testing.T) {
	t.Parallel()
	g := cards()
	standard := poker.Rules{}.Outcome
	ez := poker.Rules{Variant: poker.EZ}.Outcome
	free := edge{value: foxwoodsLosses - foxwoodsWins}

	var pushed mean
	random := rand.New(rand.NewPCG(2, 2))
	for range 1_000_000 {
		random.Shuffle(len(g.pieces), func(i, j int) { g.pieces[i], g.pieces[j] = g.pieces[j], g.pieces[i] })
		mine, house := g.byWay(g.pieces[:7]), g.byWay(g.pieces[7:14])
		pushed.add(float64(ez(mine, house) - standard(mine, house)))
	}

	all := []terms[poker.Card, poker.Setting]{
		{winPays: 0.95, usual: g.byWay, usualEdge: edge{value: foxwoodsLosses - 0.95*foxwoodsWins}},
		{banking: true, winPays: 0.95, usual: g.byWay, usualEdge: edge{value: foxwoodsWins - 0.95*foxwoodsLosses}},
		{winPays: 1, usual: g.byWay, usualEdge: free},
		{ez: true, winPays: 1, usual: g.byWay, usualEdge: free.less(pushed)},
	}
	for i, deals := range []int{3000, 2500, 2500, 2500, 4000, 8000} {
		edges := share(g, i+1, deals, all...)
		if i == 0 {
			agrees(t, edges[0], 0.0251) // Wizard of Odds: the best play takes 0.21% off 2.72%
		}
		documented(t, 0.0005, fmt.Sprint(i+1), edges[0], edges[1], inTurn(edges[0], edges[1]), edges[2], edges[3])
	}
}
