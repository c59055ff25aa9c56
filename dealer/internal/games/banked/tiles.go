package banked

import (
	"fmt"
	"slices"
	"strings"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer/internal/refusal"
	"github.com/paigow/paigow/internal/chance"
	"github.com/paigow/paigow/paigow"
	"github.com/paigow/paigow/paigow/houseway"
	"github.com/paigow/paigow/paigow/sidebet"
)

// tiles is the kit for Pai Gow.
type tiles struct {
	ranking paigow.Ranking
	way     *houseway.Way
}

func (tiles) Positions() int       { return paigow.Positions }
func (tiles) Deliveries() []string { return texts(paigow.Deliveries()) }
func (tiles) FaceUp() bool         { return false }

func (tiles) Shuffle(below func(int) int, banker int, deliveryName string) (deal[paigow.Holding], error) {
	delivery, err := paigow.ParseDelivery(deliveryName)
	woodpile := paigow.ShuffleWoodpile(chance.Source(below).Shuffle)
	dice := throw(below)
	holdings := woodpile.Deal(delivery, dice.First(banker, paigow.Positions))
	return deal[paigow.Holding]{woodpile.String(), dice, holdings[:]}, err
}

func (tiles) PieceKind() pb.PieceKind { return pb.PieceKind_PIECE_KIND_TILE }

func (tiles) Holding(pieces []string) (paigow.Holding, error) {
	return paigow.ParseHolding(strings.Join(pieces, " "))
}

func (tiles) Pieces(holding paigow.Holding) []string {
	held := holding.Tiles()
	return texts(held[:])
}

func (tiles) Settings(holding paigow.Holding) []paigow.Setting {
	var distinct []paigow.Setting
	for _, setting := range holding.Settings() {
		// Twins make two splits look alike.
		if !slices.ContainsFunc(distinct, func(other paigow.Setting) bool { return sameFaces(setting, other) }) {
			distinct = append(distinct, setting)
		}
	}
	return distinct
}

// sameFaces allows for either order, since either of two equal hands can be the front.
func sameFaces(a, b paigow.Setting) bool {
	faces := func(hand paigow.Hand) [2]paigow.Tile {
		return [2]paigow.Tile{hand.Tiles()[0].Face(), hand.Tiles()[1].Face()}
	}
	return faces(a.Front()) == faces(b.Front()) && faces(a.Rear()) == faces(b.Rear()) ||
		faces(a.Front()) == faces(b.Rear()) && faces(a.Rear()) == faces(b.Front())
}

func (k tiles) Split(holding paigow.Holding, one, other []string) (paigow.Setting, error) {
	for _, hand := range [][]string{one, other} {
		if _, err := paigow.ParseHand(strings.Join(hand, " ")); err != nil && len(hand) > 0 {
			return paigow.Setting{}, refusal.Invalid.Wrap(err)
		}
	}
	setting, err := holding.ParseSplit(strings.Join(one, " "))
	if err == nil && len(other) > 0 {
		if _, err = holding.ParseSplit(strings.Join(other, " ")); err == nil {
			if both, bothErr := k.Holding(slices.Concat(one, other)); bothErr != nil || both.Class() != holding.Class() {
				err = fmt.Errorf("the two hands must use each of your tiles once: %s", holding)
			}
		}
	}
	if err != nil {
		return setting, refusal.PieceNotHeld.Wrap(err)
	}
	// Which twin was matched must not show, or the journal's words would replay as another split.
	listed := k.Settings(holding)
	return listed[slices.IndexFunc(listed, func(s paigow.Setting) bool { return sameFaces(s, setting) })], nil
}

func (k tiles) HouseWay(holding paigow.Holding) (paigow.Setting, string) {
	return k.way.Set(holding), k.way.Rule(holding)
}

func (tiles) Show(setting paigow.Setting, named bool) *pb.Setting {
	return &pb.Setting{Front: tileHand(setting.Front(), named), Rear: tileHand(setting.Rear(), named)}
}

// TileSetting is a setting of tiles as a message, with its hands named.
func TileSetting(setting paigow.Setting) *pb.Setting { return tiles{}.Show(setting, true) }

// TileHolding is a holding of tiles as a message has it.
func TileHolding(holding paigow.Holding) []string { return tiles{}.Pieces(holding) }

func tileHand(hand paigow.Hand, named bool) *pb.Hand {
	both := hand.Tiles()
	shown := &pb.Hand{Pieces: texts(both[:])}
	if named {
		shown.Name = hand.Name()
	}
	return shown
}

func (k tiles) Judge(player, banker paigow.Setting) (front, rear int, outcome paigow.Outcome) {
	return k.ranking.Compare(player.Front(), banker.Front()), k.ranking.Compare(player.Rear(), banker.Rear()), k.ranking.Outcome(player, banker)
}

func (tiles) Overruled(pb.Outcome) string { return "" }

func (tiles) SideBet(bet *sidebet.Bet, holding paigow.Holding) (sidebet.Line, bool) {
	return bet.OnTiles(holding)
}

func (tiles) Hand(pieces []string) (*pb.Hand, error) {
	hand, err := paigow.ParseHand(strings.Join(pieces, " "))
	if err != nil {
		return nil, err
	}
	return tileHand(hand, true), nil
}

func (k tiles) Compare(first, second []string) (*pb.Comparison, error) {
	a, err := paigow.ParseHand(strings.Join(first, " "))
	if err != nil {
		return nil, err
	}
	b, err := paigow.ParseHand(strings.Join(second, " "))
	if err != nil {
		return nil, err
	}
	return &pb.Comparison{Winner: winnerOf(k.ranking.Compare(a, b)), Reason: k.ranking.Reason(a, b)}, nil
}

// Chart has the best hand of each name, and every face.
func (k tiles) Chart() *pb.GetChartResponse {
	chart := &pb.GetChartResponse{}
	var hands []paigow.Hand
	for tile := range paigow.Tile(paigow.TileCount) {
		for other := range tile {
			if hand, err := paigow.NewHand(other, tile); err == nil {
				hands = append(hands, hand)
			}
		}
		if tile.Face() == tile {
			chart.Tiles = append(chart.Tiles, face(tile))
		}
	}
	slices.SortStableFunc(hands, func(a, b paigow.Hand) int { return k.ranking.Compare(b, a) })
	for _, hand := range slices.CompactFunc(hands, func(a, b paigow.Hand) bool { return a.Name() == b.Name() }) {
		chart.Hands = append(chart.Hands, tileHand(hand, true))
	}
	return chart
}

func face(tile paigow.Tile) *pb.TileFace {
	face := &pb.TileFace{Tile: tile.String(), Name: tile.Name()}
	for _, pip := range tile.Layout() {
		face.Pips = append(face.Pips, &pb.Pip{Column: int32(pip.Column), Row: int32(pip.Row), Red: pip.Red})
	}
	return face
}

// Warning is always empty, since tiles cannot be set foul.
func (tiles) Warning(paigow.Setting) string { return "" }
