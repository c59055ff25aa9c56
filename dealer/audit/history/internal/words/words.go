// Package words writes names and figures for a report.
package words

import (
	"fmt"
	"strings"
	"unicode"

	"golang.org/x/text/language"
	"golang.org/x/text/message"
	"golang.org/x/text/unicode/norm"
)

// Printable leaves nothing in a text that a terminal would obey.
func Printable(text string) string {
	const zeroWidthJoiner = '\u200d' // which emoji and some scripts need
	isGap := func(c rune) bool { return c == ' ' || !unicode.IsPrint(c) && c != zeroWidthJoiner }
	return strings.Join(strings.FieldsFunc(norm.NFC.String(text), isGap), " ")
}

// Quote keeps a message short, and free of control characters, when it cites a file.
func Quote(text string) string {
	const most = 40
	if short := fmt.Sprintf("%.*s", most, text); short != text {
		text = short + "…"
	}
	return fmt.Sprintf("%q", text)
}

var english = message.NewPrinter(language.English)

// Grouped writes a whole number with commas.
func Grouped(n any) string { return english.Sprint(n) }

// Money writes cents as 1,250.00.
func Money(cents int64) string {
	if cents < 0 {
		return "-" + Money(-cents)
	}
	return fmt.Sprintf("%s.%02d", Grouped(cents/100), cents%100)
}
