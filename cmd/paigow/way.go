package main

import (
	"fmt"
	"io"
	"math"
	"strings"
	"text/tabwriter"

	"github.com/charmbracelet/lipgloss"
	"github.com/spf13/cobra"

	"github.com/paigow/paigow/paigow"
	"github.com/paigow/paigow/paigow/houseway"
	"github.com/paigow/paigow/paigow/odds"
	"github.com/paigow/paigow/paigow/poker"
)

func wayCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "way",
		Short:   "List, print, export, compare and solve house ways",
		Example: "  paigow way list\n  paigow way show riverside.yaml\n  paigow way diff standard riverside.yaml",
	}
	cmd.AddCommand(wayListCommand(), wayShowCommand(), wayExportCommand(), wayDiffCommand(), waySolveCommand())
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

func (l wayList) print(w io.Writer) {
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
	var asJSON bool
	cmd := &cobra.Command{
		Use:     "list",
		Short:   "List the shipped ways",
		Example: "  paigow way list",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			var list wayList
			for _, name := range houseway.Names() {
				way, err := houseway.Named(name)
				if err != nil {
					return err
				}
				list.Ways = append(list.Ways, listedWay{name, tilesGame, way.Description()})
			}
			for _, way := range poker.Ways() {
				list.Ways = append(list.Ways, listedWay{way.Name(), pokerGame, "For --game poker. A reading of a text published by Wizard of Odds."})
			}
			return writeAnswer(cmd.OutOrStdout(), list, asJSON)
		},
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "write JSON")
	return cmd
}

func wayExportCommand() *cobra.Command {
	return &cobra.Command{
		Use:               "export WAY",
		Short:             "Write a way as a CSV table, a row for each class of holding",
		Example:           "  paigow way export canberra > canberra.csv",
		Args:              cobra.ExactArgs(1),
		ValidArgsFunction: completeWays(),
		RunE: func(cmd *cobra.Command, args []string) error {
			way, err := loadWay(args[0], cmd.ErrOrStderr())
			if err != nil {
				return err
			}
			return way.WriteCSV(cmd.OutOrStdout())
		},
	}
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
				return badInput(err)
			}
			bar := newProgress(cmd.ErrOrStderr(), 100, "solving")
			solution, err := odds.Solve(cmd.Context(), rate, func(done, steps int) { _ = bar.Set(99 * done / steps) })
			_ = bar.Finish()
			if err != nil {
				return errInterrupted // nothing else stops it
			}
			// Rounded outwards, so that both stay true as printed.
			fmt.Fprintf(cmd.ErrOrStderr(), "At %v commission this way holds at least %s against every player. No way can be sure of more than %s.\n",
				rate, percentage(math.Floor(solution.Holds*1e7)/1e7, 5), percentage(math.Ceil(solution.Bound*1e7)/1e7, 5))
			return solution.Way.WriteCSV(cmd.OutOrStdout())
		},
	}
	cmd.Flags().StringVar(&commission, "commission", "5%", "the `rate` on winnings")
	return cmd
}

func wayDiffCommand() *cobra.Command {
	var f gameFlags
	var top uint
	cmd := &cobra.Command{
		Use:   "diff WAY WAY",
		Short: "List the holdings that two ways set differently, costliest first",
		Long: "List the classes of holding that two house ways set to different strengths.\n" +
			"The cost is the house edge given up by the worse of the two settings, against --player.",
		Example:           "  paigow way diff standard canberra\n  paigow way diff riverside.yaml unexploitable --player optimal --top 20",
		Args:              cobra.ExactArgs(2),
		ValidArgsFunction: completeWays(),
		RunE: func(cmd *cobra.Command, args []string) error {
			game, err := f.oddsGame()
			if err != nil {
				return err
			}
			f.way = args[0]
			m, err := f.matchUp(cmd, game)
			if err != nil {
				return err
			}
			second, err := loadWay(args[1], cmd.ErrOrStderr())
			if err != nil {
				return err
			}
			a := diffWays(m, second)
			if top > 0 {
				a.Differences = a.Differences[:min(top, uint(a.Classes))]
			}
			return writeAnswer(cmd.OutOrStdout(), a, f.json)
		},
	}
	f.addPlayer(cmd, "the first way")
	f.addOptions(cmd)
	cmd.Flags().UintVar(&top, "top", 0, "list only the `N` costliest")
	return cmd
}

type wayDiff struct {
	First           string          `json:"first"`
	Second          string          `json:"second"`
	Player          string          `json:"player"`
	FirstHouseEdge  float64         `json:"first_house_edge"`
	SecondHouseEdge float64         `json:"second_house_edge"`
	Classes         int             `json:"classes"`
	Frequency       float64         `json:"frequency"`
	Differences     []wayDifference `json:"differences"`
	game            odds.Game
}

type wayDifference struct {
	Tiles     []string  `json:"tiles"`
	First     setAnswer `json:"first"`
	Second    setAnswer `json:"second"`
	Frequency float64   `json:"frequency"`
	Cost      float64   `json:"cost"`
	Better    string    `json:"better"`
	holding   paigow.Holding
}

func diffWays(m matchUp, second *houseway.Way) wayDiff {
	a := wayDiff{
		First: m.way.Name(), Second: second.Name(), Player: m.playerName, Differences: []wayDifference{}, game: m.game,
		FirstHouseEdge:  m.game.HouseEdge(m.house.Exact(m.player)),
		SecondHouseEdge: m.game.HouseEdge(odds.Exact(m.player, second, m.game)),
	}
	for _, d := range odds.Diff(m.way, second, m.player, m.game) {
		better, tiles := "neither", d.Holding.Tiles()
		if d.Cost > 0 {
			better = "first"
		} else if d.Cost < 0 {
			better = "second"
		}
		a.Classes, a.Frequency = a.Classes+1, a.Frequency+d.Frequency
		a.Differences = append(a.Differences, wayDifference{
			facesOf(tiles[:]),
			setAnswer{shownSetting: showSetting(d.First), Rule: m.way.Rule(d.Holding)},
			setAnswer{shownSetting: showSetting(d.Second), Rule: second.Rule(d.Holding)},
			d.Frequency, math.Abs(d.Cost), better, d.Holding,
		})
	}
	return a
}

func (a wayDiff) print(w io.Writer) {
	if a.Classes == 0 {
		fmt.Fprintf(w, "%s and %s agree on every holding.\n", a.First, a.Second)
		return
	}
	fmt.Fprintf(w, "%s and %s differ on %s of 3,620 classes, %s of holdings.\n", a.First, a.Second, grouped(int64(a.Classes)), percentage(a.Frequency, 2))
	fmt.Fprintf(w, "Against %s, %s, they hold %s and %s.\n", a.Player, termsInWords(a.game), percentage(a.FirstHouseEdge, 4), percentage(a.SecondHouseEdge, 4))
	fmt.Fprint(w, "A star marks the setting that earns the house more; the cost is the edge that the other gives up.\n\n")
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "holding\tfrequency\tcost\t  way\tfront / rear\trule")
	for _, d := range a.Differences {
		stars := map[string]string{d.Better: "*"}
		fmt.Fprintf(table, "%v\t%s\t%s\t%1s %s\t%v\t%s\n", d.holding, percentage(d.Frequency, 4), percentage(d.Cost, 6), stars["first"], a.First, d.First.shownSetting, d.First.Rule)
		fmt.Fprintf(table, "\t\t\t%1s %s\t%v\t%s\n", stars["second"], a.Second, d.Second.shownSetting, d.Second.Rule)
	}
	_ = table.Flush() // writeAnswer reports a failed write
}
