package banked

import (
	"fmt"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer/internal/games/family"
	"github.com/paigow/paigow/paigow"
	"github.com/paigow/paigow/paigow/houseway"
	"github.com/paigow/paigow/paigow/poker"
)

// An Adviser answers questions about hands, away from any table.
type Adviser interface {
	Ranker
	Deal(below func(n int) int) ([]string, error)
	Set(holding []string) (setting *pb.Setting, rule string, err error)
}

// NewAdviser returns the adviser for a game under a table's options.
// Ways is asked for the way that they name.
func NewAdviser(game string, options map[string]string, ways family.Ways) (Adviser, error) {
	if game != "" && game != Tiles && game != Poker {
		return nil, fmt.Errorf("hands are set in %s and %s only, not in %q", Tiles, Poker, game)
	}
	h, _, err := readHouse(game, options)
	if err != nil {
		return nil, err
	}
	if game == Poker {
		way, err := ways.Poker(h.way)
		return adviser[poker.Holding, poker.Setting]{cards{h.poker, way}}, err
	}
	way, err := ways.Tiles(h.way)
	return adviser[paigow.Holding, paigow.Setting]{tiles{h.Ranking, way}}, err
}

// TileTable reads the rules that bear on the odds, and the name of the way, from a tile table's options.
func TileTable(options map[string]string) (rules paigow.Rules, way string, err error) {
	h, _, err := readHouse(Tiles, options)
	return h.Rules, h.way, err
}

// PokerTable is TileTable for poker.
func PokerTable(options map[string]string) (cards poker.Rules, money paigow.Rules, way string, err error) {
	h, _, err := readHouse(Poker, options)
	return h.poker, h.Rules, h.way, err
}

// ShippedWays lists the ways of poker, or else of tiles.
func ShippedWays(game string) (ways []*pb.Way) {
	if game == Poker {
		for _, way := range poker.Ways() {
			ways = append(ways, &pb.Way{Name: way.Name(), Description: way.Description()})
		}
		return ways
	}
	for _, name := range houseway.Names() {
		way, _ := houseway.Named(name) // a shipped name
		ways = append(ways, &pb.Way{Name: name, Description: way.Description()})
	}
	return ways
}

type adviser[H, S any] struct{ kit[H, S] }

func (a adviser[H, S]) Deal(below func(int) int) ([]string, error) {
	dealt, err := a.Shuffle(below, paigow.House, a.Deliveries()[0])
	if err != nil {
		return nil, err
	}
	return a.Pieces(dealt.holdings[1]), nil
}

func (a adviser[H, S]) Set(pieces []string) (*pb.Setting, string, error) {
	holding, err := a.Holding(pieces)
	if err != nil {
		return nil, "", err
	}
	setting, rule := a.HouseWay(holding)
	return a.Show(setting, true), rule, nil
}
