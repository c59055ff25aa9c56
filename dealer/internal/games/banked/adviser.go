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
// Ways is asked for the way that they name, if the game is tiles.
func NewAdviser(game string, options map[string]string, ways family.Ways) (Adviser, error) {
	if game != "" && game != Tiles && game != Poker {
		return nil, fmt.Errorf("hands are set in %s and %s only, not in %q", Tiles, Poker, game)
	}
	h, _, err := readHouse(game, options)
	if err != nil {
		return nil, err
	}
	if game == Poker {
		way, err := poker.WayNamed(h.way)
		return adviser[poker.Holding, poker.Setting]{cards{h.poker, way}}, err
	}
	way, err := ways(h.way)
	return adviser[paigow.Holding, paigow.Setting]{tiles{h.Ranking, way}}, err
}

// TileTable reads the rules that bear on the odds, and the name of the way, from a tile table's options.
func TileTable(options map[string]string) (rules paigow.Rules, way string, err error) {
	h, _, err := readHouse(Tiles, options)
	return h.Rules, h.way, err
}

// ShippedWays lists a game's own ways, and says whether the operator can install more.
func ShippedWays(game string) (ways []*pb.Way, installable bool, err error) {
	if _, err := NewAdviser(game, nil, houseway.Named); err != nil {
		return nil, false, err
	}
	if game == Poker {
		for _, way := range poker.Ways() {
			ways = append(ways, &pb.Way{Name: way.Name()})
		}
		return ways, false, nil
	}
	for _, name := range houseway.Names() {
		way, err := houseway.Named(name)
		if err != nil {
			return nil, false, err
		}
		ways = append(ways, &pb.Way{Name: name, Description: way.Description()})
	}
	return ways, true, nil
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
