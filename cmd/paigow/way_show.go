package main

import (
	_ "embed"
	"fmt"
	"html/template"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/paigow/paigow/paigow"
	"github.com/paigow/paigow/paigow/houseway"
	"github.com/paigow/paigow/paigow/tileart"
)

func wayShowCommand() *cobra.Command {
	var f wayFlags
	var asJSON, asHTML bool
	cmd := &cobra.Command{
		Use:               "show WAY",
		Short:             "Print a way's rules, each with an example",
		Example:           "  paigow way show standard\n  paigow way show riverside.yaml --html > sheet.html\n  paigow way show --game poker foxwoods",
		Args:              cobra.ExactArgs(1),
		ValidArgsFunction: completeWays(optimalPlayer),
		RunE: func(cmd *cobra.Command, args []string) error {
			sheet, err := f.sheet(cmd, args[0])
			if err != nil {
				return err
			}
			if asHTML {
				return sheet.writeHTML(cmd.OutOrStdout())
			}
			return writeAnswer(cmd.OutOrStdout(), sheet, asJSON)
		},
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "write JSON")
	cmd.Flags().BoolVar(&asHTML, "html", false, "write a sheet to print for dealers, with the pieces drawn")
	f.add(cmd)
	f.addTerms(cmd)
	cmd.MarkFlagsMutuallyExclusive("json", "html")
	return cmd
}

func (f *wayFlags) sheet(cmd *cobra.Command, name string) (waySheet, error) {
	if err := f.settle(cmd, name); err != nil {
		return waySheet{}, err
	}
	if f.game == pokerGame {
		way, err := f.pokerWay(cmd, name)
		if err != nil {
			return waySheet{}, err
		}
		return newPokerSheet(way), nil
	}
	way, err := f.tileWay(cmd, name)
	if err != nil {
		return waySheet{}, err
	}
	return newWaySheet(way), nil
}

type waySheet struct {
	Name        string      `json:"name"`
	Description string      `json:"description"`
	Rules       []sheetRule `json:"rules"`
	Poker       bool        `json:"-"`
	forPlayer   bool
}

type sheetRule struct {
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
	Examples []sheetExample `json:"-"`
}

type sheetExample struct {
	shownSetting
	Holding, Codes    string
	FrontArt, RearArt template.HTML
}

func tileExample(s paigow.Setting) sheetExample {
	front, rear := s.Front().Tiles(), s.Rear().Tiles()
	e := sheetExample{shownSetting: showSetting(s), Holding: s.Holding().String(), FrontArt: tileart.Tiles(front[:]...), RearArt: tileart.Tiles(rear[:]...)}
	for _, tile := range s.Holding().Tiles() {
		e.Codes += tile.Code() + " "
	}
	return e
}

func newWaySheet(way *houseway.Way) waySheet {
	decided := map[int][]paigow.Holding{}
	for class := range paigow.Class(paigow.ClassCount) {
		rule := way.RuleIndex(class.Holding())
		decided[rule] = append(decided[rule], class.Holding())
	}
	sheet := waySheet{Name: way.Name(), Description: way.Description()}
	for i, rule := range way.Rules() {
		shown := sheetRule{Number: i + 1, Name: rule.Name, Text: rule.Text, Words: rule.Words, Depth: rule.Depth, Way: rule.Way, Undone: rule.Undone}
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

// Title says what the printed sheet is.
func (s waySheet) Title() string {
	if s.forPlayer {
		return "Strategy card"
	}
	return "House way"
}

// Printed leaves out the rules that a dealer must not follow.
func (s waySheet) Printed() []sheetRule {
	return slices.DeleteFunc(slices.Clone(s.Rules), func(rule sheetRule) bool { return rule.Undone })
}

// Heading is the rule's name or, if it has none of its own, its words.
func (r sheetRule) Heading() string {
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
func (s waySheet) Legend() string {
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

func (s waySheet) print(w io.Writer) {
	fmt.Fprintf(w, "%s\n\n%s\n\n", s.Name, hanging(strings.TrimSpace(s.Description+" "+s.Legend()), 0))
	from := s.Name
	for _, rule := range s.Printed() {
		if rule.Way != from {
			from = rule.Way
			fmt.Fprintf(w, "From %s:\n", from)
		}
		indent, then := strings.Repeat("    ", rule.Depth), ""
		if rule.Depth > 0 {
			then = "then: "
		}
		fmt.Fprintf(w, "%s%3d. %s%s (%s of holdings)\n", indent, rule.Number, then, rule.Heading(), percentage(rule.Frequency, 2))
		if rule.Words != "" && rule.Words != rule.Heading() {
			fmt.Fprintf(w, "%s     %s\n", indent, rule.Words)
		}
		for _, example := range rule.Examples {
			fmt.Fprintf(w, "%s     %v: %v\n", indent, example.Holding, example.shownSetting)
		}
	}
}

//go:embed way_sheet.html
var waySheetHTML string

func (s waySheet) writeHTML(w io.Writer) error {
	page, err := template.New("sheet").Funcs(template.FuncMap{
		"definitions": tileart.Definitions,
		"draw":        func(tiles [2]paigow.Tile) template.HTML { return tileart.Tiles(tiles[:]...) },
		"pairs": func() []paigow.Kind {
			kinds := []paigow.Kind{paigow.GeeJoon}
			for kind := range paigow.GeeJoon {
				kinds = append(kinds, kind)
			}
			return kinds
		},
	}).Parse(waySheetHTML)
	if err != nil {
		return err
	}
	return page.Execute(w, s)
}
