package history

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/paigow/paigow/paigow"
)

// A rival is rules that a table may have been dealt by, in place of those that it is held to.
type rival struct {
	terms
	// words say what was done, and flags, if there are any, would hold the file to it.
	words, flags string
	// ofWay says that it bears on the house's settings, and not on payouts.
	ofWay bool
	// plain says that one fault is enough for a hint, since no slip would look like it.
	plain bool
}

func wayRival(g game, name, given string) rival {
	return rival{terms: terms{game: g}, ofWay: true, flags: "--way " + name, words: fmt.Sprintf("The house's hands were set by the way %s, not %s", name, given)}
}

// copiesToPlayer is a game judged as if the player were the banker.
type copiesToPlayer struct{ game }

func (g copiesToPlayer) outcome(player, banker setting) paigow.Outcome {
	return -g.game.outcome(banker, player)
}

func copiesRival(g game, money paigow.Rules) rival {
	return rival{terms: terms{copiesToPlayer{g}, money}, words: "Copies were given to the player, not the banker"}
}

// fits reports whether a main bet was paid, or the house's hands were set, as the rival would have it.
func (v *rival) fits(given *terms, r *row) bool {
	if v.ofWay {
		banker, _ := v.setting(r.bankerHands)
		_, kept := v.houseWay(banker)
		return kept
	}
	outcome := r.outcome
	if v.game != given.game {
		player, _ := v.setting(r.hands)
		banker, _ := v.setting(r.bankerHands)
		outcome = v.outcome(player, banker)
	}
	return r.net == due(r, outcome, v.money)
}

// explains reports whether a fault is none by the rival's rules.
func (v *rival) explains(f *fault) bool {
	if v.ofWay {
		return f.slip == wrongSetting && v.fits(f.table.terms, f.bankersRow())
	}
	return f.isMainBet() && v.fits(f.table.terms, f.row)
}

// Symptoms are enough of the faults at tables with the same terms to suggest their rivals.
type symptoms struct {
	charges map[charge]int
	// sample has one in every so many of the faults seen.
	sample      []*fault
	seen, every int
}

func (s *symptoms) add(f *fault) {
	const mostCharges, mostSampled = 1 << 14, 4000
	gain := f.row.action * paigow.Cents(f.row.outcome)
	if c := (charge{gain, gain - f.row.net}); f.isMainBet() && (len(s.charges) < mostCharges || s.charges[c] > 0) {
		s.charges[c]++
	}
	if s.seen++; s.seen%s.every == 0 {
		s.sample = append(s.sample, f)
	}
	if len(s.sample) == mostSampled {
		for i := range mostSampled / 2 {
			s.sample[i] = s.sample[2*i+1]
		}
		s.sample, s.every = s.sample[:mostSampled/2], 2*s.every
	}
}

// rivals are the rules that would explain some of the faults. One that is not seen in the sample explains too little to matter.
func (s *symptoms) rivals(given *terms) []rival {
	charges := s.charges
	rivals := slices.DeleteFunc(given.rivals(given.money), func(v rival) bool { return !slices.ContainsFunc(s.sample, v.explains) })
	for range maxFitted {
		money := fitCharges(charges, given.money)
		explained := 0
		maps.DeleteFunc(charges, func(c charge, count int) bool {
			if money.Charge(c.gain) == c.kept {
				explained += count
			}
			return money.Charge(c.gain) == c.kept
		})
		// One bet alone can be explained by some rate or other.
		if explained < 2 {
			break
		}
		rivals = append(rivals, rival{terms: terms{given.game, money}, words: chargeInWords(money, given.money), flags: flagsFor(money.Options(), given.money.Options())})
	}
	return rivals
}

// maxFitted is how many different commissions and fees are looked for under one set of rules.
const maxFitted = 8

// A charge is what the house kept of a gain.
type charge struct{ gain, kept paigow.Cents }

// fitCharges returns the commission or fee that explains the most charges. Of equals it takes the least change.
func fitCharges(charges map[charge]int, given paigow.Rules) paigow.Rules {
	sample := slices.SortedFunc(maps.Keys(charges), func(a, b charge) int {
		return cmp.Or(charges[b]-charges[a], cmp.Compare(a.gain, b.gain), cmp.Compare(a.kept, b.kept))
	})
	sample = sample[:min(len(sample), 500)]
	best, most, fewest := given, -1, 0
	counts := make([]int, len(sample))
	for i, c := range sample {
		counts[i] = charges[c]
	}
	try := func(commission paigow.Commission, fee paigow.Cents) {
		fits := 0
		for i, c := range sample {
			if commission.On(c.gain)+fee == c.kept {
				fits += counts[i]
			}
		}
		changes, old := 0, given.Commission
		for _, changed := range [...]bool{commission.Rate != old.Rate, commission.Step != old.Step, commission.RoundDown != old.RoundDown} {
			if changed {
				changes++
			}
		}
		if fits > most || fits == most && changes < fewest {
			best.Commission, best.Fee, most, fewest = commission, fee, fits, changes
		}
	}
	try(given.Commission, given.Fee)
	for _, rate := range append([]paigow.Rate{given.Commission.Rate}, usualRates...) {
		for _, down := range []bool{given.Commission.RoundDown, !given.Commission.RoundDown} {
			for _, step := range []paigow.Cents{given.Commission.Step, 1, 25, 5, 10, 20, 50, 1_00, 5_00} {
				try(paigow.Commission{Rate: rate, Step: step, RoundDown: down}, 0)
			}
		}
	}
	free := given.Commission
	free.Rate = paigow.Rate{}
	for _, c := range sample {
		if c.kept > 0 && c.kept <= paigow.MaxWager && c.gain <= 0 {
			try(free, c.kept)
		}
	}
	return best
}

// usualRates are 5%, 1/21, and then every quarter of a percent up to 10%.
var usualRates = func() (rates []paigow.Rate) {
	add := func(numerator, denominator int64) {
		rate, _ := paigow.NewRate(numerator, denominator) // all lie between 0 and 1
		rates = append(rates, rate)
	}
	add(1, 20)
	add(1, 21)
	for _, parts := range []int64{100, 200, 400} {
		for n := range parts/10 + 1 {
			if parts == 100 || n%2 == 1 {
				add(n, parts)
			}
		}
	}
	return rates
}()

func chargeInWords(rules, given paigow.Rules) string {
	rounding := func(c paigow.Commission) string {
		if c.RoundDown {
			return fmt.Sprint("down to ", max(c.Step, 1))
		}
		return fmt.Sprint("up to ", max(c.Step, 1))
	}
	charge := func(r paigow.Rules) string {
		switch {
		case r.Fee > 0:
			return fmt.Sprint("a flat fee of ", r.Fee)
		case r.Commission.Rate == paigow.Rate{}:
			return "nothing"
		case rounding(rules.Commission) != rounding(given.Commission):
			return fmt.Sprintf("%v commission, rounded %s", r.Commission.Rate, rounding(r.Commission))
		}
		return fmt.Sprint(r.Commission.Rate, " commission")
	}
	if rules.Fee == given.Fee && rules.Commission.Rate == given.Commission.Rate {
		return fmt.Sprintf("Commission was rounded %s, not %s", rounding(rules.Commission), rounding(given.Commission))
	}
	return fmt.Sprintf("The house took %s in place of %s", charge(rules), charge(given))
}

// flagsFor spells the flags that turn one set of options into another.
func flagsFor(want, have map[string]string) string {
	var flags []string
	for _, key := range slices.Sorted(maps.Keys(want)) {
		switch fee, _ := paigow.ParseCents(want["fee"]); {
		case want[key] == have[key], key == "commission" && fee > 0:
		case key == "commission", key == "commission-step":
			flags = append(flags, "--"+key+" "+want[key])
		default:
			flags = append(flags, "--option "+key+"="+want[key])
		}
	}
	return strings.Join(flags, " ")
}
