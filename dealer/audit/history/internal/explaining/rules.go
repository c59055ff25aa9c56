package explaining

import (
	"fmt"
	"slices"
	"sync"

	"github.com/paigow/paigow/dealer/audit/history/internal/checking"
	"github.com/paigow/paigow/dealer/audit/history/internal/game"
	"github.com/paigow/paigow/dealer/audit/history/internal/record"
)

// explainByRules finds the periods in which a table, a dealer or the whole floor went by other rules.
func (e *Explanation) explainByRules() {
	var allTerms []*game.Terms
	evidence := map[*game.Terms]*symptoms{}
	hints := make([]tableHints, len(e.checked.TableNames.List))
	for f := range e.checked.Faults.All() {
		if !f.IsMainBet() && f.Mistake != checking.WrongSetting {
			continue
		}
		terms := f.Table.Terms
		if evidence[terms] == nil {
			allTerms = append(allTerms, terms)
			evidence[terms] = newSymptoms()
		}
		evidence[terms].add(f)
		hints[f.Table.Original].about(f.Mistake == checking.WrongSetting).faults++
	}

	rounds := sync.OnceValue(e.roundsByTime)
	var periods []period
	for _, given := range allTerms {
		for _, other := range evidence[given].alternatives(given) {
			found, saved := e.findPeriods(&other, given, rounds())
			periods = append(periods, found...)
			for table := range hints {
				hints[table].about(other.OfWay).consider(&other, saved[table])
			}
		}
	}
	e.addHints(hints)
	e.addPeriods(periods)
}

// addPeriods makes a cause of each, the best first, unless better ones have explained half of its faults.
func (e *Explanation) addPeriods(periods []period) {
	slices.SortStableFunc(periods, func(a, b period) int { return b.score - a.score })
	for _, p := range periods {
		unexplained := slices.DeleteFunc(p.faults, func(i uint32) bool { return e.checked.Faults.At(i).Cause != 0 })
		if len(unexplained) < leastCause || 2*len(unexplained) <= len(p.faults) {
			continue
		}
		faults := make([]*checking.Fault, len(unexplained))
		for i, number := range unexplained {
			faults[i] = e.checked.Faults.At(number)
		}
		e.add(Cause{Message: p.words}, faults)
	}
}

// fits reports whether a main bet was paid, or the house's hands were set, as an alternative to the given terms would have it.
func fits(other *game.Alternative, given *game.Terms, r *record.Row) bool {
	if other.OfWay {
		banker, _ := other.Setting(r.BankerHands)
		_, kept := other.HouseWay(banker)
		return kept
	}
	outcome := r.Outcome
	if other.Game != given.Game {
		player, _ := other.Setting(r.Hands)
		banker, _ := other.Setting(r.BankerHands)
		outcome = other.Outcome(player, banker)
	}
	return r.Net == r.Due(outcome, other.Money)
}

// explains reports whether a fault is none by an alternative's terms.
func explains(other *game.Alternative, f *checking.Fault) bool {
	if other.OfWay {
		return f.Mistake == checking.WrongSetting && fits(other, f.Table.Terms, f.Other)
	}
	return f.IsMainBet() && fits(other, f.Table.Terms, f.Row)
}

type tableHints struct{ payouts, settings hint }

func (t *tableHints) about(settings bool) *hint {
	if settings {
		return &t.settings
	}
	return &t.payouts
}

// A hint is the flags that would leave a table with the fewest faults, and how many of its faults they would save.
type hint struct {
	flags         string
	faults, saved int
}

func (h *hint) consider(other *game.Alternative, saved int) {
	isConvincing := other.Unmistakable || saved >= 2 && 2*saved >= h.faults
	if other.Flags != "" && saved > h.saved && isConvincing {
		h.flags = other.Flags
		h.saved = saved
	}
}

func (e *Explanation) addHints(byTable []tableHints) {
	isShown := make([]bool, len(byTable))
	for _, t := range e.checked.Tables {
		isShown[t.Original] = isShown[t.Original] || e.checked.ShowsTable(t.Number)
	}
	for number, hints := range byTable {
		if !isShown[number] {
			continue
		}
		place := "In this history"
		if name := e.checked.TableNames.List[number]; name != "" {
			place = "At table " + name
		}
		e.addHint(hints.payouts, place, "payouts")
		e.addHint(hints.settings, place, "banker's settings")
	}
}

func (e *Explanation) addHint(h hint, place, subject string) {
	if h.flags == "" {
		return
	}
	left := "none"
	if h.faults > h.saved {
		left = fmt.Sprint(h.faults - h.saved)
	}
	words := fmt.Sprintf("%s, %s would fit: %s of the %s would be wrong, in place of %d.", place, h.flags, left, subject, h.faults)
	e.Hints = append(e.Hints, words)
}
