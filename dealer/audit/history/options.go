package history

import (
	"fmt"
	"strings"

	"github.com/paigow/paigow/dealer/audit/history/internal/checking"
	"github.com/paigow/paigow/dealer/audit/history/internal/reading"
	"github.com/paigow/paigow/dealer/audit/history/internal/record"
	"github.com/paigow/paigow/internal/cell"
	"github.com/paigow/paigow/paigow"
	"github.com/paigow/paigow/paigow/houseway"
	"github.com/paigow/paigow/paigow/poker"
)

// Options say how to read a hand history and what to hold it to.
type Options struct {
	// House is that of every table that Tables leaves out.
	House House
	// Tables are by their names in the file, in any case. A copy, such as "tiles.2", takes its table's.
	Tables map[string]House
	// Table, Player and Round, unless zero, keep the report to their rows. The whole file is still checked.
	Table, Player string
	Round         int64
	// Compact leaves [Report.Findings] empty, so that a million take little memory. [Report.All] has them.
	Compact bool
	// Columns maps a name from [Columns] to its header in the files that have one, or to "" to leave it unread.
	// For a side bet the name is that of its pay table, followed by .wager, .net, .returned or .won.
	Columns map[string]string
	// Decimal is '.' or ',', for a file whose amounts do not show which it uses.
	Decimal byte
	// Encoding names that of a text file with no byte-order mark, such as "big5". By default it is UTF-8.
	Encoding string
	// Notation says how the tiles 11 and 12 are meant, for a file whose other tiles do not show it.
	Notation paigow.Notation
	// Dates says which number comes first in a date such as 3/4/26, for files that do not show it.
	Dates DateOrder
	// DayStarts is when the gaming day does, such as "06:00". A date in a column of its own is then the gaming day's.
	DayStarts string
	// Currency is the ISO 4217 code of the amounts that name none, or have only a sign such as $.
	Currency string
	// Progress, unless nil, is told now and then how much of a stage is done, from 0 to 1.
	Progress func(stage Stage, share float64)
	// Pace is for an audit that shares its machine. Unless it is nil, the rounds are checked on one core,
	// and it is called after each. It may wait, and its error ends the audit.
	Pace func() error
}

// A House is how a table deals and pays: its Rules, Limits and PayTables, and its Way for tiles or its Cards and PokerWay for poker.
// A way that is nil is the game's default. If Game is empty, each table's pieces tell which is played.
// Its Changes are the houses that took its place, each From a time such as "2026-03-15 06:00".
// Its Currency, unless empty, takes the place of [Options].Currency.
type House = record.House

// Limits are a table's MinWager, MaxWager, MinSideBet and MaxSideBet. One that is 0 is not checked.
type Limits = record.Limits

// A DateOrder says which number of a date comes first.
type DateOrder = cell.DateOrder

// The orders of a date.
const (
	MonthFirst = cell.MonthFirst
	DayFirst   = cell.DayFirst
	YearFirst  = cell.YearFirst
)

// A Stage is a part of an audit's work.
type Stage string

// The stages, in order.
const (
	Reading    Stage = "reading"
	Checking   Stage = "checking"
	Explaining Stage = "explaining"
)

// ParseHouse reads the options of a tile table as a dealer's config file has
// them. Way, unless nil, stands in for the one that they name.
func ParseHouse(options map[string]string, way *houseway.Way, payTables []paigow.PayTable) (House, error) {
	return record.TileHouse(options, way, payTables)
}

// ParsePokerHouse is [ParseHouse] for a poker table.
func ParsePokerHouse(options map[string]string, way *poker.Way, payTables []paigow.PayTable) (House, error) {
	return record.PokerHouse(options, way, payTables)
}

// Columns names the columns that a hand history may have.
func Columns() []string { return reading.Columns() }

// IsColumn reports whether [Options].Columns may have a name.
func IsColumn(name string) bool { return reading.IsColumn(name) }

func (o Options) progress(stage Stage, share float64) {
	if o.Progress != nil {
		o.Progress(stage, share)
	}
}

func (o Options) isOneCore() bool { return o.Pace != nil }

func (o Options) filter() checking.Filter {
	return checking.Filter{Table: o.Table, Player: o.Player, Round: o.Round}
}

func (o Options) reading() reading.Options {
	dayStarts, _ := o.dayStarts() // it has been checked
	return reading.Options{
		House: o.House, Tables: o.Tables, Columns: o.Columns, Decimal: o.Decimal, Encoding: o.Encoding, Notation: o.Notation,
		Assumed:  record.Assumed{DateOrder: o.Dates, DayStarts: dayStarts, Currency: cell.CurrencyCode(o.Currency)},
		Progress: func(share float64) { o.progress(Reading, share) },
	}
}

// dayStarts is in seconds after midnight, or nil.
func (o Options) dayStarts() (*int32, error) {
	if o.DayStarts == "" {
		return nil, nil
	}
	start, ok := cell.ReadTime(o.DayStarts)
	if !ok || start.Date != "" || start.Clock >= cell.SecondsInDay {
		return nil, fmt.Errorf("the start of the gaming day, %.40q, is not a time of day such as 06:00", o.DayStarts)
	}
	return &start.Clock, nil
}

func (o Options) check() error {
	if _, err := o.dayStarts(); err != nil {
		return err
	}
	if o.Currency != "" && !cell.IsCurrency(strings.ToUpper(o.Currency)) {
		return fmt.Errorf("the currency %.40q is not a code such as USD or HKD", o.Currency)
	}
	for name, house := range o.Tables {
		if err := record.CheckHouse(house); err != nil {
			return fmt.Errorf("table %s: %w", name, err)
		}
		if house.Currency != "" && !cell.IsCurrency(strings.ToUpper(house.Currency)) {
			return fmt.Errorf("table %s: the currency %.40q is not a code such as USD or HKD", name, house.Currency)
		}
	}
	return record.CheckHouse(o.House)
}
