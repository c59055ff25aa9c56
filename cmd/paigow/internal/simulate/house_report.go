package simulate

import (
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/paigow/paigow/cmd/paigow/internal/cli"
	"github.com/paigow/paigow/internal/money"
	"github.com/paigow/paigow/paigow"
	"github.com/paigow/paigow/paigow/advice"
)

type houseReport struct {
	Hours     float64      `json:"hours"`
	Pace      float64      `json:"pace"`
	SideWager paigow.Cents `json:"side_wager_cents"`
	Currency  string       `json:"currency"`
	Seed      uint64       `json:"seed"`
	Sample    int64        `json:"rounds_dealt"`
	House     floorReport  `json:"house"`
	// Compared is the second file's.
	Compared *floorReport `json:"compared,omitempty"`

	nobodyBanks bool
}

type floorReport struct {
	Config string `json:"config"`
	advice.Risk
}

func newHouseReport(q advice.RiskQuestion, configs []string, currency string, risks []advice.Risk) houseReport {
	r := houseReport{
		Hours: q.Hours, Pace: q.Players.Pace, SideWager: q.Players.SideWager, Currency: currency, Seed: q.Seed, Sample: q.Sample,
		House: floorReport{configs[0], risks[0]}, nobodyBanks: q.NobodyBanks,
	}
	if len(risks) > 1 {
		r.Compared = &floorReport{configs[1], risks[1]}
	}
	return r
}

func (r houseReport) floors() []floorReport {
	if r.Compared == nil {
		return []floorReport{r.House}
	}
	return []floorReport{r.House, *r.Compared}
}

func (r houseReport) amount(cents paigow.Cents) string {
	return money.InUnit(cents, money.Unit(r.Currency))
}

func (r houseReport) signed(cents paigow.Cents) string {
	return cli.When(cents > 0, "+") + r.amount(cents)
}

// rough is for a figure that was found by dealing. It drops the digits that are far inside the margin.
func (r houseReport) rough(cents, margin paigow.Cents) string {
	step := money.Unit(r.Currency)
	for 10*step <= margin {
		step *= 10
	}
	rounded := paigow.Cents(math.Round(float64(cents)/float64(step))) * step
	if step >= 1_00 {
		return money.InUnit(rounded, 1_00)
	}
	return r.amount(rounded)
}

// estimate keeps two digits of the margin.
func (r houseReport) estimate(cents, margin paigow.Cents) string {
	return r.rough(cents, margin/10) + " ± " + r.rough(margin, margin/10)
}

func (r houseReport) Print(w io.Writer) {
	fmt.Fprintf(w, "The house's result%s over periods of %v hours, at %v rounds an hour: %s at each table\n",
		cli.When(r.Currency != "", " in "+r.Currency), r.Hours, r.Pace, cli.CountOf(r.House.Rounds, "round"))
	fmt.Fprint(w, cli.When(r.nobodyBanks, "No player ever takes the bank.\n"))
	for _, f := range r.floors() {
		fmt.Fprintf(w, "\n%s\n", f.Config)
		r.printTables(w, f)
	}
	fmt.Fprintln(w)
	r.printFigures(w)
	if r.Compared != nil {
		change := r.Compared.Mean - r.House.Mean
		words := r.amount(change) + " more"
		if change < 0 {
			words = r.amount(-change) + " less"
		}
		fmt.Fprintf(w, "\nOn average the house makes %s in a period with %s.\n", words, r.Compared.Config)
	}
	for _, f := range r.floors() {
		fmt.Fprintf(w, "\nHow periods end%s\n", cli.When(r.Compared != nil, " with "+f.Config))
		r.printHistogram(w, f)
	}
	const note = "The mean is exact. The spread comes from dealing %s rounds at each kind of table (seed %d), with jackpots at their " +
		"exact chances. A ± is a 95%% interval."
	fmt.Fprintf(w, "\n%s\n", cli.Wrapped(fmt.Sprintf(note, cli.Grouped(r.Sample), r.Seed), cli.TextWidth))
}

func (r houseReport) printTables(w io.Writer, f floorReport) {
	table := cli.Table{Align: "lllrllr", Indent: "  "}
	table.Add("table", "way", "players' way", "players", "wagers", "side bets", "mean")
	for _, t := range f.Tables {
		var wagers []string
		for _, wager := range t.Wagers {
			wagers = append(wagers, wager.In(1_00))
		}
		sideBets := "none"
		if len(t.SideBets) > 0 {
			sideBets = r.SideWager.In(1_00) + " on " + strings.Join(t.SideBets, ", ")
		}
		table.Add(t.ID, t.Way, t.Player, strconv.Itoa(t.Seats), strings.Join(wagers, ", "), sideBets, r.signed(t.Mean))
	}
	table.Print(w)
}

func (r houseReport) printFigures(w io.Writer) {
	table := cli.Table{Align: "lr"}
	row := func(label string, cell func(floorReport) string) {
		cells := []string{label}
		for _, f := range r.floors() {
			cells = append(cells, cell(f))
		}
		table.Add(cells...)
	}
	percentile := func(label string, percent float64) {
		row(label, func(f floorReport) string {
			gain := f.Percentiles[slices.IndexFunc(f.Percentiles, func(p advice.Percentile) bool { return p.Percent == percent })].Gain
			return cli.When(gain > 0, "+") + r.rough(gain, f.StandardDeviationMargin)
		})
	}
	if r.Compared != nil {
		row("", func(f floorReport) string { return f.Config })
	}
	row("mean, exact", func(f floorReport) string { return r.signed(f.Mean) })
	row("mean, as dealt", func(f floorReport) string {
		return cli.When(f.SimulatedMean > 0, "+") + r.estimate(f.SimulatedMean, f.SimulatedMeanMargin)
	})
	row("standard deviation", func(f floorReport) string {
		return r.estimate(f.StandardDeviation, f.StandardDeviationMargin)
	})
	row("chance of a losing period", func(f floorReport) string { return chanceOf(f.LosingShare) })
	percentile("half of periods end at or below", 50)
	percentile("1 in 20 ends at or below", 5)
	percentile("1 in 100 ends at or below", 1)
	percentile("1 in 1,000 ends at or below", 0.1)
	table.Print(w)
}

func chanceOf(share float64) string {
	switch {
	case share < 0.0001:
		return "under 0.01%"
	case share > 0.999:
		return "over 99.9%"
	case share < 0.01:
		return cli.Percentage(share, 2)
	}
	return cli.Percentage(share, 1)
}

func (r houseReport) printHistogram(w io.Writer, f floorReport) {
	tallest := 0.0
	for _, bin := range f.Histogram {
		tallest = max(tallest, bin.Share)
	}
	table := cli.Table{Align: "rlrrl", Indent: "  "}
	add := func(from, word, to string, share float64) {
		table.Add(from, word, to, cli.Percentage(share, 1), strings.Repeat("#", int(math.Round(40*share/tallest))))
	}
	edge := func(cents paigow.Cents) string { return money.InUnit(cents, 1_00) }
	add("", "below", edge(f.Histogram[0].From), f.ShareBelow)
	for _, bin := range f.Histogram {
		add(edge(bin.From), "to", edge(bin.To), bin.Share)
	}
	add("", "from", edge(f.Histogram[len(f.Histogram)-1].To), f.ShareAbove)
	table.Print(w)
}
