package history

import (
	"cmp"
	"math"

	"gonum.org/v1/gonum/floats"
)

// A peeker is one way in which a player might use the banker's hands. They are spared a share of
// the rounds in which another setting would do better, and have extra ones in which they gain on the way.
type peeker struct{ spared, extra float64 }

var peekers = [...]peeker{
	{0.15, 0}, {0.15, 1}, {0.15, 5},
	{0.45, 0}, {0.45, 1}, {0.45, 5}, {0.45, 40},
	{0.85, 0}, {0.85, 5}, {0.85, 40},
}

// ratio is how much likelier the peeker makes what happened than chance does. It is a
// weight over its own mean, so for an honest player it has a mean of 1, however they choose.
func (p peeker) ratio(h hindsight) float64 {
	weight := func(bettered, gained float64) float64 { return 1 - p.spared*bettered + p.extra*gained }
	return weight(float64(oneIf(h.bettered.happened)), float64(oneIf(h.gained.happened))) / weight(h.bettered.chance, h.gained.chance)
}

// choices are the settings that a player chose, weighed as evidence that they saw the banker's hands.
type choices struct {
	count int
	// Each peeker's product of ratios is recent times e to the earlier. A logarithm for every row would take as long as reading it.
	recent, earlier [len(peekers)]float64

	// bettered counts those that were, expected adds up the chances, and saved the wagers by which they differ.
	bettered        int
	expected, saved float64
}

func (c *choices) add(h hindsight, wager float64) {
	if h.bettered.chance+h.gained.chance == 0 {
		return
	}
	for i, p := range peekers {
		if c.count%64 == 0 {
			c.earlier[i], c.recent[i] = c.logRatio(i), 1
		}
		c.recent[i] *= p.ratio(h)
	}
	bettered := oneIf(h.bettered.happened)
	c.count, c.bettered, c.expected = c.count+1, c.bettered+bettered, c.expected+h.bettered.chance
	c.saved += wager * (h.bettered.chance - float64(bettered))
}

func (c *choices) logRatio(peeker int) float64 {
	return c.earlier[peeker] + math.Log(cmp.Or(c.recent[peeker], 1))
}

// evidence is the logarithm of the mean of the peekers' ratios, and of 1 for seeing nothing. That too has a mean of 1.
func (c *choices) evidence() float64 {
	logs := []float64{0}
	for i := range peekers {
		logs = append(logs, c.logRatio(i))
	}
	return floats.LogSumExp(logs) - math.Log(float64(len(logs)))
}
