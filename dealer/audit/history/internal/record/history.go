// Package record holds a hand history as typed rows, wherever they came from.
//
// A source, such as a file or a dealer's journal, opens tables and adds a row for each bet. Rows may come
// in any order and from any number of sources, since they are gathered into rounds only at [History.Finish].
package record

import (
	"cmp"
	"slices"

	"github.com/sourcegraph/conc/iter"

	"github.com/paigow/paigow/dealer/audit/history/internal/game"
)

// A History is every row of an audit. Millions are kept, so a row has numbers in place of names.
type History struct {
	Rows List[Row]
	// Tables has a table anew whenever its rules change.
	Tables              []*Table
	TableNames, Dealers Names
	Players             People
	Calendar            Calendar
	// Sheets names the sheets that the rows came from. A text file is one sheet with no name.
	Sheets []string
	// Banks has what the rows of players who banked say of the bets against them.
	Banks map[*Row]Bank
	// Unreadable says what is wrong with each row that a source could not read.
	Unreadable List[Unreadable]
	// Notes are for the report: what a source left out, or had to assume.
	Notes []string

	oneCore          bool
	series, betNames Names
	// current has the latest table of each name, by the name's number.
	current []*Table
	// Tables with the same rules share these.
	games    map[gameKey]game.Game
	terms    map[game.Terms]*game.Terms
	sideBets map[string]*SideBet
}

// New returns an empty history. With oneCore, it does no work on other goroutines.
func New(oneCore bool) *History {
	return &History{
		TableNames: Names{caseless: true},
		Dealers:    Names{caseless: true},
		Banks:      map[*Row]Bank{},
		oneCore:    oneCore,
		series:     Names{caseless: true},
		games:      map[gameKey]game.Game{},
		terms:      map[game.Terms]*game.Terms{},
		sideBets:   map[string]*SideBet{},
	}
}

// NoRound is the round of a row whose own cannot be read.
const NoRound = -1

// A Place says where and when a bet was made, by whom, and where it was recorded.
type Place struct {
	Table *Table
	// Series names the rounds that are numbered together, such as a shift's.
	Series string
	Round  int64
	// Time is as the report is to give it.
	Time                    string
	Dealer, Player, Account string
	// Sheet is an index into [History.Sheets].
	Sheet, Line int
}

// Add adds a row, whose [Bet] the source then fills in.
func (h *History) Add(at *Place) *Row {
	at.Table.Keys = append(at.Table.Keys, Key{Round: at.Round, Series: h.series.Number(at.Series), Row: h.Rows.Len()})
	return h.Rows.Add(Row{
		Line:   int32(at.Line),
		Sheet:  uint16(at.Sheet),
		Time:   h.Calendar.add(at.Time),
		Dealer: h.Dealers.Number(at.Dealer),
		Player: h.Players.number(at.Player, at.Account),
	})
}

// An Unreadable is a row that a source could not read.
type Unreadable struct {
	Table *Table
	Round int64
	Row   *Row
	Why   string
}

// MarkUnreadable keeps a row out of the checks. It still fills its round's number.
func (h *History) MarkUnreadable(u Unreadable) {
	u.Row.Unreadable = true
	h.Unreadable.Add(u)
}

// Finish reads the dates and puts each table's rows in the order of their rounds. No row may be added afterwards.
func (h *History) Finish() {
	if note := h.Calendar.readDates(); note != "" {
		h.Notes = append(h.Notes, note)
	}
	var tables iter.Iterator[*Table]
	if h.oneCore {
		tables.MaxGoroutines = 1
	}
	tables.ForEach(h.Tables, func(t **Table) { sortKeys((*t).Keys) })
}

// A Key places a row in its round. Row is its index in [History.Rows].
type Key struct {
	Round       int64
	Series, Row uint32
}

// sortKeys puts each round's rows together, in the order in which they were added.
// Series are kept apart only if they number their rounds afresh.
func sortKeys(keys []Key) {
	slices.SortFunc(keys, byRound)
	for i := 1; i < len(keys); i++ {
		a, b := keys[i-1], keys[i]
		if a.Round == b.Round && a.Series != b.Series && a.Round != NoRound {
			slices.SortFunc(keys, bySeries)
			return
		}
	}
}

func byRound(a, b Key) int {
	if a.Round != b.Round {
		return cmp.Compare(a.Round, b.Round)
	}
	return cmp.Compare(a.Row, b.Row)
}

func bySeries(a, b Key) int {
	if a.Series != b.Series {
		return cmp.Compare(a.Series, b.Series)
	}
	return byRound(a, b)
}
