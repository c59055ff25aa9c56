package simulate

import (
	"github.com/paigow/paigow/internal/sim"
	"github.com/paigow/paigow/paigow"
	"github.com/paigow/paigow/paigow/advice"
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

func exactRatesOf(o *advice.Odds) *exactRates {
	if o == nil {
		return nil
	}
	deals := float64(o.Deals())
	return &exactRates{float64(o.Wins) / deals, float64(o.Pushes) / deals, float64(o.Losses) / deals, o.HouseEdge}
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
	FiguresOf string `json:"figures_of"`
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

func figuresOf(bank sim.Bank) string {
	if bank == sim.Always {
		return "the player who banks, not the house"
	}
	return "the players"
}

func newBankedReport(heading runHeading, r sim.Result, seconds float64, interrupted bool) bankedReport {
	edge := r.HouseEdge()
	report := bankedReport{
		runHeading: heading, plan: r.Plan, FiguresOf: figuresOf(r.Plan.Bank),
		Seats: r.Plan.Seats, Bank: r.Plan.Bank, Seed: r.Plan.Seed,
		Rounds: r.Played(), Seconds: seconds, Interrupted: interrupted,
		Wins: r.Count(paigow.Win), Pushes: r.Count(paigow.Push), Losses: r.Count(paigow.Lose),
		WinRate: showEstimate(r.Rate(paigow.Win)), PushRate: showEstimate(r.Rate(paigow.Push)), LossRate: showEstimate(r.Rate(paigow.Lose)),
		HouseEdge: edge.Value, StandardError: edge.StandardError,
	}
	report.HouseEdgeLow, report.HouseEdgeHigh = edge.Interval()
	if r.Plan.Bank != sim.House {
		report.Banking = &bankingReport{Rounds: r.Banking.Count(), Stake: r.Plan.Stake, MeanGain: r.Banking.Mean(),
			Edge: showEstimate(r.BankingEdge())}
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
