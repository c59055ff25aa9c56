//go:build long

package poker

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/paigow/paigow/paigow"
)

func TestLongFortuneAndVariantCounts(t *testing.T) {
	t.Parallel()
	var lines [noLine + 1]int64
	var total, queenHigh, aceHigh int
	everySet(0, 0, 7, func(cards cardSet) {
		total++
		lines[fortune(cards)]++
		if (Rules{Variant: EZ}).PushesAll(Holding{cards}) {
			queenHigh++
		}
		if (Rules{Variant: FaceUp}).PushesAll(Holding{cards}) {
			aceHigh++
		}
	})
	if total != Holdings || queenHigh != 2_719_500 || aceHigh != 14_430_780 {
		t.Errorf("%d holdings, %d queen-high, %d ace-high", total, queenHigh, aceHigh)
	}
	for i, line := range FortuneLines() {
		if lines[i] != line.Holdings {
			t.Errorf("%s: counted %d, the table says %d", line.Name, lines[i], line.Holdings)
		}
	}
}

func TestLongWaysOverEveryHolding(t *testing.T) {
	for way, want := range map[*Way][2]int{Foxwoods: {37_724_404, 8_393_760}, TrumpPlaza: {34_103_524, 11_996_640}} {
		t.Run(way.Name(), func(t *testing.T) {
			t.Parallel()
			var got [2]int
			everySet(0, 0, 7, func(cards cardSet) {
				setting, _ := way.Set(Holding{cards}, Rules{})
				if setting.isFoul() || setting.Holding().cards != cards || setting.front.cards.count() != 2 {
					t.Fatalf("%s is set as %s", Holding{cards}, setting)
				}
				if setting.front.Category() == Pair {
					got[0]++
				}
				if setting.rear.Category() == TwoPair {
					got[1]++
				}
			})
			if got != want {
				t.Errorf("pairs in front and two pairs in the rear: got %v, want %v", got, want)
			}
		})
	}
}

func TestLongPublishedRates(t *testing.T) {
	t.Parallel()
	const deals = 10_000_000
	for way, published := range map[*Way]map[paigow.Outcome]float64{
		Foxwoods:   {paigow.Win: 0.29120, paigow.Push: 0.40496, paigow.Lose: 0.30385},
		TrumpPlaza: {paigow.Win: 0.2861, paigow.Push: 0.4148, paigow.Lose: 0.2991},
	} {
		random, deck, counts := rand.New(rand.NewPCG(4, 4)), Deck(), map[paigow.Outcome]float64{}
		for range deals {
			for i := range 14 {
				j := i + random.IntN(len(deck)-i)
				deck[i], deck[j] = deck[j], deck[i]
			}
			player, _ := way.Set(must(NewHolding(deck[:7]...)), Rules{})
			banker, _ := way.Set(must(NewHolding(deck[7:14]...)), Rules{})
			counts[Rules{}.Outcome(player, banker)]++
		}
		for outcome, want := range published {
			got := counts[outcome] / deals
			t.Logf("%s %v: %.5f", way.Name(), outcome, got)
			if math.Abs(got-want) > 4*math.Sqrt(want*(1-want)/deals) {
				t.Errorf("%s %v: %.5f is over four standard errors from %.5f", way.Name(), outcome, got, want)
			}
		}
	}
}

func TestLongPlainRoutes(t *testing.T) {
	t.Parallel()
	holdToPlainRoute(t, 3_000_000)
	everySet(0, 0, 5, func(rear cardSet) {
		// Only a straight's value depends on the rules.
		for _, rules := range []Rules{{}, {WheelLowest: true}}[:1+min(1, rear.straights())] {
			if got, want := rules.rearValue(rear), plainValue(rules, rear.list()); got != want {
				t.Fatalf("%s under %+v: got %x, want %x", join(rear.list()), rules, got, want)
			}
		}
	})
}

const (
	naturalSevenCardStraightFlush = iota
	royalMatch
	jokerSevenCardStraightFlush
	fiveAcesLine
	royalFlushLine
	straightFlushLine
	fourOfAKindLine
	fullHouseLine
	flushLine
	threeOfAKindLine
	straightLine
	noLine
)

// fortune finds the first line in one step, apart from the lines' own tests.
func fortune(cards cardSet) int {
	joker, flush, g := cards.hasJoker(), cards.flush(), cards.groups()
	var straightFlushes, sevens rankSet
	if flush != 0 {
		straightFlushes, sevens = flush.runs(5, joker), flush.runs(7, joker)
	}
	switch royal := straightFlushes.has(ten); {
	case sevens != 0 && !joker:
		return naturalSevenCardStraightFlush
	case royal && Holding{cards}.hasKingQueenBesideFlush():
		return royalMatch
	case sevens != 0:
		return jokerSevenCardStraightFlush
	case cards.hasFiveAces():
		return fiveAcesLine
	case royal:
		return royalFlushLine
	case straightFlushes != 0:
		return straightFlushLine
	case g.fours != 0:
		return fourOfAKindLine
	case g.threes != 0 && (g.threes|g.pairs).count() > 1:
		return fullHouseLine
	case flush != 0:
		return flushLine
	case g.threes != 0:
		return threeOfAKindLine
	case cards.straights() != 0:
		return straightLine
	}
	return noLine
}
