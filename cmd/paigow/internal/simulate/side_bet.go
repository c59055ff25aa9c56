package simulate

import (
	"cmp"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/paigow/paigow/cmd/paigow/internal/cli"
	"github.com/paigow/paigow/internal/sim"
	"github.com/paigow/paigow/paigow"
)

type sideBetReport struct {
	PayTable       string          `json:"pay_table"`
	Game           string          `json:"game"`
	Seed           uint64          `json:"seed"`
	Rounds         int64           `json:"rounds"`
	Seats          int             `json:"seats"`
	Wager          paigow.Cents    `json:"wager_cents"`
	Envy           paigow.Cents    `json:"envy_cents"`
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
	ofMainBet := []string{"way", "player", "banking", "commission", "option", "bank", "stake", "co-bank", "bankroll", "shard", "bot"}
	if err := cli.RefuseFlags(cmd, "for a side bet", ofMainBet...); err != nil {
		return err
	}
	table, priced, err := f.PricePayTable(cmd, f.payTable, f.seats)
	if err != nil {
		return err
	}
	s := sim.SideBet{
		Bet: priced.Bet, Seed: f.seed, Workers: f.workers,
		Rounds: cmp.Or(int64(f.rounds), 10_000_000),
		Seats:  priced.Terms.Seats, Wager: priced.Terms.Wager, Meter: priced.Terms.Meter,
	}
	cli.Warn(cmd, priced.Remarks)
	result, went, err := runTimed(cmd, func(progress func(done, total int64)) (sim.SideBetResult, error) {
		s.Progress = progress
		return s.Run(cmd.Context())
	})
	if err != nil {
		return err
	}
	r := sideBetReport{
		PayTable: table.Name, Game: priced.Bet.Game(), Seed: f.seed, Interrupted: went.stopped, Losses: result.Lines[""],
		HouseEdge: result.HouseEdge.Value, StandardError: result.HouseEdge.StandardError, ExactHouseEdge: priced.HouseEdge,
		Seats: s.Seats, Wager: s.Wager, Envy: result.Envy,
	}
	r.HouseEdgeLow, r.HouseEdgeHigh = result.HouseEdge.Interval()
	for _, rounds := range result.Lines {
		r.Rounds += rounds
	}
	for _, line := range priced.Lines {
		r.Lines = append(r.Lines, simulatedLine{line.Name, line.Pays.String(), result.Lines[line.Name], float64(r.Rounds) * line.Chance})
	}
	return cli.WriteAnswer(cmd.OutOrStdout(), r, f.JSON)
}

func (r sideBetReport) Print(w io.Writer) {
	fmt.Fprintf(w, "%s rounds of the side bet %s, seed %d\n\n", cli.Grouped(r.Rounds), r.PayTable, r.Seed)
	table := cli.Table{Align: "lr"}
	table.Add("line", "pays", "rounds", "expected")
	for _, line := range r.Lines {
		table.Add(line.Name, line.Odds, cli.Grouped(line.Rounds), fmt.Sprintf("%.1f", line.Expected))
	}
	table.Print(w)
	if r.Envy > 0 {
		fmt.Fprintf(w, "\nAt a table of %d, wagers of %v were paid %v in envy.\n", r.Seats, r.Wager, r.Envy)
	}
	fmt.Fprintf(w, "\nhouse edge  %s (95%%: %s to %s; exact: %s)\n", cli.Percentage(r.HouseEdge, 4),
		cli.Percentage(r.HouseEdgeLow, 4), cli.Percentage(r.HouseEdgeHigh, 4), cli.Percentage(r.ExactHouseEdge, 4))
}
