package advise

import (
	"cmp"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/paigow/paigow/cmd/paigow/internal/cli"
	"github.com/paigow/paigow/paigow/odds"
)

type payTableAnswer struct {
	PayTable          string       `json:"pay_table"`
	Bet               string       `json:"bet"`
	Lines             []pricedLine `json:"lines"`
	Wins              int64        `json:"wins"`
	Pushes            int64        `json:"pushes"`
	Losses            int64        `json:"losses"`
	Deals             int64        `json:"deals"`
	HouseEdge         float64      `json:"house_edge"`
	StandardDeviation float64      `json:"standard_deviation"`
}

type pricedLine struct {
	Name string `json:"line"`
	// Pays is to 1, and Odds says the same exactly: "7 to 2", or "push".
	Pays     float64 `json:"pays"`
	Odds     string  `json:"odds"`
	Holdings int64   `json:"holdings"`
}

func pricePayTable(cmd *cobra.Command, nameOrFile string) (cli.Answer, error) {
	if err := cli.RefuseFlags(cmd, "for a side bet", "way", "player", "banking", "commission", "wager", "option"); err != nil {
		return nil, err
	}
	table, err := cli.LoadPayTable(cmd, nameOrFile)
	if err != nil {
		return nil, cli.BadInput(err)
	}
	bet, err := odds.Price(table)
	if err != nil {
		return nil, cli.BadInput(fmt.Errorf("%s: %w", nameOrFile, err))
	}
	a := payTableAnswer{table.Name, table.Bet, nil, bet.Wins, bet.Pushes, bet.Holdings - bet.Wins - bet.Pushes, bet.Holdings, bet.HouseEdge, bet.StandardDeviation}
	for i, line := range bet.Lines {
		a.Lines = append(a.Lines, pricedLine{line.Name, bet.Payouts[i].Float64(), bet.Payouts[i].String(), line.Holdings})
	}
	return a, nil
}

func (a payTableAnswer) Print(w io.Writer) {
	fmt.Fprintf(w, "%s, a pay table for the side bet %s\n\n", a.PayTable, cmp.Or(a.Bet, "that it defines"))
	const row = "%-36s %9s %12s %11s %10s\n"
	fmt.Fprintf(w, row, "line", "pays to 1", "holdings", "chance", "return")
	for _, line := range append(a.Lines, pricedLine{"nothing", -1, "-1", a.Losses}) {
		chance := float64(line.Holdings) / float64(a.Deals)
		pays := line.Odds
		if strings.HasSuffix(pays, " to 1") {
			pays = cli.Grouped(int64(line.Pays))
		}
		fmt.Fprintf(w, row, line.Name, pays, cli.Grouped(line.Holdings), cli.Percentage(chance, 6), cli.Percentage(chance*line.Pays, 4))
	}
	printEdge(w, a.HouseEdge, a.StandardDeviation)
}
