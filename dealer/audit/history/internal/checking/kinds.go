package checking

import (
	"fmt"
	"maps"
	"slices"

	"github.com/paigow/paigow/dealer/audit"
	"github.com/paigow/paigow/dealer/audit/history/internal/words"
)

// A KindCount says how many findings are of one kind.
type KindCount struct {
	Kind     string `json:"kind"`
	Findings int64  `json:"findings"`
	// Message says so in plain words.
	Message string `json:"message"`
}

// kindsInWords has the kinds of a hand history's findings, in the order of a summary.
var kindsInWords = []struct{ kind, noun, rest string }{
	{audit.Overpaid, "bet", "paid too much"},
	{audit.Underpaid, "bet", "paid too little"},
	{audit.HouseWay, "round", "in which the house's hands were not set the house way"},
	{OverLimit, "bet", "outside the table's limits"},
	{audit.ImpossibleTiles, "round", "with pieces that could not have been dealt"},
	{audit.MissingRound, "gap", "in the numbering"},
	{audit.Duplicate, "bet", "recorded twice"},
	{Misrecorded, "bet", "paid rightly, but recorded wrongly"},
	{audit.Unreadable, "row", "that could not be read"},
}

// CountKinds counts some of the result's faults.
func (r *Result) CountKinds(faults []*Fault) []KindCount {
	counts := map[string]int64{}
	for _, f := range faults {
		counts[f.Kind()]++
	}
	kinds := []KindCount{}
	for _, k := range kindsInWords {
		if counts[k.kind] == 0 {
			continue
		}
		message := words.CountOf(counts[k.kind], k.noun) + " " + k.rest
		if k.kind == audit.MissingRound {
			message = fmt.Sprintf("%s missing (%s)", words.CountOf(r.MissingRounds, "round"), message)
		}
		kinds = append(kinds, KindCount{k.kind, counts[k.kind], message})
	}
	return kinds
}

// CountJournalKinds counts the findings of a dealer's own records.
func CountJournalKinds(findings []audit.Finding) []KindCount {
	counts := map[string]int64{}
	for _, f := range findings {
		counts[f.Kind]++
	}
	kinds := []KindCount{}
	for _, kind := range slices.Sorted(maps.Keys(counts)) {
		kinds = append(kinds, KindCount{kind, counts[kind], fmt.Sprintf("%s of the kind %q", words.CountOf(counts[kind], "finding"), kind)})
	}
	return kinds
}
