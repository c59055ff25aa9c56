package history

import (
	"github.com/paigow/paigow/dealer/internal/games/banked"
	"github.com/paigow/paigow/paigow"
	"github.com/paigow/paigow/paigow/houseway"
)

// A House is how a table deals and pays.
type House struct {
	// Rules are taken as they are: the zero Rules have no commission.
	Rules paigow.Rules
	// Way is [houseway.Standard] if nil.
	Way *houseway.Way
	// PayTables are the house's own. The shipped ones are always known.
	PayTables []paigow.PayTable
}

// ParseHouse reads the options of a tile table as a dealer's config file has
// them. Way, unless nil, stands in for the one that they name.
func ParseHouse(options map[string]string, way *houseway.Way, payTables []paigow.PayTable) (House, error) {
	house := House{Way: way, PayTables: payTables}
	rules, name, err := banked.TileTable(options)
	house.Rules = rules
	if err == nil && way == nil {
		house.Way, err = houseway.Named(name)
	}
	return house, err
}
