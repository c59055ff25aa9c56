package poker

import "slices"

// A FortuneLine is one line of the Fortune side bet.
type FortuneLine struct {
	// Name is as pay tables and journals have it.
	Name string
	// Holdings is exactly how many of all holdings make this line and no earlier one.
	Holdings int64
	// Makes reports whether seven cards make the line, even if they also make a better one.
	Makes func(Holding) bool
}

// FortuneLines returns the lines in the order that they are tried.
func FortuneLines() []FortuneLine { return slices.Clone(fortuneLines) }

var fortuneLines = []FortuneLine{
	{"seven-card-straight-flush", 32, func(h Holding) bool { return !h.cards.hasJoker() && h.straightFlushes(7) != 0 }},
	{"royal-flush-and-royal-match", 72, func(h Holding) bool { return h.hasRoyalFlush() && h.hasKingQueenBesideFlush() }},
	{"seven-card-straight-flush-with-joker", 196, func(h Holding) bool { return h.cards.hasJoker() && h.straightFlushes(7) != 0 }},
	{"five-aces", 1_128, func(h Holding) bool { return h.cards.hasFiveAces() }},
	{"royal-flush", 26_020, Holding.hasRoyalFlush},
	{"straight-flush", 184_644, func(h Holding) bool { return h.straightFlushes(5) != 0 }},
	{"four-of-a-kind", 307_472, func(h Holding) bool { return h.cards.groups().fours != 0 || h.cards.hasFiveAces() }},
	{"full-house", 4_188_528, Holding.hasFullHouse},
	{"flush", 6_172_088, func(h Holding) bool { return h.cards.flush() != 0 }},
	{"three-of-a-kind", 7_672_500, Holding.hasThreeOrMore},
	{"straight", 11_034_204, func(h Holding) bool { return h.cards.straights() != 0 }},
}

// straightFlushes has the lowest rank of each one of this many cards.
func (h Holding) straightFlushes(length int) rankSet {
	flush := h.cards.flush()
	if flush == 0 {
		return 0
	}
	return flush.runs(length, h.cards.hasJoker())
}

func (h Holding) hasRoyalFlush() bool { return h.straightFlushes(5).has(ten) }

func (h Holding) hasThreeOrMore() bool {
	g := h.cards.groups()
	return g.threes|g.fours != 0 || h.cards.hasFiveAces()
}

func (h Holding) hasFullHouse() bool {
	return h.hasThreeOrMore() && (h.cards.ranks()&^h.cards.groups().singles).count() > 1
}

func (h Holding) hasKingQueenBesideFlush() bool {
	flush := h.cards.flush()
	for i := range 4 {
		if suit := h.cards.suit(i); suit != flush && suit.has(king) && suit.has(queen) {
			return true
		}
	}
	return false
}
