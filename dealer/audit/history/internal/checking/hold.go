package checking

import (
	"math"

	"github.com/paigow/paigow/dealer/audit/history/internal/game"
	"github.com/paigow/paigow/dealer/audit/history/internal/record"
	"github.com/paigow/paigow/dealer/audit/history/internal/stats"
	"github.com/paigow/paigow/paigow"
)

// Takings are what the house won of some bets that it banked.
type Takings struct {
	Bets         int64 `json:"bets"`
	WageredCents int64 `json:"wagered_cents"`
	WonCents     int64 `json:"won_cents"`
	// Actual is the hold: what was won over what was wagered, and not over the drop.
	Actual float64 `json:"actual"`
}

func (t *Takings) addBet(r *record.Row) {
	t.Bets++
	t.WageredCents = stats.Plus(t.WageredCents, r.Action)
	t.WonCents = stats.Plus(t.WonCents, -r.Net)
}

// share is an amount over what was wagered. Rounding keeps the order of the rows from showing in the last digits.
func (t *Takings) share(cents float64) float64 {
	return math.Round(cents/float64(t.WageredCents)*1e8) / 1e8
}

// finished is nil if there were no bets.
func (t Takings) finished() *Takings {
	if t.Bets == 0 {
		return nil
	}
	t.Actual = t.share(float64(t.WonCents))
	return &t
}

// Hold is the house's takings on the main bets that it banked, beside what theory gives.
type Hold struct {
	Takings
	// Theoretical is the mean for these wagers if players set the house way.
	Theoretical float64 `json:"theoretical"`
	// Chance alone leaves Actual between Low and High 95 times in 100.
	Low  float64 `json:"low"`
	High float64 `json:"high"`
}

// InBand reports whether the actual hold lies between Low and High.
func (h Hold) InBand() bool { return h.Low <= h.Actual && h.Actual <= h.High }

// holdSums are a [Hold] in the making. The amounts are in cents.
type holdSums struct {
	main           Takings
	mean, variance float64
	// The bets of one round rise and fall together, with the banker's hand. Shared adds up their [game.Risk.Shared].
	round  int64
	shared float64
}

func (s *holdSums) addBet(r *record.Row, risk game.Risk, round int64) {
	if s.round != round {
		s.round = round
		s.shared = 0
	}
	s.main.addBet(r)
	s.mean += risk.Mean
	s.variance += risk.Variance + 2*risk.Shared*s.shared
	s.shared += risk.Shared
}

// add takes in the sums of other rounds.
func (s *holdSums) add(other *holdSums) {
	s.main.Bets += other.main.Bets
	s.main.WageredCents = stats.Plus(s.main.WageredCents, paigow.Cents(other.main.WageredCents))
	s.main.WonCents = stats.Plus(s.main.WonCents, paigow.Cents(other.main.WonCents))
	s.mean += other.mean
	s.variance += other.variance
}

func (s *holdSums) hold() *Hold {
	takings := s.main.finished()
	if takings == nil {
		return nil
	}
	const z95 = 1.959964
	margin := z95 * math.Sqrt(s.variance)
	share := takings.share
	return &Hold{Takings: *takings, Theoretical: share(s.mean), Low: share(s.mean - margin), High: share(s.mean + margin)}
}
