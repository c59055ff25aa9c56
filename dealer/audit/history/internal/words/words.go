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

// CountOf writes 1 row, or 1,250 rows.
func CountOf[N int | int64](n N, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return Grouped(n) + " " + noun + "s"
}

// List joins the first few of some names, and counts the rest.
func List(names []string, most int) string {
	if len(names) > most {
		return fmt.Sprintf("%s and %s more", strings.Join(names[:most], ", "), Grouped(len(names)-most))
	}
	if last := len(names) - 1; last > 0 {
		return strings.Join(names[:last], ", ") + " and " + names[last]
	}
	return strings.Join(names, "")
}

// Period writes when something was, from its first time and its last.
func Period(from, to string) string {
	if to == "" || to == from {
		return "at " + from
	}
	return "from " + from + " to " + to
}
