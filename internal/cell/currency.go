package cell

import (
	"fmt"
	"regexp"
	"strings"
	"sync"
	"unicode"

	iso "github.com/bojanz/currency"
	money "golang.org/x/text/currency"
)

// currenciesBySign gives the currencies that a sign may stand for.
var currenciesBySign = map[string]string{
	"$": "USD AUD CAD NZD HKD SGD MOP", "DOLLARS": "USD AUD CAD NZD HKD SGD",
	"US$": "USD", "A$": "AUD", "AU$": "AUD", "C$": "CAD", "CA$": "CAD", "NZ$": "NZD",
	"HK$": "HKD", "S$": "SGD", "SG$": "SGD", "MOP$": "MOP", "€": "EUR", "£": "GBP", "₱": "PHP",
	"¥": "CNY JPY", "CN¥": "CNY", "RMB": "CNY", "JP¥": "JPY", "NT$": "TWD", "₩": "KRW", "₫": "VND", "฿": "THB", "₹": "INR", "RM": "MYR",
}

// currenciesByName are for a column of currencies.
var currenciesByName = map[string]string{
	"US DOLLAR": "USD", "HK DOLLAR": "HKD", "HONG KONG DOLLAR": "HKD", "PATACA": "MOP", "EURO": "EUR", "YEN": "JPY", "YUAN": "CNY",
	"美元": "USD", "港幣": "HKD", "港元": "HKD", "港币": "HKD", "澳門幣": "MOP", "澳门币": "MOP", "人民幣": "CNY", "人民币": "CNY",
}

// currenciesByNumber has the numbers of ISO 4217, such as 840.
var currenciesByNumber = sync.OnceValue(func() map[string]string {
	codes := map[string]string{}
	for _, code := range iso.GetCurrencyCodes() {
		number, _ := iso.GetNumericCode(code)
		codes[number] = code
	}
	return codes
})

// usualCurrency matches a sign, and the commonest codes in any case.
var usualCurrency = regexp.MustCompile(`(?i)^(?:[a-z]{0,3}\p{Sc}|usd|eur|gbp|aud|cad|nzd|hkd|sgd|mop|chf|cny|php|jpy|dollars)$`)

// IsCurrency reports whether a word is a currency's sign or code. A rarer code must be in capitals, since many are words too.
func IsCurrency(word string) bool {
	_, isCode := iso.GetDigits(word)
	return isCode || currenciesBySign[word] != "" || usualCurrency.MatchString(word)
}

// CurrencyCode is the ISO 4217 code that a sign, a name or a number stands for. A sign that has none, or several, is returned in capitals.
func CurrencyCode(sign string) string {
	sign = strings.ToUpper(sign)
	if code := currenciesBySign[sign]; len(code) == len("USD") {
		return code
	}
	if code := currenciesByName[strings.TrimSuffix(sign, "S")]; code != "" {
		return code
	}
	if code := currenciesByNumber()[sign]; code != "" {
		return code
	}
	return sign
}

// IsSharedSign reports whether several currencies have a sign, as they have $.
func IsSharedSign(sign string) bool { return len(currenciesBySign[strings.ToUpper(sign)]) > len("USD") }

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
		if IsCurrency(word) {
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
