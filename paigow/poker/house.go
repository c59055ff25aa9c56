package poker

import (
	"fmt"

	"github.com/paigow/paigow/internal/option"
	"github.com/paigow/paigow/paigow"
	"github.com/paigow/paigow/paigow/phrase"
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
	sheet.Title = phrase.Term("game", "Pai Gow Poker")
	sheet.Options = append(r.declare(), sheet.Options...)
	sheet.Summary = phrase.Of("Split seven cards into hands of two and five. Beat both of the banker's to win.")
	sheet.Describe = func() []phrase.Phrase { return append(r.describe(), ofMoney.Describe()...) }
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

func (r *Rules) describe() []phrase.Phrase {
	wheel := phrase.Of("the second-best straight")
	if r.WheelLowest {
		wheel = phrase.Of("the lowest straight")
	}
	foul := phrase.Of("is refused, and you set again")
	if r.FoulLoses {
		foul = phrase.Of("stands, and loses")
	}
	paragraphs := []phrase.Phrase{
		phrase.Of("You are dealt seven of 53 cards, and set them as a front of two and a rear of five. "+
			"The rear must be the better poker hand: a setting that breaks this %s.", foul),
		phrase.Of("The joker completes a straight or a flush, and is otherwise an ace. "+
			"Five aces is the best hand, and A-2-3-4-5 is %s.", wheel),
		phrase.Of("Beat both of the banker's hands and you win even money. Beat one and you push; beat neither and you lose. " +
			"A copy, which is an exact tie, goes to the banker."),
	}
	switch r.Variant {
	case EZ:
		return append(paragraphs, phrase.Of("Every main bet pushes when the dealer's best five cards are queen-high."))
	case FaceUp:
		return append(paragraphs,
			phrase.Of("The dealer sets first, face up. Every main bet pushes when the dealer's best five cards are ace-high."))
	}
	return paragraphs
}
