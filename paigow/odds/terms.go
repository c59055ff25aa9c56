package odds

import (
	"fmt"

	"github.com/paigow/paigow/paigow"
)

// Charge says what the player pays the house.
func (g Game) Charge() string {
	rules, text := g.Rules, ""
	switch {
	case rules.Fee > 0:
		text = fmt.Sprintf("a fee of %v on a wager of %v", rules.Fee, g.Wager)
	case rules.Commission.Rate == paigow.Rate{}:
		text = "no commission"
	case g.Wager > 0:
		text = fmt.Sprintf("%v commission (%v on a win of %v)", rules.Commission.Rate, rules.Commission.On(g.Wager), g.Wager)
	default:
		text = fmt.Sprintf("%v commission", rules.Commission.Rate)
	}
	if rules.Ranking == paigow.GeeByFace {
		text += ", Gee Joon by face"
	}
	return text
}

// Terms says who banks, and what the player pays.
func (g Game) Terms() string {
	if g.Banking {
		return "the player banking, " + g.Charge()
	}
	return "the house banking, " + g.Charge()
}
