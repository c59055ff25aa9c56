package western

import (
	"slices"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer/internal/games/family"
	"github.com/paigow/paigow/paigow/dominoes"
	"github.com/paigow/paigow/paigow/phrase"
)

func (*game) Did(move *pb.Move) phrase.Phrase {
	switch move.GetKind().(type) {
	case *pb.Move_Lay:
		return phrase.Of("laid your %s", move.GetLay().GetTile())
	case *pb.Move_Draw:
		return phrase.Of("drew a tile for you")
	case *pb.Move_Pass:
		return phrase.Of("passed for you")
	case *pb.Move_EndTurn:
		return phrase.Of("ended your turn")
	case *pb.Move_TurnUp:
		return phrase.Of("turned up a tile for you")
	default:
		return family.DidReady
	}
}

func (p *play) Reasoner(position int) func(*pb.Move) phrase.Phrase {
	then := &play{deal: p.deal.Clone()}
	return func(hinted *pb.Move) phrase.Phrase {
		move, _ := then.readMove(position, hinted) // a bot's move is legal
		return then.deal.Why(move)
	}
}

// teach adds what each end is called and takes and, on the viewer's turn, why tiles cannot be laid.
func (p *play) teach(v *pb.WesternView, seen dominoes.View, language phrase.Language) {
	for i, train := range seen.Trains {
		for j, end := range train.Ends {
			shown := v.Layout.Trains[i].Ends[j]
			needs, words := p.deal.Needs(end.At)
			shown.Needs = convert[int32](needs)
			shown.Name = p.deal.SayEnd(end.At).In(language)
			shown.Takes = words.In(language)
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
		if reason := p.deal.WhyNot(tile); !reason.IsZero() {
			v.Unplayable[tile.String()] = reason.In(language)
		}
	}
}
