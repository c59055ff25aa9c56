package cell

import (
	"fmt"
	"strings"
	"unicode"

	money "golang.org/x/text/currency"
)

// currenciesBySign gives the currencies that a sign may stand for.
var currenciesBySign = map[string]string{
	"$": "USD AUD CAD NZD HKD SGD MOP", "DOLLARS": "USD AUD CAD NZD HKD SGD",
	"US$": "USD", "A$": "AUD", "AU$": "AUD", "C$": "CAD", "CA$": "CAD", "NZ$": "NZD",
	"HK$": "HKD", "S$": "SGD", "SG$": "SGD", "MOP$": "MOP", "€": "EUR", "£": "GBP", "¥": "CNY", "CN¥": "CNY", "₱": "PHP",
}

// SameCurrency reports whether two signs or codes can mean one currency.
func SameCurrency(a, b string) bool {
	a, b = strings.ToUpper(a), strings.ToUpper(b)
	if a == b || a == "$" && strings.HasSuffix(b, "$") || b == "$" && strings.HasSuffix(a, "$") {
		return true
	}
	for code := range strings.FieldsSeq(a + " " + currenciesBySign[a]) {
		if code == b || len(code) == 3 && strings.Contains(currenciesBySign[b], code) {
			return true
		}
	}
	return false
}

// CurrencyOf is the sign or code beside an amount, if any.
func CurrencyOf(amount string) string {
	for word := range strings.FieldsFuncSeq(amount, func(c rune) bool { return !unicode.IsLetter(c) && !unicode.Is(unicode.Sc, c) }) {
		if word == "$" || currency.MatchString(word) {
			return word
		}
	}
	return ""
}

// CanMean reports whether a sign or a code can stand for the currency with an ISO 4217 code, anywhere.
func CanMean(sign, code string) bool {
	if SameCurrency(sign, code) {
		return true
	}
	unit, err := money.ParseISO(code)
	return err == nil && (sign == fmt.Sprint(money.NarrowSymbol(unit)) || sign == fmt.Sprint(money.Symbol(unit)))
}
