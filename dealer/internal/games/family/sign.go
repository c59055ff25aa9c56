package family

import (
	"strings"

	"github.com/paigow/paigow/dealer/internal/table"
	"github.com/paigow/paigow/internal/money"
	"github.com/paigow/paigow/paigow"
	"github.com/paigow/paigow/paigow/phrase"
)

// HouseRules is the variant of a table whose rules of play have no name of their own.
var HouseRules = phrase.Of("House rules")

// ShortAmount writes an amount for a sign: 5,000 or 0.10.
func ShortAmount(cents paigow.Cents) string {
	return strings.TrimSuffix(money.Format(cents, ""), ".00")
}

// Price words what the house charges.
func Price(rules paigow.Rules) phrase.Phrase {
	switch {
	case rules.Fee > 0:
		return phrase.Of("Fee of %s a hand", ShortAmount(rules.Fee))
	case rules.Commission.Rate != paigow.Rate{}:
		return phrase.Of("%s commission", rules.Commission.Rate)
	default:
		return phrase.Of("No commission")
	}
}

// SignWith is the sign of a game between players. It shows the stakes only if there are any.
func (m *Match) SignWith(stakes phrase.Phrase, variants []phrase.Phrase) table.Sign {
	if m.Stake == 0 {
		return table.Sign{Variants: variants, Stakes: phrase.Of("No stake")}
	}
	return table.Sign{Variants: variants, Price: Price(m.Money), Stakes: stakes}
}
