package paigow

import "math/bits"

// Commission is the house's share of a win.
type Commission struct {
	Rate Rate
	// Step is what the commission is rounded to. Zero means one cent.
	Step Cents
	// RoundDown rounds in the player's favour.
	RoundDown bool
}

// On returns the commission on a win, which is never more than the win.
// A push or a loss pays none.
func (c Commission) On(win Cents) Cents {
	if win <= 0 {
		return 0
	}
	numerator, denominator := c.Rate.Fraction()
	// 128 bits, so that no amount can overflow.
	high, low := bits.Mul64(uint64(win), uint64(numerator))
	cents, remainder := bits.Div64(high, low, uint64(denominator))

	step := uint64(max(c.Step, 1))
	rounded := cents - cents%step
	if !c.RoundDown && (rounded < cents || remainder > 0) {
		rounded += step
	}
	return Cents(min(rounded, uint64(win)))
}
