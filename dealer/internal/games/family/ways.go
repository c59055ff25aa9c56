package family

import (
	"github.com/paigow/paigow/internal/recent"
	"github.com/paigow/paigow/paigow/houseway"
	"github.com/paigow/paigow/paigow/poker"
)

// Ways finds each game's house ways by name.
type Ways struct {
	Tiles func(name string) (*houseway.Way, error)
	Poker func(name string) (*poker.Way, error)
}

// ShippedWays knows of no others.
var ShippedWays = Ways{houseway.Named, poker.WayNamed}

// StoredWays gives a table's own way, whatever the name. A shipped poker way is stored by its name alone.
func StoredWays(compiled []byte) Ways {
	return Ways{
		Tiles: func(string) (*houseway.Way, error) {
			way := new(houseway.Way)
			return way, way.UnmarshalBinary(compiled)
		},
		Poker: func(name string) (*poker.Way, error) {
			if len(compiled) == 0 {
				return poker.WayNamed(name)
			}
			return pokerWays.Make(string(compiled), func() (*poker.Way, error) {
				way := new(poker.Way)
				return way, way.UnmarshalBinary(compiled)
			})
		},
	}
}

// pokerWays take a megabyte each, and a twentieth of a second to read.
var pokerWays = recent.Cache[string, *poker.Way]{Size: 32}
