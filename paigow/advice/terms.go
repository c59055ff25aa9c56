package advice

import (
	"cmp"

	"github.com/paigow/paigow/internal/counting"
	"github.com/paigow/paigow/internal/option"
	"github.com/paigow/paigow/paigow"
	"github.com/paigow/paigow/paigow/phrase"
	"github.com/paigow/paigow/paigow/poker"
)

// Terms are all that bears on an answer, but for the ways.
type Terms struct {
	Game Game
	// Money has the commission or the fee, and for tiles the ranking.
	Money paigow.Rules
	// Cards are the rules of poker.
	Cards poker.Rules
	// Wager is what the commission is rounded on, and a fee is weighed against. With none, the
	// rate applies unrounded; but if the rules have a fee or a commission step, it is 25.00.
	Wager paigow.Cents
	// Banking has the player bank, and so take the copies.
	Banking bool
}

// ReadTerms reads the rules of a game from a table's options, such as commission, preset and variant.
func ReadTerms(game Game, options map[string]string) (Terms, error) {
	game, err := ParseGame(string(game))
	if err != nil {
		return Terms{}, err
	}
	t := Terms{Game: game, Money: paigow.DefaultRules()}
	err = game.Sheet(&t.Money, &t.Cards).Read(options)
	return t, err
}

// Sheet binds a game's options to the rules that they set. A table reads its own options along with these.
func (g Game) Sheet(money *paigow.Rules, cards *poker.Rules) option.Sheet {
	return g.kit().sheet(money, cards)
}

// UsualWager is what a rounded commission or a flat fee is weighed against.
const UsualWager paigow.Cents = 25_00

// AtWagerIfNeeded gives a wager to terms that have none, if a fee or a commission step makes their answers depend on it.
func (t Terms) AtWagerIfNeeded(wager paigow.Cents) Terms {
	if t.Money.Fee > 0 || t.Money.Commission.Step > 1 {
		t.Wager = cmp.Or(t.Wager, wager)
	}
	return t
}

// complete checks the terms, and fills in their defaults.
func (t Terms) complete() (_ Terms, err error) {
	if t.Game, err = ParseGame(string(t.Game)); err != nil {
		return t, err
	}
	if t.Wager < 0 || t.Wager > paigow.MaxWager {
		return t, phrase.Errorf("the wager %v is not between 0.01 and %v", t.Wager, paigow.MaxWager)
	}
	t = t.AtWagerIfNeeded(UsualWager)
	t.Cards.FoulLoses = false // nobody is advised to foul
	if t.Banking && t.Cards.Variant != poker.Standard {
		return t, phrase.Errorf("only the house banks in the variant %s", phrase.Term("value", t.Cards.Variant.String()))
	}
	return t, nil
}

// dealerShows reports whether the player sees the dealer's hands before setting.
func (t Terms) dealerShows() bool { return t.Cards.Variant == poker.FaceUp }

// charges turn counts of deals into money.
func (t Terms) charges() counting.Game {
	return counting.Game{Rules: t.Money, Wager: t.Wager, Banking: t.Banking}
}

// Charge says what the player pays the house, and any rule that is not the usual one.
func (t Terms) Charge() phrase.Phrase {
	commission := t.Money.Commission
	var clauses []phrase.Phrase
	switch {
	case t.Money.Fee > 0:
		clauses = append(clauses, phrase.Of("a fee of %v on a wager of %v", t.Money.Fee, t.Wager))
	case commission.Rate == paigow.Rate{}:
		clauses = append(clauses, phrase.Of("no commission"))
	case t.Wager > 0:
		clauses = append(clauses, phrase.Of("%v commission (%v on a win of %v)", commission.Rate, commission.On(t.Wager), t.Wager))
	default:
		clauses = append(clauses, phrase.Of("%s commission", commission.Rate))
	}
	if t.Money.Ranking == paigow.GeeByFace {
		clauses = append(clauses, phrase.Of("Gee Joon by face"))
	}
	if t.Cards.Variant != poker.Standard {
		clauses = append(clauses, phrase.Of("variant %s", phrase.Term("value", t.Cards.Variant.String())))
	}
	if t.Cards.WheelLowest {
		clauses = append(clauses, phrase.Of("the wheel lowest"))
	}
	return phrase.Join("%s, %s", clauses...)
}

// String says who banks, and then the [Terms.Charge].
func (t Terms) String() string { return t.Say().String() }

// Say is [Terms.String] in any language.
func (t Terms) Say() phrase.Phrase {
	if t.Banking {
		return phrase.Of("the player banking, %s", t.Charge())
	}
	return phrase.Of("the house banking, %s", t.Charge())
}
