// Package advise is the commands that format advice: set, compare, odds and way.
package advise

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/paigow/paigow/cmd/paigow/internal/cli"
	"github.com/paigow/paigow/paigow/advice"
	"github.com/paigow/paigow/paigow/odds"
)

// OddsCommand is "paigow odds".
func OddsCommand() *cobra.Command {
	var f cli.GameFlags
	var payTable string
	var seats int
	cmd := &cobra.Command{
		Use:   "odds",
		Short: "Count the exact odds of one way against another, or price a side bet",
		Long: "Count all deals between --player and --way: 736,281,000 of tiles, or 8.25 quadrillion of poker.\n" +
			"For a way that extends another, first say what changes against the old way's players and against an expert.\n" +
			"With --pay-table, price a side bet on tiles or poker instead. Envy depends on --seats and --wager, and a\n" +
			"progressive on --meter and --wager. The wager is by default the least that earns envy, or else 5.",
		Example: "  paigow odds\n" +
			"  paigow odds --way riverside.yaml --player optimal --banking\n" +
			"  paigow odds --commission 1/21 --option gee-by-face=true --json\n" +
			"  paigow odds --game poker --way trump-plaza --player optimal\n" +
			"  paigow odds --pay-table bonanza-commerce\n" +
			"  paigow odds --pay-table fortune-with-envy --seats 6 --wager 5\n" +
			"  paigow odds --pay-table progressive.yaml --wager 5 --meter 250000",
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			ask := func() (cli.Answer, error) { return exactOdds(cmd, &f) }
			if cmd.Flags().Changed("pay-table") {
				ask = func() (cli.Answer, error) { return pricePayTable(cmd, &f, payTable, seats) }
			}
			answer, err := ask()
			if err != nil {
				return err
			}
			return cli.WriteAnswer(cmd.OutOrStdout(), answer, f.JSON)
		},
	}
	f.AddGameOfWay(cmd, cli.SettingGames()...)
	f.AddWay(cmd)
	f.AddPlayer(cmd, "the same way; in Face Up, optimal")
	f.AddOptions(cmd)
	f.AddMeter(cmd)
	cmd.Flags().IntVar(&seats, "seats", 1, "with --pay-table, how many players are dealt in, for envy")
	shipped := strings.Join(cli.PayTableNames(), ", ")
	cmd.Flags().StringVar(&payTable, "pay-table", "", "price a side bet's pay `table`: a YAML file, or one of "+shipped)
	cli.CompleteFlag(cmd, "pay-table", cobra.FixedCompletions(cli.PayTableNames(), cobra.ShellCompDirectiveDefault))
	return cmd
}

// shownOdds are counts and what they come to, as JSON has them.
type shownOdds struct {
	Wins              int64   `json:"wins"`
	Pushes            int64   `json:"pushes"`
	Losses            int64   `json:"losses"`
	Deals             int64   `json:"deals"`
	HouseEdge         float64 `json:"house_edge"`
	StandardDeviation float64 `json:"standard_deviation"`
}

func showOdds(c odds.Counts, edge, deviation float64) shownOdds {
	return shownOdds{Wins: c.Wins, Pushes: c.Pushes, Losses: c.Losses, Deals: c.Deals(), HouseEdge: edge, StandardDeviation: deviation}
}

func (o shownOdds) printEdge(w io.Writer) {
	fmt.Fprintf(w, "\nhouse edge          %s of the wager\n", cli.Percentage(o.HouseEdge, 4))
	fmt.Fprintf(w, "standard deviation  %.4f wagers\n", o.StandardDeviation)
}

type oddsAnswer struct {
	Change  *advice.Change `json:"change,omitempty"`
	Way     string         `json:"way"`
	Player  string         `json:"player"`
	Banking bool           `json:"banking"`
	Terms   string         `json:"terms"`
	shownOdds
}

func exactOdds(cmd *cobra.Command, f *cli.GameFlags) (cli.Answer, error) {
	if err := cli.RefuseFlags(cmd, "without --pay-table", "seats", "meter"); err != nil {
		return nil, err
	}
	adviser, player, err := houseAndPlayer(cmd, f)
	if err != nil {
		return nil, err
	}
	answer := oddsAnswer{Way: adviser.Way().Name(), Banking: f.Banking, Terms: adviser.Terms().String()}
	if f.Player == "" {
		if answer.Change, err = cli.WithProgress(cmd, "comparing with the old way", adviser.Change); err != nil {
			return nil, err
		}
	}
	o, err := cli.WithProgress(cmd, "counting", func(ctx context.Context, work advice.Work) (advice.Odds, error) {
		return adviser.Odds(ctx, player, work)
	})
	answer.Player = o.Player
	answer.shownOdds = showOdds(o.Counts, o.HouseEdge, o.StandardDeviation)
	return answer, err
}

func (a oddsAnswer) Print(w io.Writer) {
	if a.Change != nil {
		printChange(w, a.Way, a.Terms, a.Change)
		if a.Change.OldPlayers != nil {
			fmt.Fprint(w, "Only if the players took up the new way too:\n")
		}
	}
	fmt.Fprintf(w, "%s against %s, %s\n\n", a.Player, a.Way, a.Terms)
	table := cli.Table{Align: "lr"}
	row := func(name string, deals int64) {
		table.Add(name, cli.Grouped(deals), cli.Percentage(float64(deals)/float64(a.Deals), 4))
	}
	row("wins", a.Wins)
	row("pushes", a.Pushes)
	row("losses", a.Losses)
	row("deals", a.Deals)
	table.Print(w)
	a.printEdge(w)
}

func printChange(w io.Writer, way, terms string, change *advice.Change) {
	fmt.Fprintf(w, "What changes if the house goes from %s to %s, %s\n\n", change.Extends, way, terms)
	table := cli.Table{Align: "lrrrl"}
	table.Add("house edge against", "before", "after", "change")
	row := func(against string, shift advice.Shift) {
		verdict := [...]string{"the house loses", "", "the house gains"}[cmp.Compare(shift.After, shift.Before)+1]
		difference := fmt.Sprintf("%+.4f", 100*(shift.After-shift.Before))
		table.Add(against, cli.Percentage(shift.Before, 4), cli.Percentage(shift.After, 4), difference, verdict)
	}
	if change.OldPlayers != nil {
		row("players who set by "+change.Extends, *change.OldPlayers)
	}
	row("an expert", change.Expert)
	table.Print(w)
	fmt.Fprintln(w)
}
