package cli

import (
	"fmt"
	"strings"
	"unicode"

	"github.com/charmbracelet/x/ansi"
	"golang.org/x/text/language"
	"golang.org/x/text/message"

	"github.com/paigow/paigow/internal/money"
	"github.com/paigow/paigow/paigow"
)

// Grouped writes a count with commas.
func Grouped(n int64) string { return message.NewPrinter(language.English).Sprint(n) }

// Percentage writes a share with so many decimals.
func Percentage(share float64, digits int) string { return fmt.Sprintf("%.*f%%", digits, 100*share) }

// CountOf is "no findings", "1 finding" or "1,200 findings".
func CountOf[N int | int64](n N, thing string) string {
	switch n {
	case 0:
		return "no " + thing + "s"
	case 1:
		return "1 " + thing
	}
	return Grouped(int64(n)) + " " + thing + "s"
}

// LastWord is the word that tells an enum's value from the others.
func LastWord(value fmt.Stringer) string {
	name := value.String()
	return strings.ToLower(name[strings.LastIndex(name, "_")+1:])
}

// When is the text if the condition holds, and otherwise nothing.
func When(condition bool, text string) string {
	if condition {
		return text
	}
	return ""
}

// AmountsIn writes amounts of money that has some smallest unit.
func AmountsIn(unitCents int64) func(cents int64) string {
	return func(cents int64) string { return paigow.Cents(cents).In(paigow.Cents(unitCents)) }
}

// Paragraphs wraps each to [TextWidth], with a blank line between them.
func Paragraphs(all []string) string { return Wrapped(strings.Join(all, "\n\n"), TextWidth) }

// Wrapped breaks text at spaces. It hides the hyphens from the library, which would break a tile or a game's name at them.
func Wrapped(text string, width int) string {
	const unbroken = "\u2011"
	return strings.ReplaceAll(ansi.Wordwrap(strings.ReplaceAll(text, "-", unbroken), width, ""), unbroken, "-")
}

// TextWidth is where prose is wrapped.
const TextWidth = 78

// Printable keeps what a dealer sends from steering the terminal.
func Printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return -1
		}
		return r
	}, text)
}

// AmountsOf is [AmountsIn] for the unit of a currency, by its ISO 4217 code.
func AmountsOf(currency string) func(cents int64) string {
	return AmountsIn(int64(money.Unit(currency)))
}
