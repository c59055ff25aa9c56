package game

import (
	"math"
	"math/bits"

	"github.com/paigow/paigow/paigow"
)

// A Deck is what a fair deal of one game's pieces looks like, whatever the rules.
type Deck struct {
	// Piece is "tile" or "card", and Whole is "set" or "deck".
	Piece, Whole string
	// Size counts the pieces, and Holding those that one position is dealt.
	Size, Holding int
	// Alike is how many pieces are of each kind. Their numbers are consecutive.
	Alike int
	// Groups are the pieces that a cheat might keep from the bank, or give it. The last, the best pieces of all, is the likeliest.
	Groups []Group
	// Grades are made when they are first needed.
	Grades func() *Grades
	// ClassOf is the class of the holding that has the pieces of these numbers, which must all differ.
	ClassOf func(pieces []uint8) int32
	// NameOf names a kind of piece, by its number.
	NameOf func(kind int) string
}

// A Group is some of a deck's pieces, with a bit for each.
type Group struct {
	Name   string
	Pieces uint64
}

// MaxGroups is the most that a deck has.
const MaxGroups = paigow.KindCount + 1

// ChanceOf is how often a holding has any of a group's pieces.
func (d *Deck) ChanceOf(g Group) float64 {
	none := 1.0
	for i := range d.Holding {
		none *= float64(d.Size-bits.OnesCount64(g.Pieces)-i) / float64(d.Size-i)
	}
	return 1 - none
}

// Grades rate every class of holding from 0, a sure loss, to 255, a sure win.
type Grades struct {
	OfClass []uint8
	// Shares are of all holdings, by grade.
	Shares [256]float64
	Mean   float64
}

// GradesToWager is the number of grades that make a difference of one wager.
const GradesToWager = 127.5

// add grades the next class, by what it gains on a wager of one.
func (g *Grades) add(gain, share float64) {
	grade := uint8(math.Round((gain + 1) * GradesToWager))
	g.OfClass = append(g.OfClass, grade)
	g.Shares[grade] += share
	g.Mean += share * float64(grade)
}

// Below is the share of holdings with a lower grade.
func (g *Grades) Below(grade uint8) (share float64) {
	for _, some := range g.Shares[:grade] {
		share += some
	}
	return share
}

// IsGood reports whether a grade is above the mean.
func (g *Grades) IsGood(grade uint8) bool { return float64(grade) > g.Mean }

// GoodShare is the share of holdings that are above the mean.
func (g *Grades) GoodShare() float64 { return 1 - g.Below(uint8(g.Mean)+1) }

// Gain is what a grade is worth above the mean, on a wager of one.
func (g *Grades) Gain(grade uint8) float64 { return (float64(grade) - g.Mean) / GradesToWager }

// Variance is that of a fair holding's grade.
func (g *Grades) Variance() (variance float64) {
	for grade, share := range g.Shares {
		variance += share * (float64(grade) - g.Mean) * (float64(grade) - g.Mean)
	}
	return variance
}

// Tail bounds the chance that n fair holdings have grades that add up to as much as sum, or to as
// little. It is Chernoff's bound, from the exact shares of the grades.
func (g *Grades) Tail(n int, sum float64) float64 {
	excess := sum/float64(n) - g.Mean
	variance := g.Variance()
	if excess*excess*float64(n) < 4*variance {
		return 1 // not worth working out
	}
	// Every slope gives a bound. The best lies near that of a normal distribution.
	least := 0.0
	for _, scale := range []float64{0.6, 0.8, 0.9, 1, 1.1, 1.25, 1.6} {
		slope := scale * excess / variance
		moment := 0.0
		for grade, share := range g.Shares {
			moment += share * math.Exp(slope*(float64(grade)-g.Mean-excess))
		}
		least = min(least, math.Log(moment))
	}
	return math.Exp(float64(n) * least)
}
