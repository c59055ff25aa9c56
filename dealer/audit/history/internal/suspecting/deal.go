package suspecting

import (
	"fmt"
	"math"
	"math/bits"

	"gonum.org/v1/gonum/floats"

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
	// good counts those that were above the mean.
	good int
}

// A dealResult is what one test of the deal found. Its functions are called only for a suspect.
type dealResult struct {
	chance float64
	words  func() string
	// weigh says how telling a round is, and tell says why, in words that follow the banker's hands.
	weigh func(*checking.Round) float64
	tell  func(*checking.Round) string
}

// fairDeal is the result of a test that found nothing.
var fairDeal = dealResult{chance: 1}

func (c *dealCount) add(deck *game.Deck, r *checking.Round) {
	c.rounds++
	c.seen.add(deck, r.Seen)
	for i, group := range deck.Groups {
		c.withGroup[i] += int32(stats.OneIf(r.Bankers&group.Pieces != 0))
	}
	c.grades += float64(r.Grade)
	c.good += stats.OneIf(deck.Grades().IsGood(r.Grade))
}

func (c *dealCount) join(other *dealCount) {
	c.rounds += other.rounds
	c.seen.join(&other.seen)
	for i, n := range other.withGroup {
		c.withGroup[i] += n
	}
	c.grades += other.grades
	c.good += other.good
}

// test returns the least likely thing about the rounds, with its chance adjusted for the others that were tried.
func (c *dealCount) test(deck *game.Deck) dealResult {
	// The last group has half of the allowance for false alarms, and the other tests share the rest.
	const lastWeight = 2
	otherWeight := 2 * float64(len(deck.Groups)+1)

	worst := dealResult{chance: math.Inf(1)}
	consider := func(result dealResult, weight float64) {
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

func (c *dealCount) testGrades(deck *game.Deck) dealResult {
	grades := deck.Grades()
	result := dealResult{chance: 2 * grades.Tail(c.rounds, c.grades)}
	if result.chance >= 1 {
		return fairDeal
	}
	than, sign := "stronger", 1.0
	if c.grades < grades.Mean*float64(c.rounds) {
		than, sign = "weaker", -1
	}
	result.words = func() string {
		return fmt.Sprintf("the banker was dealt %s %ss than chance allows: a better holding than average in %s",
			than, deck.Piece, againstChance(c.good, c.rounds, grades.GoodShare()))
	}
	result.weigh = func(r *checking.Round) float64 { return 2 + sign*grades.Gain(r.Grade) }
	result.tell = func(r *checking.Round) string { return ", " + standing(grades, r.Grade) }
	return result
}

func (c *dealCount) testPieces(deck *game.Deck) dealResult {
	// The far tail of chi-squared needs more rounds than its middle does.
	const leastPerKind = 30
	u := c.seen.test(deck, leastPerKind)
	if u == nil || u.P > stats.FalseAlarms {
		return fairDeal
	}
	kinds := c.seen.byKind(deck)
	most, least := floats.MaxIdx(kinds), floats.MinIdx(kinds)
	count := func(r *checking.Round, kind int) int {
		return bits.OnesCount64(r.Seen >> (kind * deck.Alike) & (1<<deck.Alike - 1))
	}
	return dealResult{
		chance: u.P,
		words: func() string {
			return fmt.Sprintf("some %ss came up more often than others. In %s rounds the %s was seen %s times and the %s %s times, "+
				"where chance gives about %s of each",
				deck.Piece, words.Grouped(c.rounds), deck.NameOf(most), words.Grouped(whole(kinds[most])),
				deck.NameOf(least), words.Grouped(whole(kinds[least])), roughly(float64(u.Tiles)/float64(len(kinds))))
		},
		weigh: func(r *checking.Round) float64 { return float64(1 + deck.Alike + count(r, most) - count(r, least)) },
		tell: func(r *checking.Round) string {
			times := []string{"not at all", "once", "twice"}
			return fmt.Sprintf(", and at the whole table the %s came %s, and the %s %s",
				deck.NameOf(most), times[count(r, most)], deck.NameOf(least), times[count(r, least)])
		},
	}
}

func (c *dealCount) testGroup(deck *game.Deck, i int) dealResult {
	group := deck.Groups[i]
	chance := deck.ChanceOf(group)
	seen := int(c.withGroup[i])
	expected := chance * float64(c.rounds)
	if off := float64(seen) - expected; off*off < 4*expected*(1-chance) {
		return fairDeal // it is within two standard deviations
	}
	tail := min(stats.BinomialTail(seen, c.rounds, chance), stats.BinomialTail(c.rounds-seen, c.rounds, 1-chance))
	isTooOften := float64(seen) > expected
	has := func(r *checking.Round) bool { return r.Bankers&group.Pieces != 0 }
	return dealResult{
		chance: 2 * tail,
		words:  func() string { return "the banker held " + group.Name + " in " + againstChance(seen, c.rounds, chance) },
		// Of the rounds that fit, the most telling are those where it made the most difference.
		weigh: func(r *checking.Round) float64 {
			sign := float64(2*stats.OneIf(isTooOften) - 1)
			return 2 + sign*deck.Grades().Gain(r.Grade) + 4*float64(stats.OneIf(has(r) == isTooOften))
		},
		tell: func(r *checking.Round) string {
			if has(r) {
				return ", with " + group.Name
			}
			return ", without " + group.Name
		},
	}
}
