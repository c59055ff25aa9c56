package poker

import "slices"

// A FortuneLine is one line of the Fortune side bet's pay table.
type FortuneLine struct {
	Name     string // stable, for pay tables and journals
	Title    string // in plain words
	Holdings int64  // exactly how many of all Holdings make this line and no earlier one
	Pays     int64  // to 1, in the usual pay table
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

var fortuneLines = [noLine]FortuneLine{
	{"seven-card-straight-flush", "Seven-card straight flush, no joker", 32, 8000},
	{"royal-flush-and-royal-match", "Royal flush and a natural suited king-queen", 72, 2000},
	{"seven-card-straight-flush-with-joker", "Seven-card straight flush with the joker", 196, 1000},
	{"five-aces", "Five aces", 1_128, 400},
	{"royal-flush", "Royal flush", 26_020, 150},
	{"straight-flush", "Straight flush", 184_644, 50},
	{"four-of-a-kind", "Four of a kind", 307_472, 25},
	{"full-house", "Full house", 4_188_528, 5},
	{"flush", "Flush", 6_172_088, 4},
	{"three-of-a-kind", "Three of a kind", 7_672_500, 3},
	{"straight", "Straight", 11_034_204, 2},
}

// FortuneLines returns the lines in the order they are tried. With their
// counts, any pay table can be priced exactly.
func FortuneLines() []FortuneLine { return slices.Clone(fortuneLines[:]) }

// Fortune returns the first line that the seven cards make, however they are
// set, or false if the bet loses.
func Fortune(holding Holding) (FortuneLine, bool) {
	line := fortune(holding.cards)
	if line == noLine {
		return FortuneLine{}, false
	}
	return fortuneLines[line], true
}

func fortune(cards cardSet) int {
	joker, flush, g := cards.hasJoker(), cards.flush(), cards.groups()
	var straightFlushes, sevens rankSet
	if flush != 0 {
		straightFlushes, sevens = flush.runs(5, joker), flush.runs(7, joker)
	}
	switch royal := straightFlushes.has(ten); {
	case sevens != 0 && !joker:
		return naturalSevenCardStraightFlush
	case royal && hasKingQueenBeside(cards, flush):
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

// MakesFortuneLine returns a test of whether a holding makes one of [FortuneLines], even if it
// also makes a better one, or nil if there is no such line.
func MakesFortuneLine(name string) func(Holding) bool {
	line := slices.IndexFunc(fortuneLines[:], func(l FortuneLine) bool { return l.Name == name })
	if line < 0 {
		return nil
	}
	return func(h Holding) bool {
		cards := h.cards
		joker, flush, g := cards.hasJoker(), cards.flush(), cards.groups()
		switch line {
		case naturalSevenCardStraightFlush, jokerSevenCardStraightFlush:
			return flush.runs(7, joker) != 0 && joker == (line == jokerSevenCardStraightFlush)
		case royalMatch, royalFlushLine:
			return flush.runs(5, joker).has(ten) && (line == royalFlushLine || hasKingQueenBeside(cards, flush))
		case fiveAcesLine:
			return cards.hasFiveAces()
		case straightFlushLine:
			return flush.runs(5, joker) != 0
		case fourOfAKindLine:
			return g.fours != 0 || cards.hasFiveAces()
		case fullHouseLine:
			return (g.threes|g.fours != 0 || cards.hasFiveAces()) && (cards.ranks()&^g.singles).count() > 1
		case flushLine:
			return flush != 0
		case threeOfAKindLine:
			return g.threes|g.fours != 0 || cards.hasFiveAces()
		}
		return cards.straights() != 0
	}
}

// hasKingQueenBeside looks for a king and queen in a suit other than the flush.
func hasKingQueenBeside(cards cardSet, flush rankSet) bool {
	for i := range 4 {
		if suit := cards.suit(i); suit != flush && suit.has(king) && suit.has(queen) {
			return true
		}
	}
	return false
}
