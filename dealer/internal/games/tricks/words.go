package tricks

import (
	"fmt"
	"slices"
	"strings"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer/internal/games/family"
	"github.com/paigow/paigow/paigow"
	"github.com/paigow/paigow/paigow/tiengow"
)

func (*game) Did(move *pb.Move) string {
	putOut := move.GetPutOut()
	tiles := strings.Join(putOut.GetTiles(), " ")
	switch {
	case putOut == nil:
		return family.DidReady
	case tiles == "":
		return "discarded for you"
	case putOut.GetFaceDown():
		return "discarded your " + tiles
	default:
		return "played your " + tiles
	}
}

func (p *play) Reasoner(position int) func(*pb.Move) string {
	view := p.deal.View(position)
	return func(hinted *pb.Move) string {
		if len(view.Legal) == 1 {
			return "It is your only move."
		}
		move, _ := readMove(hinted.GetPutOut()) // a bot's move is legal
		return meritOf(view, move) + " It gained most when the deal was played out with guesses at the unseen tiles."
	}
}

func meritOf(view tiengow.View, move tiengow.Move) string {
	switch {
	case move.FaceDown && view.Legal[0].FaceDown:
		return "You cannot take this trick, so give up what you need least."
	case move.FaceDown:
		return "You could beat this, but those tiles are worth more later."
	case len(move.Tiles) == len(view.Hand):
		return "If it holds, it takes the last trick and wins the deal."
	default:
		return fmt.Sprintf("If it holds, you take %s and lead next.", family.Counted(len(move.Tiles), "stack"))
	}
}

// unplayable says why each tile that is in no play face up can only be discarded.
func unplayable(view tiengow.View) map[string]string {
	best := toBeat(view)
	if best == nil {
		return nil
	}
	reasons := map[string]string{}
	for _, tile := range view.Hand {
		plays := func(move tiengow.Move) bool {
			return !move.FaceDown && slices.Contains(family.Faces(move.Tiles), tile.String())
		}
		if !slices.ContainsFunc(view.Legal, plays) {
			reasons[tile.String()] = whyNot(view, tile, best)
		}
	}
	return reasons
}

func whyNot(view tiengow.View, tile paigow.Tile, best []paigow.Tile) string {
	own, _ := tiengow.Combine(tile)
	toBeat, _ := tiengow.Combine(best...)
	switch {
	case view.MustDiscard:
		return "with no stack, you must discard in a last trick of single tiles"
	case len(best) > 1:
		return fmt.Sprintf("%s is in no %s of yours that beats %s", own, toBeat.Kind(), toBeat)
	case own.Kind() != toBeat.Kind():
		return fmt.Sprintf("%s is a %s, and only a %s can beat %s", own, own.Kind(), toBeat.Kind(), toBeat)
	default:
		return fmt.Sprintf("%s does not beat %s", own, toBeat)
	}
}
