// Package cell reads the cells of a table as people and spreadsheets write them: text, amounts, counts, currencies and times.
package cell

import (
	"regexp"
	"strings"
	"unicode"

	"golang.org/x/text/width"
)

// Clean narrows full-width digits, and strips space and the marks that keep a spreadsheet from reading text as a number or a formula.
func Clean(cell string) string {
	if cell == "" {
		return ""
	}
	first, last := cell[0], cell[len(cell)-1]
	if isVisibleASCII(first) && isVisibleASCII(last) && first > '\'' && first != '=' {
		return cell // as nearly all are
	}
	cell = strings.TrimFunc(width.Fold.String(cell), func(c rune) bool { return unicode.IsSpace(c) || c == '\u200b' || c == '\ufeff' })
	if inside, ok := strings.CutPrefix(cell, `="`); ok && strings.HasSuffix(inside, `"`) {
		return strings.TrimSuffix(inside, `"`)
	}
	if inside, ok := strings.CutPrefix(cell, "'"); ok {
		return strings.TrimSuffix(inside, "'")
	}
	return cell
}

func isVisibleASCII(c byte) bool { return ' ' < c && c <= '~' }

// IsNothing reports whether a clean cell is empty, or holds a word for nothing.
func IsNothing(text string) bool {
	switch text {
	case "", "-", "--", "–", "—", "n/a", "N/A", "NA", "#N/A", "null", "NULL", "none", "None", "NaN", "nan", `\N`:
		return true
	default:
		return false
	}
}

// formulaStart also looks after a semicolon or a tab, where a spreadsheet in another locale would start a cell.
var formulaStart = regexp.MustCompile(`(^|[;\t\r\n])([\s\p{Z}"]*[-=+@＝＋－＠])`)

// Inert keeps a spreadsheet from running text as a formula.
func Inert(text string) string { return formulaStart.ReplaceAllString(text, "$1'$2") }
