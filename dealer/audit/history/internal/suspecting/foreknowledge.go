package suspecting

import (
	"fmt"
	"math"

	"gonum.org/v1/gonum/floats"

	"github.com/paigow/paigow/dealer/audit/history/internal/checking"
	"github.com/paigow/paigow/dealer/audit/history/internal/game"
	"github.com/paigow/paigow/dealer/audit/history/internal/stats"
	"github.com/paigow/paigow/dealer/audit/history/internal/words"
)

// A peeker is one way in which a player might use the banker's hands. They are spared a share of
// the rounds in which another setting would do better, and have extra ones in which they gain on the way.
type peeker struct{ spared, extra float64 }

var peekers = [...]peeker{
	{0.15, 0}, {0.15, 1}, {0.15, 5},
	{0.45, 0}, {0.45, 1}, {0.45, 5}, {0.45, 40},
	{0.85, 0}, {0.85, 5}, {0.85, 40},
}

func (p peeker) weight(bettered, gained float64) float64 {
	return 1 - p.spared*bettered + p.extra*gained
}

// ratio is how much likelier the peeker makes what happened than chance does. It is a
// weight over its own mean, so for an honest player it has a mean of 1, however they choose.
func (p peeker) ratio(h game.Hindsight) float64 {
	happened := p.weight(float64(stats.OneIf(h.Bettered.Happened)), float64(stats.OneIf(h.Gained.Happened)))
	return happened / p.weight(h.Bettered.Chance, h.Gained.Chance)
}

// choices are the settings that a player chose, weighed as evidence that they saw the banker's hands.
type choices struct {
	count int
	// A logarithm for every row would take as long as reading it. So each peeker's recent ratios
	// are multiplied together, and now and then the logarithm of that is added to the earlier ones'.
	recent, earlier [len(peekers)]float64

	// bettered counts those that were, and expected adds up the chances.
	bettered int
	expected float64
}

// recentRatios is few enough that their product cannot overflow.
const recentRatios = 64

func (c *choices) add(h game.Hindsight) {
	if h.Bettered.Chance+h.Gained.Chance == 0 {
		return
	}
	for i, p := range peekers {
		if c.count%recentRatios == 0 {
			c.earlier[i] = c.logRatio(i)
			c.recent[i] = 1
		}
		c.recent[i] *= p.ratio(h)
	}
	bettered := stats.OneIf(h.Bettered.Happened)
	c.count++
	c.bettered += bettered
	c.expected += h.Bettered.Chance
}

func (c *choices) logRatio(peeker int) float64 {
	if c.count == 0 {
		return 0
	}
	return c.earlier[peeker] + math.Log(c.recent[peeker])
}

// evidence is the logarithm of the mean of the peekers' ratios, and of 1 for seeing nothing. That too has a mean of 1.
func (c *choices) evidence() float64 {
	logs := []float64{0}
	for i := range peekers {
		logs = append(logs, c.logRatio(i))
	}
	return floats.LogSumExp(logs) - math.Log(float64(len(logs)))
}

func (c *conduct) chanceOfChoices() float64 {
	var evidence float64
	for _, some := range c.choices {
		evidence += some.evidence()
	}
	// By Markov's inequality, an honest player's likelihood reaches x no more than once in x.
	return math.Exp(-evidence)
}

// followChoices finds the settings that suited the banker's hands against the odds.
func (f *follower) followChoices(c *conduct) {
	f.see = func(s *checking.Sighting) {
		if !isFirstMainBet(s) {
			return
		}
		h := s.Table.Hindsight(s.Player, s.Banker, uint64(s.Round))
		f.addCents(s, float64(s.Row.Action)*(h.Bettered.Chance-float64(stats.OneIf(h.Bettered.Happened))))
		seen := *s
		if h.Gained.Happened {
			f.addBet(s, 2-h.Gained.Chance, func() string { return tellChoice(&seen, true) })
		} else if !h.Bettered.Happened {
			f.addBet(s, h.Bettered.Chance, func() string { return tellChoice(&seen, false) })
		}
	}
	f.words = func() string {
		var bettered int
		var expected float64
		for _, some := range c.choices {
			bettered += some.bettered
			expected += some.expected
		}
		return fmt.Sprintf("set their hands as if they could see the banker's. Another setting would have done better in %s, "+
			"where someone who made the same choices blind could expect %s.", words.CountOf(bettered, "round"), roughly(expected))
	}
}

func tellChoice(s *checking.Sighting, gained bool) string {
	why := "No other setting did better against"
	if gained {
		usual, _ := s.Table.WayOf(s.Player)
		why = "That did better than the house way, " + s.Table.Show(usual).Faces() + ", against"
	}
	return fmt.Sprintf("They set %s. %s the banker's %s. Look for a glimpse of the banker's %ss, or a signal.",
		s.Table.Show(s.Row.Hands).Faces(), why, s.Table.Show(s.Row.BankerHands).Faces(), s.Table.Deck().Piece)
}
