package textfile

import (
	"regexp"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/paigow/paigow/internal/cell"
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
	// Currency is one that stands in brackets or last, as in "Wager (HK$)" or "Wager HKD".
	Currency string
}

var (
	// possibleUnit matches a word in brackets, or the last word.
	possibleUnit    = regexp.MustCompile(`[(\[]\s*([^\s()\[\]]+)\s*[)\]]|[\s_]([^\s_()\[\]]+)\s*$`)
	latinInBrackets = regexp.MustCompile(`[(\[【]([ -'*-Z^-~’]*[A-Za-z][ -'*-Z^-~’]*)[)\]】]`)
)

// ReadHeading reads a cell whatever its case, spaces and punctuation.
func ReadHeading(text string) (h Heading) {
	const longest = 400
	if len(text) > longest {
		return h
	}
	text = norm.NFKC.String(text)
	for _, match := range possibleUnit.FindAllStringSubmatch(text, -1) {
		if unit := match[1] + match[2]; cell.IsCurrency(unit) {
			h.Currency = unit
			text = strings.Replace(text, match[0], " ", 1)
		}
	}
	h.Name = Fold(text)
	if gloss := latinInBrackets.FindStringSubmatch(text); gloss != nil {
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
