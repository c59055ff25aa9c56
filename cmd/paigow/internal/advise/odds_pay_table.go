package advise

import (
	"cmp"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/paigow/paigow/cmd/paigow/internal/cli"
	"github.com/paigow/paigow/paigow"
	"github.com/paigow/paigow/paigow/advice"
)

type payTableAnswer struct {
	PayTable string       `json:"pay_table"`
	Bet      string       `json:"bet"`
	Lines    []pricedLine `json:"lines"`
	shownOdds
	Seats int          `json:"seats"`
	Wager paigow.Cents `json:"wager_cents"`
	// EdgeBySeats is only for a bet with envy, and the meters only for a progressive.
	EdgeBySeats    []float64     `json:"house_edge_by_seats,omitempty"`
	Meter          *paigow.Cents `json:"meter_cents,omitempty"`
	BreakEvenMeter *paigow.Cents `json:"break_even_meter_cents,omitempty"`
	Remarks        []string      `json:"remarks,omitempty"`

	priced advice.SideBet
}

type pricedLine struct {
	Name string `json:"line"`
	// Pays is to 1, and Odds says the same exactly: "7 to 2", "push" or "10% of meter".
	Pays     float64      `json:"pays"`
	Odds     string       `json:"odds"`
	Holdings int64        `json:"holdings"`
	Chance   float64      `json:"chance"`
	Envy     paigow.Cents `json:"envy_cents,omitempty"`
}

func pricePayTable(cmd *cobra.Command, f *cli.GameFlags, nameOrFile string, seats int) (cli.Answer, error) {
	if err := cli.RefuseFlags(cmd, "for a side bet", "way", "player", "banking", "commission", "option"); err != nil {
		return nil, err
	}
	table, priced, err := f.PricePayTable(cmd, nameOrFile, seats)
	if err != nil {
		return nil, err
	}
	terms := priced.Terms
	answer := payTableAnswer{
		PayTable: table.Name, Bet: table.Bet, Seats: terms.Seats, Wager: terms.Wager, EdgeBySeats: priced.EdgeBySeats,
		Remarks: priced.Remarks, priced: priced,
	}
	answer.shownOdds = showOdds(priced.Counts, priced.HouseEdge, priced.StandardDeviation)
	if priced.Bet.IsProgressive() {
		answer.Meter = &terms.Meter
		answer.BreakEvenMeter = &priced.BreakEvenMeter
	}
	for _, line := range priced.Lines {
		answer.Lines = append(answer.Lines, pricedLine{
			Name: line.Name, Pays: line.Pays.Gain(float64(terms.Meter) / float64(terms.Wager)), Odds: line.Pays.String(),
			Holdings: line.Holdings, Chance: line.Chance, Envy: line.Envy,
		})
	}
	return answer, nil
}

func (a payTableAnswer) Print(w io.Writer) {
	fmt.Fprintf(w, "%s, a pay table for the side bet %s\n\n", a.PayTable, cmp.Or(a.Bet, "that it defines"))
	a.printLines(w)
	a.printEdge(w)
	if a.Meter != nil {
		fmt.Fprintf(w, "\nThat is on a wager of %v, with the meter at %s. The bet breaks even with the meter at %s.\n",
			a.Wager, groupedAmount(*a.Meter), groupedAmount(*a.BreakEvenMeter))
	}
	if a.priced.Bet.HasEnvy() {
		a.printEnvy(w)
	}
	if len(a.Remarks) > 0 {
		fmt.Fprintln(w)
	}
	for _, remark := range a.Remarks {
		fmt.Fprintln(w, remark)
	}
}

func (a payTableAnswer) printLines(w io.Writer) {
	bet := a.priced.Bet
	counted := "holdings"
	if bet.OnPlayer() && bet.OnBanker() {
		counted = "deals"
	}
	table := cli.Table{Align: "lr"}
	add := func(envy string, cells ...string) {
		if bet.HasEnvy() {
			cells = append(cells, envy)
		}
		table.Add(cells...)
	}
	add("envy", "line", "pays to 1", counted, "chance", "return")
	for _, line := range a.priced.Lines {
		pays := line.Pays.String()
		if line.Pays.Stake == 1 && line.Pays.Win > 0 {
			pays = cli.Grouped(line.Pays.Win)
		}
		envy := ""
		if line.Envy > 0 {
			envy = groupedAmount(line.Envy)
		}
		add(envy, line.Name, pays, cli.Grouped(line.Holdings), cli.Percentage(line.Chance, 6), cli.Percentage(line.Return, 4))
	}
	lost := float64(a.Losses) / float64(a.Deals)
	add("", "nothing", "-1", cli.Grouped(a.Losses), cli.Percentage(lost, 6), cli.Percentage(-lost, 4))
	table.Print(w)
}

func (a payTableAnswer) printEnvy(w io.Writer) {
	if bet := a.priced.Bet; !bet.EarnsEnvy(a.Wager) {
		fmt.Fprintf(w, "\nA wager of %v earns no envy, which is paid from %v.\n", a.Wager, bet.EnvyFrom())
		return
	}
	fmt.Fprintf(w, "\nThe edge counts the envy on a wager of %v at a table of %d. The deviation leaves envy out.\n\n", a.Wager, a.Seats)
	table := cli.Table{Align: "r"}
	table.Add("players", "house edge")
	for others, edge := range a.EdgeBySeats {
		table.Add(fmt.Sprint(others+1), cli.Percentage(edge, 4))
	}
	table.Print(w)
}

func groupedAmount(amount paigow.Cents) string {
	return fmt.Sprintf("%s.%02d", cli.Grouped(int64(amount/100)), amount%100)
}
