package games_test

import (
	"math"
	"math/rand/v2"
	"testing"

	pb "github.com/paigow/paigow/api/paigowv1"
	dt "github.com/paigow/paigow/dealer/internal/dealertest"
	"github.com/paigow/paigow/dealer/internal/games/banked"
)

// Once their play and their rare prizes are allowed for, what is left of a careless player's gain is only the luck of the deal.
func TestExpectationsExplainWhatACarelessPlayerGains(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ game, options, sideBet string }{
		{"tiles", "commission-step=1 fee=0.25", "pair-fortunes-a"},
		{"poker", "variant=face-up", "fortune-with-envy"},
	} {
		m := newTable(t, c.game, c.options+" side-bets="+c.sideBet, 1, 7)
		expect, err := banked.Expect(t.Context(), m.Rules(), func() {})
		dt.Must(t, err)
		random := rand.New(rand.NewPCG(1, 2))
		// These are for the main bet, and then the side bet.
		var luck, squares, variance, byPlay [2]float64
		for range 4000 {
			m.must(m.act(1, dt.Bet(5_00+random.Int64N(10_00), &pb.SideBet{PayTable: c.sideBet, WagerCents: 5_00})))
			choices := m.view(1).GetChoices()
			m.must(m.act(1, choices[random.IntN(len(choices))].GetMove()))
			bet := m.last.GetBanked().GetBets()[0]
			expectations, err := expect(m.last.GetBanked(), 1)
			dt.Must(t, err)
			for i, net := range []int64{bet.GetNetCents(), bet.GetSideBets()[0].GetNetCents()} {
				e := expectations[i]
				left := float64(net) - e.Mean - e.ByPlay - e.ByPrizes
				if left > e.MostGain+1e-6 || -left > e.MostLoss+1e-6 {
					t.Fatalf("%s: a gain of %d is beyond %+v", c.game, net, e)
				}
				luck[i] += left
				squares[i] += left * left
				variance[i] += e.Deviation * e.Deviation
				byPlay[i] += e.ByPlay
			}
		}
		for i := range luck {
			if math.Abs(luck[i]) > 3*math.Sqrt(variance[i]) {
				t.Errorf("%s, bet %d: %.0f is left, with a deviation of %.0f", c.game, i, luck[i], math.Sqrt(variance[i]))
			}
		}
		if math.Abs(squares[0]/variance[0]-1) > 0.05 || byPlay[0] > -3*math.Sqrt(variance[0]) || byPlay[1] != 0 {
			t.Errorf("%s: the variance is %.3f of that expected, and play cost %v", c.game, squares[0]/variance[0], byPlay)
		}
	}
}
