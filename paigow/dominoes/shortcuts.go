package dominoes

import (
	"math/bits"
	"slices"
)

// Where any tile that matches an end of the line may be played, most questions
// about a position are answered by one bit mask, without asking the referee.
// The conformance test holds these answers to the referee's.

func (d *Deal) hasShortcuts() bool { return d.plain && d.laid > 0 }

// fits has a bit for each play of a hand: the half that it leaves open, plus 32
// on the right end.
func (d *Deal) fits(h *hand) uint64 {
	shows := &d.shows[Line]
	return uint64(h.partners(shows[Left].Low)) | uint64(h.partners(shows[Right].Low))<<32
}

// linePlays has the move for each half shown and each bit of fits.
var linePlays = func() (plays [32][64]Move) {
	for shows := range uint8(maxHalf + 1) {
		for open := range uint8(maxHalf + 1) {
			plays[shows][open] = Move{Play, tileOf(shows, open), End{Line, Left}, open}
			plays[shows][32+open] = Move{Play, tileOf(shows, open), End{Line, Right}, open}
		}
	}
	return plays
}()

// appendFits writes four moves at a time and drops the surplus, which costs
// less than mispredicting where a loop over the bits would stop.
func (d *Deal) appendFits(moves []Move, fits uint64) []Move {
	length := len(moves) + bits.OnesCount64(fits)
	rows := [2]*[64]Move{&linePlays[d.shows[Line][Left].Low&31], &linePlays[d.shows[Line][Right].Low&31]}
	next := func() *Move {
		bit := bits.TrailingZeros64(fits) & 63
		fits &= fits - 1
		return &rows[bit>>5][bit]
	}
	for fits != 0 {
		moves = slices.Grow(moves, 4)[:len(moves)+4]
		out := (*[4]Move)(moves[len(moves)-4:])
		out[0] = *next()
		out[1] = *next()
		out[2] = *next()
		out[3] = *next()
	}
	return moves[:length]
}

func (d *Deal) anyFits() bool {
	var fits uint64
	for seat := range d.hands {
		fits |= d.fits(&d.hands[seat])
	}
	return fits != 0
}

// plainlyLegal recognises most legal moves, and no illegal one.
func (d *Deal) plainlyLegal(m Move) bool {
	switch {
	case !d.hasShortcuts():
		return d.plain && d.mustLead && m == Move{Kind: Lead, Tile: d.first}
	case m.Kind != Play:
		return m == Move{Kind: Pass} && d.fits(d.hand()) == 0 && d.drawable() == 0
	}
	return m.At.Train == Line && m.At.Side-Left <= Right-Left &&
		m.Tile == tileOf(d.shows[Line][m.At.Side].Low, m.Open) && d.hand().has(m.Tile)
}
