package games_test

import (
	"math/rand/v2"
	"slices"
	"strings"

	pb "github.com/paigow/paigow/api/paigowv1"
	dt "github.com/paigow/paigow/dealer/internal/dealertest"
)

var bankedChecks = familyChecks{
	tables: 8,
	options: [][]string{
		{"preset=atlantic-city", "preset=california", "banking=full-cover", "banking=short co-bank=true"},
		{"side-bets=pair-fortunes-b,bonanza-commerce", "side-bets=fortune-with-envy,ace-high-bonus"},
		{"way=canberra", "way=trump-plaza"},
	},
	someMoves: someBankedMoves,
	faceUp: func(view *pb.View) []string {
		shown := view.GetBanked().GetBankerSetting()
		return slices.Concat(shown.GetFront().GetPieces(), shown.GetRear().GetPieces())
	},
	pieces:  bankedPieces,
	noStake: func(*pb.View) bool { return false },
}

// someBankedMoves has one of each kind, and the next seat's settings.
func someBankedMoves(m *mockTable, seat int, _ *rand.Rand) []*pb.Move {
	view := m.view(seat)
	moves := []*pb.Move{
		dt.HouseWay, dt.SitOut, dt.PassBank, dt.Bet(view.GetTable().GetMinWagerCents()),
		{Kind: &pb.Move_TakeBank{TakeBank: &pb.TakeBank{StakeCents: view.GetBanked().GetOffer().GetMinStakeCents()}}},
	}
	for _, choice := range m.view(seat%seatsOf(m) + 1).GetChoices() {
		set := choice.GetMove().GetSetHands()
		if set != nil && !sameFaces(slices.Concat(set.GetFront(), set.GetRear()), view.GetBanked().GetHolding()) {
			moves = append(moves, choice.GetMove())
		}
	}
	return moves
}

func bankedPieces(m *mockTable) (dealt, atEnd []string) {
	result := m.last.GetBanked()
	dealt = strings.Fields(result.GetWoodpile())
	settings := []*pb.Setting{result.GetBankerSetting()}
	for _, bet := range result.GetBets() {
		settings = append(settings, bet.GetSetting())
	}
	for _, setting := range settings {
		atEnd = slices.Concat(atEnd, setting.GetFront().GetPieces(), setting.GetRear().GetPieces())
	}
	// What is not in a hand lies at the empty positions.
	rest := slices.Clone(dealt)
	for _, piece := range atEnd {
		if i := slices.Index(rest, piece); i >= 0 {
			rest = slices.Delete(rest, i, i+1)
		}
	}
	return dealt, append(atEnd, rest...)
}
