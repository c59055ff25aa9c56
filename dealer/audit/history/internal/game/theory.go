package game

import (
	"math"

	"github.com/paigow/paigow/paigow"
)

// A Theory is the chances of a player who sets the house way against it.
type Theory struct {
	Win, Lose float64
	// WinError is the most by which Win may be too low, where it is from a sample.
	WinError float64
	// Best is what the best play gains on a wager of one, before commission.
	Best float64

	// These are of Win and Lose, over the banker's holdings.
	winVariance, loseVariance, covariance float64
}

type chances struct{ win, lose float64 }

// add counts a share of the banker's holdings, from two separate measures of the chances against them.
func (t *Theory) add(a, b chances, share float64) {
	t.Win += share * (a.win + b.win) / 2
	t.Lose += share * (a.lose + b.lose) / 2
	t.winVariance += share * a.win * b.win
	t.loseVariance += share * a.lose * b.lose
	t.covariance += share * (a.win*b.lose + a.lose*b.win) / 2
}

// finish turns the sums of squares into variances, once every holding has been added.
func (t *Theory) finish() {
	t.winVariance -= t.Win * t.Win
	t.loseVariance -= t.Lose * t.Lose
	t.covariance -= t.Win * t.Lose
}

// A Risk is the house's side of one bet, in cents.
type Risk struct {
	Mean, Variance float64
	// Shared is the standard deviation that is due to the banker's hand, which every bet of a round meets.
	Shared float64
}

// Risk is that of a bet with so much in action.
func (t *Theory) Risk(action paigow.Cents, rules paigow.Rules) Risk {
	stake := float64(action)
	paid := float64(action - rules.Commission.On(action))
	mean := t.Lose*stake - t.Win*paid
	return Risk{
		Mean:     mean + float64(rules.Fee),
		Variance: t.Lose*stake*stake + t.Win*paid*paid - mean*mean,
		Shared:   math.Sqrt(max(0, stake*stake*t.loseVariance+paid*paid*t.winVariance-2*stake*paid*t.covariance)),
	}
}
