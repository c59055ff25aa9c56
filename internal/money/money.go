// Package money writes amounts for people to read, in any currency.
package money

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	iso "github.com/bojanz/currency"
	"golang.org/x/text/currency"

	"github.com/paigow/paigow/paigow"
)

// Unit is the smallest amount of a currency, by its ISO 4217 code: 1.00 if it has no decimals, and otherwise 0.01.
func Unit(code string) paigow.Cents {
	if digits, listed := iso.GetDigits(code); listed && digits == 0 {
		return 1_00
	}
	return 1
}

// Format writes cents as 1,250.00, HK$1,250.00, MOP 1,250.00 or JP¥1,250.
// The currency is an ISO 4217 code, or else any sign or name to put first, or empty.
func Format[Cents ~int64](cents Cents, code string) string {
	size := uint64(cents)
	sign := symbol(code)
	if cents < 0 {
		size = -size
		sign = "-" + sign
	}
	whole := strconv.FormatUint(size/100, 10)
	for end := len(whole) - 3; end > 0; end -= 3 {
		whole = whole[:end] + "," + whole[end:]
	}
	if size%100 == 0 && Unit(code) > 1 {
		return sign + whole
	}
	return fmt.Sprintf("%s%s.%02d", sign, whole, size%100)
}

// InUnit is [Format] with no currency. Where the smallest amount is 1.00, a whole amount has no decimals.
func InUnit(cents, unit paigow.Cents) string {
	if unit > 1 {
		return strings.TrimSuffix(Format(cents, ""), ".00")
	}
	return Format(cents, "")
}

func symbol(code string) string {
	if code == "" {
		return ""
	}
	sign := code
	if unit, err := currency.ParseISO(code); err == nil {
		sign = fmt.Sprint(currency.Symbol(unit))
	}
	if last, _ := utf8.DecodeLastRuneInString(sign); !unicode.Is(unicode.Sc, last) {
		return sign + " "
	}
	return sign
}
