package poker

import (
	"fmt"

	"github.com/paigow/paigow/internal/option"
	"github.com/paigow/paigow/paigow"
)

// ParseRules reads a table's options: those of the cards (wheel, foul and
// variant), and those of the money, as [paigow.ParseRules] does. A variant drops the
// usual commission, and refuses one that is asked for, or player banking.
func ParseRules(options map[string]string) (cards Rules, money paigow.Rules, err error) {
	money = paigow.DefaultRules()
	err = cards.Sheet(&money).Read(options)
	return cards, money, err
}

// Sheet binds the options of a poker table to the rules of its cards and of its money.
func (r *Rules) Sheet(money *paigow.Rules) option.Sheet {
	sheet := money.MoneySheet()
	ofMoney := sheet
	sheet.Title, sheet.Options = "Pai Gow Poker", append(r.declare(), sheet.Options...)
	sheet.Summary = "Split seven cards into hands of two and five. Beat both of the banker's to win."
	sheet.Describe = func() []string { return append(r.describe(), ofMoney.Describe()...) }
	sheet.Complete = func(given map[string]string) error {
		if err := ofMoney.Complete(given); err != nil || r.Variant == Standard {
			return err
		}
		if _, asked := given["commission"]; !asked {
			money.Commission.Rate = paigow.Rate{}
		}
		if money.Commission.Rate != (paigow.Rate{}) || money.Banking != paigow.HouseBanks {
			return fmt.Errorf("the variant %s takes no commission and has no player banking", r.Variant)
		}
		return nil
	}
	return sheet
}

func (r *Rules) describe() []string {
	wheel, foul := "the second-best straight", "is refused, and you set again"
	if r.WheelLowest {
		wheel = "the lowest straight"
	}
	if r.FoulLoses {
		foul = "stands, and loses"
	}
	paragraphs := []string{
		"You are dealt seven of 53 cards, and set them as a front of two and a rear of five. The rear must be the better poker hand: " +
			"a setting that breaks this " + foul + ".",
		"The joker completes a straight or a flush, and is otherwise an ace. Five aces is the best hand, and A-2-3-4-5 is " + wheel + ".",
		"Beat both of the banker's hands and you win even money. Beat one and you push; beat neither and you lose. A copy, which is " +
			"an exact tie, goes to the banker.",
	}
	switch r.Variant {
	case EZ:
		return append(paragraphs, "Every main bet pushes when the dealer's best five cards are queen-high.")
	case FaceUp:
		return append(paragraphs, "The dealer sets first, face up. Every main bet pushes when the dealer's best five cards are ace-high.")
	}
	return paragraphs
}
