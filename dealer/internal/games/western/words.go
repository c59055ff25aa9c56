package western

import (
	"slices"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer/internal/games/family"
	"github.com/paigow/paigow/paigow/dominoes"
)

func (*game) Did(move *pb.Move) string {
	switch move.GetKind().(type) {
	case *pb.Move_Lay:
		return "laid your " + move.GetLay().GetTile()
	case *pb.Move_Draw:
		return "drew a tile for you"
	case *pb.Move_Pass:
		return "passed for you"
	case *pb.Move_EndTurn:
		return "ended your turn"
	case *pb.Move_TurnUp:
		return "turned up a tile for you"
	default:
		return family.DidReady
	}
}

func (p *play) Reasoner(position int) func(*pb.Move) string {
	then := &play{deal: p.deal.Clone()}
	return func(hinted *pb.Move) string {
		move, _ := then.readMove(position, hinted) // a bot's move is legal
		return then.deal.Why(move)
	}
}

// teach adds what each end takes and, on the viewer's turn, why tiles cannot be laid.
func (p *play) teach(v *pb.WesternView, seen dominoes.View) {
	for i, train := range seen.Trains {
		for j, end := range train.Ends {
			shown := v.Layout.Trains[i].Ends[j]
			needs, words := p.deal.Needs(end.At)
			shown.Needs = convert[int32](needs)
			shown.Takes = words
		}
	}
	if len(seen.Legal) == 0 {
		return
	}
	own := slices.Clone(seen.Hand)
	if seen.Rows != nil {
		for _, faceUp := range seen.Rows[seen.Seat-1] {
			if faceUp != nil {
				own = append(own, *faceUp)
			}
		}
	}
	v.Unplayable = map[string]string{}
	for _, tile := range own {
		if reason := p.deal.WhyNot(tile); reason != "" {
			v.Unplayable[tile.String()] = reason
		}
	}
}
