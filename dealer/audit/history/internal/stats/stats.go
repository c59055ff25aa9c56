// Package stats has the arithmetic that the parts of an audit share.
package stats

import (
	"math"

	"gonum.org/v1/gonum/mathext"

	"github.com/paigow/paigow/internal/cell"
	"github.com/paigow/paigow/paigow"
)

// FalseAlarms is the largest share of honest histories that may have a suspect.
const FalseAlarms = 0.01

// BinomialTail is the chance of k or more in n tries.
func BinomialTail(k, n int, chance float64) float64 {
	if k <= 0 || chance >= 1 {
		return 1
	}
	return mathext.RegIncBeta(float64(k), float64(n-k+1), chance)
}

// Plus adds to a sum of money. It stops short of the ends of an int64, which only absurd amounts could reach.
func Plus(sum int64, amount paigow.Cents) int64 {
	const end = math.MaxInt64 - 4*int64(cell.MaxAmount)
	return min(max(sum+int64(amount), -end), end)
}

// OneIf is 1 for true and 0 for false.
func OneIf(is bool) int {
	if is {
		return 1
	}
	return 0
}
