// Package fold puts names in the form that a search compares them in.
package fold

import (
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// plainLetters has the letters that people type as plain ones, though Unicode does not take them apart.
var plainLetters = strings.NewReplacer("đ", "d", "ø", "o", "ł", "l", "ı", "i", "ß", "ss", "ς", "σ")

// Text drops case, accents, width and extra spaces, so that "Đỗ  MÉI" is "do mei". The console's fold.ts does the same.
func Text(text string) string {
	bare := strings.Map(func(r rune) rune {
		if r > unicode.MaxASCII && unicode.Is(unicode.Mn, r) {
			return -1
		}
		return unicode.ToLower(r)
	}, norm.NFKD.String(text))
	return strings.Join(strings.Fields(plainLetters.Replace(bare)), " ")
}
