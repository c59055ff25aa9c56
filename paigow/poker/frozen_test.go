package poker

import (
	"crypto/sha256"
	"fmt"
	"hash"
	"math/bits"
	"slices"
	"testing"
)

// A table stores its way, its ranking and its side bet by name, and old rounds are replayed by
// today's code. These digests are what the names mean, so none may ever change.
var (
	frozenWays = map[string]string{
		"foxwoods":    "57cb772f6fd11bb0c16b5fda",
		"trump-plaza": "a5891fb5638a35b5b9441288",
	}
	frozenRanking = "6ef449af56f17d8ad54bbc20"
	frozenFortune = "d7b38fd8deb6a5e61b48f3d0"
)

var bothWheels = []Rules{{}, {WheelLowest: true}}

// everyClass visits one holding of each class: its ranks, whether it has the joker, and the
// ranks of its flush. The suits turn from one class to the next, since they break ties.
func everyClass(t *testing.T, visit func(Holding)) {
	classes := 0
	deal := func(ranks []int, joker bool, flush uint) {
		var cards []Card
		if joker {
			cards = append(cards, Joker)
		}
		for i, r := range ranks {
			// The other suits take turns, so that none makes a flush.
			suit := 1 + i%3
			if inFlush := flush>>r&1 != 0; inFlush && (i == 0 || ranks[i-1] != r) || i >= 3 && ranks[i-3] == r && !inFlush {
				suit = 0
			}
			cards = append(cards, Card(4*r+(suit+classes)%4))
		}
		holding := must(NewHolding(cards...))
		if got := holding.cards.flush(); got != rankSet(flush<<2) {
			t.Fatalf("%s is not of the class that was meant", holding)
		}
		classes++
		visit(holding)
	}
	for _, size := range []int{holdingSize, holdingSize - 1} {
		everyRanks(nil, size, func(ranks []int) {
			var held uint
			for _, r := range ranks {
				held |= 1 << r
			}
			deal(ranks, size < holdingSize, 0)
			for flush := held; flush != 0; flush = (flush - 1) & held {
				if bits.OnesCount(flush) >= size-2 {
					deal(ranks, size < holdingSize, flush)
				}
			}
		})
	}
	if classes != 292_253 {
		t.Fatalf("there were %d classes", classes)
	}
}

// everyRanks visits each rising list of ranks, from 0 to 12, with at most four alike.
func everyRanks(ranks []int, size int, visit func([]int)) {
	n := len(ranks)
	if n == size {
		visit(ranks)
		return
	}
	for r := range len(rankLetters) {
		if (n == 0 || r >= ranks[n-1]) && (n < 4 || ranks[n-4] != r) {
			everyRanks(append(ranks, r), size, visit)
		}
	}
}

// record takes the cards in the order that a journal has them.
func record(digest hash.Hash, s Setting) {
	var cards []byte
	for _, card := range slices.Concat(s.Front().Cards(), s.Rear().Cards()) {
		cards = append(cards, byte(card))
	}
	digest.Write(cards)
}

func short(digest hash.Hash) string { return fmt.Sprintf("%.12x", digest.Sum(nil)) }

func TestShippedWaysAreFrozen(t *testing.T) {
	for _, way := range Ways() {
		if frozenWays[way.Name()] == "" {
			t.Errorf("%s needs a digest in frozenWays before it ships", way.Name())
		}
	}
	for name, want := range frozenWays {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			way, digest := must(WayNamed(name)), sha256.New()
			everyClass(t, func(holding Holding) {
				for _, rules := range bothWheels {
					setting, _ := way.Set(holding, rules)
					record(digest, setting)
				}
			})
			if got := short(digest); got != want {
				t.Errorf("%s sets some holding differently (digest %s, was %s). Old rounds name this way, and would fail their audit. "+
					"Put it back, and give the changed way a new name.", name, got, want)
			}
		})
	}
}

// rankedHands has a hand of each set of ranks, in mixed suits and where it can be in one, the worst first.
func rankedHands(rules Rules) (hands []Hand) {
	for _, naturals := range []struct {
		count int
		joker []Card
	}{{2, nil}, {1, []Card{Joker}}, {5, nil}, {4, []Card{Joker}}} {
		everyRanks(nil, naturals.count, func(ranks []int) {
			for _, suits := range []int{4, 1} {
				cards := slices.Clone(naturals.joker)
				for i, r := range ranks {
					cards = append(cards, Card(4*r+i%suits))
				}
				if hand, err := rules.NewHand(cards...); err == nil { // a pair cannot be of one suit
					hands = append(hands, hand)
				}
			}
		})
	}
	slices.SortStableFunc(hands, Compare)
	return hands
}

func TestRankingAndFortuneAreFrozen(t *testing.T) {
	t.Parallel()
	ranking, lines := sha256.New(), sha256.New()
	for _, rules := range bothWheels {
		hands := rankedHands(rules)
		for i, hand := range hands[1:] {
			fmt.Fprintf(ranking, "%v %d %v\n", hands[i].Cards(), Compare(hands[i], hand), hand.Cards())
		}
	}
	everyClass(t, func(holding Holding) {
		fmt.Fprintln(lines, fortuneLine(holding))
		fmt.Fprintln(ranking, Rules{Variant: EZ}.PushesAll(holding), Rules{Variant: FaceUp}.PushesAll(holding))
	})
	// The suits beside a flush, which a class leaves out, can make a royal match.
	for _, royal := range []string{"As Ks Qs Js Ts", "Jo Ks Qs Js Ts", "As Jo Qs Js Ts"} {
		for _, one := range Deck() {
			for _, other := range Deck()[:one] {
				if holding, err := NewHolding(append(must(ParseCards(royal)), one, other)...); err == nil {
					fmt.Fprintln(lines, fortuneLine(holding))
				}
			}
		}
	}
	if got := short(ranking); got != frozenRanking {
		t.Errorf("the ranking or a variant's push has changed (digest %s), and old rounds would fail their audit. Make the "+
			"change a new option.", got)
	}
	if got := short(lines); got != frozenFortune {
		t.Errorf("some holding makes another Fortune line (digest %s), and old rounds would fail their audit. Give the changed "+
			"bet a new name.", got)
	}
}
