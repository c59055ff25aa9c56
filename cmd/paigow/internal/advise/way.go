package advise

import (
	"context"
	"fmt"
	"io"
	"math"
	"strings"

	"github.com/spf13/cobra"

	"github.com/paigow/paigow/cmd/paigow/internal/cli"
	"github.com/paigow/paigow/paigow"
	"github.com/paigow/paigow/paigow/advice"
)

// WayCommand is "paigow way".
func WayCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "way",
		Short:   "List, print, export, compare, review, improve and solve house ways",
		Example: "  paigow way list\n  paigow way show riverside.yaml\n  paigow way diff standard riverside.yaml",
	}
	cmd.AddCommand(wayListCommand(), wayShowCommand(), wayExportCommand(), wayDiffCommand(), wayReviewCommand(), wayImproveCommand(),
		waySolveCommand())
	return cmd
}

type listedWay struct {
	Name        string `json:"name"`
	Game        string `json:"game"`
	Description string `json:"description"`
}

type wayList struct {
	Ways []listedWay `json:"ways"`
}

func (l wayList) Print(w io.Writer) {
	const width = 80
	var table cli.Table
	for _, way := range l.Ways {
		name := way.Name
		for line := range strings.Lines(cli.Wrapped("For "+way.Game+". "+way.Description, width)) {
			table.Add(name, line)
			name = ""
		}
	}
	table.Print(w)
}

func wayListCommand() *cobra.Command {
	var f cli.GameFlags
	cmd := &cobra.Command{
		Use:     "list",
		Short:   "List the shipped ways",
		Example: "  paigow way list\n  paigow way list --game poker",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if err := f.CheckGame(); err != nil {
				return err
			}
			games := advice.Games()
			if cmd.Flags().Changed("game") {
				games = []advice.Game{advice.Game(f.Game)}
			}
			var list wayList
			for _, game := range games {
				for _, name := range game.WayNames() {
					way, err := game.Way(name)
					if err != nil {
						return err
					}
					list.Ways = append(list.Ways, listedWay{name, string(game), way.Description()})
				}
			}
			return cli.WriteAnswer(cmd.OutOrStdout(), list, f.JSON)
		},
	}
	f.AddGame(cmd, cli.SettingGames()...)
	cmd.Flags().Lookup("game").DefValue = "both"
	cmd.Flags().BoolVar(&f.JSON, "json", false, "write JSON")
	return cmd
}

func wayExportCommand() *cobra.Command {
	var f wayFlags
	cmd := &cobra.Command{
		Use:               "export WAY",
		Short:             "Write a way as a CSV table, a row for each class of holding",
		Example:           "  paigow way export canberra > canberra.csv\n  paigow way export optimal --against foxwoods > optimal.csv",
		Args:              cobra.ExactArgs(1),
		ValidArgsFunction: cli.CompleteWays(advice.Optimal),
		RunE: func(cmd *cobra.Command, args []string) error {
			ways, err := f.load(cmd, args[0])
			if err != nil {
				return err
			}
			return ways[0].WriteCSV(cmd.OutOrStdout())
		},
	}
	f.add(cmd)
	f.AddTerms(cmd)
	return cmd
}

func waySolveCommand() *cobra.Command {
	var commission string
	cmd := &cobra.Command{
		Use:   "solve",
		Short: "Find the way that is hardest to beat",
		Long: "Find the way with no randomness that is hardest to beat with the house banking.\n" +
			"Its CSV table goes to standard output; what it holds, and the bound, to standard error.",
		Example: "  paigow way solve --commission 4% > solved.csv",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			rate, err := paigow.ParseRate(commission)
			if err != nil {
				return cli.BadInput(err)
			}
			solution, err := cli.WithProgress(cmd, "solving", func(ctx context.Context, work advice.Work) (advice.Solution, error) {
				return advice.Solve(ctx, rate, work)
			})
			if err != nil {
				return err
			}
			// Rounded outwards, so that both stay true as printed.
			holds := cli.Percentage(math.Floor(solution.Holds*1e7)/1e7, 5)
			bound := cli.Percentage(math.Ceil(solution.Bound*1e7)/1e7, 5)
			const text = "At %v commission this way holds at least %s against every player. No way can be sure of more than %s.\n"
			fmt.Fprintf(cmd.ErrOrStderr(), text, rate, holds, bound)
			return solution.Way.WriteCSV(cmd.OutOrStdout())
		},
	}
	cmd.Flags().StringVar(&commission, "commission", "5%", "the `rate` on winnings")
	return cmd
}
