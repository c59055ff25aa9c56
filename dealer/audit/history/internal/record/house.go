package record

import (
	"fmt"

	"github.com/paigow/paigow/dealer/internal/games/banked"
	"github.com/paigow/paigow/paigow"
	"github.com/paigow/paigow/paigow/advice"
	"github.com/paigow/paigow/paigow/houseway"
	"github.com/paigow/paigow/paigow/poker"
	"github.com/paigow/paigow/paigow/sidebet"
)

// A House is how a table deals and pays.
type House struct {
	// Rules are taken as they are: the zero Rules have no commission.
	Rules paigow.Rules
	// Way is [houseway.Standard] if nil.
	Way *houseway.Way
	// PayTables are the house's own. The shipped ones are always known.
	PayTables []paigow.PayTable
	// Game is "tiles" or "poker". If it is empty, each table's pieces tell.
	Game string
	// Cards and PokerWay are for poker. PokerWay is [poker.Foxwoods] if nil.
	Cards    poker.Rules
	PokerWay *poker.Way
}

// TileHouse reads the options of a tile table. Way, unless nil, stands in for the one that they name.
func TileHouse(options map[string]string, way *houseway.Way, payTables []paigow.PayTable) (House, error) {
	terms, name, err := banked.ReadTerms(advice.Tiles, options)
	if err != nil {
		return House{}, err
	}
	if way == nil {
		if way, err = houseway.Named(name); err != nil {
			return House{}, err
		}
	}
	house := House{Game: banked.Tiles, Rules: terms.Money, Way: way, PayTables: payTables}
	return house, CheckHouse(house)
}

// PokerHouse is [TileHouse] for a poker table.
func PokerHouse(options map[string]string, way *poker.Way, payTables []paigow.PayTable) (House, error) {
	terms, name, err := banked.ReadTerms(advice.Poker, options)
	if err != nil {
		return House{}, err
	}
	if way == nil {
		if way, err = poker.WayNamed(name); err != nil {
			return House{}, err
		}
	}
	house := House{Game: banked.Poker, Rules: terms.Money, Cards: terms.Cards, PokerWay: way, PayTables: payTables}
	return house, CheckHouse(house)
}

// CheckHouse refuses another game, and a pay table that is faulty or of the other game.
func CheckHouse(h House) error {
	if h.Game != "" && h.Game != banked.Tiles && h.Game != banked.Poker {
		return fmt.Errorf("a hand history is of tiles or poker, not %q", h.Game)
	}
	for _, payTable := range h.PayTables {
		bet, err := sidebet.New(payTable)
		if err != nil {
			return err
		}
		if h.Game != "" && bet.Game() != h.Game {
			return fmt.Errorf("pay table %s is not a side bet on %s", payTable.Name, h.Game)
		}
	}
	return nil
}
