package history

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strings"
	"time"
)

// A scope is the rounds of one game that are tested together: a dealer's, a table's or a period's.
type scope struct {
	deck *deck
	// Each is a number, or everywhere. A period is from one day to another, both included.
	dealer, table, from, to int64
}

const (
	everywhere = math.MinInt64
	// leastRounds is the fewest that are worth a test of the deal.
	leastRounds = 30
	// Periods are of 1, 2, 4 and so on to this many days.
	longestPeriod = 16
	// maxTableDays bounds the work. Beyond it, periods are not tested.
	maxTableDays = 50_000
	// maxDealSuspects bounds it too, since each takes a pass over the rounds.
	maxDealSuspects = 12
)

func dayOf(r *round) int64 {
	if r.time == unknownTime {
		return everywhere
	}
	return r.time / secondsInDay
}

func (s scope) has(r *round) bool {
	is := func(wanted int64, number uint32) bool { return wanted == everywhere || wanted == int64(number) }
	return r.table.deck() == s.deck && is(s.dealer, r.dealer) && is(s.table, r.table.number) &&
		(s.from == everywhere || s.from <= dayOf(r) && dayOf(r) <= s.to)
}

// suspectDeals names the scope with the least likely deal, and then looks again without
// its rounds, so that a crooked dealer does not bring every table and week under suspicion.
func (c *checker) suspectDeals() (suspects []Suspect) {
	rounds := slices.DeleteFunc(slices.Collect(c.rounds.all()), func(r *round) bool { return r.shown == 0 })
	for range maxDealSuspects {
		var worst scope
		var suspect *Suspect
		for _, family := range c.countDeals(rounds) {
			for _, s := range slices.SortedFunc(maps.Keys(family), compareScopes) {
				count := family[s]
				chance, words := count.test(s.deck)
				if p, suspicious := adjust(chance, len(family)); suspicious && (suspect == nil || p < suspect.PValue) {
					worst, suspect = s, &Suspect{Kind: Deal, Message: words(), PValue: p, Cents: int64(math.Round(math.Abs(count.edge)))}
				}
			}
		}
		if suspect == nil {
			break
		}
		if c.place(suspect, worst, rounds) {
			suspects = append(suspects, *suspect)
		}
		rounds = slices.DeleteFunc(rounds, worst.has)
	}
	return suspects
}

func compareScopes(a, b scope) int {
	return cmp.Or(cmp.Compare(a.deck.size, b.deck.size), cmp.Compare(a.to-a.from, b.to-b.from), cmp.Compare(a.from, b.from), cmp.Compare(b.table, a.table), cmp.Compare(a.dealer, b.dealer))
}

// countDeals gives the three families of scopes: dealers, tables and periods.
func (c *checker) countDeals(rounds []*round) [3]map[scope]*dealCount {
	dealers, tables, periods, days := map[scope]*dealCount{}, map[scope]*dealCount{}, map[scope]*dealCount{}, map[scope]*dealCount{}
	at := func(counts map[scope]*dealCount, s scope) *dealCount {
		if counts[s] == nil {
			counts[s] = &dealCount{}
		}
		return counts[s]
	}
	// Rounds come in long runs of one dealer at one table on one day.
	for len(rounds) > 0 {
		first, d, run := rounds[0], rounds[0].table.deck(), dealCount{}
		for len(rounds) > 0 && rounds[0].table == first.table && rounds[0].dealer == first.dealer && dayOf(rounds[0]) == dayOf(first) {
			run.add(d, rounds[0])
			rounds = rounds[1:]
		}
		if dealer := first.dealer; c.dealers.list[dealer] != "" && c.dealerRows[dealer] >= leastRounds {
			at(dealers, scope{d, int64(dealer), everywhere, everywhere, everywhere}).join(&run)
		}
		at(tables, scope{d, everywhere, everywhere, everywhere, everywhere}).join(&run)
		if len(c.tables) > 1 && len(first.table.keys) >= leastRounds {
			at(tables, scope{d, everywhere, int64(first.table.number), everywhere, everywhere}).join(&run)
		}
		if day := dayOf(first); day != everywhere && len(days) <= maxTableDays {
			at(days, scope{d, everywhere, int64(first.table.number), day, day}).join(&run)
		}
	}
	if len(days) > maxTableDays {
		days = nil
	}
	// Periods of one length overlap by half, so that any spell lies mostly within one.
	for day, count := range days {
		for length := int64(1); length <= longestPeriod; length *= 2 {
			step := max(length/2, 1)
			for from := day.from / step * step; from+length > day.from; from -= step {
				at(periods, scope{day.deck, everywhere, everywhere, from, from + length - 1}).join(count)
				if len(c.tables) > 1 {
					at(periods, scope{day.deck, everywhere, day.table, from, from + length - 1}).join(count)
				}
			}
		}
	}
	all := [3]map[scope]*dealCount{dealers, tables, periods}
	for _, family := range all {
		maps.DeleteFunc(family, func(_ scope, count *dealCount) bool { return count.rounds < leastRounds })
	}
	return all
}

// place names the dealer, the table and the days that all of a suspect's rounds share. It reports whether the report shows any of them.
func (c *checker) place(suspect *Suspect, s scope, rounds []*round) (shown bool) {
	dealers, tables := map[string]bool{}, map[string]bool{}
	from, to := int64(math.MaxInt64), int64(math.MinInt64)
	for _, r := range rounds {
		if s.has(r) {
			dealers[c.dealers.list[r.dealer]], tables[r.table.name] = true, true
			from, to, shown = min(from, r.time), max(to, r.time), shown || c.showsTable(r.table.number)
		}
	}
	only := func(names map[string]bool) string {
		if all := slices.Collect(maps.Keys(names)); len(all) == 1 {
			return all[0]
		}
		return ""
	}
	var where []string
	if suspect.Dealer = only(dealers); suspect.Dealer != "" {
		where = append(where, "with dealer "+suspect.Dealer)
	}
	if suspect.Table = only(tables); suspect.Table != "" {
		where = append(where, "at table "+suspect.Table)
	}
	if s.from != everywhere {
		suspect.From, suspect.To = time.Unix(from, 0).UTC().Format(time.DateOnly), time.Unix(to, 0).UTC().Format(time.DateOnly)
		where = append(where, "from "+suspect.From+" to "+suspect.To)
	}
	words := cmp.Or(strings.Join(where, " "), "over all the rounds")
	suspect.Message, suspect.PValue = strings.ToUpper(words[:1])+words[1:]+", "+suspect.Message+".", rounded(suspect.PValue)
	return shown
}
