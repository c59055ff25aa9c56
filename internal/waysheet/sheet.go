// Package waysheet writes a house way out for people: its rules with an example of each, and the sheet to print.
package waysheet

import (
	"fmt"
	"html/template"
	"slices"
	"strings"

	"github.com/paigow/paigow/internal/waylang"
	"github.com/paigow/paigow/paigow/advice"
	"github.com/paigow/paigow/paigow/houseway"
	"github.com/paigow/paigow/paigow/poker"
)

// A Sheet is a way's rules, in the order that they are tried.
type Sheet struct {
	Name        string `json:"name"`
	Description string `json:"description"`
	Rules       []Rule `json:"rules"`
	Poker       bool   `json:"-"`

	// extended names each way that it extends, and kinds has the rules that decide each kind of poker hand.
	extended []string
	kinds    [][]int
}

// A Rule is one line of a sheet, or a table of holdings if it has no text.
type Rule struct {
	Number int    `json:"number"`
	Name   string `json:"name"`
	Text   string `json:"text"`
	Depth  int    `json:"depth"`
	Way    string `json:"way"`
	// Frequency is the share of holdings that the rule decides.
	Frequency float64 `json:"frequency"`
	// Words are the text as a dealer would say it.
	Words string `json:"words"`
	// Undone marks a rule that then always overrides. A printed sheet leaves it out.
	Undone bool `json:"undone,omitempty"`
	// Examples are one or, for a table, the holdings that need looking up.
	Examples []Example `json:"-"`

	parts waylang.Sentence
	// byKind has an example for each kind of poker hand that the rule decides.
	byKind map[int]Example
}

// An Example is a holding, as a rule sets it.
type Example struct {
	Holding string
	advice.Setting

	codes             string
	frontArt, rearArt template.HTML
}

// Of lays out a way of either game.
func Of(way advice.Way) Sheet {
	sheet := Sheet{Name: way.Name(), Description: way.Description()}
	for i, rule := range way.Rules() {
		sheet.Rules = append(sheet.Rules, Rule{
			Number: i + 1, Name: rule.Name, Text: rule.Text, Words: rule.Words, Depth: rule.Depth, Way: rule.Way, Undone: rule.Undone,
			parts: rule.Parts,
		})
		if rule.Way != sheet.Name && !slices.Contains(sheet.extended, rule.Way) {
			sheet.extended = append(sheet.extended, rule.Way)
		}
	}
	switch way := way.(type) {
	case *houseway.Way:
		sheet.addTiles(way)
	case *poker.Way:
		sheet.addCards(way)
	}
	return sheet
}

func faces[Piece fmt.Stringer](pieces []Piece) (texts []string) {
	for _, piece := range pieces {
		texts = append(texts, piece.String())
	}
	return texts
}

// Printed leaves out the rules that a dealer must not follow.
func (s Sheet) Printed() []Rule {
	return slices.DeleteFunc(slices.Clone(s.Rules), func(rule Rule) bool { return rule.Undone })
}

// Heading is the rule's name or, if it has none of its own, its words.
func (r Rule) Heading() string {
	if r.Text != "" && strings.HasPrefix(r.Text, r.Name) {
		return r.Words
	}
	return r.Name
}

// Legend says how to read the sheet.
func (s Sheet) Legend() string {
	var parts []string
	if slices.ContainsFunc(s.Rules, Rule.isWritten) {
		parts = append(parts, "The first rule that fits decides.")
	}
	if slices.ContainsFunc(s.Rules, Rule.adjusts) {
		parts = append(parts, `A rule marked "then" may adjust the result.`)
	}
	parts = append(parts, "Each example has the front first.")
	switch hasTable := slices.ContainsFunc(s.Rules, Rule.isTable); {
	case hasTable && s.Poker:
		parts = append(parts, "A poker table is too long to print, so these are common holdings "+
			"that it sets otherwise than the usual way; way export gives it all.")
	case hasTable:
		parts = append(parts, "The table leaves out each holding whose setting is the best in both hands.")
	}
	return strings.Join(parts, " ")
}

func (r Rule) isTable() bool   { return r.Text == "" }
func (r Rule) isWritten() bool { return r.Text != "" }
func (r Rule) adjusts() bool   { return r.Depth > 0 }
