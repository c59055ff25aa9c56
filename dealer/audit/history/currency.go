package history

import (
	"fmt"
	"strings"
	"unicode"
)

// currenciesBySign gives the currencies that a sign may stand for.
var currenciesBySign = map[string]string{
	"$": "USD AUD CAD NZD HKD SGD MOP", "DOLLARS": "USD AUD CAD NZD HKD SGD", "US$": "USD", "A$": "AUD", "AU$": "AUD", "C$": "CAD", "CA$": "CAD",
	"NZ$": "NZD", "HK$": "HKD", "S$": "SGD", "SG$": "SGD", "MOP$": "MOP", "€": "EUR", "£": "GBP", "¥": "CNY", "CN¥": "CNY", "₱": "PHP",
}

func sameCurrency(a, b string) bool {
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

// currencyOf is the sign or code beside an amount, if any.
func currencyOf(amount string) string {
	for word := range strings.FieldsFuncSeq(amount, func(c rune) bool { return !unicode.IsLetter(c) && !unicode.Is(unicode.Sc, c) }) {
		if word == "$" || currency.MatchString(word) {
			return word
		}
	}
	return ""
}

var moneyColumns = [...]column{colWager, colNet, colReturned, colAction, colCommission}

// checkCurrencies holds a row's amounts to one currency. An amount that names none has its header's.
func (l *loader) checkCurrencies(cells []string) error {
	var signs [len(moneyColumns)]string
	for i, c := range moneyColumns {
		if signs[i] = currencyOf(l.cell(cells, c)); signs[i] == "" && l.cell(cells, c) != "" {
			signs[i] = l.header.currencies[l.header.at[c]]
		}
		for j, earlier := range signs[:i] {
			if earlier != "" && signs[i] != "" && !sameCurrency(earlier, signs[i]) {
				return fmt.Errorf("the row has two currencies: %v is in %s, and %v in %s", moneyColumns[j], earlier, c, signs[i])
			}
		}
	}
	return nil
}

// mixesCurrencies reports whether the headers of the amounts name two.
func (h *header) mixesCurrencies() bool {
	first := ""
	for _, c := range moneyColumns {
		if !h.has(c) || h.currencies[h.at[c]] == "" {
			continue
		}
		if sign := h.currencies[h.at[c]]; first == "" {
			first = sign
		} else if !sameCurrency(first, sign) {
			return true
		}
	}
	return false
}
