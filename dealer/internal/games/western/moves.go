package western

import (
	"cmp"
	"math"
	"slices"
	"strings"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer/internal/games/family"
	"github.com/paigow/paigow/dealer/internal/refusal"
	"github.com/paigow/paigow/paigow/dominoes"
	"github.com/paigow/paigow/paigow/phrase"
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
		lay.End = move.At.ID()
		if move.Open != dominoes.BothHalves {
			lay.Open = new(int32(move.Open))
		}
	}
	return &pb.Move{Kind: &pb.Move_Lay{Lay: lay}}
}

// showLastMove is the move just made with what came of it, which the journal leaves to a replay. It is nil if nothing did.
func (p *play) showLastMove() *pb.Move {
	event, _ := p.deal.LastEvent()
	if event.Shown == nil && event.Points == 0 {
		return nil
	}
	move := showMove(event.Move)
	if turned := move.GetTurnUp(); turned != nil {
		turned.Tile = event.Shown.String()
		turned.Missed = p.deal.Turn() != event.Seat
	} else if lay := move.GetLay(); lay != nil {
		lay.Points = int32(event.Points)
	}
	return move
}

// readMove finds the move that a player means. If it is not legal, the rules will say why.
func (p *play) readMove(seat int, move *pb.Move) (dominoes.Move, error) {
	switch {
	case !isDominoMove(move):
		return dominoes.Move{}, refusal.IllegalMove.Errorf("that is another game's move; at a domino table, get ready and then lay tiles")
	case p.deal == nil:
		return dominoes.Move{}, family.ErrNotDealt
	}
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
	return p.readLay(seat, move.GetLay())
}

func isDominoMove(move *pb.Move) bool {
	switch move.GetKind().(type) {
	case *pb.Move_Lay, *pb.Move_Draw, *pb.Move_Pass, *pb.Move_EndTurn, *pb.Move_TurnUp:
		return true
	}
	return false
}

func (p *play) readLay(seat int, lay *pb.Lay) (dominoes.Move, error) {
	tile, err := dominoes.ParseTile(lay.GetTile())
	if err != nil {
		return dominoes.Move{}, refusal.Invalid.Wrap(err)
	}
	// The legal moves are the turn's, and tell of its hand. Nobody else gets an answer from them.
	if seat != p.deal.Turn() {
		return dominoes.Move{Kind: dominoes.Play, Tile: tile}, nil
	}

	fits := slices.DeleteFunc(p.deal.Legal(), func(legal dominoes.Move) bool { return legal.Tile != tile || !describes(lay, legal) })
	switch len(fits) {
	case 0:
		return p.illegalLay(seat, tile, lay)
	case 1:
		return fits[0], nil
	default:
		return dominoes.Move{}, refusal.Invalid.Errorf("%s can be laid in %d ways; name the end and the half left open", tile, len(fits))
	}
}

// describes reports whether a move lays a tile as a player said, who may have left out the end or the open half.
func describes(lay *pb.Lay, move dominoes.Move) bool {
	switch move.Kind {
	case dominoes.Lead:
		return lay.GetEnd() == "" && lay.Open == nil
	case dominoes.Play:
		sameEnd := lay.GetEnd() == "" || lay.GetEnd() == move.At.ID()
		sameHalf := lay.Open == nil || lay.GetOpen() == int32(move.Open)
		return sameEnd && sameHalf
	default:
		return false
	}
}

// illegalLay gives the move nearest to one that fits nowhere, for the rules to refuse.
func (p *play) illegalLay(seat int, tile dominoes.Tile, lay *pb.Lay) (dominoes.Move, error) {
	view := p.deal.View(seat)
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
		why := p.deal.WhyNot(tile)
		if why.IsZero() {
			why = phrase.Of("it cannot leave that half open")
		}
		return dominoes.Move{}, refusal.IllegalMove.Errorf("cannot play %s: %s", tile, why)
	}
	var ids []string
	for _, train := range view.Trains {
		for _, end := range train.Ends {
			ids = append(ids, end.At.ID())
			if end.At.ID() == lay.GetEnd() {
				// No half is as high as the bound, so what is out of range stays illegal.
				open := uint8(min(uint32(lay.GetOpen()), dominoes.BothHalves-1))
				return dominoes.Move{Kind: dominoes.Play, Tile: tile, At: end.At, Open: open}, nil
			}
		}
	}
	return dominoes.Move{}, refusal.IllegalMove.Errorf("there is no end %q; the ends are %s", lay.GetEnd(), strings.Join(ids, ", "))
}
