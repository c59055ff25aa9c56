package main

import (
	_ "embed"
	"fmt"
	"html/template"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/paigow/paigow/paigow"
	"github.com/paigow/paigow/paigow/houseway"
	"github.com/paigow/paigow/paigow/tileart"
)

func wayShowCommand() *cobra.Command {
	var asJSON, asHTML bool
	cmd := &cobra.Command{
		Use:               "show WAY",
		Short:             "Print a way's rules, each with an example",
		Example:           "  paigow way show standard\n  paigow way show riverside.yaml --html > sheet.html",
		Args:              cobra.ExactArgs(1),
		ValidArgsFunction: completeWays(),
		RunE: func(cmd *cobra.Command, args []string) error {
			way, err := loadWay(args[0], cmd.ErrOrStderr())
			if err != nil {
				return err
			}
			if asHTML {
				return newWaySheet(way).writeHTML(cmd.OutOrStdout())
			}
			return writeAnswer(cmd.OutOrStdout(), newWaySheet(way), asJSON)
		},
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "write JSON")
	cmd.Flags().BoolVar(&asHTML, "html", false, "write a sheet to print for dealers, with the tiles drawn")
	cmd.MarkFlagsMutuallyExclusive("json", "html")
	return cmd
}

type waySheet struct {
	Name        string      `json:"name"`
	Description string      `json:"description"`
	Rules       []sheetRule `json:"rules"`
}

type sheetRule struct {
	Number int    `json:"number"`
	Name   string `json:"name"`
	Text   string `json:"text"`
	Depth  int    `json:"depth"`
	Way    string `json:"way"`
	// Frequency is the share of holdings that the rule decides.
	Frequency float64 `json:"frequency"`
	// Settings are one example or, for a table, every holding that needs looking up.
	Settings []paigow.Setting `json:"-"`
}

func newWaySheet(way *houseway.Way) waySheet {
	decided := map[string][]paigow.Holding{}
	for class := range paigow.Class(paigow.ClassCount) {
		rule := way.Rule(class.Holding())
		decided[rule] = append(decided[rule], class.Holding())
	}
	sheet := waySheet{Name: way.Name(), Description: way.Description()}
	for i, rule := range way.Rules() {
		shown := sheetRule{Number: i + 1, Name: rule.Name, Text: rule.Text, Depth: rule.Depth, Way: rule.Way}
		holdings := decided[rule.Name]
		for j, holding := range holdings {
			shown.Frequency += float64(holding.Class().Size()) / paigow.HoldingCount
			if setting := way.Set(holding); rule.Text != "" && j == len(holdings)/2 || rule.Text == "" && !bestInBothHands(setting) {
				shown.Settings = append(shown.Settings, setting)
			}
		}
		sheet.Rules = append(sheet.Rules, shown)
	}
	return sheet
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
	if table {
		legend += " The table leaves out each holding whose setting is the best in both hands."
	}
	return legend
}

func (s waySheet) print(w io.Writer) {
	fmt.Fprintf(w, "%s\n\n%s\n\n", s.Name, hanging(strings.TrimSpace(s.Description+" "+s.Legend()), 0))
	from := s.Name
	for _, rule := range s.Rules {
		if rule.Way != from {
			from = rule.Way
			fmt.Fprintf(w, "From %s:\n", from)
		}
		indent, then := strings.Repeat("    ", rule.Depth), ""
		if rule.Depth > 0 {
			then = "then: "
		}
		fmt.Fprintf(w, "%s%3d. %s%s (%s of holdings)\n", indent, rule.Number, then, rule.Name, percentage(rule.Frequency, 2))
		if rule.Text != "" && rule.Text != rule.Name {
			fmt.Fprintf(w, "%s     %s\n", indent, rule.Text)
		}
		for _, setting := range rule.Settings {
			fmt.Fprintf(w, "%s     %v: %v\n", indent, setting.Holding(), setting)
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
