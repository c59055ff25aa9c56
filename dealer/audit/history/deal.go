package history

import (
	"fmt"
	"math"
	"math/bits"

	"gonum.org/v1/gonum/mathext"

	"github.com/paigow/paigow/paigow"
)

// Uniformity is a chi-squared test, with 15 degrees of freedom, that the 16 kinds of tile are dealt equally often.
type Uniformity struct {
	Tiles      int64   `json:"tiles"`
	ChiSquared float64 `json:"chi_squared"`
	// P is the chance that a fair deal looks at least this uneven.
	P float64 `json:"p"`
}

// Even reports whether P is at least 0.001.
func (u Uniformity) Even() bool { return u.P >= 0.001 }

// uniformity tests all the tiles that were seen, and the banker's.
func (c *checker) uniformity() (all, bankers *Uniformity) {
	const leastPerKind = 5
	var shown, held pieceCount
	for r := range c.rounds.all() {
		if r.shown != 0 && r.table.deck() == tileDeck && c.showsTable(r.table.number) {
			shown.add(tileDeck, r.shown)
			held.add(tileDeck, r.bankers)
		}
	}
	return shown.test(tileDeck, leastPerKind), held.test(tileDeck, leastPerKind)
}

type pieceCount struct {
	each [64]int32
	// freedom sums n(size-n) over the rounds. Pieces are dealt without replacement,
	// so the more of them a round shows, the less their counts can vary.
	freedom int64
}

func (c *pieceCount) add(d *deck, set uint64) {
	n := bits.OnesCount64(set)
	c.freedom += int64(n * (d.size - n))
	for rest := set; rest != 0; rest &= rest - 1 {
		c.each[bits.TrailingZeros64(rest)&63]++
	}
}

// test is nil unless each kind's count could vary as freely as one that is expected to be least.
func (c *pieceCount) test(d *deck, least float64) *Uniformity {
	kinds, u := make([]float64, d.size/d.alike), &Uniformity{}
	scale := float64(c.freedom) / float64(d.size-1) / float64(len(kinds))
	if scale < least {
		return nil
	}
	for piece, seen := range c.each[:d.size] {
		kinds[piece/d.alike] += float64(seen)
		u.Tiles += int64(seen)
	}
	for _, seen := range kinds {
		off := seen - float64(u.Tiles)/float64(len(kinds))
		u.ChiSquared += off * off / scale
	}
	u.P = mathext.GammaIncRegComp(float64(len(kinds)-1)/2, u.ChiSquared/2)
	return u
}

// A dealCount is what some rounds dealt.
type dealCount struct {
	rounds int
	shown  pieceCount
	// marked counts the banker's holdings that have each of the deck's marks, and grades adds up their worths.
	marked [maxMarks]int32
	grades float64
	// edge is what those holdings were worth above the mean, in cents of the wagers against them.
	edge float64
}

const maxMarks = paigow.KindCount + 1

func (c *dealCount) add(d *deck, r *round) {
	c.rounds++
	c.shown.add(d, r.shown)
	for i, m := range d.marks {
		c.marked[i] += int32(min(r.bankers&m.pieces, 1))
	}
	c.grades += float64(r.worth)
	c.edge += float64(r.action) * (float64(r.worth) - d.worths().mean) / gradesToWager
}

func (c *dealCount) join(other *dealCount) {
	c.rounds, c.grades, c.edge = c.rounds+other.rounds, c.grades+other.grades, c.edge+other.edge
	c.shown.freedom += other.shown.freedom
	for i, n := range other.shown.each {
		c.shown.each[i] += n
	}
	for i, n := range other.marked {
		c.marked[i] += n
	}
}

// test returns the least likely thing about the rounds, with its chance adjusted for the others that were tried.
func (c *dealCount) test(d *deck) (p float64, words func() string) {
	// The far tail of chi-squared needs more rounds than its middle does.
	const leastPerKind = 30
	// The last mark has half of the allowance for false alarms, and the other tests share the rest.
	others := 2 * float64(len(d.marks)+1)
	w, than := d.worths(), "stronger"
	if c.grades < w.mean*float64(c.rounds) {
		than = "weaker"
	}
	p, words = others*2*w.tail(c.rounds, c.grades), func() string {
		return fmt.Sprintf("the banker's %s holdings were %s than chance allows, by %.1f%% of a wager",
			grouped(c.rounds), than, 100*math.Abs(c.grades/float64(c.rounds)-w.mean)/gradesToWager)
	}
	if u := c.shown.test(d, leastPerKind); u != nil && others*u.P < p {
		p, words = others*u.P, func() string {
			return fmt.Sprintf("some %ss came up more often than others, in %s rounds (chi-squared %.0f)", d.piece, grouped(c.rounds), u.ChiSquared)
		}
	}
	for i, m := range d.marks {
		chance, seen := d.chanceOf(m), int(c.marked[i])
		expected := chance * float64(c.rounds)
		if off := float64(seen) - expected; off*off < 4*expected*(1-chance) {
			continue
		}
		weight := others
		if i == len(d.marks)-1 {
			weight = 2
		}
		if tail := weight * 2 * min(binomialTail(seen, c.rounds, chance), binomialTail(c.rounds-seen, c.rounds, 1-chance)); tail < p {
			p, words = tail, func() string {
				return fmt.Sprintf("the banker held %s in %s of %s rounds, where chance gives %s", m.name, grouped(seen), grouped(c.rounds), grouped(int64(math.Round(expected))))
			}
		}
	}
	return p, words
}
