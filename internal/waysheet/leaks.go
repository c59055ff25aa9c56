package waysheet

import (
	"cmp"
	"slices"
)

// A Leak is the holdings that one rule sets otherwise than a second way does.
type Leak struct {
	Number    int     `json:"number"`
	Rule      string  `json:"rule"`
	Words     string  `json:"words"`
	Classes   int     `json:"classes"`
	Frequency float64 `json:"frequency"`
	// Cost is the house edge that the rule loses to the second way's settings, less what it gains on them.
	Cost  float64 `json:"cost"`
	Loses float64 `json:"loses"`
	Gains float64 `json:"gains"`
}

// Leaks totals the differences from a second way by a sheet's rules.
type Leaks struct{ byRule []Leak }

// Leaks starts a total with no differences.
func (s Sheet) Leaks() *Leaks {
	l := &Leaks{make([]Leak, len(s.Rules))}
	for i, rule := range s.Rules {
		l.byRule[i] = Leak{Number: rule.Number, Rule: rule.Name, Words: rule.Words}
	}
	return l
}

// Add counts one of package odds' differences against the rule at an index, as the way's RuleIndex gives it.
func (l *Leaks) Add(rule int, frequency, cost float64) {
	t := &l.byRule[rule]
	t.Classes, t.Frequency = t.Classes+1, t.Frequency+frequency
	if cost < 0 {
		t.Loses -= cost
	} else {
		t.Gains += cost
	}
	t.Cost = t.Loses - t.Gains
}

// Totals are the rules that have a difference, the leakiest first.
func (l *Leaks) Totals() []Leak {
	totals := slices.DeleteFunc(slices.Clone(l.byRule), func(t Leak) bool { return t.Classes == 0 })
	slices.SortStableFunc(totals, func(x, y Leak) int { return cmp.Compare(y.Cost, x.Cost) })
	return totals
}
