package advise

import (
	"fmt"
	"io"
	"math"
	"slices"
	"strings"

	"github.com/charmbracelet/lipgloss"
	"github.com/spf13/cobra"

	"github.com/paigow/paigow/cmd/paigow/internal/cli"
	"github.com/paigow/paigow/paigow"
	"github.com/paigow/paigow/paigow/houseway"
	"github.com/paigow/paigow/paigow/odds"
	"github.com/paigow/paigow/paigow/poker"
)

func WayCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "way",
		Short:   "List, print, export, compare, improve and solve house ways",
		Example: "  paigow way list\n  paigow way show riverside.yaml\n  paigow way diff standard riverside.yaml",
	}
	cmd.AddCommand(wayListCommand(), wayShowCommand(), wayExportCommand(), wayDiffCommand(), wayImproveCommand(), waySolveCommand())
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
	for _, way := range l.Ways {
		fmt.Fprintf(w, "%-19s %s\n", way.Name, hanging(way.Description, 20))
	}
}

// hanging wraps text that starts at a column.
func hanging(text string, column int) string {
	var lines []string
	for line := range strings.Lines(lipgloss.NewStyle().Width(100 - column).Render(text)) {
		lines = append(lines, strings.TrimSpace(line))
	}
	return strings.Join(lines, "\n"+strings.Repeat(" ", column))
}

func wayListCommand() *cobra.Command {
	var f cli.GameFlags
	cmd := &cobra.Command{
		Use:     "list",
		Short:   "List the shipped ways",
		Example: "  paigow way list\n  paigow way list --game poker",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			var list wayList
			for _, name := range houseway.Names() {
				way, err := houseway.Named(name)
				if err != nil {
					return err
				}
				list.Ways = append(list.Ways, listedWay{name, cli.TilesGame, way.Description()})
			}
			for _, way := range poker.Ways() {
				list.Ways = append(list.Ways, listedWay{way.Name(), cli.PokerGame, "For --game poker. " + way.Description()})
			}
			if cmd.Flags().Changed("game") {
				if err := f.CheckGame(); err != nil {
					return err
				}
				list.Ways = slices.DeleteFunc(list.Ways, func(way listedWay) bool { return way.Game != f.Game })
			}
			return cli.WriteAnswer(cmd.OutOrStdout(), list, f.JSON)
		},
	}
	f.AddGame(cmd, cli.TilesGame, cli.PokerGame)
	cmd.Flags().Lookup("game").DefValue = "both"
	cmd.Flags().BoolVar(&f.JSON, "json", false, "write JSON")
	return cmd
}

func wayExportCommand() *cobra.Command {
	var f wayFlags
	cmd := &cobra.Command{
		Use:               "export WAY",
		Short:             "Write a way as a CSV table, a row for each class of holding",
		Example:           "  paigow way export canberra > canberra.csv\n  paigow way export --game poker optimal --against foxwoods > optimal.csv",
		Args:              cobra.ExactArgs(1),
		ValidArgsFunction: cli.CompleteWays(cli.OptimalPlayer),
		RunE: func(cmd *cobra.Command, args []string) error {
			var way interface{ WriteCSV(io.Writer) error }
			err := f.settle(cmd, args[0])
			if err == nil && f.Game == cli.PokerGame {
				way, err = f.pokerWay(cmd, args[0])
			} else if err == nil {
				way, err = f.tileWay(cmd, args[0])
			}
			if err != nil {
				return err
			}
			return way.WriteCSV(cmd.OutOrStdout())
		},
	}
	f.add(cmd)
	f.addTerms(cmd)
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
			bar := cli.NewProgress(cmd.ErrOrStderr(), 100, "solving")
			solution, err := odds.Solve(cmd.Context(), rate, func(done, steps int) { _ = bar.Set(99 * done / steps) })
			_ = bar.Finish()
			if err != nil {
				return cli.ErrInterrupted // nothing else stops it
			}
			// Rounded outwards, so that both stay true as printed.
			fmt.Fprintf(cmd.ErrOrStderr(), "At %v commission this way holds at least %s against every player. No way can be sure of more than %s.\n",
				rate, cli.Percentage(math.Floor(solution.Holds*1e7)/1e7, 5), cli.Percentage(math.Ceil(solution.Bound*1e7)/1e7, 5))
			return solution.Way.WriteCSV(cmd.OutOrStdout())
		},
	}
	cmd.Flags().StringVar(&commission, "commission", "5%", "the `rate` on winnings")
	return cmd
}
