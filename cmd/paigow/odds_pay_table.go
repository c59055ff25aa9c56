package main

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
	"go.yaml.in/yaml/v3"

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

// loadPayTable returns a shipped pay table or reads one from YAML. It does not validate it.
func loadPayTable(nameOrFile string) (paigow.PayTable, error) {
	for _, table := range shippedPayTables() {
		if table.Name == nameOrFile {
			return table, nil
		}
	}
	data, err := readAtMost(nameOrFile, 1<<20)
	if errors.Is(err, fs.ErrNotExist) {
		err = fmt.Errorf("it is neither a file nor a shipped pay table (%s)", strings.Join(payTableNames(), ", "))
	}
	if err != nil {
		return paigow.PayTable{}, err
	}
	// Pays are read as text, since YAML would cut 2.5 down to 2 without a word.
	var file struct {
		Name, Bet string
		Pays      map[string]string
	}
	decoder := yaml.NewDecoder(bytes.NewReader(data))
	decoder.KnownFields(true)
	if err := decoder.Decode(&file); err != nil {
		cause, _, _ := strings.Cut(strings.TrimPrefix(strings.TrimPrefix(err.Error(), "yaml: "), "unmarshal errors:\n  "), " in type ")
		return paigow.PayTable{}, fmt.Errorf("%s: a pay table is YAML with the keys name, bet and pays", strings.Replace(cause, "EOF", "the file is empty", 1))
	}
	table := paigow.PayTable{Name: file.Name, Bet: file.Bet, Pays: map[string]int64{}}
	for line, pays := range file.Pays {
		if table.Pays[line], err = strconv.ParseInt(pays, 10, 64); err != nil {
			return table, fmt.Errorf("%s pays %q, but a line pays a whole number to 1, such as 25", line, pays)
		}
	}
	return table, nil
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
	Name     string `json:"line"`
	Pays     int64  `json:"pays"`
	Holdings int64  `json:"holdings"`
}

func pricePayTable(cmd *cobra.Command, nameOrFile string) (answer, error) {
	if err := refuseFlags(cmd, "for a side bet", "way", "player", "banking", "commission", "wager", "option"); err != nil {
		return nil, err
	}
	var bet odds.SideBet
	table, err := loadPayTable(nameOrFile)
	if err == nil {
		bet, err = odds.Price(table)
	}
	if err != nil {
		return nil, badInput(fmt.Errorf("%s: %w", nameOrFile, err))
	}
	a := payTableAnswer{table.Name, table.Bet, nil, bet.Wins, 0, bet.Holdings - bet.Wins, bet.Holdings, bet.HouseEdge, bet.StandardDeviation}
	for _, line := range bet.Lines {
		a.Lines = append(a.Lines, pricedLine(line))
	}
	return a, nil
}

func (a payTableAnswer) print(w io.Writer) {
	fmt.Fprintf(w, "%s, a pay table for the side bet %s\n\n", a.PayTable, a.Bet)
	const row = "%-36s %9s %12s %11s %10s\n"
	fmt.Fprintf(w, row, "line", "pays to 1", "holdings", "chance", "return")
	for _, line := range append(a.Lines, pricedLine{"nothing", -1, a.Losses}) {
		chance := float64(line.Holdings) / float64(a.Deals)
		fmt.Fprintf(w, row, line.Name, grouped(line.Pays), grouped(line.Holdings), percentage(chance, 6), percentage(chance*float64(line.Pays), 4))
	}
	printEdge(w, a.HouseEdge, a.StandardDeviation)
}
