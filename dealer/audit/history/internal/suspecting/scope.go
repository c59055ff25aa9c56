package suspecting

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/paigow/paigow/dealer/audit/history/internal/checking"
	"github.com/paigow/paigow/dealer/audit/history/internal/game"
	"github.com/paigow/paigow/dealer/audit/history/internal/record"
)

// A scope is the rounds of one game whose deal is tested together: a dealer's, a table's or a period's.
type scope struct {
	deck *game.Deck
	// Each is a number, or all. A period is from one day to another, both included.
	dealer, table, from, to int64
}

const (
	all = math.MinInt64
	// leastRounds is the fewest that are worth a test of the deal.
	leastRounds = 30
	// Periods are of 1, 2, 4 and so on to this many days.
	longestPeriod = 16
	// maxTableDays bounds the work. Beyond it, periods are not tested.
	maxTableDays = 50_000
	// maxDealSuspects bounds it too, since each takes a pass over the rounds.
	maxDealSuspects = 12
)

func scopeOf(deck *game.Deck) scope {
	return scope{deck: deck, dealer: all, table: all, from: all, to: all}
}

func (s scope) withDealer(number uint32) scope {
	s.dealer = int64(number)
	return s
}

func (s scope) atTable(number uint32) scope {
	s.table = int64(number)
	return s
}

func (s scope) during(from, to int64) scope {
	s.from, s.to = from, to
	return s
}

// dayOf is all for a round with no time.
func dayOf(r *checking.Round) int64 {
	if r.Time == record.UnknownTime {
		return all
	}
	return r.Time / record.SecondsInDay
}

func (s scope) has(r *checking.Round) bool {
	return r.Table.Deck() == s.deck &&
		(s.dealer == all || s.dealer == int64(r.Dealer)) &&
		(s.table == all || s.table == int64(r.Table.Original)) &&
		(s.from == all || s.from <= dayOf(r) && dayOf(r) <= s.to)
}

// compareScopes puts the shorter and the more particular first, since of equally unlikely scopes the first is named.
func compareScopes(a, b scope) int {
	return cmp.Or(
		cmp.Compare(a.deck.Size, b.deck.Size),
		cmp.Compare(a.to-a.from, b.to-b.from),
		cmp.Compare(a.from, b.from),
		cmp.Compare(b.table, a.table),
		cmp.Compare(a.dealer, b.dealer),
	)
}

// InDeals names the scope with the least likely deal, and then looks again without
// its rounds, so that a crooked dealer does not bring every table and week under suspicion.
func InDeals(checked *checking.Result) (leads []*Lead) {
	var rounds []*checking.Round
	for r := range checked.Rounds.All() {
		if r.Seen != 0 {
			rounds = append(rounds, r)
		}
	}
	for range maxDealSuspects {
		worst, found := leastLikely(countDeals(checked, rounds))
		if found == nil {
			break
		}
		if lead, isShown := locate(checked, found, worst, rounds); isShown {
			leads = append(leads, lead)
		}
		rounds = slices.DeleteFunc(rounds, worst.has)
	}
	return leads
}

// leastLikely returns no result if every scope is within chance. The result's chance is adjusted.
func leastLikely(families []dealCounts) (worst scope, found *dealResult) {
	for _, family := range families {
		for _, s := range slices.SortedFunc(maps.Keys(family), compareScopes) {
			result := family[s].test(s.deck)
			p, suspicious := adjust(result.chance, len(family), usualShare)
			if suspicious && (found == nil || p < found.chance) {
				worst = s
				result.chance = p
				found = &result
			}
		}
	}
	return worst, found
}

type dealCounts map[scope]*dealCount

func (counts dealCounts) add(s scope, count *dealCount) {
	if counts[s] == nil {
		counts[s] = &dealCount{}
	}
	counts[s].join(count)
}

// countDeals gives the three families of scopes: dealers, tables and periods.
func countDeals(checked *checking.Result, rounds []*checking.Round) []dealCounts {
	dealers, tables, days := dealCounts{}, dealCounts{}, dealCounts{}
	rowsAt := map[uint32]int{}
	for _, t := range checked.Tables {
		rowsAt[t.Original] += len(t.Keys)
	}
	hasTables := len(rowsAt) > 1
	for len(rounds) > 0 {
		first := rounds[0]
		count := countAlike(rounds)
		rounds = rounds[count.rounds:]

		floor := scopeOf(first.Table.Deck())
		if checked.Dealers.List[first.Dealer] != "" && checked.DealerRows[first.Dealer] >= leastRounds {
			dealers.add(floor.withDealer(first.Dealer), &count)
		}
		tables.add(floor, &count)
		if hasTables && rowsAt[first.Table.Original] >= leastRounds {
			tables.add(floor.atTable(first.Table.Original), &count)
		}
		if day := dayOf(first); day != all && len(days) <= maxTableDays {
			days.add(floor.atTable(first.Table.Original).during(day, day), &count)
		}
	}
	if len(days) > maxTableDays {
		days = nil
	}
	families := []dealCounts{dealers, tables, countPeriods(days, hasTables)}
	for _, family := range families {
		maps.DeleteFunc(family, func(_ scope, count *dealCount) bool { return count.rounds < leastRounds })
	}
	return families
}

// countAlike counts the first rounds, as far as they have one table, one dealer and one day.
func countAlike(rounds []*checking.Round) (count dealCount) {
	first := rounds[0]
	for _, r := range rounds {
		if r.Table != first.Table || r.Dealer != first.Dealer || dayOf(r) != dayOf(first) {
			break
		}
		count.add(first.Table.Deck(), r)
	}
	return count
}

// countPeriods adds up each table's days. Periods of one length overlap by half, so that any stretch of cheating lies mostly within one.
func countPeriods(days dealCounts, byTable bool) dealCounts {
	periods := dealCounts{}
	for day, count := range days {
		for length := int64(1); length <= longestPeriod; length *= 2 {
			step := max(length/2, 1)
			for from := day.from / step * step; from+length > day.from; from -= step {
				periods.add(scopeOf(day.deck).during(from, from+length-1), count)
				if byTable {
					periods.add(day.during(from, from+length-1), count)
				}
			}
		}
	}
	return periods
}

// locate names the dealer, the table and the days that all of a scope's rounds share. It reports whether the report shows any of them.
func locate(checked *checking.Result, found *dealResult, s scope, rounds []*checking.Round) (lead *Lead, isShown bool) {
	lead = &Lead{Suspect: Suspect{Kind: Deal, PValue: found.chance}, cutsBothWays: true}
	dealers, tables := map[string]bool{}, map[string]bool{}
	var bets []*record.Row
	for _, r := range rounds {
		if !s.has(r) {
			continue
		}
		dealers[checked.Dealers.List[r.Dealer]] = true
		tables[r.Table.OriginalName] = true
		isShown = isShown || checked.ShowsTable(r.Table.Number)
		bets = checked.AppendBets(bets[:0], r)
		for _, bet := range bets {
			if bet.Kind == record.MainBet {
				lead.addMoney(checked.CurrencyOf(bet), float64(bet.Action)*s.deck.Grades().Gain(r.Grade))
			}
		}
		at := exampleOf(checked, r.Table, r.Number(), r.Banker)
		at.Seat = int(r.Banker.Banker)
		lead.addExample(at, found.weigh(r), func() string {
			return fmt.Sprintf("The banker held %s%s. Watch the shuffle and the deal.",
				r.Table.Show(r.Banker.BankerHands).Faces(), found.tell(r))
		})
	}
	lead.Dealer = onlyName(dealers)
	lead.Table = onlyName(tables)

	var where []string
	if lead.Dealer != "" {
		where = append(where, "with dealer "+lead.Dealer)
	}
	if lead.Table != "" {
		where = append(where, "at table "+lead.Table)
	}
	if s.from != all && lead.From != "" {
		where = append(where, "from "+lead.From+" to "+lead.To)
	}
	opening := cmp.Or(strings.Join(where, " "), "over all the rounds")
	lead.Message = strings.ToUpper(opening[:1]) + opening[1:] + ", " + found.words() + "."
	return lead, isShown
}

// onlyName is empty if there are several.
func onlyName(names map[string]bool) string {
	if len(names) != 1 {
		return ""
	}
	return slices.Collect(maps.Keys(names))[0]
}
