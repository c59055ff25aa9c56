// Package waysheet writes house ways out for people, for tiles and for poker: a way's rules
// with an example of each, the sheet to print, what each rule costs, and the file of an improved way.
package waysheet

import (
	"fmt"
	"html/template"
	"slices"
	"strings"

	"github.com/paigow/paigow/internal/tileart"
	"github.com/paigow/paigow/paigow"
	"github.com/paigow/paigow/paigow/houseway"
)

// A Sheet is a way's rules, in the order that they are tried.
type Sheet struct {
	Name        string `json:"name"`
	Description string `json:"description"`
	Rules       []Rule `json:"rules"`
	Poker       bool   `json:"-"`
	// ForPlayer has the printed sheet call itself a strategy card.
	ForPlayer bool `json:"-"`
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
}

// An Example is a holding, as a rule sets it.
type Example struct {
	Holding             string
	Front, Rear         []string
	FrontName, RearName string

	codes             string
	frontArt, rearArt template.HTML
}

func faces[Piece fmt.Stringer](pieces []Piece) (spelt []string) {
	for _, piece := range pieces {
		spelt = append(spelt, piece.String())
	}
	return spelt
}

func tileExample(s paigow.Setting) Example {
	front, rear := s.Front().Tiles(), s.Rear().Tiles()
	e := Example{
		Holding: s.Holding().String(), Front: faces(front[:]), Rear: faces(rear[:]), FrontName: s.Front().Name(), RearName: s.Rear().Name(),
		frontArt: tileart.Tiles(front[:]...), rearArt: tileart.Tiles(rear[:]...),
	}
	for _, tile := range s.Holding().Tiles() {
		e.codes += tile.Code() + " "
	}
	return e
}

// OfTiles lays out a way for tiles.
func OfTiles(way *houseway.Way) Sheet {
	decided := map[int][]paigow.Holding{}
	for class := range paigow.Class(paigow.ClassCount) {
		rule := way.RuleIndex(class.Holding())
		decided[rule] = append(decided[rule], class.Holding())
	}
	sheet := Sheet{Name: way.Name(), Description: way.Description()}
	for i, rule := range way.Rules() {
		shown := Rule{Number: i + 1, Name: rule.Name, Text: rule.Text, Words: rule.Words, Depth: rule.Depth, Way: rule.Way, Undone: rule.Undone}
		for j, holding := range decided[i] {
			shown.Frequency += float64(holding.Class().Size()) / paigow.HoldingCount
			if setting := way.Set(holding); rule.Text != "" && j == len(decided[i])/2 || rule.Text == "" && !bestInBothHands(setting) {
				shown.Examples = append(shown.Examples, tileExample(setting))
			}
		}
		sheet.Rules = append(sheet.Rules, shown)
	}
	return sheet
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

func bestInBothHands(setting paigow.Setting) bool {
	for _, other := range setting.Holding().Settings() {
		if paigow.GeeLast.Compare(other.Front(), setting.Front()) > 0 || paigow.GeeLast.Compare(other.Rear(), setting.Rear()) > 0 {
			return false
		}
	}
	return true
}

// Legend says how to read the sheet.
func (s Sheet) Legend() string {
	legend := "Hands are shown front / rear."
	var rules, table bool
	for _, rule := range s.Rules {
		rules, table = rules || rule.Text != "", table || rule.Text == ""
	}
	if rules {
		legend = "The first rule that fits decides; a rule marked \"then\" may adjust the result. " + legend
	}
	if table && s.Poker {
		legend += " A poker table is too long to print, so these are common holdings that it sets otherwise than foxwoods; way export gives it all."
	} else if table {
		legend += " The table leaves out each holding whose setting is the best in both hands."
	}
	return legend
}
