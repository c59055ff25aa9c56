package tiengow

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/paigow/paigow/internal/workers"
)

// sitting is how many deals the bank is carried through before it is drawn again.
// Deals that share a bank are not independent, but sittings are, so the error is reckoned from those.
const sitting = 20

// A Simulation plays deals between bots, in sittings of 20 that each begin with a lot for the bank.
type Simulation struct {
	Rules   Rules
	Bots    []Bot // one for each seat, or one for all; none means DefaultBot
	Deals   int64
	Seed    uint64 // gives the same Report on any number of workers
	Workers int    // 0 means one for each processor
	// Progress, if set, is told how many deals are done, one call at a time.
	Progress func(done int64)
}

// A Report is what a simulation found.
type Report struct {
	Deals      int64
	BankerWins int64
	// Finishes and Sweeps count the deals that had each.
	Finishes map[Finish]int64
	Sweeps   map[Sweep]int64
	Seats    [Seats]Tally
}

// A Tally is one seat's record, in units.
type Tally struct {
	Bot                           string
	Deals, Wins, Units, WorstLoss int64

	// Sums over the sittings, of their units and their deals.
	sittings, unitsSquared, unitsByDeals, dealsSquared int64
}

// Gain is the mean of a deal, and its standard error. That is 0 until there have been two sittings.
func (t Tally) Gain() (mean, standardError float64) {
	mean = float64(t.Units) / float64(max(t.Deals, 1))
	if t.sittings < 2 {
		return mean, 0
	}
	spread := float64(t.unitsSquared) - 2*mean*float64(t.unitsByDeals) + mean*mean*float64(t.dealsSquared)
	return mean, math.Sqrt(max(spread, 0)*float64(t.sittings)/float64(t.sittings-1)) / float64(t.Deals)
}

// Run plays the deals. If ctx ends first, it returns the report of those that
// were finished along with ctx's error.
func (s Simulation) Run(ctx context.Context) (Report, error) {
	switch {
	case s.Deals < 1:
		return Report{}, fmt.Errorf("a simulation needs at least 1 deal, not %d", s.Deals)
	case s.Workers < 0:
		return Report{}, fmt.Errorf("a simulation cannot have %d workers", s.Workers)
	case len(s.Bots) > 1 && len(s.Bots) != Seats:
		return Report{}, fmt.Errorf("%d bots cannot fill %d seats: name one for each seat, or one for all", len(s.Bots), Seats)
	case slices.Contains(s.Bots, nil):
		return Report{}, errors.New("a simulation needs a bot in every seat")
	case len(s.Bots) == 0:
		s.Bots = []Bot{DefaultBot}
	}
	s.Bots = slices.Repeat(s.Bots, Seats/len(s.Bots))
	report := Report{Finishes: map[Finish]int64{}, Sweeps: map[Sweep]int64{}}
	for i, bot := range s.Bots {
		report.Seats[i].Bot = bot.Name()
	}

	err := workers.Job[[]Result]{
		Blocks:  workers.BlocksOf(s.Deals, sitting),
		Workers: s.Workers,
		Do:      func(_ int, n int64) ([]Result, error) { return s.sit(n) },
		Collect: func(results []Result) {
			report.add(results)
			if s.Progress != nil {
				s.Progress(report.Deals)
			}
		},
	}.Run(ctx)
	return report, err
}

// sit plays the nth sitting, from a source that its number alone decides.
func (s *Simulation) sit(n int64) (results []Result, _ error) {
	var source rand.PCG
	workers.Seed(&source, s.Seed, n)
	random := rand.New(&source)
	var bank Bank
	for range min(sitting, s.Deals-n*sitting) {
		d, err := s.Rules.Deal(bank, random.IntN)
		if err != nil {
			return nil, err
		}
		for d.turn != 0 {
			seat, bot := d.turn, s.Bots[d.turn-1]
			if bot == RandomBot { // which needs no view
				legal := d.legal()
				d.put(legal[random.IntN(len(legal))])
			} else if err := d.Apply(seat, bot.Move(s.Rules, d.View(seat), random)); err != nil {
				return nil, fmt.Errorf("bot %s in seat %d: %w", bot.Name(), seat, err)
			}
		}
		result, _ := d.Result()
		results = append(results, result)
		bank = result.NextBank
	}
	return results, nil
}

func (r *Report) add(results []Result) {
	var units [Seats]int64
	for _, result := range results {
		if result.Winner == result.Bank.Seat {
			r.BankerWins++
		}
		if result.Finish != "" {
			r.Finishes[result.Finish]++
		}
		if result.Sweep != "" {
			r.Sweeps[result.Sweep]++
		}
		r.Seats[result.Winner-1].Wins++
		for i, gain := range result.Net {
			units[i] += int64(gain)
			r.Seats[i].WorstLoss = max(r.Seats[i].WorstLoss, -int64(gain))
		}
	}
	deals := int64(len(results))
	r.Deals += deals
	for i, gain := range units {
		t := &r.Seats[i]
		t.Deals = t.Deals + deals
		t.Units = t.Units + gain
		t.sittings = t.sittings + 1
		t.unitsSquared = t.unitsSquared + gain*gain
		t.unitsByDeals = t.unitsByDeals + gain*deals
		t.dealsSquared = t.dealsSquared + deals*deals
	}
}
