package history

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"sync"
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
	// Scattered marks a rare slip that no dealer or table makes more than the others.
	Scattered bool `json:"scattered,omitempty"`
}

const (
	// leastCause is the fewest findings that make a cause.
	leastCause = 3
	maxCauses  = math.MaxUint16
)

// An explanation is the causes of a file's faults. A fault's cause is its place here, until they are ranked.
type explanation struct {
	*checker
	causes []Cause
	// The first rules of the causes are rival rules, and the rest slips.
	rules int
	hints []string
}

func (c *checker) explain() *explanation {
	e := &explanation{checker: c, hints: []string{}}
	if c.faults.count > 0 {
		e.byRules()
		e.rules = len(e.causes)
		e.bySlips()
	}
	return e
}

// isGeneral reports whether a fault comes of a rule that was applied to more than one player.
func (e *explanation) isGeneral(f *fault) bool {
	return f.cause > 0 && int(f.cause) <= e.rules && e.causes[f.cause-1].Player == ""
}

func (e *explanation) byRules() {
	var order []*terms
	shown := map[*terms]*symptoms{}
	wrong := make([][2]hint, len(e.tableNames.list)) // of payouts, and of settings
	for f := range e.faults.all() {
		if t := f.table; f.isMainBet() || f.slip == wrongSetting {
			if shown[t.terms] == nil {
				order, shown[t.terms] = append(order, t.terms), &symptoms{charges: map[charge]int{}, every: 1}
			}
			shown[t.terms].add(f)
			wrong[t.number][oneIf(f.slip == wrongSetting)].was++
		}
	}
	rounds := sync.OnceValue(e.byTime)
	var spells []spell
	for _, given := range order {
		for _, v := range shown[given].rivals(given) {
			found, byTable := e.follow(&v, given, rounds())
			spells = append(spells, found...)
			for n, record := range byTable {
				wrong[n][oneIf(v.ofWay)].consider(&v, record.hits-record.misses)
			}
		}
	}
	e.suggest(wrong)

	slices.SortStableFunc(spells, func(a, b spell) int { return b.score - a.score })
	for _, s := range spells {
		left := slices.DeleteFunc(s.faults, func(i uint32) bool { return e.faults.at(i).cause != 0 })
		if len(left) < leastCause || 2*len(left) <= len(s.faults) {
			continue
		}
		faults := make([]*fault, len(left))
		for i, number := range left {
			faults[i] = e.faults.at(number)
		}
		e.add(Cause{Message: s.rival.words}, faults)
	}
}

// A hint is the rival that would leave a table with the fewest faults, of payouts or of settings.
type hint struct {
	rival      *rival
	was, saved int
}

func (h *hint) consider(v *rival, saved int) {
	if v.flags != "" && saved > h.saved && (v.plain || saved >= 2 && 2*saved >= h.was) {
		h.rival, h.saved = v, saved
	}
}

func (e *explanation) suggest(byTable [][2]hint) {
	for n, hints := range byTable {
		place := "In this file"
		if name := e.tableNames.list[n]; name != "" {
			place = "At table " + name
		}
		for subject, h := range hints {
			if h.rival == nil || !e.showsTable(uint32(n)) {
				continue
			}
			left := "none"
			if h.was > h.saved {
				left = fmt.Sprint(h.was - h.saved)
			}
			e.hints = append(e.hints, fmt.Sprintf("%s, %s would fit: %s of the %s would be wrong, in place of %d.",
				place, h.rival.flags, left, [2]string{"payouts", "banker's settings"}[subject], h.was))
		}
	}
}

// bySlips groups what no rule explains: first by a dealer or a table that has more than its share, and then the rest.
func (e *explanation) bySlips() {
	bySlip := map[string][]*fault{}
	for f := range e.faults.all() {
		if f.cause == 0 {
			words := e.slipInWords(f)
			bySlip[words] = append(bySlip[words], f)
		}
	}
	tableRows := make([]int32, len(e.tableNames.list))
	for _, t := range e.tables {
		tableRows[t.number] += int32(len(t.keys))
	}
	for _, words := range slices.Sorted(maps.Keys(bySlip)) {
		ofTables, faults := e.setApart(bySlip[words], tableRows, func(f *fault) uint32 { return f.table.number })
		// A table's slips are its dealer's if one made most of them, and otherwise no fault of whoever was on duty.
		ofTables = slices.DeleteFunc(ofTables, func(own []*fault) bool {
			byDealer := map[uint32]int{}
			for _, f := range own {
				byDealer[f.row.dealer]++
			}
			isOneDealers := len(e.dealers.list) > 1 && 4*slices.Max(slices.Collect(maps.Values(byDealer))) >= 3*len(own)
			if isOneDealers {
				faults = append(faults, own...)
			}
			return isOneDealers
		})
		ofDealers, faults := e.setApart(faults, e.dealerRows, func(f *fault) uint32 { return f.row.dealer })
		ofOneTable, faults := e.setApart(faults, tableRows, func(f *fault) uint32 { return f.table.number })
		for _, own := range slices.Concat(ofTables, ofDealers, ofOneTable) {
			// A friend's payments must not be lost among the dealer's other slips.
			ofPlayers, rest := e.setApart(own, e.playerRows, func(f *fault) uint32 { return f.row.player })
			if len(ofPlayers) == 1 && len(rest) < len(ofPlayers[0]) && !own[0].isOfRound() {
				own, faults = ofPlayers[0], append(faults, rest...)
			}
			e.add(Cause{Message: words}, own)
		}
		switch {
		case len(faults) < leastCause:
		case len(faults)*100 < int(e.rows.count):
			e.add(Cause{Message: words + " now and then", Scattered: true}, faults)
		default:
			e.add(Cause{Message: words}, faults)
		}
	}
}

// setApart parts the faults of each owner who has too many for their rows from the rest.
func (e *explanation) setApart(faults []*fault, rows []int32, ownerOf func(*fault) uint32) (owned [][]*fault, rest []*fault) {
	counts, apart := map[uint32]int{}, map[uint32][]*fault{}
	for _, f := range faults {
		counts[ownerOf(f)]++
	}
	maps.DeleteFunc(counts, func(owner uint32, count int) bool {
		return count < leastCause || binomialTail(count, len(faults), float64(rows[owner])/float64(e.rows.count))*float64(len(rows)) > falseAlarms
	})
	for _, f := range faults {
		if owner := ownerOf(f); counts[owner] > 0 {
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

func (e *explanation) slipInWords(f *fault) string {
	words, r := slips[f.slip].words, f.row
	switch f.slip {
	case wrongSetting:
		banker, _ := f.table.setting(f.bankersRow().bankerHands)
		if _, rule := f.table.wayOf(banker); rule != "" {
			return words + `'s rule "` + printable(rule) + `"`
		}
	case wrongSideBet:
		name := e.sideBet(f.table, r).Name()
		switch line, made := e.lineOf(f.table, r); {
		case !made:
			return "Losing bets on " + name + " were not taken"
		case r.net > 0 && r.net%r.wager == 0:
			return fmt.Sprintf("On %s, %s was paid %d to 1, not %v", name, line.Name, r.net/r.wager, line.Pays)
		default:
			return "Winning bets on " + name + " were paid wrongly"
		}
	}
	return words
}

// add completes a cause of some faults. It is worded for all of them, and counts those that the report shows.
func (e *explanation) add(cause Cause, faults []*fault) {
	if len(e.causes) == maxCauses {
		return
	}
	first := faults[0]
	cause.Table, cause.Dealer, cause.Player = first.table.name, e.dealers.list[first.row.dealer], e.playerNames[first.row.player]
	span, net := e.newSpan(), int64(0)
	for _, f := range faults {
		if f.cause = uint16(len(e.causes) + 1); !f.hidden {
			cause.Findings++
			cause.Cents, net = plus(cause.Cents, f.cost()), plus(net, f.gain())
		}
		if f.table.number != first.table.number {
			cause.Table = ""
		}
		if f.row.dealer != first.row.dealer {
			cause.Dealer = ""
		}
		if f.row.player != first.row.player || f.isOfRound() {
			cause.Player = ""
		}
		span.add(f.row.time)
	}
	if first.slip == wrongSetting {
		cause.Cents = max(net, -net)
	}
	cause.From, cause.To = span.ends()
	for _, part := range [][2]string{{" at table ", cause.Table}, {" by dealer ", cause.Dealer}, {", always for player ", cause.Player}} {
		if part[1] != "" {
			cause.Message += part[0] + part[1]
		}
	}
	cause.Message += during(cause.From, cause.To) + "."
	e.causes = append(e.causes, cause)
}

func during(from, to string) string {
	switch from {
	case "":
		return ""
	case to:
		return ", at " + from
	}
	return ", from " + from + " to " + to
}

// ranked puts the most serious first, drops those that the report does not show, and numbers the faults' causes to match.
func (e *explanation) ranked() []Cause {
	order := make([]int, len(e.causes))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return bySeriousness(e.causes[a], e.causes[b]) })
	causes, places := []Cause{}, make([]uint16, len(e.causes)+1)
	for _, i := range order {
		if e.causes[i].Findings > 0 {
			causes = append(causes, e.causes[i])
			places[i+1] = uint16(len(causes))
		}
	}
	for f := range e.faults.all() {
		f.cause = places[f.cause]
	}
	return causes
}

// bySeriousness puts the costliest first, but what can be mended before what is scattered.
func bySeriousness(a, b Cause) int {
	return cmp.Or(oneIf(a.Scattered)-oneIf(b.Scattered), cmp.Compare(b.Cents, a.Cents), cmp.Compare(b.Findings, a.Findings))
}

func oneIf(is bool) int {
	if is {
		return 1
	}
	return 0
}
