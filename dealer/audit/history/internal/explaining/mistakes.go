package explaining

import (
	"fmt"
	"maps"
	"slices"

	"github.com/paigow/paigow/dealer/audit/history/internal/checking"
	"github.com/paigow/paigow/dealer/audit/history/internal/stats"
	"github.com/paigow/paigow/dealer/audit/history/internal/words"
)

// An ownership says which table, dealer or player a fault is of, and how many rows each of those has.
type ownership struct {
	ownerOf func(*checking.Fault) uint32
	rows    []int32
}

// explainByMistakes groups the faults that no rule explains.
func (e *Explanation) explainByMistakes() {
	byMistake := map[string][]*checking.Fault{}
	for f := range e.checked.Faults.All() {
		if f.Cause == 0 {
			mistake := e.mistakeInWords(f)
			byMistake[mistake] = append(byMistake[mistake], f)
		}
	}
	tableRows := make([]int32, len(e.checked.TableNames.List))
	for _, t := range e.checked.Tables {
		tableRows[t.Original] += int32(len(t.Keys))
	}
	for _, mistake := range slices.Sorted(maps.Keys(byMistake)) {
		e.explainMistake(mistake, byMistake[mistake], tableRows)
	}
}

// explainMistake makes a cause for each table or dealer that has more than its share of one mistake, and then one for the rest.
func (e *Explanation) explainMistake(mistake string, faults []*checking.Fault, tableRows []int32) {
	tables := ownership{func(f *checking.Fault) uint32 { return f.Table.Original }, tableRows}
	dealers := ownership{func(f *checking.Fault) uint32 { return f.Row.Dealer }, e.checked.DealerRows}
	players := ownership{func(f *checking.Fault) uint32 { return f.Row.Player }, e.checked.PlayerRows}

	// A table's mistakes are its dealer's if one made most of them, and otherwise no fault of whoever was on duty.
	var groups [][]*checking.Fault
	ofTables, rest := e.setApart(faults, tables)
	for _, own := range ofTables {
		if e.isMostlyOneDealers(own) {
			rest = append(rest, own...)
		} else {
			groups = append(groups, own)
		}
	}
	ofDealers, rest := e.setApart(rest, dealers)
	ofTables, rest = e.setApart(rest, tables)

	for _, own := range slices.Concat(groups, ofDealers, ofTables) {
		// A friend's payments must not be lost among the dealer's other mistakes.
		ofPlayers, others := e.setApart(own, players)
		if len(ofPlayers) == 1 && len(others) < len(ofPlayers[0]) && !own[0].IsOfRound() {
			own = ofPlayers[0]
			rest = append(rest, others...)
		}
		e.add(Cause{Message: mistake}, own)
	}
	switch {
	case len(rest) < leastCause:
	case len(rest)*100 < int(e.checked.Rows.Len()):
		e.add(Cause{Message: mistake + " now and then", Scattered: true}, rest)
	default:
		e.add(Cause{Message: mistake}, rest)
	}
}

// isMostlyOneDealers reports whether one of several dealers made three quarters of some faults.
func (e *Explanation) isMostlyOneDealers(faults []*checking.Fault) bool {
	byDealer := map[uint32]int{}
	most := 0
	for _, f := range faults {
		byDealer[f.Row.Dealer]++
		most = max(most, byDealer[f.Row.Dealer])
	}
	return len(e.checked.Dealers.List) > 1 && 4*most >= 3*len(faults)
}

// setApart parts the faults of each owner who has too many for their rows from the rest.
func (e *Explanation) setApart(faults []*checking.Fault, by ownership) (owned [][]*checking.Fault, rest []*checking.Fault) {
	counts := map[uint32]int{}
	for _, f := range faults {
		counts[by.ownerOf(f)]++
	}
	maps.DeleteFunc(counts, func(owner uint32, count int) bool {
		share := float64(by.rows[owner]) / float64(e.checked.Rows.Len())
		return count < leastCause || stats.BinomialTail(count, len(faults), share)*float64(len(by.rows)) > stats.FalseAlarms
	})
	apart := map[uint32][]*checking.Fault{}
	for _, f := range faults {
		if owner := by.ownerOf(f); counts[owner] > 0 {
			apart[owner] = append(apart[owner], f)
		} else {
			rest = append(rest, f)
		}
	}
	for _, owner := range slices.Sorted(maps.Keys(apart)) {
		owned = append(owned, apart[owner])
	}
	return owned, rest
}

// mistakeInWords is the same for all faults that could be of one cause.
func (e *Explanation) mistakeInWords(f *checking.Fault) string {
	switch f.Mistake {
	case checking.WrongSetting:
		if _, rule := f.RightSetting(); rule != "" {
			return fmt.Sprintf(`%v's rule "%s"`, f.Mistake, words.Printable(rule))
		}
	case checking.WrongSideBet:
		return e.sideBetInWords(f)
	}
	return f.Mistake.String()
}

func (e *Explanation) sideBetInWords(f *checking.Fault) string {
	r := f.Row
	name := e.checked.SideBet(f.Table, r.Kind).Name()
	switch line, made := e.checked.LineOf(f.Table, r); {
	case !made && r.Net > 0:
		return "Losing bets on " + name + " were paid as wins"
	case !made:
		return "Losing bets on " + name + " were not taken"
	case r.Net > 0 && r.Net%r.Wager == 0:
		return fmt.Sprintf("On %s, %s was paid %d to 1, not %v", name, line.Name, r.Net/r.Wager, line.Pays)
	default:
		return "Winning bets on " + name + " were paid wrongly"
	}
}
