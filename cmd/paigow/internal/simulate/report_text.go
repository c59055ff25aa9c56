package simulate

import (
	"cmp"
	"fmt"
	"io"
	"math"
	"strings"

	"github.com/paigow/paigow/cmd/paigow/internal/cli"
	"github.com/paigow/paigow/internal/sim"
	"github.com/paigow/paigow/paigow"
)

// printPace is the second line of every simulation's report.
func printPace(w io.Writer, rounds int64, seconds float64, seed uint64, interrupted bool) {
	fmt.Fprintf(w, "%s rounds in %.2f s, seed %d", cli.Grouped(rounds), seconds, seed)
	if interrupted {
		fmt.Fprint(w, " (stopped early: this is the result so far)")
	}
	fmt.Fprint(w, "\n\n")
}

func addEstimate(table *cli.Table, label string, e shownEstimate, exact string) {
	table.Add(label, cli.Percentage(e.Value, 4), cli.Percentage(e.Low, 4)+" to "+cli.Percentage(e.High, 4), exact)
}

func (r bankedReport) Print(w io.Writer) {
	bank := map[sim.Bank]string{
		sim.House: "the house banking", sim.Rotate: "the bank rotating", sim.Always: "the player in seat 1 banking",
	}[r.Bank]
	bank += cli.When(r.plan.CoBank, " with the house as co-banker")
	fmt.Fprintf(w, "%s: %s against %s, %s, %s, %s\n", r.Game, r.Player, r.Way, cli.CountOf(r.Seats, "seat"), bank, r.Charge)
	printPace(w, r.Rounds, r.Seconds, r.Seed, r.Interrupted)

	edge := "house edge"
	if r.Bank == sim.Always {
		edge = "that player's loss, on their stake"
		fmt.Fprint(w, "These are the figures of a player who banks and pays the house's charges. They are not the house's.\n"+
			"For the house's own result, run paigow simulate --house.\n\n")
	}
	exact := cmp.Or(r.Exact, new(exactRates))
	// Where the bank rotates, the exact figures are those of only some of the rounds.
	ofAll := func(share float64) string {
		return cli.When(r.Exact != nil && r.Bank != sim.Rotate, cli.Percentage(share, 4))
	}
	table := &cli.Table{Align: "lr"}
	table.Add("", "simulated", "95% interval", cli.When(r.Exact != nil, "exact"))
	addEstimate(table, fmt.Sprintf("wins   %15s", cli.Grouped(r.Wins)), r.WinRate, ofAll(exact.WinRate))
	addEstimate(table, fmt.Sprintf("pushes %15s", cli.Grouped(r.Pushes)), r.PushRate, ofAll(exact.PushRate))
	addEstimate(table, fmt.Sprintf("losses %15s", cli.Grouped(r.Losses)), r.LossRate, ofAll(exact.LossRate))
	addEstimate(table, edge, shownEstimate{r.HouseEdge, r.HouseEdgeLow, r.HouseEdgeHigh}, ofAll(exact.HouseEdge))
	if b := r.Banking; b != nil && b.AgainstHouse != nil {
		addEstimate(table, "  betting against the house", *b.AgainstHouse, cli.When(r.Exact != nil, cli.Percentage(exact.HouseEdge, 4)))
		if b.AgainstPlayer != nil {
			addEstimate(table, "  betting against a player", *b.AgainstPlayer, "")
		}
		addEstimate(table, "  banking, on the stake", b.Edge, "")
	}
	table.Print(w)

	if b := r.Banking; b != nil {
		fmt.Fprintf(w, "\nA round as banker, with a stake of %v, is worth %+.2f to a player on average.\n", b.Stake, b.MeanGain/100)
	}
	if b := r.Bankroll; b != nil {
		fmt.Fprintf(w, "\n%s sessions of %s rounds, with a bankroll of %v\n", cli.Grouped(b.Sessions), cli.Grouped(r.plan.Hands),
			r.plan.Bankroll)
		b.Print(w)
	}
}

func (r bankrollReport) Print(w io.Writer) {
	summary := &cli.Table{Align: "lr"}
	addEstimate(summary, "risk of ruin", r.RiskOfRuin, "")
	summary.Add("ends ahead", cli.Percentage(r.Ahead, 4))
	summary.Add("mean result", fmt.Sprintf("%+.2f", r.MeanGain/100))
	summary.Add("standard deviation", fmt.Sprintf("%.2f", r.StandardDeviation/100))
	summary.Print(w)
	fmt.Fprintln(w)

	var labels, gains []string
	for _, p := range r.Percentiles {
		named := map[int]string{0: "worst", 50: "median", 100: "best"}[p.Percent]
		labels = append(labels, cmp.Or(named, fmt.Sprintf("%d%%", p.Percent)))
		gains = append(gains, p.Gain.String())
	}
	percentiles := cli.Table{Align: "r"}
	percentiles.Add(labels...)
	percentiles.Add(gains...)
	percentiles.Print(w)
	fmt.Fprintln(w)

	var tallest int64
	for _, bin := range r.Histogram {
		tallest = max(tallest, bin.Count)
	}
	histogram := cli.Table{Align: "rlrrl"}
	for _, bin := range r.Histogram {
		bar := strings.Repeat("#", int(math.Round(40*float64(bin.Count)/float64(tallest))))
		share := cli.Percentage(float64(bin.Count)/float64(r.Sessions), 2)
		histogram.Add(paigow.Cents(bin.From).String(), "to", paigow.Cents(bin.To-1).String(), share, bar)
	}
	histogram.Print(w)
}
