package risk

import (
	"math"
	"testing"

	"gonum.org/v1/gonum/stat/distuv"

	"github.com/paigow/paigow/paigow"
)

func sum(t *testing.T, all ...Rounds) Period {
	t.Helper()
	period, err := Sum(t.Context(), all, nil)
	if err != nil {
		t.Fatal(err)
	}
	return period
}

func TestWinsAndLossesAddUpToABinomial(t *testing.T) {
	round := Round{{won: 25_00, chance: 0.51}, {won: -23_75, chance: 0.49}}
	for _, rounds := range []int64{1, 2, 240, 130_000} {
		period := sum(t, Rounds{round, rounds - 1}, Rounds{round, 1})
		wins := distuv.Binomial{N: float64(rounds), P: 0.51}
		for _, share := range []float64{0.001, 0.05, 0.5, 0.99} {
			total := period.Quantile(share)
			count := float64(total+23_75*paigow.Cents(rounds)) / 48_75
			if count != math.Round(count) || wins.CDF(count) < share || wins.CDF(count-1) >= share {
				t.Errorf("%d rounds: the quantile of %v is %v, which is %v wins", rounds, share, total, count)
			}
		}
		want := wins.CDF(math.Ceil(float64(rounds)*23_75/48_75) - 1)
		if got := period.Below(0); math.Abs(got-want) > 1e-7 {
			t.Errorf("%d rounds lose %v of the time, want %v", rounds, got, want)
		}
	}
}

func TestAJackpotHasItsChanceWhereAmountsMustBeMovedToSteps(t *testing.T) {
	const chance, rounds = 1e-6, 1440
	period := sum(t, Rounds{Round{{won: -800_000_01, chance: chance}, {won: 1_01, chance: 1 - chance}}, rounds})
	if got, want := period.Below(0), 1-math.Pow(1-chance, rounds); period.step == 1 || math.Abs(got-want) > 1e-7 {
		t.Errorf("in steps of %v, a period loses %v of the time, want %v", period.step, got, want)
	}
}
