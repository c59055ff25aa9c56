package dominoes

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/paigow/paigow/internal/workers"
)

// A Simulation plays deals between bots, as if in a match without end: the lead
// moves round where the rules move it, and the centre double steps down. Each deal
// starts from no score, and a lead that would go to the last winner goes by lot.
type Simulation struct {
	Rules   *Rules
	Bots    []Bot // one for each seat, or one for all; none means DefaultBot
	Deals   int64
	Seed    uint64 // gives the same Report on any number of workers
	Workers int    // 0 means one for each processor
	// Progress, if set, is told how many deals are done, one call at a time.
	Progress func(done int64)
}

// A Report is what a simulation found.
type Report struct {
	Deals   int64   `json:"deals"`
	Blocked int64   `json:"blocked"` // deals that ended with nobody able to move
	Tied    int64   `json:"tied"`    // deals that nobody won
	Points  int64   `json:"points"`  // all points scored, those of partners once
	Seats   []Tally `json:"seats"`   // by seat
	Bots    []Tally `json:"bots"`    // by name, in the order they first sit
}

// A Tally is the record of one seat, or of a bot over all its seats.
type Tally struct {
	Bot    string `json:"bot"`
	Hands  int64  `json:"hands"` // deals times seats
	Wins   int64  `json:"wins"`
	Points int64  `json:"points"`
}

// WinRate is the share of its hands that won the deal.
func (t Tally) WinRate() float64 { return ratio(t.Wins, t.Hands) }

// PointsPerDeal is the mean score of a hand.
func (t Tally) PointsPerDeal() float64 { return ratio(t.Points, t.Hands) }

// BlockedShare is the share of deals that ended with nobody able to move.
func (r Report) BlockedShare() float64 { return ratio(r.Blocked, r.Deals) }

// PointsPerDeal is the mean of all points scored in a deal.
func (r Report) PointsPerDeal() float64 { return ratio(r.Points, r.Deals) }

func ratio(a, b int64) float64 { return float64(a) / float64(max(b, 1)) }

func (t *Tally) add(other Tally) {
	t.Hands += other.Hands
	t.Wins += other.Wins
	t.Points += other.Points
}

// Run plays the deals. If ctx ends first, it returns the report of those that
// were finished along with ctx's error.
func (s Simulation) Run(ctx context.Context) (Report, error) {
	if err := s.prepare(); err != nil {
		return Report{}, err
	}
	// Random play is so quick that single deals would only contend for the lock.
	batch := int64(512)
	if slices.ContainsFunc(s.Bots, func(bot Bot) bool { return bot != RandomBot }) {
		batch = 1
	}
	report := Report{Seats: make([]Tally, s.Rules.seats)}
	err := workers.Job[Report]{
		Blocks:  workers.BlocksOf(s.Deals, batch),
		Workers: s.Workers,
		Do: func(_ int, block int64) (Report, error) {
			from := block * batch
			return s.play(from, from+min(batch, s.Deals-from))
		},
		Collect: func(part Report) {
			report.add(part)
			if s.Progress != nil {
				s.Progress(report.Deals)
			}
		},
	}.Run(ctx)
	report.nameBots(s.Bots)
	return report, err
}

func (s *Simulation) prepare() error {
	switch {
	case s.Rules == nil:
		return errors.New("a simulation needs rules")
	case s.Deals < 1:
		return fmt.Errorf("a simulation needs at least 1 deal, not %d", s.Deals)
	case s.Workers < 0:
		return fmt.Errorf("a simulation cannot have %d workers", s.Workers)
	case len(s.Bots) > 1 && len(s.Bots) != s.Rules.seats:
		return fmt.Errorf("%d bots cannot fill %d seats: name one for each seat, or one for all", len(s.Bots), s.Rules.seats)
	case slices.Contains(s.Bots, nil):
		return errors.New("a simulation needs a bot in every seat")
	case len(s.Bots) == 0:
		s.Bots = []Bot{DefaultBot}
	}
	s.Bots = slices.Repeat(s.Bots, s.Rules.seats/len(s.Bots))
	return nil
}

// play plays a run of deals, each from a source that its number alone decides.
func (s *Simulation) play(from, to int64) (Report, error) {
	r := s.Rules
	report, d := Report{Seats: make([]Tally, r.seats)}, newDeal(r)
	source := rand.NewPCG(0, 0)
	random := rand.New(source)
	for n := from; n < to; n++ {
		workers.Seed(source, s.Seed, n)
		if err := d.begin(Match{Deals: int(n), Leader: int(n % int64(r.seats))}, random.IntN); err != nil {
			return report, err
		}
		for !d.over {
			if bot, legal := s.Bots[d.turn], d.legal; len(legal) == 1 {
				d.apply(legal[0])
			} else if bot == RandomBot {
				d.apply(legal[random.IntN(len(legal))])
			} else if err := d.Apply(d.Turn(), bot.Move(r, d.View(d.Turn()), random)); err != nil {
				return report, fmt.Errorf("bot %s in seat %d: %w", bot.Name(), d.Turn(), err)
			}
		}
		report.count(d)
	}
	return report, nil
}

func (r *Report) count(d *Deal) {
	r.Deals++
	if d.endedBlocked() {
		r.Blocked++
	}
	if d.winners == 0 {
		r.Tied++
	}
	for seat := range r.Seats {
		points := int64(d.points[seat])
		r.Seats[seat].add(Tally{Hands: 1, Wins: int64(d.winners >> trainOf(seat) & 1), Points: points})
		if seat < d.rules.sides() {
			r.Points += points
		}
	}
}

func (r *Report) add(other Report) {
	r.Deals += other.Deals
	r.Blocked += other.Blocked
	r.Tied += other.Tied
	r.Points += other.Points
	for seat := range r.Seats {
		r.Seats[seat].add(other.Seats[seat])
	}
}

func (r *Report) nameBots(bots []Bot) {
	for seat, bot := range bots {
		r.Seats[seat].Bot = bot.Name()
		i := slices.IndexFunc(r.Bots, func(t Tally) bool { return t.Bot == bot.Name() })
		if i < 0 {
			i = len(r.Bots)
			r.Bots = append(r.Bots, Tally{Bot: bot.Name()})
		}
		r.Bots[i].add(r.Seats[seat])
	}
}
