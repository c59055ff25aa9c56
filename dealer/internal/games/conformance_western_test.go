package games_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer/internal/games/family"
	"github.com/paigow/paigow/paigow/dominoes"
)

var westernChecks = familyChecks{
	tables:    1, // since its deals are long
	options:   [][]string{{"hand-size=3", "set=9", "doubled=true"}, {"draw-limit=1", "reserve=2"}},
	someMoves: someDominoMoves,
	faceUp:    westernFaceUp,
	set:       dominoSet,
	pieces:    westernPieces,
	noStake:   func(view *pb.View) bool { return view.GetWestern().GetNoStake() },
}

// someDominoMoves has one of each kind, and any tile of the hand or the set on any end.
func someDominoMoves(m *mockTable, seat int, random *rand.Rand) []*pb.Move {
	moves := []*pb.Move{
		{Kind: &pb.Move_Draw{Draw: &pb.Draw{}}}, {Kind: &pb.Move_Pass{Pass: &pb.Pass{}}}, {Kind: &pb.Move_EndTurn{EndTurn: &pb.EndTurn{}}},
		turnUp(1), turnUp(2), turnUp(257), turnUp(-1),
	}
	view := m.view(seat).GetWestern()
	hand := append(slices.Clone(view.GetHand()), someTile(random))
	for _, train := range view.GetLayout().GetTrains() {
		for _, end := range train.GetEnds() {
			tile, _ := dominoes.ParseTile(hand[random.IntN(len(hand))])
			open := []uint8{tile.Low, tile.High}[random.IntN(2)]
			lay := &pb.Lay{Tile: tile.String(), End: end.GetId(), Open: new(int32(open))}
			moves = append(moves, &pb.Move{Kind: &pb.Move_Lay{Lay: lay}})
		}
	}
	return moves
}

func someTile(random *rand.Rand) string { return fmt.Sprint(random.IntN(3), "-", 3+random.IntN(4)) }

func turnUp(place int32) *pb.Move {
	return &pb.Move{Kind: &pb.Move_TurnUp{TurnUp: &pb.TurnUp{Place: place}}}
}

func westernFaceUp(view *pb.View) []string {
	// The announced shuffling names tiles before any is dealt.
	announced := view.GetWestern().GetShuffling()
	tiles := slices.Concat(laidTiles(view.GetWestern().GetLayout()), announced.GetNeeds(), []string{announced.GetAside()})
	for _, play := range view.GetPlays() {
		tiles = append(tiles, play.GetMove().GetTurnUp().GetTile())
	}
	return tiles
}

func laidTiles(layout *pb.Layout) []string {
	tiles := strings.Fields(layout.GetCentre())
	for _, train := range layout.GetTrains() {
		for _, tile := range train.GetTiles() {
			tiles = append(tiles, fmt.Sprint(min(tile.GetLeft(), tile.GetRight()), "-", max(tile.GetLeft(), tile.GetRight())))
		}
	}
	return tiles
}

func dominoSet(m *mockTable) []string { return family.Faces(dominoRules(m).Set().Tiles()) }

func dominoRules(m *mockTable) *dominoes.Rules {
	rules, sheet, err := dominoes.NewSheet(m.Rules().Message.GetGame())
	m.must(err)
	options := map[string]string{}
	for _, o := range sheet.Options {
		options[o.Key] = m.Rules().Options[o.Key]
	}
	m.must(sheet.Read(options))
	return rules
}

func westernPieces(m *mockTable) (dealt, atEnd []string) {
	result := m.last.GetWestern()
	boneyard := strings.Fields(result.GetBoneyard())
	dealt = slices.Clone(boneyard)
	if aside := dominoRules(m).Shuffling(dominoes.Match{Deals: int(result.GetDeal()) - 1}).Aside; aside != nil {
		dealt = append(dealt, aside.String())
	}
	atEnd = laidTiles(result.GetLayout())
	for _, seat := range result.GetSeats() {
		dealt = append(dealt, strings.Fields(seat.GetDealt())...)
		atEnd = append(atEnd, seat.GetLeft()...)
	}
	undrawn := len(dominoSet(m)) - len(atEnd)
	return dealt, append(atEnd, boneyard[len(boneyard)-undrawn:]...)
}
