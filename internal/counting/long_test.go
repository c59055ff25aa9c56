//go:build long

package counting

import (
	"math/rand/v2"
	"testing"
)

func TestLongSolve(t *testing.T) {
	got := must(Solve(t.Context(), fivePercent.Rules.Commission.Rate, nil))
	t.Logf("holds %.7f, bound %.7f", got.Holds, got.Bound)
	// The game's value is known to lie between 2.3744% and 2.3754%.
	if got.Holds < 0.02374 || got.Holds > got.Bound || got.Bound < 0.023744 || got.Bound > 0.02376 {
		t.Errorf("holds %f with a bound of %f", got.Holds, got.Bound)
	}
}

func TestLongExactEqualsThePlainLoop(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 3))
	player, banker, game := randomWay(random), randomWay(random), everyGame()[2]
	if got, want := Exact(player, banker, game), plainExact(player, banker, game.Rules.Ranking); got != want {
		t.Errorf("got %v, want %v", got, want)
	}
}
