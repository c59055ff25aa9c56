package advice

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/paigow/paigow/internal/risk"
	"github.com/paigow/paigow/paigow"
)

// UsualHours is the length of a period to assume, where none is given: a shift.
const UsualHours = 8

// UsualSample is how many rounds are dealt at each kind of table, unless a question says otherwise.
const UsualSample = 250_000

const (
	leastSample = 10_000
	mostSample  = 1_000_000_000
	// mostPeriodRounds keeps the error of adding them up under about a thousandth of the standard deviation.
	mostPeriodRounds = 100_000_000
)

// A RiskQuestion asks how the house fares over a period.
type RiskQuestion struct {
	// Floors are sets of tables, each of which gets an answer of its own. They have the same players.
	Floors  [][]Table
	Players Players
	Hours   float64
	// NobodyBanks takes it that no player takes the bank where they may. Without it, such a table is refused.
	NobodyBanks bool
	// Sample is how many rounds to deal at each kind of table. The default is [UsualSample].
	Sample int64
	Seed   uint64
	// MostKinds, if set, bounds the work: it is the most kinds of table that the floors may have between them.
	MostKinds int
}

// ErrPlayersBank is the refusal of a table at which players may bank.
var ErrPlayersBank = errors.New("players may bank there, and the house's result depends on how often they do and with what stakes")

// A Risk is the house's result over a period at one floor. Its amounts are rounded to the floor's smallest.
type Risk struct {
	// Rounds are those of each table in the period.
	Rounds int64       `json:"rounds"`
	Tables []TableRisk `json:"tables"`
	// Mean is exact. SimulatedMean is what the rounds that were dealt came to, as a check on it.
	// A margin is how far a 95% interval reaches each way.
	Mean                    paigow.Cents `json:"mean_cents"`
	SimulatedMean           paigow.Cents `json:"simulated_mean_cents"`
	SimulatedMeanMargin     paigow.Cents `json:"simulated_mean_margin_cents"`
	StandardDeviation       paigow.Cents `json:"standard_deviation_cents"`
	StandardDeviationMargin paigow.Cents `json:"standard_deviation_margin_cents"`
	// LosingShare is the chance that the house ends the period behind.
	LosingShare float64      `json:"losing_share"`
	Percentiles []Percentile `json:"percentiles"`
	// Histogram covers at least the middle 99% of periods. ShareBelow and ShareAbove are the rest.
	Histogram  []Bin   `json:"histogram"`
	ShareBelow float64 `json:"share_below_histogram"`
	ShareAbove float64 `json:"share_above_histogram"`
}

// A TableRisk is who plays at one table, and what the house makes there in the period.
type TableRisk struct {
	ID     string         `json:"id"`
	Game   Game           `json:"game"`
	Way    string         `json:"way"`
	Player string         `json:"player"`
	Seats  int            `json:"seats"`
	Wagers []paigow.Cents `json:"wagers_cents"`
	// SideBets are the names of those that are made.
	SideBets []string     `json:"side_bets"`
	Mean     paigow.Cents `json:"mean_cents"`
}

// A Percentile is the result that so many periods in a hundred do not pass.
type Percentile struct {
	Percent float64      `json:"percent"`
	Gain    paigow.Cents `json:"gain_cents"`
}

// A Bin is the share of periods whose result is at least From, and less than To.
type Bin struct {
	From  paigow.Cents `json:"from_cents"`
	To    paigow.Cents `json:"to_cents"`
	Share float64      `json:"share"`
}

// A tableKind is the tables whose rounds are alike, on any floor. They share one sample.
type tableKind struct {
	seating
	measure
}

// A floor is a set of tables, each with its kind.
type floor struct {
	seatings []seating
	kinds    []*tableKind
}

// Risk gives the house's result at each floor. The same seed gives the same answer on any number of workers.
func (c *Cache) Risk(ctx context.Context, q RiskQuestion, work Work) (risks []Risk, err error) {
	q.Sample = cmp.Or(q.Sample, UsualSample)
	if err := q.check(); err != nil {
		return nil, err
	}
	floors, kinds, err := c.seatFloors(q)
	if err != nil {
		return nil, err
	}
	if q.MostKinds > 0 && len(kinds) > q.MostKinds {
		return nil, fmt.Errorf("the tables have %d different sets of rules and stakes, and the most is %d; ask about fewer tables",
			len(kinds), q.MostKinds)
	}
	const measuring = 0.9
	study := newMoneyStudy()
	for i, kind := range kinds {
		d := dealing{rounds: q.Sample, seed: q.Seed + uint64(i)<<48}
		if kind.measure, err = study.measure(ctx, kind.seating, d, nthPart(part(work, 0, measuring), i, len(kinds))); err != nil {
			return nil, err
		}
	}
	for i, f := range floors {
		found, err := f.risk(ctx, int64(q.rounds()), nthPart(part(work, measuring, 1), i, len(floors)))
		if err != nil {
			return nil, err
		}
		risks = append(risks, found)
	}
	return risks, nil
}

// nthPart is one of so many equal parts of some work.
func nthPart(work Work, nth, parts int) Work {
	return part(work, float64(nth)/float64(parts), float64(nth+1)/float64(parts))
}

// rounds are those of one table in the period.
func (q RiskQuestion) rounds() float64 { return math.Round(q.Hours * q.Players.Pace) }

func (q RiskQuestion) check() error {
	if len(q.Floors) == 0 || slices.ContainsFunc(q.Floors, func(tables []Table) bool { return len(tables) == 0 }) {
		return errors.New("there is no table of tiles or poker")
	}
	if err := q.Players.check(slices.Concat(q.Floors...)); err != nil {
		return err
	}
	if !(q.rounds() >= 1) {
		return fmt.Errorf("a period needs at least one round, and %v hours at %v rounds an hour has none", q.Hours, q.Players.Pace)
	}
	if q.Sample < leastSample || q.Sample > mostSample {
		return fmt.Errorf("the rounds to deal at each kind of table are from %d to %d, not %d", leastSample, mostSample, q.Sample)
	}
	for _, tables := range q.Floors {
		if q.rounds()*float64(len(tables)) > mostPeriodRounds {
			return fmt.Errorf("a period may have %d rounds over all its tables; ask for fewer hours", mostPeriodRounds)
		}
		for _, t := range tables {
			if t.Terms.Money.Banking != paigow.HouseBanks && !q.NobodyBanks {
				return t.fault(ErrPlayersBank)
			}
		}
	}
	return nil
}

func (c *Cache) seatFloors(q RiskQuestion) (floors []floor, kinds []*tableKind, _ error) {
	known := map[seatingKey]*tableKind{}
	for _, tables := range q.Floors {
		var f floor
		for _, t := range tables {
			s, err := c.seat(t, q.Players)
			if err != nil {
				return nil, nil, err
			}
			key := s.key()
			if known[key] == nil {
				known[key] = &tableKind{seating: s}
				kinds = append(kinds, known[key])
			}
			f.seatings = append(f.seatings, s)
			f.kinds = append(f.kinds, known[key])
		}
		floors = append(floors, f)
	}
	return floors, kinds, nil
}

// tableMean is what the house wins from all the seats in a round.
func (k *tableKind) tableMean() float64 { return k.mean * float64(k.players.Seats) }

// unit is the smallest amount at any of the tables.
func (f floor) unit() paigow.Cents {
	unit := f.seatings[0].table.Terms.Money.Unit()
	for _, s := range f.seatings {
		unit = min(unit, s.table.Terms.Money.Unit())
	}
	return unit
}

func (f floor) risk(ctx context.Context, rounds int64, work Work) (Risk, error) {
	unit := f.unit()
	r := Risk{Rounds: rounds}
	counts := map[*tableKind]int64{}
	var kinds []*tableKind
	for i, kind := range f.kinds {
		if counts[kind] == 0 {
			kinds = append(kinds, kind)
		}
		counts[kind] += rounds
		r.Tables = append(r.Tables, f.seatings[i].describe(nearest(float64(rounds)*kind.tableMean(), unit)))
	}

	var mean float64
	var simulated, variance risk.Estimate
	var all []risk.Rounds
	for _, kind := range kinds {
		count := float64(counts[kind])
		mean += count * kind.tableMean()
		simulated.Add(count, kind.sample.Mean())
		variance.Add(count, kind.sample.Variance(kind.tableMean()))
		all = append(all, risk.Rounds{Round: kind.sample.Round(kind.tableMean()), Count: counts[kind]})
	}
	period, err := risk.Sum(ctx, all, work.Progress)
	if err != nil {
		return Risk{}, err
	}
	r.Mean = nearest(mean, unit)
	r.SimulatedMean = nearest(simulated.Value, unit)
	r.SimulatedMeanMargin = nearest(simulated.Margin(), unit)
	r.StandardDeviation = nearest(variance.Root().Value, unit)
	r.StandardDeviationMargin = nearest(variance.Root().Margin(), unit)
	r.LosingShare = period.Below(0)
	for _, percent := range []float64{0.1, 1, 5, 25, 50, 75, 95, 99} {
		r.Percentiles = append(r.Percentiles, Percentile{percent, period.Quantile(percent / 100)})
	}
	r.Histogram = histogram(period, unit)
	r.ShareBelow = period.Below(r.Histogram[0].From)
	r.ShareAbove = 1 - period.Below(r.Histogram[len(r.Histogram)-1].To)
	return r, nil
}

func (s seating) describe(mean paigow.Cents) TableRisk {
	described := TableRisk{
		ID: s.table.ID, Game: s.adviser.terms.Game, Way: s.adviser.way.Name(), Player: s.players.Skill.Name(),
		Seats: s.players.Seats, Wagers: s.players.Wagers, SideBets: []string{}, Mean: mean,
	}
	for _, payTable := range s.table.PayTables {
		described.SideBets = append(described.SideBets, payTable.Name)
	}
	return described
}

// histogram has bins of a round width, with an edge at zero.
func histogram(period risk.Period, unit paigow.Cents) (bins []Bin) {
	const mostBins = 18
	least := period.Quantile(0.005)
	most := period.Quantile(0.995)
	width := unit
	for step := 0; (most-least)/width >= mostBins; step++ {
		width = width * [...]paigow.Cents{4, 5, 4}[step%3] / 2 // 1, 2, 5, 10, ...
	}
	for from := least - (least%width+width)%width; from <= most; from += width {
		bins = append(bins, Bin{From: from, To: from + width, Share: period.Below(from+width) - period.Below(from)})
	}
	return bins
}
