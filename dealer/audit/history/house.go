package history

import (
	"errors"
	"maps"

	"github.com/paigow/paigow/dealer/internal/games"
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
	options = maps.Clone(options)
	delete(options, "side-bets") // any pay table that is known can be audited
	resolved, err := games.Resolve(banked.Tiles, options, nil, func(name string) (_ *houseway.Way, err error) {
		if house.Way == nil {
			house.Way, err = houseway.Named(name)
		}
		return house.Way, err
	})
	if err != nil {
		return House{}, errors.New(err.Error()) // no call was refused
	}
	money := paigow.DefaultRules().Options()
	for key := range money {
		money[key] = resolved.Message.GetOptions()[key]
	}
	house.Rules, err = paigow.ParseRules(money)
	return house, err
}
