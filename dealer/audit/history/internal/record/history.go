// Package record holds a hand history as typed rows, wherever they came from.
//
// A source, such as a file or a dealer's journal, opens tables and adds a row for each bet. Rows may come
// in any order and from any number of sources, since they are gathered into rounds only at [History.Finish].
package record

import (
	"fmt"
	"slices"
	"sync/atomic"

	"github.com/sourcegraph/conc/iter"

	"github.com/paigow/paigow/dealer/audit/history/internal/game"
	"github.com/paigow/paigow/internal/cell"
	"github.com/paigow/paigow/paigow"
)

// A History is every row of an audit. Millions are kept, so a row has numbers in place of names.
type History struct {
	Rows List[Row]
	// Tables has a table anew whenever its rules change.
	Tables              []*Table
	TableNames, Dealers Names
	Players             People
	Calendar            Calendar
	// Files and Sheets are those that the rows came from.
	Files  []File
	Sheets []Sheet
	// Currencies has the code or the sign of each, by number. Once the history is finished, the commonest is first.
	Currencies []string
	// UnreadColumns has each header that was not used.
	UnreadColumns []string
	// Banks has what the rows of players who banked say of the bets against them.
	Banks map[*Row]Bank
	// Envy has what the seats of some rows were paid in envy, apart from any Net.
	Envy map[*Row]paigow.Cents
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
		Calendar:   newCalendar(),
		Currencies: []string{""},
		Banks:      map[*Row]Bank{},
		Envy:       map[*Row]paigow.Cents{},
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
	// Date and Time are as they were written. Either may be empty, or hold both.
	Date, Time string
	// IsGamingDate says that Date is headed as the gaming day.
	IsGamingDate            bool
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
		Time:   h.Calendar.add(at, h.Sheets[at.Sheet].File),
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

// Assumed has what a user may say of a history that does not show it.
type Assumed struct {
	DateOrder cell.DateOrder
	// DayStarts is when a gaming day does, in seconds after midnight, or nil.
	DayStarts *int32
	// Currency is a code, for the amounts that name none.
	Currency string
}

// Finish settles the dates and the currencies, and puts each table's rows in the order of their rounds.
// No row may be added afterwards. The error is for dates that could be in either of two orders.
func (h *History) Finish(assumed Assumed) error {
	if err := h.Calendar.readDates(assumed.DateOrder); err != nil {
		return err
	}
	if note := h.Calendar.chooseMainZone(); note != "" {
		h.Notef("%s", note)
	}
	h.noteUnreadTimes()
	if assumed.DayStarts != nil {
		h.Calendar.startDaysAt(*assumed.DayStarts)
	} else {
		h.findGamingDays()
	}
	h.resolveCurrencies(assumed.Currency)

	var tables iter.Iterator[*Table]
	if h.oneCore {
		tables.MaxGoroutines = 1
	}
	var anyByTime, anyBySheet atomic.Bool
	tables.ForEach(h.Tables, func(t **Table) {
		byTime, bySheet := h.orderRounds((*t).Keys)
		anyByTime.CompareAndSwap(false, byTime)
		anyBySheet.CompareAndSwap(false, bySheet)
	})
	if anyByTime.Load() {
		h.Notef("The rounds' numbers start again, so rounds of one number were told apart by their dates and times.")
	}
	if anyBySheet.Load() {
		h.Notef("The rounds' numbers start again in each file or sheet, so rounds of one number were told apart by those.")
	}
	return nil
}

// Notef adds a note for the report, unless it has it already.
func (h *History) Notef(format string, args ...any) {
	if note := fmt.Sprintf(format, args...); !slices.Contains(h.Notes, note) {
		h.Notes = append(h.Notes, note)
	}
}
