package suspecting

import (
	"fmt"
	"math"

	"github.com/paigow/paigow/dealer/audit/history/internal/checking"
	"github.com/paigow/paigow/dealer/audit/history/internal/game"
	"github.com/paigow/paigow/dealer/audit/history/internal/stats"
	"github.com/paigow/paigow/dealer/audit/history/internal/words"
)

// A dealCount is what some rounds dealt.
type dealCount struct {
	rounds int
	seen   pieceCount
	// withGroup counts the banker's holdings that have a piece of each of the deck's groups, and grades adds up their grades.
	withGroup [game.MaxGroups]int32
	grades    float64
	// edge is what those holdings were worth above the mean, in cents of the wagers against them.
	edge float64
}

func (c *dealCount) add(deck *game.Deck, r *checking.Round) {
	c.rounds++
	c.seen.add(deck, r.Seen)
	for i, group := range deck.Groups {
		c.withGroup[i] += int32(stats.OneIf(r.Bankers&group.Pieces != 0))
	}
	c.grades += float64(r.Grade)
	c.edge += float64(r.Action) * (float64(r.Grade) - deck.Grades().Mean) / game.GradesToWager
}

func (c *dealCount) join(other *dealCount) {
	c.rounds += other.rounds
	c.seen.join(&other.seen)
	for i, n := range other.withGroup {
		c.withGroup[i] += n
	}
	c.grades += other.grades
	c.edge += other.edge
}

// test returns the least likely thing about the rounds, with its chance adjusted for the others that were tried.
func (c *dealCount) test(deck *game.Deck) testResult {
	// The last group has half of the allowance for false alarms, and the other tests share the rest.
	const lastWeight = 2
	otherWeight := 2 * float64(len(deck.Groups)+1)

	worst := testResult{chance: math.Inf(1)}
	consider := func(result testResult, weight float64) {
		result.chance *= weight
		if result.chance < worst.chance {
			worst = result
		}
	}
	consider(c.testGrades(deck), otherWeight)
	consider(c.testPieces(deck), otherWeight)
	last := len(deck.Groups) - 1
	for i := range last {
		consider(c.testGroup(deck, i), otherWeight)
	}
	consider(c.testGroup(deck, last), lastWeight)
	return worst
}

func (c *dealCount) testGrades(deck *game.Deck) testResult {
	grades := deck.Grades()
	return testResult{chance: 2 * grades.Tail(c.rounds, c.grades), words: func() string {
		excess := c.grades/float64(c.rounds) - grades.Mean
		than := "stronger"
		if excess < 0 {
			than = "weaker"
		}
		return fmt.Sprintf("the banker's %s holdings were %s than chance allows, by %.1f%% of a wager",
			words.Grouped(c.rounds), than, 100*math.Abs(excess)/game.GradesToWager)
	}}
}

func (c *dealCount) testPieces(deck *game.Deck) testResult {
	// The far tail of chi-squared needs more rounds than its middle does.
	const leastPerKind = 30
	u := c.seen.test(deck, leastPerKind)
	if u == nil {
		return unremarkable
	}
	return testResult{chance: u.P, words: func() string {
		return fmt.Sprintf("some %ss came up more often than others, in %s rounds (chi-squared %.0f)",
			deck.Piece, words.Grouped(c.rounds), u.ChiSquared)
	}}
}

func (c *dealCount) testGroup(deck *game.Deck, i int) testResult {
	chance := deck.ChanceOf(deck.Groups[i])
	seen := int(c.withGroup[i])
	expected := chance * float64(c.rounds)
	if off := float64(seen) - expected; off*off < 4*expected*(1-chance) {
		return unremarkable // it is within two standard deviations
	}
	tail := min(stats.BinomialTail(seen, c.rounds, chance), stats.BinomialTail(c.rounds-seen, c.rounds, 1-chance))
	return testResult{chance: 2 * tail, words: func() string {
		return fmt.Sprintf("the banker held %s in %s of %s rounds, where chance gives %s",
			deck.Groups[i].Name, words.Grouped(seen), words.Grouped(c.rounds), words.Grouped(whole(expected)))
	}}
}
