package returns

import (
	"testing"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer/internal/store"
)

func TestPlayExplainsAnyLossAndNoMoreGainThanAnExperts(t *testing.T) {
	// A million bets of 1, with an edge of 2.4% and a deviation of 0.77. The band reaches 0.405% each way.
	usual := store.Return{Stakes: 1e6, Wagers: 1e6, Expected: -24_000, BySkill: 7000, Variance: 0.77 * 0.77 * 1e6, MostGain: 1, MostLoss: 1}
	for _, c := range []struct {
		who    string
		wins   int64
		byPlay float64
		want   pb.Band
	}{
		{"lucky", 980_000, 0, pb.Band_BAND_WITHIN},
		{"overpaid", 980_100, 0, pb.Band_BAND_ABOVE},
		{"underpaid", 971_900, 0, pb.Band_BAND_BELOW},
		{"careless", 876_000, -100_000, pb.Band_BAND_WITHIN},
		{"careless and overpaid", 886_000, -100_000, pb.Band_BAND_ABOVE},
		{"expert", 983_000, 7000, pb.Band_BAND_WITHIN},
		{"able to see the banker's hand", 1_076_000, 100_000, pb.Band_BAND_ABOVE},
	} {
		r := usual
		r.Wins, r.ByPlay = c.wins, c.byPlay
		between := store.BetReturn{Bet: betweenPlayers, Return: store.Return{Stakes: 10, Wagers: 1e6, Wins: 5}}
		period := judgePeriod(1, []store.BetReturn{between, {Bet: mainBet, Return: r}})
		if got := period.GetBets()[0].GetExpected().GetBand(); got != c.want || period.GetTotal().GetExpected().GetBand() != c.want {
			t.Errorf("players who are %s give %v", c.who, period)
		}
	}
}
