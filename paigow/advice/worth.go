package advice

import (
	"context"
	"math"

	"github.com/paigow/paigow/internal/risk"
	"github.com/paigow/paigow/paigow"
)

// A Worth is what the house wins from one player in an hour. Its amounts are rounded to the table's smallest.
type Worth struct {
	// Player is the name of the player's way, or [Optimal]. Terms say what they pay.
	Player string `json:"player"`
	Way    string `json:"way"`
	Terms  string `json:"terms"`
	// Seats counts the players at the table, which bears only on envy.
	Seats int     `json:"seats"`
	Pace  float64 `json:"pace"`
	// Bets has the main bet, and then each side bet.
	Bets []BetWorth `json:"bets"`
	// Mean is exact.
	Mean paigow.Cents `json:"mean_cents"`
	// StandardDeviation is exact with no side bet. Otherwise it is found by dealing, since a good hand wins both bets,
	// and Margin is how far its 95% interval reaches each way.
	StandardDeviation paigow.Cents `json:"standard_deviation_cents"`
	Margin            paigow.Cents `json:"standard_deviation_margin_cents"`
}

// A BetWorth is one bet's part of a [Worth].
type BetWorth struct {
	// Name is the pay table's, or "main".
	Name string `json:"name"`
	// Wager is the mean of a mix.
	Wager     paigow.Cents `json:"wager_cents"`
	HouseEdge float64      `json:"house_edge"`
	Mean      paigow.Cents `json:"mean_cents"`
}

// Worth is what one of the players at a table is worth to the house in an hour.
func (c *Cache) Worth(ctx context.Context, t Table, p Players, work Work) (Worth, error) {
	if err := p.check([]Table{t}); err != nil {
		return Worth{}, err
	}
	s, err := c.seat(t, p)
	if err != nil {
		return Worth{}, err
	}
	found, variance, err := s.oneSeat(ctx, work)
	if err != nil {
		return Worth{}, err
	}

	unit := t.Terms.Money.Unit()
	var hour risk.Estimate
	hour.Add(p.Pace, variance)
	worth := Worth{
		Player: s.players.Skill.Name(), Way: s.adviser.way.Name(), Terms: s.adviser.terms.String(), Seats: s.players.Seats, Pace: p.Pace,
		Mean:              nearest(p.Pace*found.mean, unit),
		StandardDeviation: nearest(hour.Root().Value, unit),
		Margin:            nearest(hour.Root().Margin(), unit),
	}
	addBet := func(name string, wager, mean float64) {
		worth.Bets = append(worth.Bets, BetWorth{name, nearest(wager, unit), mean / wager, nearest(p.Pace*mean, unit)})
	}
	wagered := 0.0
	for _, wager := range s.players.Wagers {
		wagered += float64(wager)
	}
	addBet("main", wagered/float64(len(s.players.Wagers)), found.mainMean)
	for _, bet := range found.sideBets {
		addBet(bet.Bet.Name(), float64(bet.Wager), sideBetMean(bet, s.players.Seats))
	}
	return worth, nil
}

// oneSeat measures one player's round, and deals only if they make a side bet.
func (s seating) oneSeat(ctx context.Context, work Work) (found measure, variance risk.Estimate, err error) {
	if s.players.SideWager != 0 {
		found, err = newMoneyStudy().measure(ctx, s, dealing{rounds: UsualSample, oneSeat: true}, work)
		if err != nil {
			return found, variance, err
		}
		return found, found.sample.Variance(found.mean), nil
	}
	exact, err := s.adviser.Odds(ctx, s.players.Skill, work)
	if err != nil {
		return found, variance, err
	}
	found.mainMean, variance.Value = s.mainBet(exact.Counts)
	found.mean = found.mainMean
	return found, variance, nil
}

// nearest rounds a figure in cents to a multiple of a unit.
func nearest(cents float64, unit paigow.Cents) paigow.Cents {
	return paigow.Cents(math.Round(cents/float64(unit))) * unit
}
