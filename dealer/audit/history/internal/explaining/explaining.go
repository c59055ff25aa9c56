// Package explaining groups the faults of a history by their causes: other rules than it was held to, or one mistake made often.
package explaining

import (
	"cmp"
	"math"
	"slices"

	"github.com/paigow/paigow/dealer/audit/history/internal/checking"
	"github.com/paigow/paigow/dealer/audit/history/internal/stats"
)

// A Cause is what explains several findings.
type Cause struct {
	Message string `json:"message"`
	// Findings counts those that it explains, and Cents adds up their sizes.
	// Wrong settings cut both ways, so for them it is what they came to in the end.
	Findings int64 `json:"findings"`
	Cents    int64 `json:"cents"`
	// Table, Dealer and Player are set if all its findings share them.
	Table  string `json:"table,omitempty"`
	Dealer string `json:"dealer,omitempty"`
	Player string `json:"player,omitempty"`
	// From and To are the times of its first finding and its last, as they were written.
	From string `json:"from,omitempty"`
	To   string `json:"to,omitempty"`
	// Scattered marks a rare mistake that no dealer or table makes more than the others.
	Scattered bool `json:"scattered,omitempty"`
}

const (
	// leastCause is the fewest findings that make a cause.
	leastCause = 3
	maxCauses  = math.MaxUint16
)

// An Explanation is the causes of a history's faults.
type Explanation struct {
	// Hints name settings that would fit the history better than those that it was held to.
	Hints []string

	checked *checking.Result
	// causes are in the order in which they were found. The first ruleCauses of them are other rules, and the rest mistakes.
	causes     []Cause
	ruleCauses int
}

// Explain finds the causes, and sets each fault's. Those numbers stand until [Explanation.Rank].
func Explain(checked *checking.Result) *Explanation {
	e := &Explanation{Hints: []string{}, checked: checked}
	if checked.Faults.Len() > 0 {
		e.explainByRules()
		e.ruleCauses = len(e.causes)
		e.explainByMistakes()
	}
	return e
}

// IsGeneral reports whether a fault comes of a rule that was applied to more than one player. Ask before [Explanation.Rank].
func (e *Explanation) IsGeneral(f *checking.Fault) bool {
	return f.Cause > 0 && int(f.Cause) <= e.ruleCauses && e.causes[f.Cause-1].Player == ""
}

// add completes the cause of some faults. It is worded for all of them, and counts those that the report shows.
func (e *Explanation) add(cause Cause, faults []*checking.Fault) {
	if len(e.causes) == maxCauses {
		return
	}
	first := faults[0]
	cause.Table = first.Table.Name
	cause.Dealer = e.checked.Dealers.List[first.Row.Dealer]
	cause.Player = e.checked.PlayerNames[first.Row.Player]
	span := e.checked.Calendar.NewSpan()
	var net int64
	for _, f := range faults {
		f.Cause = uint16(len(e.causes) + 1)
		span.Add(f.Row.Time)
		if !f.Hidden {
			cause.Findings++
			cause.Cents = stats.Plus(cause.Cents, f.Cost())
			net = stats.Plus(net, f.Gain())
		}
		if f.Table.Number != first.Table.Number {
			cause.Table = ""
		}
		if f.Row.Dealer != first.Row.Dealer {
			cause.Dealer = ""
		}
		if f.Row.Player != first.Row.Player || f.IsOfRound() {
			cause.Player = ""
		}
	}
	if first.Mistake == checking.WrongSetting {
		cause.Cents = max(net, -net)
	}
	cause.From, cause.To = span.Ends()
	cause.Message += whereAndWhen(cause) + "."
	e.causes = append(e.causes, cause)
}

func whereAndWhen(c Cause) (words string) {
	if c.Table != "" {
		words += " at table " + c.Table
	}
	if c.Dealer != "" {
		words += " by dealer " + c.Dealer
	}
	if c.Player != "" {
		words += ", always for player " + c.Player
	}
	switch {
	case c.From == "":
		return words
	case c.To == "" || c.To == c.From:
		return words + ", at " + c.From
	default:
		return words + ", from " + c.From + " to " + c.To
	}
}

// Rank returns the causes that the report shows, the most serious first, and numbers the faults' causes to match.
func (e *Explanation) Rank() []Cause {
	order := make([]int, len(e.causes))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return bySeriousness(e.causes[a], e.causes[b]) })
	ranked := []Cause{}
	newNumbers := make([]uint16, len(e.causes)+1)
	for _, i := range order {
		if e.causes[i].Findings > 0 {
			ranked = append(ranked, e.causes[i])
			newNumbers[i+1] = uint16(len(ranked))
		}
	}
	for f := range e.checked.Faults.All() {
		f.Cause = newNumbers[f.Cause]
	}
	return ranked
}

// bySeriousness puts the costliest first, but what can be mended before what is scattered.
func bySeriousness(a, b Cause) int {
	return cmp.Or(stats.OneIf(a.Scattered)-stats.OneIf(b.Scattered), cmp.Compare(b.Cents, a.Cents), cmp.Compare(b.Findings, a.Findings))
}
