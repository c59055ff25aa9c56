package poker

import (
	"fmt"
	"strings"
)

// A Way is a house's fixed method of setting seven cards.
type Way struct {
	name string
	// keepPairs is indexed by the bands of the higher and the lower pair, and
	// keepFour by the band of the four. Each gives the least rank of the best
	// unpaired card that keeps the group in the rear.
	keepPairs [bands][bands]rank
	keepFour  [bands]rank

	aceKingOverTwos  bool // a full house with twos and A-K plays A-K in front
	highPairOverMade bool // tens to kings with an ace may give up a straight or flush
}

// The bands of ranks.
const (
	low    = iota // 2 to 6
	middle        // 7 to 10
	high          // jack to king
	aces
	bands
)

var bandOf = [ace + 1]uint8{7: middle, middle, middle, middle, high, high, high, aces}

const (
	never  rank = 0
	always rank = 2
)

// The shipped ways. Both are readings of texts published by Wizard of Odds.
var (
	// Foxwoods is the default.
	Foxwoods = &Way{
		name:             "foxwoods",
		keepPairs:        [bands][bands]rank{low: {low: king}, middle: {low: ace, middle: ace}},
		keepFour:         [bands]rank{low: always, middle: king},
		highPairOverMade: true,
	}
	// TrumpPlaza keeps two pairs together more often.
	TrumpPlaza = &Way{
		name:            "trump-plaza",
		keepPairs:       [bands][bands]rank{low: {low: king}, middle: {low: king, middle: ace}, high: {low: ace}},
		keepFour:        [bands]rank{low: always, middle: king, high: ace},
		aceKingOverTwos: true,
	}
)

// Ways returns the shipped ways, the default first.
func Ways() []*Way { return []*Way{Foxwoods, TrumpPlaza} }

// WayNamed finds a shipped way: foxwoods or trump-plaza.
func WayNamed(name string) (*Way, error) {
	var names []string
	for _, way := range Ways() {
		if strings.EqualFold(way.name, name) {
			return way, nil
		}
		names = append(names, way.name)
	}
	return nil, fmt.Errorf("there is no poker house way %q: choose from %s", name, strings.Join(names, ", "))
}

// Name returns the name that WayNamed knows the way by.
func (w *Way) Name() string { return w.name }

// Set sets a holding, and says in plain words which rule decided. It never
// fouls and does not allocate.
func (w *Way) Set(holding Holding, rules Rules) (setting Setting, rule string) {
	cards := holding.cards
	if cards == 0 {
		return Setting{}, ""
	}
	g := cards.groups()
	if g.singles.count() >= 4 && g.fours == 0 && cards.canMake() {
		made := rules.bestMade(cards)
		if s1, s2 := g.singles.topTwo(); w.highPairOverMade && s1 == ace && g.pairs >= 1<<ten {
			if kept := rules.withFront(cards, s1, s2); kept.front.value > made.front.value {
				return kept, "one pair, tens to kings, with an ace: keep the pair for a better front than the straight or flush leaves"
			}
		}
		return made, "straight or flush: keep the one that leaves the best front"
	}
	a, b, rule := w.front(cards, g)
	return rules.withFront(cards, a, b), rule
}

// front names the ranks in front of a holding that plays no straight or flush
// for its own sake.
func (w *Way) front(cards cardSet, g groups) (a, b rank, rule string) {
	s1, s2 := g.singles.topTwo()
	keeps := func(least rank) bool { return least != never && s1 >= least }
	pair := func(r rank, rule string) (rank, rank, string) { return r, r, rule }
	switch pairs := g.pairs.count(); {
	case cards.hasFiveAces() && g.pairs.has(king):
		return pair(king, "five aces with a pair of kings: the kings in front")
	case cards.hasFiveAces():
		return pair(ace, "five aces: two of them in front")
	case g.fours != 0 && g.pairs|g.threes != 0:
		return pair((g.pairs | g.threes).highest(), "four of a kind with a pair or three: the other pair in front")
	case g.fours != 0 && keeps(w.keepFour[bandOf[g.fours.highest()]]):
		return s1, s2, "four of a kind: keep it, with the two best other cards in front"
	case g.fours != 0:
		return pair(g.fours.highest(), "four of a kind: split it into two pairs")
	case g.threes.count() == 2:
		return pair(g.threes.highest(), "two threes: a pair from the higher in front")
	case g.threes != 0 && w.aceKingOverTwos && g.pairs == 1<<2 && g.singles == 1<<ace|1<<king:
		return ace, king, "full house with a pair of twos, an ace and a king: keep it, with ace-king in front"
	case g.threes != 0 && pairs > 0:
		return pair(g.pairs.highest(), "full house: split it, with the best pair in front")
	case pairs == 3:
		return pair(g.pairs.highest(), "three pairs: the highest in front")
	case pairs == 2 && keeps(w.keepPairs[bandOf[g.pairs.highest()]][bandOf[g.pairs.lowest()]]):
		return s1, s2, "two pairs: keep them together, with the two best other cards in front"
	case pairs == 2:
		return pair(g.pairs.lowest(), "two pairs: split them, with the lower in front")
	case g.threes.has(ace):
		return ace, s1, "three aces: one in front, with the best other card"
	case g.threes != 0:
		return s1, s2, "three of a kind: keep it, with the two best other cards in front"
	case pairs == 1:
		return s1, s2, "one pair: keep it, with the two best other cards in front"
	}
	return s2, g.singles.belowTop().belowTop().highest(), "no pair: the second and third best cards in front"
}

// canMake reports whether five of the cards are a straight or a flush.
func (s cardSet) canMake() bool { return s.straights() != 0 || s.flush() != 0 }

// bestMade returns, among the settings with a straight or flush in the rear,
// the one with the best front and then the best rear.
func (r Rules) bestMade(cards cardSet) Setting {
	var best Setting
	ranks, flush := cards.ranks(), cards.flush() != 0
	spare := cards
	if !flush {
		// A rank that every straight needs can spare a card only if it has two.
		for singles := cards.groups().singles & ranks; singles != 0; singles &= singles - 1 {
			if one := singles.lowest(); (ranks&^(1<<one)).runs(5, cards.hasJoker()) == 0 {
				spare &^= everySuit << one
			}
		}
	}
	for a := spare; a != 0; a = a.rest() {
		for b := a.rest(); b != 0; b = b.rest() {
			if front := a.first() | b.first(); frontValue(front) >= best.front.value && (cards &^ front).canMake() {
				best = better(best, r.split(cards, front))
			}
		}
	}
	return best
}

// withFront puts a card of each rank in front, choosing those that leave the
// best rear.
func (r Rules) withFront(cards cardSet, first, second rank) Setting {
	var best Setting
	for a := cards & ofRank(first); a != 0; a = a.rest() {
		b := cards & ofRank(second)
		if first == second {
			b = a.rest()
		}
		for ; b != 0; b = b.rest() {
			best = better(best, r.split(cards, a.first()|b.first()))
		}
	}
	return best
}

// better prefers the better front, then the better rear. Equal settings are
// told apart by suit, so that the choice does not depend on the order of search.
func better(a, b Setting) Setting {
	x, y := uint64(a.front.value)<<32|uint64(a.rear.value), uint64(b.front.value)<<32|uint64(b.rear.value)
	if x > y || x == y && a.front.cards < b.front.cards {
		return a
	}
	return b
}
