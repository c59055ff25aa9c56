package suspecting

import (
	"math"
	"testing"

	"github.com/paigow/paigow/dealer/audit/history/internal/game"
	"github.com/paigow/paigow/internal/counting"
	"github.com/paigow/paigow/paigow"
	"github.com/paigow/paigow/paigow/poker"
	"github.com/paigow/paigow/paigow/sidebet"
)

// An honest player may stop at their luckiest moment. This follows every path, and adds up those that ever look so lucky.
func TestEvidenceOfHitsHoldsWheneverAPlayerStops(t *testing.T) {
	t.Parallel()
	const tries, once = 400, 1000
	for _, chance := range []float64{0.3, 0.04, 0.0005} {
		paths, stopped := []float64{1}, 0.0
		for n := 1; n <= tries; n++ {
			next := make([]float64, n+1)
			for hits, share := range paths {
				next[hits] += share * (1 - chance)
				next[hits+1] += share * chance
			}
			for hits, share := range next {
				if evidenceOfHits(hits, n, chance) >= math.Log(once) {
					stopped += share
					next[hits] = 0
				}
			}
			paths = next
		}
		if stopped > 1.0/once || stopped < 0.1/once {
			t.Errorf("at a chance of %v, odds of 1 in %d are reached %v of the time", chance, once, stopped)
		}
	}
}

func TestEachThresholdOfTilesHasItsExactChance(t *testing.T) {
	t.Parallel()
	scores := map[*scale]func(paigow.Holding) float64{
		holdingScale(game.TileDeck): func(h paigow.Holding) float64 { return float64(game.TileDeck.Grades().OfClass[h.Class()]) },
	}
	for _, payTable := range sidebet.Shipped("tiles") {
		bet, err := sidebet.New(payTable)
		if err != nil {
			t.Fatal(err)
		}
		scores[sideBetScale(payTable)] = func(h paigow.Holding) float64 {
			if line, made := bet.OnTiles(h, paigow.Holding{}); made {
				return line.Pays.Float64()
			}
			return -1
		}
	}
	for l, score := range scores {
		var seen histogram
		for holding := range paigow.Holdings() {
			seen.add(l.reached(score(holding)))
		}
		if len(l.thresholds) < 3 {
			t.Errorf("%s have the thresholds %v", l.tries, l.thresholds)
		}
		for i, threshold := range l.thresholds {
			if count := seen.reaching(i + 1); math.Abs(float64(count)-threshold.chance*paigow.HoldingCount) > 1e-6 {
				t.Errorf("%d holdings reach %+v", count, threshold)
			}
		}
	}
}

// The best play wins about as often as the house way, and its count is known.
func TestTheSampledChanceOfAWinAtPokerIsNotTooLow(t *testing.T) {
	t.Parallel()
	best, _ := counting.KnownBestPlay(poker.Foxwoods, poker.Standard, false)
	cards := game.Cards(poker.Rules{}, poker.Foxwoods)
	wins := outcomeScale(cards).thresholds[0]
	if over := wins.chance - float64(best.Wins)/counting.PokerDeals; over < 0 || over > 0.01 {
		t.Errorf("%+v is over by %v", wins, over)
	}
}
