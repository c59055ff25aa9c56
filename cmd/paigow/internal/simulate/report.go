package simulate

import (
	"fmt"
	"io"
	"math"
	"strings"

	"github.com/paigow/paigow/cmd/paigow/internal/cli"
	"github.com/paigow/paigow/paigow"
	"github.com/paigow/paigow/paigow/odds"
	"github.com/paigow/paigow/paigow/sim"
)

// A runHeading is what is known of a run before it starts. Shards carry it to the merge.
type runHeading struct {
	Game   string `json:"game"`
	Way    string `json:"way"`
	Player string `json:"player"`
	Charge string `json:"charge"`
	// Exact is for the rounds that the house banks, or else for one seat that always banks.
	Exact *exactRates `json:"exact,omitempty"`
}

type exactRates struct {
	WinRate   float64 `json:"win_rate"`
	PushRate  float64 `json:"push_rate"`
	LossRate  float64 `json:"loss_rate"`
	HouseEdge float64 `json:"house_edge"`
}

func exactFigures(game odds.Game, c odds.Counts) *exactRates {
	deals := float64(c.Deals())
	return &exactRates{float64(c.Wins) / deals, float64(c.Pushes) / deals, float64(c.Losses) / deals, game.HouseEdge(c)}
}

// A shownEstimate has its 95% confidence interval.
type shownEstimate struct {
	Value float64 `json:"value"`
	Low   float64 `json:"low"`
	High  float64 `json:"high"`
}

func showEstimate(e sim.Estimate) shownEstimate {
	low, high := e.Interval()
	return shownEstimate{e.Value, low, high}
}

type bankedReport struct {
	runHeading
	Seats       int      `json:"seats"`
	Bank        sim.Bank `json:"bank"`
	Seed        uint64   `json:"seed"`
	Rounds      int64    `json:"rounds"`
	Seconds     float64  `json:"seconds"`
	Interrupted bool     `json:"interrupted"`

	Wins          int64         `json:"wins"`
	Pushes        int64         `json:"pushes"`
	Losses        int64         `json:"losses"`
	WinRate       shownEstimate `json:"win_rate"`
	PushRate      shownEstimate `json:"push_rate"`
	LossRate      shownEstimate `json:"loss_rate"`
	HouseEdge     float64       `json:"house_edge"`
	StandardError float64       `json:"standard_error"`
	HouseEdgeLow  float64       `json:"house_edge_low"`
	HouseEdgeHigh float64       `json:"house_edge_high"`

	Banking  *bankingReport  `json:"banking,omitempty"`
	Bankroll *bankrollReport `json:"bankroll,omitempty"`
	Tallies  *sim.Result     `json:"tallies,omitempty"`
	plan     sim.Plan
}

type bankingReport struct {
	Rounds        int64          `json:"rounds"`
	Stake         paigow.Cents   `json:"stake_cents"`
	MeanGain      float64        `json:"mean_gain_cents"`
	Edge          shownEstimate  `json:"house_edge"`
	AgainstHouse  *shownEstimate `json:"betting_against_house,omitempty"`
	AgainstPlayer *shownEstimate `json:"betting_against_player,omitempty"`
}

type bankrollReport struct {
	Sessions          int64          `json:"sessions"`
	Ruined            int64          `json:"ruined"`
	RiskOfRuin        shownEstimate  `json:"risk_of_ruin"`
	Ahead             float64        `json:"share_ahead"`
	MeanGain          float64        `json:"mean_gain_cents"`
	StandardDeviation float64        `json:"standard_deviation_cents"`
	Percentiles       []percentile   `json:"percentiles"`
	Histogram         []histogramBin `json:"histogram"`
}

type percentile struct {
	Percent int          `json:"percent"`
	Gain    paigow.Cents `json:"gain_cents"`
}

type histogramBin struct {
	From  int64 `json:"from_cents"`
	To    int64 `json:"to_cents"`
	Count int64 `json:"sessions"`
}

func newBankedReport(heading runHeading, r sim.Result, seconds float64, interrupted bool) bankedReport {
	edge := r.HouseEdge()
	report := bankedReport{
		runHeading: heading, plan: r.Plan, Seats: r.Plan.Seats, Bank: r.Plan.Bank, Seed: r.Plan.Seed,
		Rounds: r.Played(), Seconds: seconds, Interrupted: interrupted,
		Wins: r.Count(paigow.Win), Pushes: r.Count(paigow.Push), Losses: r.Count(paigow.Lose),
		WinRate: showEstimate(r.Rate(paigow.Win)), PushRate: showEstimate(r.Rate(paigow.Push)), LossRate: showEstimate(r.Rate(paigow.Lose)),
		HouseEdge: edge.Value, StandardError: edge.StandardError,
	}
	report.HouseEdgeLow, report.HouseEdgeHigh = edge.Interval()
	if r.Plan.Bank != sim.House {
		report.Banking = &bankingReport{Rounds: r.Banking.Count(), Stake: r.Plan.Stake, MeanGain: r.Banking.Mean(), Edge: showEstimate(r.BankingEdge())}
	}
	if house, player := r.BettingEdges(); r.Plan.Bank == sim.Rotate {
		report.Banking.AgainstHouse = new(showEstimate(house))
		if r.Plan.Seats > 1 {
			report.Banking.AgainstPlayer = new(showEstimate(player))
		}
	}
	if r.Sessions.Count() > 0 {
		report.Bankroll = newBankrollReport(r)
	}
	return report
}

func newBankrollReport(r sim.Result) *bankrollReport {
	report := &bankrollReport{
		Sessions: r.Sessions.Count(), Ruined: r.Ruined, RiskOfRuin: showEstimate(r.RiskOfRuin()),
		MeanGain: r.Sessions.Mean(), StandardDeviation: r.Sessions.StandardDeviation(),
	}
	report.RiskOfRuin.Low, report.RiskOfRuin.High = r.RuinInterval()
	var ahead int64
	for gain, sessions := range r.Sessions {
		if gain > 0 {
			ahead += sessions
		}
	}
	report.Ahead = float64(ahead) / float64(report.Sessions)
	for _, percent := range []int{0, 5, 25, 50, 75, 95, 100} {
		report.Percentiles = append(report.Percentiles, percentile{percent, paigow.Cents(r.Sessions.Quantile(float64(percent) / 100))})
	}
	for _, bin := range r.Sessions.Histogram(20, int64(r.Plan.Wager)) {
		report.Histogram = append(report.Histogram, histogramBin(bin))
	}
	return report
}

// printPace is the second line of every simulation's report.
func printPace(w io.Writer, rounds int64, seconds float64, seed uint64, interrupted bool) {
	fmt.Fprintf(w, "%s rounds in %.2f s, seed %d", cli.Grouped(rounds), seconds, seed)
	if interrupted {
		fmt.Fprint(w, " (stopped early: this is the result so far)")
	}
	fmt.Fprint(w, "\n\n")
}

const estimateRow = "%-28s %10s %23s %10s"

func printEstimate(w io.Writer, label string, e shownEstimate, exact string) {
	row := fmt.Sprintf(estimateRow, label, cli.Percentage(e.Value, 4), cli.Percentage(e.Low, 4)+" to "+cli.Percentage(e.High, 4), exact)
	fmt.Fprintln(w, strings.TrimRight(row, " "))
}

func (r bankedReport) Print(w io.Writer) {
	bank := map[sim.Bank]string{sim.House: "the house banking", sim.Rotate: "the bank rotating", sim.Always: "seat 1 banking"}[r.Bank]
	if r.plan.CoBank {
		bank += " with the house as co-banker"
	}
	seats := fmt.Sprintf("%d seats", r.Seats)
	if r.Seats == 1 {
		seats = "1 seat"
	}
	fmt.Fprintf(w, "%s: %s against %s, %s, %s, %s\n", r.Game, r.Player, r.Way, seats, bank, r.Charge)
	printPace(w, r.Rounds, r.Seconds, r.Seed, r.Interrupted)

	var exact [4]string
	var exactHeading, exactAgainstHouse string
	if r.Exact != nil {
		exactHeading, exactAgainstHouse = "exact", cli.Percentage(r.Exact.HouseEdge, 4)
		if r.Bank != sim.Rotate {
			exact = [4]string{cli.Percentage(r.Exact.WinRate, 4), cli.Percentage(r.Exact.PushRate, 4), cli.Percentage(r.Exact.LossRate, 4), exactAgainstHouse}
		}
	}
	fmt.Fprintln(w, strings.TrimRight(fmt.Sprintf(estimateRow, "", "simulated", "95% interval", exactHeading), " "))
	printEstimate(w, fmt.Sprintf("wins   %15s", cli.Grouped(r.Wins)), r.WinRate, exact[0])
	printEstimate(w, fmt.Sprintf("pushes %15s", cli.Grouped(r.Pushes)), r.PushRate, exact[1])
	printEstimate(w, fmt.Sprintf("losses %15s", cli.Grouped(r.Losses)), r.LossRate, exact[2])
	printEstimate(w, "house edge", shownEstimate{r.HouseEdge, r.HouseEdgeLow, r.HouseEdgeHigh}, exact[3])

	if b := r.Banking; b != nil {
		if b.AgainstHouse != nil {
			printEstimate(w, "  betting against the house", *b.AgainstHouse, exactAgainstHouse)
			if b.AgainstPlayer != nil {
				printEstimate(w, "  betting against a player", *b.AgainstPlayer, "")
			}
			printEstimate(w, "  banking, on the stake", b.Edge, "")
		}
		fmt.Fprintf(w, "\nA round as banker, with a stake of %v, is worth %+.2f on average.\n", b.Stake, b.MeanGain/100)
	}
	if r.Bankroll != nil {
		fmt.Fprintf(w, "\n%s sessions of %s rounds, with a bankroll of %v\n", cli.Grouped(r.Bankroll.Sessions), cli.Grouped(r.plan.Hands), r.plan.Bankroll)
		r.Bankroll.Print(w)
	}
}

func (r bankrollReport) Print(w io.Writer) {
	printEstimate(w, "risk of ruin", r.RiskOfRuin, "")
	fmt.Fprintf(w, "%-28s %10s\n", "ends ahead", cli.Percentage(r.Ahead, 4))
	fmt.Fprintf(w, "%-28s %+10.2f\n%-28s %10.2f\n\n", "mean result", r.MeanGain/100, "standard deviation", r.StandardDeviation/100)
	var labels, gains string
	for _, p := range r.Percentiles {
		label, named := map[int]string{0: "worst", 50: "median", 100: "best"}[p.Percent]
		if !named {
			label = fmt.Sprintf("%d%%", p.Percent)
		}
		labels, gains = labels+fmt.Sprintf(" %10s", label), gains+fmt.Sprintf(" %10v", p.Gain)
	}
	fmt.Fprintf(w, "%s\n%s\n\n", labels, gains)
	var tallest int64
	for _, bin := range r.Histogram {
		tallest = max(tallest, bin.Count)
	}
	for _, bin := range r.Histogram {
		bar := strings.Repeat("#", int(math.Round(40*float64(bin.Count)/float64(tallest))))
		row := fmt.Sprintf("%11v to %10v %7s %s", paigow.Cents(bin.From), paigow.Cents(bin.To-1), cli.Percentage(float64(bin.Count)/float64(r.Sessions), 2), bar)
		fmt.Fprintln(w, strings.TrimRight(row, " "))
	}
}
