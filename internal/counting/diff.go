package counting

import (
	"cmp"
	"math"
	"slices"

	"github.com/paigow/paigow/paigow"
)

// A Difference is a class of holding that two house ways set to different strengths.
type Difference struct {
	// Holding is the first of the class.
	Holding       paigow.Holding
	First, Second paigow.Setting
	// Frequency is the share of all holdings that are in the class.
	Frequency float64
	// Cost is the house edge given up by setting this class the second way and
	// not the first. It is negative where the second way earns more.
	Cost float64
}

// Diff lists where two house ways differ, by the size of the cost against a
// player, largest first. The costs sum to the difference of the two edges.
func Diff(first, second, player Strategy, game Game) []Difference {
	reversed := game
	reversed.Banking = !game.Banking
	players := Against(player, reversed)
	playerGain := func(house paigow.Setting) float64 {
		c := players.Counts(house)
		return game.gain(Counts{Wins: c.Losses, Losses: c.Wins})
	}

	var differences []Difference
	for class := range paigow.Class(paigow.ClassCount) {
		h := class.Holding()
		d := Difference{h, first.Set(h), second.Set(h), float64(class.Size()) / paigow.HoldingCount, 0}
		differs := false
		for _, s := range samplesOf(class, game.Rules.Ranking, nil) {
			if a, b := first.Set(s.holding), second.Set(s.holding); !game.Rules.Ranking.Equal(a, b) {
				differs = true
				d.Cost += float64(s.weight) * (playerGain(b) - playerGain(a)) / Deals
			}
		}
		if differs {
			differences = append(differences, d)
		}
	}
	slices.SortStableFunc(differences, func(a, b Difference) int { return cmp.Compare(math.Abs(b.Cost), math.Abs(a.Cost)) })
	return differences
}
