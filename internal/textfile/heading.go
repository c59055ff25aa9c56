package textfile

import (
	"regexp"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// Fold leaves only letters and digits, in lower case.
func Fold(text string) string {
	return strings.Map(func(c rune) rune {
		if unicode.IsLetter(c) || unicode.IsDigit(c) {
			return unicode.ToLower(c)
		}
		return -1
	}, norm.NFKC.String(text))
}

// A Heading is a cell of a header row.
type Heading struct {
	// Name is folded, and leaves out the currency.
	Name string
	// English is the folded part that translates the rest: wager, in "Einsatz (Wager)" or "注碼 Wager".
	English string
	// Currency is one that stands in brackets, as in "Wager (HK$)".
	Currency string
}

var (
	unitInBrackets  = regexp.MustCompile(`(?i)[(\[]\s*(\pS+|[a-z]{1,3}\$|usd|eur|gbp|aud|cad|nzd|hkd|sgd|mop|chf|cny|php|dollars)\s*[)\]]`)
	latinInBrackets = regexp.MustCompile(`[(\[【]([ -'*-Z^-~’]*[A-Za-z][ -'*-Z^-~’]*)[)\]】]`)
)

// ReadHeading reads a cell whatever its case, spaces and punctuation.
func ReadHeading(cell string) (h Heading) {
	const longest = 400
	if len(cell) > longest {
		return h
	}
	cell = norm.NFKC.String(cell)
	if unit := unitInBrackets.FindStringSubmatch(cell); unit != nil {
		h.Currency = unit[1]
		cell = unitInBrackets.ReplaceAllString(cell, "")
	}
	h.Name = Fold(cell)
	if gloss := latinInBrackets.FindStringSubmatch(cell); gloss != nil {
		h.English = Fold(gloss[1])
	} else {
		h.English = strings.Map(func(c rune) rune {
			if unicode.IsLetter(c) && !unicode.Is(unicode.Latin, c) {
				return -1
			}
			return c
		}, h.Name)
	}
	return h
}
