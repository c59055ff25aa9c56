package explaining

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/paigow/paigow/dealer/audit/history/internal/stats"
	"github.com/paigow/paigow/paigow"
)

// A charge is what the house kept of a gain.
type charge struct{ gain, kept paigow.Cents }

// fitCharges returns the commission or fee that explains the most charges. Of equals it takes the least change.
func fitCharges(charges map[charge]int, given paigow.Rules) paigow.Rules {
	const mostTried = 500
	commonest := slices.SortedFunc(maps.Keys(charges), func(a, b charge) int {
		return cmp.Or(charges[b]-charges[a], cmp.Compare(a.gain, b.gain), cmp.Compare(a.kept, b.kept))
	})
	commonest = commonest[:min(len(commonest), mostTried)]

	best := given
	mostFits, fewestChanges := -1, 0
	for _, rules := range likelyCharges(given, commonest) {
		fits := 0
		for _, c := range commonest {
			if rules.Commission.On(c.gain)+rules.Fee == c.kept {
				fits += charges[c]
			}
		}
		changes := countChanges(rules.Commission, given.Commission)
		if fits > mostFits || fits == mostFits && changes < fewestChanges {
			best = rules
			mostFits, fewestChanges = fits, changes
		}
	}
	return best
}

// countChanges counts a new step above 1.00 twice, since another rate is the likelier where wagers are round.
func countChanges(a, b paigow.Commission) int {
	steps := stats.OneIf(a.Step != b.Step) + stats.OneIf(a.Step != b.Step && a.Step > 1_00)
	return stats.OneIf(a.Rate != b.Rate) + steps + stats.OneIf(a.RoundDown != b.RoundDown)
}

// likelyCharges are the given rules, each usual commission, and as a fee whatever was kept of a bet that did not win.
func likelyCharges(given paigow.Rules, charges []charge) []paigow.Rules {
	likely := []paigow.Rules{given}
	add := func(commission paigow.Commission, fee paigow.Cents) {
		rules := given
		rules.Commission = commission
		rules.Fee = fee
		likely = append(likely, rules)
	}
	for _, rate := range append([]paigow.Rate{given.Commission.Rate}, usualRates...) {
		for _, down := range []bool{given.Commission.RoundDown, !given.Commission.RoundDown} {
			for _, step := range []paigow.Cents{given.Commission.Step, 1, 25, 5, 10, 20, 50, 1_00, 5_00} {
				add(paigow.Commission{Rate: rate, Step: step, RoundDown: down}, 0)
			}
		}
	}
	free := given.Commission
	free.Rate = paigow.Rate{}
	for _, c := range charges {
		if c.kept > 0 && c.kept <= paigow.MaxWager && c.gain <= 0 {
			add(free, c.kept)
		}
	}
	return likely
}

// usualRates are 5%, 1/21, and then each whole percent, half and quarter up to 10%.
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
	if rules.Fee == given.Fee && rules.Commission.Rate == given.Commission.Rate {
		return fmt.Sprintf("Commission was rounded %s, not %s", rounding(rules.Commission), rounding(given.Commission))
	}
	taken := func(r paigow.Rules) string {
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
	return fmt.Sprintf("The house took %s in place of %s", taken(rules), taken(given))
}

func rounding(c paigow.Commission) string {
	if c.RoundDown {
		return fmt.Sprint("down to ", max(c.Step, 1))
	}
	return fmt.Sprint("up to ", max(c.Step, 1))
}
