package cardrules

import (
	"cmp"
	"context"
	"slices"

	"github.com/paigow/paigow/internal/waylang"
	"github.com/paigow/paigow/paigow/poker"
)

// A Rule is one that was fitted.
type Rule struct {
	waylang.RuleKeys
	// Gain is what it adds to the rules before it, and Frequency is the share of holdings whose setting it changes.
	Gain, Frequency float64
	rule
}

type rule struct {
	// kind is an index into kinds, and play one into its plays.
	kind, play int
	allowed    features
}

const (
	// leastGain is an edge too small to be worth a rule, and limitCost one too small to be worth a further condition.
	leastGain, limitCost = 4e-6, 2e-6
	// starts is how many single cells are widened in search of a rule, for each kind and play.
	starts = 12
	// secondLooks is the most times that every rule is found again, given the others.
	secondLooks = 4
)

// A cell is the classes of a kind that no rule can tell apart.
type cell struct {
	held features
	// Each of these is by play. Gains are over the way's own setting, and changed is the share of holdings that are set otherwise.
	canPlay        [mostPlays]bool
	gains, changed [mostPlays]float64
}

func (r *rule) decides(c *cell) bool { return c.canPlay[r.play] && r.allowed.allow(&c.held) }

func (r *rule) cost() (cost float64) {
	for _, allowed := range r.allowed {
		if allowed != anything {
			cost += limitCost
		}
	}
	return cost
}

// cells are by kind.
type cells [][]cell

func newCells(plays *Plays, gains Gains) cells {
	type key struct {
		kind    int8
		held    features
		canPlay [mostPlays]bool
	}
	all := make(cells, len(kinds))
	indexes := map[key]int{}
	for class, c := range plays.classes {
		if c.kind == noKind {
			continue
		}
		k := key{kind: c.kind, held: c.held}
		for play, setting := range c.byPlay {
			k.canPlay[play] = setting != cannotPlay
		}
		if _, known := indexes[k]; !known {
			indexes[k] = len(all[c.kind])
			all[c.kind] = append(all[c.kind], cell{held: k.held, canPlay: k.canPlay})
		}
		own := &all[c.kind][indexes[k]]
		for play, setting := range c.byPlay {
			if setting > 0 {
				own.gains[play] += gains[class][setting] - gains[class][0]
				own.changed[play] += float64(poker.Class(class).Size()) / poker.Holdings
			}
		}
	}
	return all
}

// Fit returns up to so many rules, in the order in which they are to be tried. That is the best first, where the order does not matter.
//
// It adds whichever rule gains most, ahead of the others or after them. An early rule tends to take on more than it should
// once there are others, so each is then taken out in turn, and the best rule is found in its place.
func Fit(ctx context.Context, plays *Plays, gains Gains, most int) ([]Rule, error) {
	all := newCells(plays, gains)
	var rules []rule
	for range most {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		rules = all.withBest(rules, 0, len(rules))
	}
	for range secondLooks {
		before := all.score(rules)
		for i := 0; i < len(rules); i++ {
			if err := ctx.Err(); err != nil {
				return nil, err
			}
			others := slices.Delete(slices.Clone(rules), i, i+1)
			if again := all.withBest(others, 0, i, len(others)); all.score(again) > all.score(rules) {
				rules = again
			}
		}
		if all.score(rules) < before+leastGain {
			break
		}
	}
	rules = all.bestFirst(rules)
	fitted := all.value(rules)
	for i := range fitted {
		fitted[i].RuleKeys = rules[i].keys()
		if !all.passesOverAny(rules[:i], rules[i]) {
			fitted[i].Play = cmp.Or(plainPlays[fitted[i].Play], fitted[i].Play)
		}
	}
	return fitted, nil
}

// passesOverAny reports whether a rule's play cannot be made for some holding that reaches it, and that it would otherwise decide.
func (all cells) passesOverAny(earlier []rule, r rule) bool {
	return slices.ContainsFunc(all[r.kind], func(c cell) bool {
		return !c.canPlay[r.play] && r.allowed.allow(&c.held) && firstToDecide(earlier, r.kind, &c) < 0
	})
}

// value gives each rule its gain.
func (all cells) value(rules []rule) []Rule {
	valued := make([]Rule, len(rules))
	for i, r := range rules {
		valued[i] = Rule{rule: r}
	}
	for kind := range all {
		for j := range all[kind] {
			c := &all[kind][j]
			if i := firstToDecide(rules, kind, c); i >= 0 {
				valued[i].Gain += c.gains[rules[i].play]
				valued[i].Frequency += c.changed[rules[i].play]
			}
		}
	}
	return valued
}

// firstToDecide is -1 if no rule does.
func firstToDecide(rules []rule, kind int, c *cell) int {
	for i := range rules {
		if rules[i].kind == kind && rules[i].decides(c) {
			return i
		}
	}
	return -1
}

// score is what some rules gain, less what it costs to learn them.
func (all cells) score(rules []rule) (score float64) {
	for _, r := range all.value(rules) {
		score += r.Gain - r.cost() - leastGain
	}
	return score
}

// bestFirst moves each rule ahead of those that gain less, as far as that loses nothing.
func (all cells) bestFirst(rules []rule) []rule {
	const rounding = 1e-12
	for next := 1; next < len(rules); next++ {
		for to := 0; to < next; to++ {
			moved := slices.Insert(slices.Delete(slices.Clone(rules), next, next+1), to, rules[next])
			if all.value(moved)[to].Gain > all.value(rules)[to].Gain && all.score(moved) > all.score(rules)-rounding {
				rules = moved
				break
			}
		}
	}
	return rules
}

// withBest adds the rule that gains most at any of some places, if any gains enough.
func (all cells) withBest(rules []rule, places ...int) []rule {
	best, bestScore := rules, leastGain
	for _, place := range slices.Compact(places) {
		for kind := range kinds {
			for play := range kinds[kind].plays {
				found, score := bestRule(rule{kind: kind, play: play}, all.chances(rules, place, kind, play))
				if score > bestScore {
					best, bestScore = slices.Insert(slices.Clone(rules), place, found), score
				}
			}
		}
	}
	return best
}

// A chance is what a new rule would gain by deciding a cell.
type chance struct {
	held features
	gain float64
}

// chances has one for each cell that a rule at some place could set otherwise, the best first.
func (all cells) chances(rules []rule, place, kind, play int) (chances []chance) {
	for j := range all[kind] {
		c := &all[kind][j]
		gain := c.gains[play]
		if i := firstToDecide(rules, kind, c); i >= place {
			gain -= c.gains[rules[i].play]
		} else if i >= 0 {
			continue
		}
		if c.canPlay[play] && gain != 0 {
			chances = append(chances, chance{c.held, gain})
		}
	}
	slices.SortStableFunc(chances, func(a, b chance) int { return cmp.Compare(b.gain, a.gain) })
	return chances
}
