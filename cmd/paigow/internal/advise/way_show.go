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
	var paper paperFlags
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "show WAY",
		Short: "Print a way's rules, each with an example",
		Example: "  paigow way show standard\n  paigow way show foxwoods\n" +
			"  paigow way show harbour.yaml --html --title Harbour --hands low-high > sheet.html",
		Args:              cobra.ExactArgs(1),
		ValidArgsFunction: cli.CompleteWays(advice.Optimal),
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := paper.check(cmd); err != nil {
				return err
			}
			ways, err := f.load(cmd, args[0])
			if err != nil {
				return err
			}
			if paper.html {
				return paper.write(cmd, ways[0])
			}
			return cli.WriteAnswer(cmd.OutOrStdout(), waySheet{waysheet.Of(ways[0]), paper.Say}, asJSON)
		},
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "write JSON")
	paper.add(cmd, "write a sheet to print for dealers, with the pieces drawn")
	f.add(cmd)
	f.AddTerms(cmd)
	return cmd
}

type waySheet struct {
	waysheet.Sheet
	// say gives a text the words that were asked for the two hands.
	say func(string) string
}

func (s waySheet) Print(w io.Writer) {
	fmt.Fprintf(w, "%s\n\n%s\n\n", s.Name, cli.Wrapped(strings.TrimSpace(s.Description+" "+s.say(s.Legend())), 100))
	from := s.Name
	for _, rule := range s.Printed() {
		if rule.Way != from {
			from = rule.Way
			fmt.Fprintf(w, "From %s:\n", from)
		}
		indent := strings.Repeat("    ", rule.Depth)
		then := cli.When(rule.Depth > 0, "then: ")
		fmt.Fprintf(w, "%s%3d. %s%s (%s of holdings)\n",
			indent, rule.Number, then, s.say(rule.Heading()), cli.Percentage(rule.Frequency, 2))
		if rule.Words != "" && rule.Words != rule.Heading() {
			fmt.Fprintf(w, "%s     %s\n", indent, s.say(rule.Words))
		}
		for _, example := range rule.Examples {
			fmt.Fprintf(w, "%s     %v: %v\n", indent, example.Holding, example.Setting)
		}
	}
}
