package advise

import (
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/paigow/paigow/cmd/paigow/internal/cli"
	"github.com/paigow/paigow/internal/waysheet"
)

func wayShowCommand() *cobra.Command {
	var f wayFlags
	var asJSON, asHTML bool
	cmd := &cobra.Command{
		Use:               "show WAY",
		Short:             "Print a way's rules, each with an example",
		Example:           "  paigow way show standard\n  paigow way show riverside.yaml --html > sheet.html\n  paigow way show --game poker foxwoods",
		Args:              cobra.ExactArgs(1),
		ValidArgsFunction: cli.CompleteWays(cli.OptimalPlayer),
		RunE: func(cmd *cobra.Command, args []string) error {
			sheet, err := f.sheet(cmd, args[0])
			if err != nil {
				return err
			}
			if asHTML {
				return sheet.WriteHTML(cmd.OutOrStdout())
			}
			return cli.WriteAnswer(cmd.OutOrStdout(), sheet, asJSON)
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
	if f.Game == cli.PokerGame {
		way, err := f.pokerWay(cmd, name)
		if err != nil {
			return waySheet{}, err
		}
		return waySheet{waysheet.OfPoker(way)}, nil
	}
	way, err := f.tileWay(cmd, name)
	if err != nil {
		return waySheet{}, err
	}
	return waySheet{waysheet.OfTiles(way)}, nil
}

type waySheet struct{ waysheet.Sheet }

func (s waySheet) Print(w io.Writer) {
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
		fmt.Fprintf(w, "%s%3d. %s%s (%s of holdings)\n", indent, rule.Number, then, rule.Heading(), cli.Percentage(rule.Frequency, 2))
		if rule.Words != "" && rule.Words != rule.Heading() {
			fmt.Fprintf(w, "%s     %s\n", indent, rule.Words)
		}
		for _, example := range rule.Examples {
			fmt.Fprintf(w, "%s     %v: %v\n", indent, example.Holding, shownSetting{example.Front, example.Rear, example.FrontName, example.RearName})
		}
	}
}
