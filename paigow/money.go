package paigow

import (
	"fmt"
	"math/big"
	"strconv"
	"strings"
)

// Cents is an amount of money.
type Cents int64

// MaxWager is the most that any bet, fee or bank may be: 100,000,000.00.
// It keeps every settlement, side bets included, far inside an int64.
const MaxWager Cents = 100_000_000_00

// ParseCents reads an amount such as 25, 25.50 or -3.5.
func ParseCents(text string) (Cents, error) {
	unsigned, negative := strings.CutPrefix(strings.TrimSpace(text), "-")
	whole, fraction, _ := strings.Cut(unsigned, ".")
	if !allDigits(whole + fraction) {
		return 0, fmt.Errorf("%q is not an amount such as 25 or 25.50", text)
	}
	if len(fraction) > 2 {
		return 0, fmt.Errorf("%q is not a whole number of cents", text)
	}
	cents, err := strconv.ParseInt(whole+fraction+"00"[len(fraction):], 10, 64)
	if err != nil {
		return 0, fmt.Errorf("%q is too large an amount", text)
	}
	if negative {
		cents = -cents
	}
	return Cents(cents), nil
}

// String writes the amount as 25.50.
func (c Cents) String() string {
	sign, size := "", uint64(c)
	if c < 0 {
		sign, size = "-", -size
	}
	return fmt.Sprintf("%s%d.%02d", sign, size/100, size%100)
}

// In writes the amount for money whose smallest unit is the one given. Where that is 1.00, as in
// yen, it is 25 and not 25.00. An amount with a fraction is always written in full.
func (c Cents) In(unit Cents) string {
	if unit == wholeUnit {
		return strings.TrimSuffix(c.String(), ".00")
	}
	return c.String()
}

// Truncate rounds the amount toward zero, to a multiple of a unit.
func (c Cents) Truncate(unit Cents) Cents { return c - c%unit }

// wholeUnit is the smallest amount in a currency that has no decimals.
const wholeUnit Cents = 1_00

// A Rate is an exact fraction from 0 to 1. The zero Rate is 0%.
type Rate struct{ numerator, denominator int64 }

const maxDenominator = 1_000_000

// NewRate returns numerator/denominator, which must lie between 0 and 1.
func NewRate(numerator, denominator int64) (Rate, error) {
	if denominator <= 0 || numerator < 0 || numerator > denominator {
		return Rate{}, fmt.Errorf("rate %d/%d is not between 0%% and 100%%", numerator, denominator)
	}
	if numerator == 0 {
		return Rate{}, nil
	}
	lowest := big.NewRat(numerator, denominator)
	if lowest.Denom().Int64() > maxDenominator {
		return Rate{}, fmt.Errorf("rate %d/%d is finer than one part in a million", numerator, denominator)
	}
	return Rate{lowest.Num().Int64(), lowest.Denom().Int64()}, nil
}

// ParseRate reads a rate such as 5%, 4.75% or 1/21. It refuses a bare number
// other than 0, which could be a percentage or a fraction.
func ParseRate(text string) (Rate, error) {
	compact := strings.ReplaceAll(text, " ", "")
	top, bottom, _ := strings.Cut(compact, "/")
	if percent, ok := strings.CutSuffix(compact, "%"); ok {
		whole, fraction, _ := strings.Cut(percent, ".")
		top, bottom = whole+fraction, "100"+strings.Repeat("0", len(fraction))
	} else if compact == "0" {
		return Rate{}, nil
	}
	numerator, topErr := strconv.ParseInt(top, 10, 64)
	denominator, bottomErr := strconv.ParseInt(bottom, 10, 64)
	if topErr != nil || bottomErr != nil {
		return Rate{}, fmt.Errorf("%q is not a rate such as 5%% or 1/21", text)
	}
	if denominator <= 0 || numerator < 0 || numerator > denominator {
		return Rate{}, fmt.Errorf("rate %s is not between 0%% and 100%%", text)
	}
	return NewRate(numerator, denominator)
}

// Fraction returns the rate in lowest terms.
func (r Rate) Fraction() (numerator, denominator int64) {
	return r.numerator, max(r.denominator, 1)
}

// Float64 is the rate for use in statistics. It never touches a balance.
func (r Rate) Float64() float64 {
	numerator, denominator := r.Fraction()
	return float64(numerator) / float64(denominator)
}

// String writes the rate as a percentage where that is exact, else as a fraction.
func (r Rate) String() string {
	numerator, denominator := r.Fraction()
	percent := big.NewRat(100*numerator, denominator)
	if digits, exact := percent.FloatPrec(); exact && digits <= 4 {
		return percent.FloatString(digits) + "%"
	}
	return fmt.Sprintf("%d/%d", numerator, denominator)
}

func allDigits(text string) bool {
	for i := range len(text) {
		if text[i] < '0' || text[i] > '9' {
			return false
		}
	}
	return text != ""
}
