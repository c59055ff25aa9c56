package advice

import (
	"slices"

	"github.com/paigow/paigow/internal/chance"
	"github.com/paigow/paigow/paigow/poker"
)

func (cards) classSize(class int) int { return poker.Class(class).Size() }

func equallyStrong(a, b poker.Setting) bool {
	return poker.Compare(a.Front(), b.Front()) == 0 && poker.Compare(a.Rear(), b.Rear()) == 0
}

func (cards) hasChoice(way Way, class int) bool {
	var usual poker.Rules
	holding := poker.Class(class).Holding()
	set, _ := way.(*poker.Way).Set(holding, usual)
	return slices.ContainsFunc(usual.WorthPlaying(holding), func(other poker.Setting) bool { return !equallyStrong(set, other) })
}

func (cards) question(t Terms, way Way, class int, source chance.Source) Question {
	holding := withOtherSuits(poker.Class(class), source)
	set, _ := way.(*poker.Way).Set(holding, t.Cards)
	q := Question{Holding: texts(holding.Cards()), Setting: cardSetting(set)}
	for _, split := range t.Cards.Splits(holding) {
		if equallyStrong(set, split) {
			q.Right = append(q.Right, cardHand(split.Front()))
		}
	}
	return q
}

// withOtherSuits draws a holding of a class. It exchanges whole suits, which moves a flush,
// and then changes the suits of single cards wherever that keeps the class.
func withOtherSuits(class poker.Class, source chance.Source) poker.Holding {
	const suitCount, tries = 4, 30
	inSuit := func(card poker.Card, suit int) poker.Card {
		if card == poker.Joker {
			return card
		}
		return card - card%suitCount + poker.Card(suit)
	}
	suits := []int{0, 1, 2, 3}
	shuffle(suits, source)
	held := class.Holding().Cards()
	for i, card := range held {
		held[i] = inSuit(card, suits[card%suitCount])
	}
	holding, _ := poker.NewHolding(held...) // still seven different cards
	for range tries {
		held = holding.Cards()
		i := source(len(held))
		held[i] = inSuit(held[i], source(suitCount))
		if other, err := poker.NewHolding(held...); err == nil && other.Class() == class {
			holding = other
		}
	}
	return holding
}
