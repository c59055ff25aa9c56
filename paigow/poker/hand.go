package poker

import (
	"cmp"
	"slices"

	"github.com/paigow/paigow/paigow/phrase"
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
	return Hand{}, phrase.Errorf("a hand has two cards or five, not %d", len(cards))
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
func (h Hand) Name() string { return h.SayName().String() }

// SayName is [Hand.Name] in any language.
func (h Hand) SayName() phrase.Phrase {
	if h.cards == 0 {
		return phrase.Of("No hand")
	}
	return h.name().Capital()
}

func (h Hand) name() phrase.Phrase {
	first, second := h.value.rankAt(0), h.value.rankAt(1)
	switch category := h.Category(); {
	case category == HighCard && h.cards.count() == 2:
		return phrase.Of("%s-%s", first, second)
	case category == HighCard:
		return phrase.Of("%s high", first)
	case category == Pair:
		return phrase.Of("pair of %s", first.sayPlural())
	case category == TwoPair:
		return phrase.Of("two pair, %s and %s", first.sayPlural(), second.sayPlural())
	case category == ThreeOfAKind:
		return phrase.Of("three %s", first.sayPlural())
	case category == FullHouse:
		return phrase.Of("full house, %s over %s", first.sayPlural(), second.sayPlural())
	case category == FourOfAKind:
		return phrase.Of("four %s", first.sayPlural())
	case category == FiveAces:
		return category.Say()
	case h.value.isWheel():
		return phrase.Of("%s, ace to five", category)
	case category == StraightFlush && first == ace:
		return phrase.Of("royal flush")
	default:
		return phrase.Of("%s, %s high", category, first)
	}
}

// String gives the cards and the name: "Kh Kd (Pair of kings)".
func (h Hand) String() string { return h.Say().String() }

// Say is [Hand.String] in any language.
func (h Hand) Say() phrase.Phrase { return phrase.Of("%s (%s)", join(h.Cards()), h.SayName()) }

// Compare returns +1 if a is the better hand, -1 if b is, and 0 for a copy. A
// rear beats a front that it ties as far as the front goes. Both hands must
// have been ranked under the same Rules.
func Compare(a, b Hand) int { return cmp.Compare(a.value, b.value) }

// Explain says in plain words why the better of two hands wins, or that they
// are a copy.
func Explain(a, b Hand) string { return SayReason(a, b).String() }

// SayReason is [Explain] in any language.
func SayReason(a, b Hand) phrase.Phrase {
	if a.value < b.value {
		a, b = b, a
	}
	switch {
	case a.value == b.value:
		return phrase.Of("a copy (%s): the ranks are the same, and suits never break a tie", a.name())
	case a.Category() != b.Category():
		return phrase.Of("%s beats %s", a.Category(), b.Category())
	case a.value.isWheel():
		return phrase.Of("A-2-3-4-5 is the second-best %s", a.Category())
	case b.value.isWheel() && b.value.rankAt(0) == ace:
		return phrase.Of("A-K-Q-J-10 is the best %s, and A-2-3-4-5 the second-best", a.Category())
	case b.value.isWheel():
		return phrase.Of("A-2-3-4-5 is the lowest %s", a.Category())
	}
	place := 0
	for a.value.rankAt(place) == b.value.rankAt(place) {
		place++
	}
	high, low := a.value.rankAt(place), b.value.rankAt(place)
	switch {
	case low == 0:
		return phrase.Of("level as far as the two cards go, and the longer hand takes a tie")
	case place < a.Category().groupCount():
		return phrase.Of("%s against %s: %s beat %s", a.name(), b.name(), high.sayPlural(), low.sayPlural())
	case place == 0:
		return phrase.Of("the top card decides: %s beats %s", high, low)
	}
	return phrase.Of("level until the first cards that differ: %s beats %s", high, low)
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
