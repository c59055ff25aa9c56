package advise

import (
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/paigow/paigow/cmd/paigow/internal/cli"
	"github.com/paigow/paigow/internal/waysheet"
	"github.com/paigow/paigow/paigow/advice"
)

func wayShowCommand() *cobra.Command {
	var f wayFlags
	var asJSON, asHTML bool
	cmd := &cobra.Command{
		Use:               "show WAY",
		Short:             "Print a way's rules, each with an example",
		Example:           "  paigow way show standard\n  paigow way show riverside.yaml --html > sheet.html\n  paigow way show foxwoods",
		Args:              cobra.ExactArgs(1),
		ValidArgsFunction: cli.CompleteWays(advice.Optimal),
		RunE: func(cmd *cobra.Command, args []string) error {
			ways, err := f.load(cmd, args[0])
			if err != nil {
				return err
			}
			sheet := waySheet{waysheet.Of(ways[0])}
			if asHTML {
				return sheet.WriteHTML(cmd.OutOrStdout())
			}
			return cli.WriteAnswer(cmd.OutOrStdout(), sheet, asJSON)
		},
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "write JSON")
	cmd.Flags().BoolVar(&asHTML, "html", false, "write a sheet to print for dealers, with the pieces drawn")
	f.add(cmd)
	f.AddTerms(cmd)
	cmd.MarkFlagsMutuallyExclusive("json", "html")
	return cmd
}

type waySheet struct{ waysheet.Sheet }

func (s waySheet) Print(w io.Writer) {
	fmt.Fprintf(w, "%s\n\n%s\n\n", s.Name, cli.Wrapped(strings.TrimSpace(s.Description+" "+s.Legend()), 100))
	from := s.Name
	for _, rule := range s.Printed() {
		if rule.Way != from {
			from = rule.Way
			fmt.Fprintf(w, "From %s:\n", from)
		}
		indent := strings.Repeat("    ", rule.Depth)
		then := cli.When(rule.Depth > 0, "then: ")
		fmt.Fprintf(w, "%s%3d. %s%s (%s of holdings)\n", indent, rule.Number, then, rule.Heading(), cli.Percentage(rule.Frequency, 2))
		if rule.Words != "" && rule.Words != rule.Heading() {
			fmt.Fprintf(w, "%s     %s\n", indent, rule.Words)
		}
		for _, example := range rule.Examples {
			fmt.Fprintf(w, "%s     %v: %v\n", indent, example.Holding, example.Setting)
		}
	}
}
