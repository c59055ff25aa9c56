package reading

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/paigow/paigow/dealer/audit/history/internal/record"
	"github.com/paigow/paigow/dealer/audit/history/internal/words"
	"github.com/paigow/paigow/internal/cell"
)

// A line is a row of the file.
type line struct {
	header *header
	cells  []string
	number int

	// These are set once it has been added to the history.
	at  record.Place
	row *record.Row
	// formats are those of its cells that show a currency, once its sheet can no longer be asked.
	formats []cellFormat
}

type cellFormat struct {
	index    int
	currency string
}

// text is a column's cell, cleaned, or empty if the file has no such column.
func (l *line) text(c column) string { return l.cell(l.header.at[c]) }

func (l *line) cell(i int) string {
	if 0 <= i && i < len(l.cells) {
		return cell.Clean(l.cells[i])
	}
	return ""
}

// optional is the text of a cell that may be left empty, or hold a word for nothing.
func (l *line) optional(c column) string {
	if text := l.text(c); !cell.IsNothing(text) {
		return text
	}
	return ""
}

func (l *line) cellError(c column, problem string) error {
	return cellError(c.String(), l.text(c), errors.New(problem))
}

func cellError(name, text string, problem error) error {
	if text == "" {
		return fmt.Errorf("%s is empty", name)
	}
	return fmt.Errorf("%s %s %w", name, words.Quote(text), problem)
}

func (l *line) areEmpty(columns ...column) bool {
	return !slices.ContainsFunc(columns, func(c column) bool { return l.text(c) != "" })
}

func (l *line) hasDigit(columns ...column) bool {
	return slices.ContainsFunc(columns, func(c column) bool { return strings.ContainsFunc(l.text(c), unicode.IsDigit) })
}

func (l *line) isVoid() bool {
	for _, c := range [...]column{colStatus, colOutcome} {
		switch strings.ToLower(l.text(c)) {
		case "void", "voided", "misdeal", "mis-deal", "cancelled", "canceled":
			return true
		}
	}
	return false
}

// countFilled counts the cells that are not blank.
func countFilled(cells []string) (count int) {
	for _, text := range cells {
		if cell.Clean(text) != "" {
			count++
		}
	}
	return count
}

// datedNumber matches the start of a round's number such as 20260301-001.
var datedNumber = regexp.MustCompile(`^\d{4}[\w./-]*[-_/]$`)

// parseRound reads a number, which may follow letters or a date: 12, #12 or R-0012. If it cannot, the round is [record.NoRound].
func parseRound(text string) (prefix string, round int64) {
	if round, ok := cell.Count(text); ok {
		return "", round
	}
	prefix = strings.TrimRight(text, "0123456789")
	round, ok := cell.Count(text[len(prefix):])
	switch {
	case ok && strings.TrimSpace(prefix) == "#":
		return "", round
	case ok && (strings.IndexFunc(prefix, unicode.IsLetter) == 0 || datedNumber.MatchString(prefix)):
		return prefix, round
	default:
		return "", record.NoRound
	}
}

// parsePosition reads 3, #3 or Seat 3.
func parsePosition(text string) (uint8, bool) {
	if len(text) == 1 && '0' <= text[0] && text[0] <= '0'+record.MaxPosition {
		return text[0] - '0', true
	}
	position, ok := cell.Count(strings.TrimLeft(strings.TrimPrefix(strings.ToLower(text), "seat"), "# "))
	if !ok || position > record.MaxPosition {
		return 0, false
	}
	return uint8(position), true
}
