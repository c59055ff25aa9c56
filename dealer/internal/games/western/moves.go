package western

import (
	"cmp"
	"math"
	"slices"
	"strings"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer/internal/refusal"
	"github.com/paigow/paigow/paigow/dominoes"
)

func showMove(move dominoes.Move) *pb.Move {
	switch move.Kind {
	case dominoes.Draw:
		return &pb.Move{Kind: &pb.Move_Draw{Draw: &pb.Draw{}}}
	case dominoes.Pass:
		return &pb.Move{Kind: &pb.Move_Pass{Pass: &pb.Pass{}}}
	case dominoes.EndTurn:
		return &pb.Move{Kind: &pb.Move_EndTurn{EndTurn: &pb.EndTurn{}}}
	case dominoes.TurnUp:
		return &pb.Move{Kind: &pb.Move_TurnUp{TurnUp: &pb.TurnUp{Place: int32(move.Open)}}}
	}
	lay := &pb.Lay{Tile: move.Tile.String()}
	if move.Kind == dominoes.Play {
		if lay.End = move.At.ID(); move.Open != dominoes.BothHalves {
			lay.Open = new(int32(move.Open))
		}
	}
	return &pb.Move{Kind: &pb.Move_Lay{Lay: lay}}
}

// showLastMove is the move just made with what came of it, which the journal leaves to a replay. It is nil if nothing did.
func (r *round) showLastMove() *pb.Move {
	event, _ := r.deal.LastEvent()
	if event.Shown == nil && event.Points == 0 {
		return nil
	}
	move := showMove(event.Move)
	if turned := move.GetTurnUp(); turned != nil {
		turned.Tile, turned.Missed = event.Shown.String(), r.deal.Turn() != event.Seat
	} else if lay := move.GetLay(); lay != nil {
		lay.Points = int32(event.Points)
	}
	return move
}

// readMove finds the move that a player means. If it is not legal, the rules will say why.
func (r *round) readMove(seat int, move *pb.Move) (dominoes.Move, error) {
	switch move.GetKind().(type) {
	case *pb.Move_Draw:
		return dominoes.Move{Kind: dominoes.Draw}, nil
	case *pb.Move_Pass:
		return dominoes.Move{Kind: dominoes.Pass}, nil
	case *pb.Move_EndTurn:
		return dominoes.Move{Kind: dominoes.EndTurn}, nil
	case *pb.Move_TurnUp:
		// No row is as long as the bound, so what is out of range stays illegal.
		place := min(uint32(cmp.Or(move.GetTurnUp().GetPlace(), 1)), math.MaxUint8)
		return dominoes.Move{Kind: dominoes.TurnUp, Open: uint8(place)}, nil
	}
	lay := move.GetLay()
	tile, err := dominoes.ParseTile(lay.GetTile())
	if err != nil {
		return dominoes.Move{}, refusal.Invalid.Wrap(err)
	}
	// The legal moves are the turn's, and tell of its hand. Nobody else gets an answer from them.
	if seat != r.deal.Turn() {
		return dominoes.Move{Kind: dominoes.Play, Tile: tile}, nil
	}

	fits := slices.DeleteFunc(r.deal.Legal(), func(legal dominoes.Move) bool {
		lays := legal.Kind == dominoes.Lead || legal.Kind == dominoes.Play
		return !lays || legal.Tile != tile ||
			lay.GetEnd() != "" && (legal.Kind == dominoes.Lead || lay.GetEnd() != legal.At.ID()) ||
			lay.Open != nil && (legal.Kind == dominoes.Lead || lay.GetOpen() != int32(legal.Open))
	})
	switch len(fits) {
	case 0:
		return r.illegalLay(seat, tile, lay)
	case 1:
		return fits[0], nil
	default:
		return dominoes.Move{}, refusal.Invalid.Errorf("%s can be laid in %d ways; name the end and the half left open", tile, len(fits))
	}
}

// illegalLay gives the move nearest to one that fits nowhere, for the rules to refuse.
func (r *round) illegalLay(seat int, tile dominoes.Tile, lay *pb.Lay) (dominoes.Move, error) {
	view := r.deal.View(seat)
	if view.Rows != nil {
		// Whether it lies face down there is not the player's to know.
		if !slices.ContainsFunc(view.Rows[seat-1], func(shown *dominoes.Tile) bool { return shown != nil && *shown == tile }) {
			return dominoes.Move{}, refusal.PieceNotHeld.Errorf("%s is not face up in your row", tile)
		}
	} else if !slices.Contains(view.Hand, tile) {
		return dominoes.Move{}, refusal.PieceNotHeld.Errorf("you do not hold %s", tile)
	}
	if lead := view.Legal[0]; lead.Kind == dominoes.Lead {
		if lay.GetEnd() != "" || lay.Open != nil {
			return dominoes.Move{}, refusal.IllegalMove.Errorf("the first tile has no end to choose")
		}
		lead.Tile = tile
		return lead, nil
	}
	if lay.GetEnd() == "" {
		return dominoes.Move{}, refusal.IllegalMove.Errorf("cannot play %s: %s", tile, cmp.Or(r.deal.WhyNot(tile), "it cannot leave that half open"))
	}
	var ids []string
	for _, train := range view.Trains {
		for _, end := range train.Ends {
			if ids = append(ids, end.At.ID()); end.At.ID() == lay.GetEnd() {
				// No half is as high as the bound, so what is out of range stays illegal.
				open := uint8(min(uint32(lay.GetOpen()), dominoes.BothHalves-1))
				return dominoes.Move{Kind: dominoes.Play, Tile: tile, At: end.At, Open: open}, nil
			}
		}
	}
	return dominoes.Move{}, refusal.IllegalMove.Errorf("there is no end %q; the ends are %s", lay.GetEnd(), strings.Join(ids, ", "))
}
