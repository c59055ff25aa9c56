package ledger

import (
	"strings"

	"github.com/bojanz/currency"

	"github.com/paigow/paigow/dealer/internal/refusal"
	"github.com/paigow/paigow/internal/money"
	"github.com/paigow/paigow/paigow"
)

// A Currency is an ISO 4217 code, or empty for play money.
type Currency string

// IsPlayMoney reports whether there is no currency.
func (c Currency) IsPlayMoney() bool { return c == "" }

// IsInUse reports whether ISO 4217 lists the code today.
func (c Currency) IsInUse() bool {
	_, listed := currency.GetDigits(string(c))
	return listed
}

// Unit is the smallest amount that can change hands: 1.00 in a currency with no decimals, and otherwise 0.01.
func (c Currency) Unit() paigow.Cents { return money.Unit(string(c)) }

// String names the currency in a sentence.
func (c Currency) String() string {
	if c.IsPlayMoney() {
		return "play money"
	}
	return string(c)
}

// ParseCurrency reads a code as a caller may type it.
func ParseCurrency(code string) Currency { return Currency(strings.ToUpper(strings.TrimSpace(code))) }

// ForTable gives the currency of a new table that asks for one, or for none, in a store that has this one.
func (c Currency) ForTable(asked Currency) (Currency, error) {
	switch {
	case asked == "" || asked == c:
		return c, nil
	case !asked.IsInUse():
		return "", refusal.Invalid.Errorf("currency %.20q is not an ISO 4217 code in use, such as USD, HKD or JPY", string(asked))
	case c.IsPlayMoney():
		return "", refusal.Invalid.Errorf("this store holds play money, so no table can have a currency; "+
			"for %s, start a new store with a currency of its own", asked)
	default:
		return asked, nil
	}
}
