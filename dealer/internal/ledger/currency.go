package ledger

import (
	"github.com/bojanz/currency"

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
