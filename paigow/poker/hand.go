package poker

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// A Hand is a front of two cards or a rear of five, ranked under some Rules.
type Hand struct {
	cards cardSet
	value value
}

// NewHand ranks two cards or five.
func (r Rules) NewHand(cards ...Card) (Hand, error) {
	set, err := collect(cards)
	switch {
	case err != nil:
		return Hand{}, err
	case len(cards) == 2:
		return Hand{set, frontValue(set)}, nil
	case len(cards) == 5:
		return Hand{set, r.rearValue(set)}, nil
	}
	return Hand{}, fmt.Errorf("a hand has two cards or five, not %d", len(cards))
}

// ParseHand reads and ranks two cards or five, such as "Kd Kh".
func (r Rules) ParseHand(text string) (Hand, error) {
	cards, err := ParseCards(text)
	if err != nil {
		return Hand{}, err
	}
	return r.NewHand(cards...)
}

// Cards returns the cards as they are read out: pairs and threes first, then
// from the highest down.
func (h Hand) Cards() []Card {
	cards := h.cards.list()
	if c := h.Category(); c != Straight && c != Flush && c != StraightFlush {
		alike := func(c Card) int { return (h.cards & ofRank(c.bit().firstRank())).count() }
		slices.SortStableFunc(cards, func(a, b Card) int { return alike(b) - alike(a) })
	}
	return cards
}

// Category returns the kind of hand.
func (h Hand) Category() Category { return h.value.category() }

// Level orders hands of one size as [Compare] does. A front's is from 0 to 90; a rear's is
// below 1<<24, with gaps.
func (h Hand) Level() int {
	first, second := int(h.value.rankAt(0))-2, int(h.value.rankAt(1))-2
	switch {
	case h.cards.count() != 2:
		return int(h.value)
	case h.Category() == Pair:
		return 78 + first
	}
	return first*(first-1)/2 + second
}

// Name names the hand in plain words, such as "Pair of kings".
func (h Hand) Name() string {
	if h.cards == 0 {
		return "No hand"
	}
	name := h.name()
	return strings.ToUpper(name[:1]) + name[1:]
}

func (h Hand) name() string {
	first, second := h.value.rankAt(0), h.value.rankAt(1)
	switch category := h.Category(); {
	case category == HighCard && h.cards.count() == 2:
		return fmt.Sprintf("%s-%s", first, second)
	case category == HighCard:
		return fmt.Sprintf("%s high", first)
	case category == Pair:
		return "pair of " + first.plural()
	case category == TwoPair:
		return fmt.Sprintf("two pair, %s and %s", first.plural(), second.plural())
	case category == ThreeOfAKind:
		return "three " + first.plural()
	case category == FullHouse:
		return fmt.Sprintf("full house, %s over %s", first.plural(), second.plural())
	case category == FourOfAKind:
		return "four " + first.plural()
	case category == FiveAces:
		return "five aces"
	case h.value.isWheel():
		return fmt.Sprintf("%s, ace to five", category)
	case category == StraightFlush && first == ace:
		return "royal flush"
	default:
		return fmt.Sprintf("%s, %s high", category, first)
	}
}

// String gives the cards and the name: "Kh Kd (Pair of kings)".
func (h Hand) String() string { return fmt.Sprintf("%s (%s)", join(h.Cards()), h.Name()) }

// Compare returns +1 if a is the better hand, -1 if b is, and 0 for a copy. A
// rear beats a front that it ties as far as the front goes. Both hands must
// have been ranked under the same Rules.
func Compare(a, b Hand) int { return cmp.Compare(a.value, b.value) }

// Explain says in plain words why the better of two hands wins, or that they
// are a copy.
func Explain(a, b Hand) string {
	if a.value < b.value {
		a, b = b, a
	}
	switch {
	case a.value == b.value:
		return fmt.Sprintf("a copy (%s): the ranks are the same, and suits never break a tie", a.name())
	case a.Category() != b.Category():
		return fmt.Sprintf("%s beats %s", a.Category(), b.Category())
	case a.value.isWheel():
		return fmt.Sprintf("A-2-3-4-5 is the second-best %s", a.Category())
	case b.value.isWheel() && b.value.rankAt(0) == ace:
		return fmt.Sprintf("A-K-Q-J-10 is the best %s, and A-2-3-4-5 the second-best", a.Category())
	case b.value.isWheel():
		return fmt.Sprintf("A-2-3-4-5 is the lowest %s", a.Category())
	}
	place := 0
	for a.value.rankAt(place) == b.value.rankAt(place) {
		place++
	}
	high, low := a.value.rankAt(place), b.value.rankAt(place)
	switch {
	case low == 0:
		return "level as far as the two cards go, and the longer hand takes a tie"
	case place < a.Category().groupCount():
		return fmt.Sprintf("%s against %s: %s beat %s", a.name(), b.name(), high.plural(), low.plural())
	case place == 0:
		return fmt.Sprintf("the top card decides: %s beats %s", high, low)
	}
	return fmt.Sprintf("level until the first cards that differ: %s beats %s", high, low)
}

// groupCount is how many of a value's places stand for several cards.
func (c Category) groupCount() int {
	switch c {
	case TwoPair, FullHouse:
		return 2
	case Pair, ThreeOfAKind, FourOfAKind:
		return 1
	}
	return 0
}
