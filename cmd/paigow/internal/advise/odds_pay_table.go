package advise

import (
	"cmp"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/paigow/paigow/cmd/paigow/internal/cli"
	"github.com/paigow/paigow/paigow/advice"
)

type payTableAnswer struct {
	PayTable string       `json:"pay_table"`
	Bet      string       `json:"bet"`
	Lines    []pricedLine `json:"lines"`
	shownOdds
	priced advice.SideBet
}

type pricedLine struct {
	Name string `json:"line"`
	// Pays is to 1, and Odds says the same exactly: "7 to 2", or "push".
	Pays     float64 `json:"pays"`
	Odds     string  `json:"odds"`
	Holdings int64   `json:"holdings"`
}

func pricePayTable(cmd *cobra.Command, f *cli.GameFlags, nameOrFile string) (cli.Answer, error) {
	if err := cli.RefuseFlags(cmd, "for a side bet", "way", "player", "banking", "commission", "wager", "option"); err != nil {
		return nil, err
	}
	table, priced, err := f.PricePayTable(cmd, nameOrFile)
	if err != nil {
		return nil, err
	}
	answer := payTableAnswer{PayTable: table.Name, Bet: table.Bet, priced: priced}
	answer.shownOdds = showOdds(priced.Counts, priced.HouseEdge, priced.StandardDeviation)
	for _, line := range priced.Lines {
		answer.Lines = append(answer.Lines, pricedLine{line.Name, line.Pays.Float64(), line.Pays.String(), line.Holdings})
	}
	return answer, nil
}

func (a payTableAnswer) Print(w io.Writer) {
	fmt.Fprintf(w, "%s, a pay table for the side bet %s\n\n", a.PayTable, cmp.Or(a.Bet, "that it defines"))
	table := cli.Table{Align: "lr"}
	table.Add("line", "pays to 1", "holdings", "chance", "return")
	for _, line := range a.priced.Lines {
		pays := line.Pays.String()
		if line.Pays.Stake == 1 && line.Pays.Win > 0 {
			pays = cli.Grouped(line.Pays.Win)
		}
		table.Add(line.Name, pays, cli.Grouped(line.Holdings), cli.Percentage(line.Chance, 6), cli.Percentage(line.Return, 4))
	}
	lost := float64(a.Losses) / float64(a.Deals)
	table.Add("nothing", "-1", cli.Grouped(a.Losses), cli.Percentage(lost, 6), cli.Percentage(-lost, 4))
	table.Print(w)
	a.printEdge(w)
}
