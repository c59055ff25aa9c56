// Package explaining groups the faults of a history by their causes: other rules than it was held to, or one mistake made often.
package explaining

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"github.com/paigow/paigow/dealer/audit/history/internal/checking"
	"github.com/paigow/paigow/dealer/audit/history/internal/stats"
	"github.com/paigow/paigow/dealer/audit/history/internal/words"
	"github.com/paigow/paigow/internal/money"
)

// A Cause is what explains several findings.
type Cause struct {
	Message string `json:"message"`
	// Findings counts those that it explains, and Cents adds up their sizes.
	// Wrong settings cut both ways, so for them it is what they came to in the end.
	Findings int64 `json:"findings"`
	Cents    int64 `json:"cents"`
	// Currency is that of Cents. What went wrong in two currencies is two causes.
	Currency string `json:"currency,omitempty"`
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

// Size says how many findings it explains, and what they come to if that is anything.
func (c Cause) Size() string {
	size := words.CountOf(c.Findings, "finding")
	if c.Cents != 0 {
		size += ", worth " + money.Format(c.Cents, c.Currency)
	}
	return size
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

// add completes the cause of some faults. It is worded for all of them, and becomes one cause for each currency that they moved.
func (e *Explanation) add(cause Cause, faults []*checking.Fault) {
	e.locate(&cause, faults)
	cause.Message += whereAndWhen(cause) + "."
	if !faults[0].HasAmount() {
		e.count(cause, faults)
		return
	}
	byCurrency := map[uint8][]*checking.Fault{0: faults}
	if len(e.checked.Currencies) > 1 {
		clear(byCurrency)
		for _, f := range faults {
			byCurrency[f.Row.Currency] = append(byCurrency[f.Row.Currency], f)
		}
	}
	for _, currency := range slices.Sorted(maps.Keys(byCurrency)) {
		cause.Currency = e.checked.Currencies[currency]
		e.count(cause, byCurrency[currency])
	}
}

// locate gives a cause its period, and the table, the dealer and the player that all its faults share.
func (e *Explanation) locate(cause *Cause, faults []*checking.Fault) {
	first := faults[0]
	cause.Table = first.Table.OriginalName
	cause.Dealer = e.checked.Dealers.List[first.Row.Dealer]
	cause.Player = e.checked.PlayerNames[first.Row.Player]
	span := e.checked.Calendar.NewSpan()
	for _, f := range faults {
		span.Add(f.Row.Time)
		if f.Table.Original != first.Table.Original {
			cause.Table = ""
		}
		if f.Row.Dealer != first.Row.Dealer {
			cause.Dealer = ""
		}
		if f.Row.Player != first.Row.Player || f.IsOfRound() {
			cause.Player = ""
		}
	}
	cause.From, cause.To = span.Ends()
}

// count gives a cause its faults, and adds up those that the report shows.
func (e *Explanation) count(cause Cause, faults []*checking.Fault) {
	if len(e.causes) == maxCauses {
		return
	}
	var net int64
	for _, f := range faults {
		f.Cause = uint16(len(e.causes) + 1)
		if !f.Hidden {
			cause.Findings++
			cause.Cents = stats.Plus(cause.Cents, f.Cost())
			net = stats.Plus(net, f.Gain())
		}
	}
	if faults[0].Mistake == checking.WrongSetting {
		cause.Cents = max(net, -net)
	}
	e.causes = append(e.causes, cause)
}

func whereAndWhen(c Cause) (text string) {
	if c.Table != "" {
		text += " at table " + c.Table
	}
	if c.Dealer != "" {
		text += " by dealer " + c.Dealer
	}
	if c.Player != "" {
		text += ", always for player " + c.Player
	}
	if c.From != "" {
		text += ", " + words.Period(c.From, c.To)
	}
	return text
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
