package game

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/paigow/paigow/dealer/audit/history/internal/stats"
	"github.com/paigow/paigow/paigow"
	"github.com/paigow/paigow/paigow/houseway"
)

// Whatever is chosen, each chance is the share of the banker's holdings for which it happens.
func TestHindsightIsExactForTiles(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(1, 1))
	for _, ranking := range []paigow.Ranking{paigow.GeeLast, paigow.GeeByFace} {
		g := Tiles(ranking, houseway.Standard)
		dealt := paigow.ShuffleWoodpile(random.Shuffle).Deal(paigow.Plain, 0)
		holdings := dealt[:]
		// These two are of one class, and must not share an answer.
		for _, text := range []string{"1-2 2-3 6-6 3-4", "2-4 2-3 6-6 3-4"} {
			holding, err := paigow.ParseHolding(text)
			if err != nil {
				t.Fatal(err)
			}
			holdings = append(holdings, holding)
		}
		for _, holding := range holdings {
			for _, chosen := range holding.Settings() {
				checkHindsight(t, g, ranking, chosen)
			}
		}
	}
}

func checkHindsight(t *testing.T, g Game, ranking paigow.Ranking, chosen paigow.Setting) {
	t.Helper()
	holding := chosen.Holding()
	settings := holding.Settings()
	player := Setting{tiles: chosen, Held: uint64(holding.TileSet()), Class: int32(holding.Class())}
	var deals float64
	var said, seen, chances [2]float64
	for other := range paigow.Holdings() {
		if other.TileSet()&holding.TileSet() != 0 {
			continue
		}
		deals++
		banker := houseway.Standard.Set(other)
		doesBetter := func(a, b paigow.Setting) bool { return ranking.Outcome(a, banker) > ranking.Outcome(b, banker) }
		isBettered := slices.ContainsFunc(settings[:], func(s paigow.Setting) bool { return doesBetter(s, chosen) })
		seen[0] += float64(stats.OneIf(isBettered))
		seen[1] += float64(stats.OneIf(doesBetter(chosen, houseway.Standard.Set(holding))))
		h := g.Hindsight(player, Setting{tiles: banker}, 0)
		for i, e := range []Event{h.Bettered, h.Gained} {
			said[i] += float64(stats.OneIf(e.Happened))
			chances[i] = e.Chance
		}
	}
	if said != seen || math.Abs(chances[0]-seen[0]/deals)+math.Abs(chances[1]-seen[1]/deals) > 1e-6 {
		t.Errorf("%v is bettered and gains in %v of %v; the audit says %v, and the chances %v", chosen, seen, deals, said, chances)
	}
}
