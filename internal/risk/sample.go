package risk

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"github.com/paigow/paigow/paigow"
)

// A Sample is the rounds that were dealt at one table.
type Sample struct {
	ordinary group
	rare     []group
}

// A group is a stratum's results in a fixed order, so that sums of floats come out the same every time.
type group struct {
	results []result
	times   []float64
	rounds  float64
	// weight is the stratum's. For the ordinary rounds it is the chance of one.
	weight float64
}

func newSample(strata []stratum) Sample {
	maps.DeleteFunc(strata[0].dealt, func(r result, _ int64) bool { return r.makers == 0 })
	s := Sample{ordinary: newGroup(strata[0])}
	s.ordinary.weight = 1
	for _, rare := range strata[1:] {
		g := newGroup(rare)
		s.rare = append(s.rare, g)
		for _, one := range g.chances() {
			s.ordinary.weight -= one.chance
		}
	}
	return s
}

func newGroup(of stratum) group {
	g := group{weight: of.weight}
	g.results = slices.SortedFunc(maps.Keys(of.dealt), func(a, b result) int {
		return cmp.Or(cmp.Compare(a.won, b.won), cmp.Compare(a.makers, b.makers))
	})
	for _, r := range g.results {
		g.times = append(g.times, float64(of.dealt[r]))
		g.rounds += float64(of.dealt[r])
	}
	return g
}

// share is the part of a round that counts in its stratum.
func (r result) share() float64 {
	if r.makers == 0 {
		return 0
	}
	return 1 / float64(r.makers)
}

func (g group) chances() (round Round) {
	for i, r := range g.results {
		if r.makers > 0 {
			round = append(round, possibility{r.won, g.weight * r.share() * g.times[i] / g.rounds})
		}
	}
	return round
}

// moments are the mean and the variance of some figure of a round.
func (g group) moments(figure func(won float64) float64) (mean, variance float64) {
	for i, r := range g.results {
		mean += r.share() * figure(float64(r.won)) * g.times[i] / g.rounds
	}
	for i, r := range g.results {
		off := r.share()*figure(float64(r.won)) - mean
		variance += off * off * g.times[i] / g.rounds
	}
	return mean, variance
}

// An Estimate is a figure that was found by dealing.
type Estimate struct{ Value, StandardError float64 }

// Add adds a multiple of an estimate that was made from other deals.
func (e *Estimate) Add(times float64, other Estimate) {
	e.Value += times * other.Value
	e.StandardError = math.Hypot(e.StandardError, times*other.StandardError)
}

// Margin is how far the 95% interval reaches each way.
func (e Estimate) Margin() float64 { return 1.959964 * e.StandardError }

// Root is the standard deviation, if the estimate is of a variance.
func (e Estimate) Root() Estimate {
	if e.Value <= 0 {
		return Estimate{}
	}
	root := math.Sqrt(e.Value)
	return Estimate{root, e.StandardError / (2 * root)}
}

// estimate gives the mean of some figure: that of an ordinary round, and then what each rare line adds to it.
func (s Sample) estimate(figure func(won float64) float64) Estimate {
	usual, variance := s.ordinary.moments(figure)
	total := Estimate{usual, s.ordinary.weight * math.Sqrt(variance/s.ordinary.rounds)}
	for _, g := range s.rare {
		added, variance := g.moments(func(won float64) float64 { return figure(won) - usual })
		total.Add(g.weight, Estimate{added, math.Sqrt(variance / g.rounds)})
	}
	return total
}

// Mean is what the house won in a round.
func (s Sample) Mean() Estimate { return s.estimate(func(won float64) float64 { return won }) }

// Variance is that of a round, about its exact mean.
func (s Sample) Variance(mean float64) Estimate {
	return s.estimate(func(won float64) float64 { return (won - mean) * (won - mean) })
}

// A Round is what the house may win in one round, and the chance of each amount.
type Round []possibility

type possibility struct {
	won    paigow.Cents
	chance float64
}

// Round gives the sample's chances, leaned just enough to have the exact mean. A month has about as many rounds as
// a sample, so without that the sample's own luck would be built into every month.
func (s Sample) Round(mean float64) Round {
	usual, variance := s.ordinary.moments(func(won float64) float64 { return won })
	round := s.ordinary.chances()
	if variance > 0 {
		lean := (mean - s.Mean().Value) / (s.ordinary.weight * variance)
		for i, one := range round {
			round[i].chance *= 1 + lean*(float64(one.won)-usual)
		}
	}
	for _, g := range s.rare {
		round = append(round, g.chances()...)
	}
	return round
}
