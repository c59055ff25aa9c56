package history

import (
	"github.com/paigow/paigow/dealer/audit/history/internal/checking"
	"github.com/paigow/paigow/dealer/audit/history/internal/reading"
	"github.com/paigow/paigow/dealer/audit/history/internal/record"
	"github.com/paigow/paigow/paigow"
	"github.com/paigow/paigow/paigow/houseway"
	"github.com/paigow/paigow/paigow/poker"
)

// Options say how to read a hand history and what to hold it to.
type Options struct {
	// House is that of every table that Tables leaves out.
	House House
	// Tables are by their names in the file, in any case.
	Tables map[string]House
	// Table, Player and Round, unless zero, keep the report to their rows. The whole file is still checked.
	Table, Player string
	Round         int64
	// Compact leaves [Report.Findings] empty, so that a million take little memory. [Report.All] has them.
	Compact bool
	// Columns maps a name from [Columns] to its header in the file, or to "" to leave it unread.
	Columns map[string]string
	// Decimal is '.' or ',', for a file whose amounts do not show which it uses.
	Decimal byte
	// Encoding names that of a text file with no byte-order mark, such as "big5". By default it is UTF-8.
	Encoding string
	// Notation says how the tiles 11 and 12 are meant, for a file whose other tiles do not show it.
	Notation paigow.Notation
	// Pace is for an audit that shares its machine. Unless it is nil, the rounds are checked on one core,
	// and it is called after each. It may wait, and its error ends the audit.
	Pace func() error
}

// A House is how a table deals and pays: its Rules and PayTables, and its Way for tiles or its Cards and PokerWay for poker.
// A way that is nil is the game's default. If Game is empty, each table's pieces tell which is played.
type House = record.House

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

func (o Options) isOneCore() bool { return o.Pace != nil }

func (o Options) filter() checking.Filter {
	return checking.Filter{Table: o.Table, Player: o.Player, Round: o.Round}
}

func (o Options) reading() reading.Options {
	return reading.Options{
		House: o.House, Tables: o.Tables, Columns: o.Columns, Decimal: o.Decimal, Encoding: o.Encoding, Notation: o.Notation,
	}
}

func (o Options) checkHouses() error {
	for _, house := range o.Tables {
		if err := record.CheckHouse(house); err != nil {
			return err
		}
	}
	return record.CheckHouse(o.House)
}
