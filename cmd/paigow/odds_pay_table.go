package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"strings"

	"github.com/spf13/cobra"

	"github.com/paigow/paigow/paigow"
	"github.com/paigow/paigow/paigow/odds"
	"github.com/paigow/paigow/paigow/poker"
)

func shippedPayTables() []paigow.PayTable { return append(paigow.PayTables(), poker.FortunePayTable()) }

func payTableNames() (names []string) {
	for _, table := range shippedPayTables() {
		names = append(names, table.Name)
	}
	return names
}

// loadPayTable returns a shipped pay table or reads one from YAML.
func loadPayTable(cmd *cobra.Command, nameOrFile string) (paigow.PayTable, error) {
	for _, table := range shippedPayTables() {
		if table.Name == nameOrFile {
			return table, nil
		}
	}
	table, err := filesOf(cmd).PayTable(nameOrFile)
	if errors.Is(err, fs.ErrNotExist) {
		err = fmt.Errorf("%s: it is neither a file nor a shipped pay table (%s)", nameOrFile, strings.Join(payTableNames(), ", "))
	}
	return table, err
}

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

func pricePayTable(cmd *cobra.Command, nameOrFile string) (answer, error) {
	if err := refuseFlags(cmd, "for a side bet", "way", "player", "banking", "commission", "wager", "option"); err != nil {
		return nil, err
	}
	table, err := loadPayTable(cmd, nameOrFile)
	if err != nil {
		return nil, badInput(err)
	}
	bet, err := odds.Price(table)
	if err != nil {
		return nil, badInput(fmt.Errorf("%s: %w", nameOrFile, err))
	}
	a := payTableAnswer{table.Name, table.Bet, nil, bet.Wins, bet.Pushes, bet.Holdings - bet.Wins - bet.Pushes, bet.Holdings, bet.HouseEdge, bet.StandardDeviation}
	for i, line := range bet.Lines {
		a.Lines = append(a.Lines, pricedLine{line.Name, bet.Payouts[i].Float64(), bet.Payouts[i].String(), line.Holdings})
	}
	return a, nil
}

func (a payTableAnswer) print(w io.Writer) {
	fmt.Fprintf(w, "%s, a pay table for the side bet %s\n\n", a.PayTable, cmp.Or(a.Bet, "that it defines"))
	const row = "%-36s %9s %12s %11s %10s\n"
	fmt.Fprintf(w, row, "line", "pays to 1", "holdings", "chance", "return")
	for _, line := range append(a.Lines, pricedLine{"nothing", -1, "-1", a.Losses}) {
		chance := float64(line.Holdings) / float64(a.Deals)
		pays := line.Odds
		if strings.HasSuffix(pays, " to 1") {
			pays = grouped(int64(line.Pays))
		}
		fmt.Fprintf(w, row, line.Name, pays, grouped(line.Holdings), percentage(chance, 6), percentage(chance*line.Pays, 4))
	}
	printEdge(w, a.HouseEdge, a.StandardDeviation)
}
