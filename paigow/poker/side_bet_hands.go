package poker

import (
	"slices"
	"strings"
)

// highCardHands are nine high to ace high: seven cards with no pair, straight or flush. Any lower seven have a straight.
func highCardHands() (named []namedHand) {
	for top := rank(9); top <= ace; top++ {
		name := top.String() + " high"
		named = append(named, namedHand{name, name, func(s *situation) bool {
			return s.onlyPairs(0) && s.singles.highest() == top && !s.cards.canMake()
		}})
	}
	return named
}

var sevenCardStraightFlush = namedHand{"seven-card straight flush", "a seven-card straight flush", func(s *situation) bool {
	return Holding{s.cards}.straightFlushes(holdingSize) != 0
}}

// sideBetHands are the kinds of hand that side bets pay on, beyond those that ways are sorted by.
var sideBetHands = slices.Concat([]namedHand{sevenCardStraightFlush}, highCardHands())

// categoryOfHand has each kind of hand that is better than a high card, by its name.
var categoryOfHand = map[string]Category{
	"one pair": Pair, "two pairs": TwoPair, "three pairs": TwoPair, "three of kind": ThreeOfAKind,
	"straight": Straight, "flush": Flush, "two threes": FullHouse, "full house": FullHouse, "four of kind": FourOfAKind,
	"straight flush": StraightFlush, "royal flush": StraightFlush, sevenCardStraightFlush.name: StraightFlush, "five aces": FiveAces,
}

// CategoryNamed is the best category that the hand of a condition asks for, such as Flush for "one pair, straight or flush".
// It is false if the text only rules hands out.
func CategoryNamed(text string) (best Category, named bool) {
	for part := range strings.SplitSeq(strings.ToLower(text), ",") {
		part = withoutArticles(part)
		if strings.HasPrefix(part, "not ") {
			continue
		}
		for _, name := range alternatives.Split(part, -1) {
			if hand, err := handNamed(name); err == nil {
				best = max(best, categoryOfHand[hand.name])
				named = true
			}
		}
	}
	return best, named
}

// Category is that of the best five of the seven cards.
func (h Holding) Category() (best Category) {
	s := newSituation(h)
	defer s.Release()
	for _, hand := range hands {
		if hand.fits(s) {
			best = max(best, categoryOfHand[hand.name])
		}
	}
	return best
}

// plainHandName lets a hand be written as people do: "9 high", "ace-high" or "7 card straight flush".
var plainHandName = strings.NewReplacer(
	"-high", " high", "9", "nine", "10", "ten", "seven card", "seven-card", "7 card", "seven-card", "7-card", "seven-card",
).Replace

func (v value) isRoyalFlush() bool {
	return v.category() == StraightFlush && v.rankAt(0) == ace && v.rankAt(1) == king
}
