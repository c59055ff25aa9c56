package explaining

import (
	"slices"

	"github.com/paigow/paigow/dealer/audit/history/internal/checking"
	"github.com/paigow/paigow/dealer/audit/history/internal/game"
	"github.com/paigow/paigow/paigow"
)

// Symptoms are enough of the faults at tables with the same terms to suggest alternatives to those terms.
type symptoms struct {
	// charges counts the wrong payouts by what the house kept.
	charges map[charge]int
	// sample has one in every so many of the faults seen.
	sample      []*checking.Fault
	seen, every int
}

const (
	maxCharges = 1 << 14
	maxSample  = 4000
	// maxFitted is how many different commissions and fees are looked for under one set of rules.
	maxFitted = 8
)

func newSymptoms() *symptoms { return &symptoms{charges: map[charge]int{}, every: 1} }

func (s *symptoms) add(f *checking.Fault) {
	gain := f.Row.Action * paigow.Cents(f.Row.Outcome)
	c := charge{gain: gain, kept: gain - f.Row.Net}
	if f.IsMainBet() && (len(s.charges) < maxCharges || s.charges[c] > 0) {
		s.charges[c]++
	}
	s.seen++
	if s.seen%s.every == 0 {
		s.sample = append(s.sample, f)
	}
	if len(s.sample) == maxSample {
		for i := range maxSample / 2 {
			s.sample[i] = s.sample[2*i+1]
		}
		s.sample = s.sample[:maxSample/2]
		s.every *= 2
	}
}

// alternatives are the terms that would explain some of the faults. Any that is not seen in the sample explains too little to matter.
func (s *symptoms) alternatives(given *game.Terms) (found []game.Alternative) {
	for _, other := range given.Alternatives(given.Money) {
		if slices.ContainsFunc(s.sample, func(f *checking.Fault) bool { return explains(&other, f) }) {
			found = append(found, other)
		}
	}
	for range maxFitted {
		money := fitCharges(s.charges, given.Money)
		// One bet alone can be explained by some rate or other.
		if s.removeCharges(money) < 2 {
			break
		}
		found = append(found, game.Alternative{
			Terms: game.Terms{Game: given.Game, Money: money},
			Words: chargeInWords(money, given.Money),
			Flags: game.FlagsFor(money.Options(), given.Money.Options()),
		})
	}
	return found
}

// removeCharges forgets the payouts that some rules explain, and returns how many those were.
func (s *symptoms) removeCharges(money paigow.Rules) (removed int) {
	for c, count := range s.charges {
		if money.Charge(c.gain) == c.kept {
			removed += count
			delete(s.charges, c)
		}
	}
	return removed
}
