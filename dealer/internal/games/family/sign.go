package family

import (
	"fmt"
	"strings"

	"github.com/paigow/paigow/dealer/internal/table"
	"github.com/paigow/paigow/internal/money"
	"github.com/paigow/paigow/paigow"
)

// HouseRules is the variant of a table whose rules of play have no name of their own.
const HouseRules = "House rules"

// ShortAmount writes an amount for a sign: 5,000 or 0.10.
func ShortAmount(cents paigow.Cents) string {
	return strings.TrimSuffix(money.Format(cents, ""), ".00")
}

// Price words what the house charges.
func Price(rules paigow.Rules) string {
	switch {
	case rules.Fee > 0:
		return fmt.Sprintf("Fee of %s a hand", ShortAmount(rules.Fee))
	case rules.Commission.Rate != paigow.Rate{}:
		return fmt.Sprintf("%s commission", rules.Commission.Rate)
	default:
		return "No commission"
	}
}

// SignWith is the sign of a game between players. The format words its stake, if it has one.
func (m *Match) SignWith(stakeFormat string, variants []string) table.Sign {
	if m.Stake == 0 {
		return table.Sign{Variants: variants, Stakes: "No stake"}
	}
	return table.Sign{Variants: variants, Price: Price(m.Money), Stakes: fmt.Sprintf(stakeFormat, ShortAmount(m.Stake))}
}
