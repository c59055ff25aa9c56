package simulate

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/paigow/paigow/cmd/paigow/internal/cli"
	"github.com/paigow/paigow/paigow"
	"github.com/paigow/paigow/paigow/odds"
	"github.com/paigow/paigow/paigow/sidebet"
	"github.com/paigow/paigow/paigow/sim"
)

type sideBetReport struct {
	PayTable       string          `json:"pay_table"`
	Game           string          `json:"game"`
	Seed           uint64          `json:"seed"`
	Rounds         int64           `json:"rounds"`
	Interrupted    bool            `json:"interrupted"`
	Lines          []simulatedLine `json:"lines"`
	Losses         int64           `json:"losses"`
	HouseEdge      float64         `json:"house_edge"`
	StandardError  float64         `json:"standard_error"`
	HouseEdgeLow   float64         `json:"house_edge_low"`
	HouseEdgeHigh  float64         `json:"house_edge_high"`
	ExactHouseEdge float64         `json:"exact_house_edge"`
}

type simulatedLine struct {
	Name     string  `json:"line"`
	Odds     string  `json:"odds"`
	Rounds   int64   `json:"rounds"`
	Expected float64 `json:"expected"`
}

func (f *simulateFlags) simulateSideBet(cmd *cobra.Command) error {
	if err := cli.RefuseFlags(cmd, "for a side bet", "way", "player", "banking", "commission", "option", "seats", "bank", "stake", "co-bank", "bankroll", "shard", "bot"); err != nil {
		return err
	}
	table, err := cli.LoadPayTable(cmd, f.payTable)
	if err != nil {
		return cli.BadInput(err)
	}
	bet, err := sidebet.New(table)
	price, priceErr := odds.Price(table)
	if err = cmp.Or(err, priceErr); err != nil {
		return cli.BadInput(fmt.Errorf("%s: %w", f.payTable, err))
	}
	if cmd.Flags().Changed("game") && f.Game != bet.Game() {
		return cli.BadInput(fmt.Errorf("%s is a bet on %s, not on %s", table.Name, bet.Game(), f.Game))
	}
	progress, finish := shareProgress(cmd)
	result, err := sim.SideBet{
		Bet: bet, Rounds: cmp.Or(int64(f.rounds), 10_000_000), Seed: f.seed, Wager: cmp.Or(paigow.Cents(f.Wager), cli.UsualWager), Workers: f.workers, Progress: progress,
	}.Run(cmd.Context())
	finish()
	stopped := errors.Is(err, context.Canceled)
	if err != nil && !stopped {
		return cli.BadInput(err)
	}
	r := sideBetReport{
		PayTable: table.Name, Game: bet.Game(), Seed: f.seed, Interrupted: stopped, Losses: result.Lines[""],
		HouseEdge: result.HouseEdge.Value, StandardError: result.HouseEdge.StandardError, ExactHouseEdge: price.HouseEdge,
	}
	r.HouseEdgeLow, r.HouseEdgeHigh = result.HouseEdge.Interval()
	for _, rounds := range result.Lines {
		r.Rounds += rounds
	}
	for i, line := range price.Lines {
		r.Lines = append(r.Lines, simulatedLine{line.Name, price.Payouts[i].String(), result.Lines[line.Name], float64(r.Rounds) * float64(line.Holdings) / float64(price.Holdings)})
	}
	return cli.WriteAnswer(cmd.OutOrStdout(), r, f.JSON)
}

func (r sideBetReport) Print(w io.Writer) {
	fmt.Fprintf(w, "%s rounds of the side bet %s, seed %d\n\n", cli.Grouped(r.Rounds), r.PayTable, r.Seed)
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "line\tpays\trounds\texpected")
	for _, line := range r.Lines {
		fmt.Fprintf(table, "%s\t%s\t%s\t%.1f\n", line.Name, line.Odds, cli.Grouped(line.Rounds), line.Expected)
	}
	_ = table.Flush() // writeAnswer reports a failed write
	fmt.Fprintf(w, "\nhouse edge  %s (95%%: %s to %s; exact: %s)\n",
		cli.Percentage(r.HouseEdge, 4), cli.Percentage(r.HouseEdgeLow, 4), cli.Percentage(r.HouseEdgeHigh, 4), cli.Percentage(r.ExactHouseEdge, 4))
}
