package reading

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/paigow/paigow/dealer/audit/history/internal/record"
	"github.com/paigow/paigow/dealer/audit/history/internal/words"
	"github.com/paigow/paigow/dealer/internal/games/banked"
	"github.com/paigow/paigow/internal/money"
	"github.com/paigow/paigow/internal/tableid"
)

// tableOf finds a line's table, or opens it.
func (r *reader) tableOf(l *line) *record.Table {
	name := l.text(colTable)
	if t := r.history.CurrentTable(name); t != nil {
		return t
	}
	game := cmp.Or(r.gameOf(l), banked.Tiles)
	own := r.housesOf(name, game)
	original := name
	// Another system's table may well be called "1.2", so a name is a copy's only if something else shows that it is.
	if parts := copyName.FindStringSubmatch(name); parts != nil && len(own) == 0 {
		own = r.housesOf(parts[1], game)
		isOurs := len(own) == 1 || l.header.at[colPreviousRound] >= 0
		if isOurs && !tableid.IsDemo(name) {
			original = parts[1]
		}
	}
	if len(own) == 1 {
		return r.history.OpenCopy(name, original, own[0])
	}
	if len(r.options.Tables) > 0 {
		r.unlisted = append(r.unlisted, words.Quote(words.Printable(name)))
	}
	return r.history.OpenCopy(name, original, r.options.House)
}

// copyName has the name of the original first.
var copyName = regexp.MustCompile(`^([^.]+)(\.demo)?\.[1-9]\d*$`)

// housesOf has the rules that were given for a table's name.
func (r *reader) housesOf(name, game string) (own []record.House) {
	for id, house := range r.options.Tables {
		// A file that names no table may be of the only one that plays its game.
		if strings.EqualFold(id, words.Printable(name)) || name == "" && (house.Game == "" || house.Game == game) {
			own = append(own, house)
		}
	}
	return own
}

// applyRules does what needs the dates and the currencies: it cuts each table where its rules changed, and holds each part to its own.
func (f *files) applyRules() error {
	h := f.history
	if f.unlisted != nil {
		h.Notef("These tables have no rules of their own, and were held to the general ones: %s.", words.List(f.unlisted, 40))
	}
	var all []*record.Table
	for _, t := range h.Tables {
		parts, err := f.splitByRules(t)
		if err != nil {
			return err
		}
		all = append(all, parts...)
	}
	h.Tables = all
	for _, t := range all {
		f.takeFees(t)
		if len(f.sideColumns) > 0 {
			if err := f.checkPayTables(t); err != nil {
				return err
			}
		}
	}
	return nil
}

// takeFees completes the net of each row that gave what was handed back. A fee is taken with the bet, so it does not show in that.
func (f *files) takeFees(t *record.Table) {
	if t.House.Rules.Fee == 0 {
		return
	}
	for _, k := range t.Keys {
		if row := f.history.Rows.At(k.Row); row.OwesFee {
			row.Net -= row.Charges(t.House.Rules).Fee
		}
	}
}

// A schedule is a table's rules in the order of time. The first has no start.
type schedule struct {
	houses []record.House
	starts []record.Start
}

func scheduleOf(house record.House) schedule {
	startOf := func(h record.House) record.Start {
		start, _ := record.ParseStart(h.From) // it was checked with the rules
		return start
	}
	changes := slices.SortedFunc(slices.Values(house.Changes), func(a, b record.House) int { return startOf(a).Compare(startOf(b)) })
	house.From = ""
	s := schedule{houses: []record.House{house}}
	for _, change := range changes {
		s.houses = append(s.houses, change)
		s.starts = append(s.starts, startOf(change))
	}
	return s
}

// unknownRules is the index of the rules at a time that does not say which applied.
const unknownRules = -1

func (s schedule) at(calendar *record.Calendar, time uint32) int {
	for i, start := range s.starts {
		if reached, known := calendar.HasReached(time, start); !known {
			return unknownRules
		} else if !reached {
			return i
		}
	}
	return len(s.starts)
}

// A stretch is the rounds from one key on that have the same rules. Row is its first that could be read, if any.
type stretch struct {
	firstKey, rules int
	row             *record.Row
}

func (f *files) splitByRules(t *record.Table) (parts []*record.Table, err error) {
	s := scheduleOf(t.House)
	stretches := []stretch{{}}
	if len(s.starts) > 0 {
		if stretches, err = f.stretchesOf(t, s); err != nil {
			return nil, err
		}
	}
	for i, from := range stretches {
		end := len(t.Keys)
		if i+1 < len(stretches) {
			end = stretches[i+1].firstKey
		}
		part := f.history.Under(t, inCurrency(s.houses[from.rules], f.history.Currencies[t.Currency]))
		part.Keys = t.Keys[from.firstKey:end]
		parts = append(parts, part)
	}
	return parts, nil
}

// inCurrency keeps every payout whole in a currency with no decimals, as a dealer does.
func inCurrency(house record.House, code string) record.House {
	if unit := money.Unit(code); unit > 1 {
		house.Rules.WholeAmounts = true
		if house.Rules.Commission.Step < unit {
			house.Rules.Commission.Step = unit
		}
	}
	return house
}

func (f *files) stretchesOf(t *record.Table, s schedule) (stretches []stretch, _ error) {
	h := f.history
	var otherWay *record.Calendar
	if h.Calendar.Doubt() != nil {
		otherWay = h.Calendar.ReadTheOtherWay()
	}
	for start, end := 0, 0; start < len(t.Keys); start = end {
		end = t.EndOfRound(start)
		time, readable := f.timeOfRound(t.Keys[start:end])
		rules := s.at(&h.Calendar, time)
		if otherWay != nil && s.at(otherWay, time) != rules {
			return nil, h.Calendar.Doubt().Refusal("which rules applied")
		}
		if len(stretches) == 0 || stretches[len(stretches)-1].rules != rules {
			stretches = append(stretches, stretch{firstKey: start, rules: rules})
		}
		last := &stretches[len(stretches)-1]
		last.row = cmp.Or(last.row, readable)
	}
	for i := range stretches {
		if err := f.placeByNeighbours(stretches, i, s); err != nil {
			return nil, err
		}
	}
	return slices.CompactFunc(stretches, func(a, b stretch) bool { return a.rules == b.rules }), nil
}

// timeOfRound returns the fullest time that a round's rows have, and the first row that could be read.
func (f *files) timeOfRound(keys []record.Key) (time uint32, readable *record.Row) {
	for _, k := range keys {
		row := f.history.Rows.At(k.Row)
		time = f.history.Calendar.Fuller(time, row.Time)
		if readable == nil && !row.Unreadable {
			readable = row
		}
	}
	return time, readable
}

// placeByNeighbours gives rounds whose time does not say the rules of the rounds on both sides of them, if those agree.
func (f *files) placeByNeighbours(stretches []stretch, i int, s schedule) error {
	own := &stretches[i]
	if own.rules != unknownRules {
		return nil
	}
	before, after := 0, len(s.starts)
	if i > 0 {
		before = stretches[i-1].rules
	}
	if i+1 < len(stretches) {
		after = stretches[i+1].rules
	}
	// A round that may belong to the next day is not known to lie between its neighbours.
	if own.row == nil || before == after && !f.history.Calendar.MayBeNextDay(own.row.Time) {
		own.rules = before
		return nil
	}
	time := "no time"
	if written := f.history.Calendar.Written(own.row.Time); written != "" {
		time = "only the time " + words.Quote(written)
	}
	return fmt.Errorf("%v: the table's rules changed at %v, and this round has %s, which does not say whether it was before or after. "+
		"If its date is a gaming day's, --day-starts says when those start; if its zone is not known, write from with none",
		f.history.Where(own.row), s.starts[min(before, after)], time)
}
