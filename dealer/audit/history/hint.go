package history

import (
	"cmp"
	"fmt"
	"iter"
	"maps"
	"slices"
	"strings"

	"github.com/paigow/paigow/paigow"
	"github.com/paigow/paigow/paigow/houseway"
)

// suggest looks for settings that would explain the findings at the table in hand.
func (c *checker) suggest() {
	if c.wrongPayouts > 0 {
		c.suggestRules()
	}
	if c.wrongSettings > 0 {
		c.suggestWay()
	}
}

func (c *checker) hintf(format string, args ...any) {
	place := "In this file"
	if c.table.name != "" {
		place = "At table " + c.table.name
	}
	c.report.Hints = append(c.report.Hints, place+", "+fmt.Sprintf(format, args...))
}

// A judged bet is a main bet whose hands could have been dealt.
type judged struct {
	*row
	key            key
	player, banker paigow.Setting
}

func (c *checker) judgedBets() iter.Seq[judged] {
	return func(yield func(judged) bool) {
		for _, k := range c.table.keys {
			r := c.rows.at(k.row)
			if r.unreadable || r.void || r.duplicate || r.sideBet != 0 {
				continue
			}
			player, ok := r.hands.setting()
			if banker, possible := r.bankerHands.setting(); ok && possible && !yield(judged{r, k, player, banker}) {
				return
			}
		}
	}
}

func (c *checker) wrongUnder(rules paigow.Rules) (wrong int) {
	for bet := range c.judgedBets() {
		if bet.net != due(bet.row, rules.Ranking.Outcome(bet.player, bet.banker), rules) {
			wrong++
		}
	}
	return wrong
}

// A charge is what the house kept of a gain.
type charge struct{ gain, kept paigow.Cents }

func (c *checker) suggestRules() {
	given := c.table.Rules
	best, was := given, c.wrongUnder(given)
	wrong := was
	// One bet alone can be explained by some rate or other.
	if fitted := fitCharges(c.sampleCharges(), given); fitted != given {
		if left := c.wrongUnder(fitted); was-left >= 2 && 2*left <= was {
			best, wrong = fitted, left
		}
	}
	flipped := best
	if flipped.Ranking = paigow.GeeByFace; best.Ranking == paigow.GeeByFace {
		flipped.Ranking = paigow.GeeLast
	}
	if left := c.wrongUnder(flipped); left < wrong {
		best, wrong = flipped, left
	}
	if best != given {
		c.hintf("%s would fit: %s.", flagsFor(best, given), remaining(wrong, was, "payouts"))
	}
}

func remaining(left, was int, what string) string {
	if left == 0 {
		return fmt.Sprintf("none of the %s would be wrong, in place of %d", what, was)
	}
	return fmt.Sprintf("%d of the %s would be wrong, in place of %d", left, what, was)
}

// sampleCharges counts the first few hundred different charges.
func (c *checker) sampleCharges() map[charge]int {
	const most = 500
	charges := map[charge]int{}
	for bet := range c.judgedBets() {
		gain := bet.action * paigow.Cents(c.table.Rules.Ranking.Outcome(bet.player, bet.banker))
		if charges[charge{gain, gain - bet.net}]++; len(charges) == most {
			break
		}
	}
	return charges
}

// fitCharges returns the commission or fee that explains the most charges. Of equals it takes the least change.
func fitCharges(charges map[charge]int, given paigow.Rules) paigow.Rules {
	sample := slices.SortedFunc(maps.Keys(charges), func(a, b charge) int {
		return cmp.Or(charges[b]-charges[a], cmp.Compare(a.gain, b.gain), cmp.Compare(a.kept, b.kept))
	})
	best, most, fewest := given, -1, 0
	try := func(commission paigow.Commission, fee paigow.Cents) {
		fits := 0
		for _, c := range sample {
			if commission.On(c.gain)+fee == c.kept {
				fits += charges[c]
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

// flagsFor spells the flags that turn one set of rules into another.
func flagsFor(rules, given paigow.Rules) string {
	var flags []string
	want, have := rules.Options(), given.Options()
	for _, key := range slices.Sorted(maps.Keys(want)) {
		switch {
		case want[key] == have[key], key == "commission" && rules.Fee > 0:
		case key == "commission", key == "commission-step":
			flags = append(flags, "--"+key+" "+want[key])
		default:
			flags = append(flags, "--option "+key+"="+want[key])
		}
	}
	return strings.Join(flags, " ")
}

func (c *checker) suggestWay() {
	rounds := map[paigow.Setting]int{}
	last := key{round: noRound}
	for bet := range c.judgedBets() {
		if bet.row.banker == paigow.House && (bet.key.round != last.round || bet.key.series != last.series) {
			rounds[bet.banker]++
		}
		last = bet.key
	}
	best, least := "", c.wrongSettings/2+1
	for _, name := range houseway.Names() {
		way, err := houseway.Named(name)
		if err != nil {
			continue
		}
		wrong := 0
		for set, count := range rounds {
			if !c.table.Rules.Ranking.Equal(set, way.Set(set.Holding())) {
				wrong += count
			}
		}
		if wrong < least && c.wrongSettings-wrong >= 2 {
			best, least = name, wrong
		}
	}
	if best != "" {
		c.hintf("--way %s would fit: %s.", best, remaining(least, c.wrongSettings, "banker's settings"))
	}
}
