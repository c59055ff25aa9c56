package tricks

import (
	"slices"
	"strings"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer/internal/games/family"
	"github.com/paigow/paigow/paigow"
	"github.com/paigow/paigow/paigow/phrase"
	"github.com/paigow/paigow/paigow/tiengow"
)

func (*game) Did(move *pb.Move) phrase.Phrase {
	putOut := move.GetPutOut()
	tiles := strings.Join(putOut.GetTiles(), " ")
	switch {
	case putOut == nil:
		return family.DidReady
	case tiles == "":
		return phrase.Of("discarded for you")
	case putOut.GetFaceDown():
		return phrase.Of("discarded your %s", tiles)
	default:
		return phrase.Of("played your %s", tiles)
	}
}

func (p *play) Reasoner(position int) func(*pb.Move) phrase.Phrase {
	view := p.deal.View(position)
	return func(hinted *pb.Move) phrase.Phrase {
		if len(view.Legal) == 1 {
			return phrase.Of("It is your only move.")
		}
		move, _ := readMove(hinted.GetPutOut()) // a bot's move is legal
		return phrase.Sentences(meritOf(view, move),
			phrase.Of("It gained most when the deal was played out with guesses at the unseen tiles."))
	}
}

func meritOf(view tiengow.View, move tiengow.Move) phrase.Phrase {
	switch {
	case move.FaceDown && view.Legal[0].FaceDown:
		return phrase.Of("You cannot take this trick, so give up what you need least.")
	case move.FaceDown:
		return phrase.Of("You could beat this, but those tiles are worth more later.")
	case len(move.Tiles) == len(view.Hand):
		return phrase.Of("If it holds, it takes the last trick and wins the deal.")
	default:
		return phrase.Of("If it holds, you take %s and lead next.", countStacks(len(move.Tiles)))
	}
}

// unplayable says why each tile that is in no play face up can only be discarded.
func unplayable(view tiengow.View, language phrase.Language) map[string]string {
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
			reasons[tile.String()] = whyNot(view, tile, best).In(language)
		}
	}
	return reasons
}

func whyNot(view tiengow.View, tile paigow.Tile, best []paigow.Tile) phrase.Phrase {
	own, _ := tiengow.Combine(tile)
	toBeat, _ := tiengow.Combine(best...)
	switch {
	case view.MustDiscard:
		return phrase.Of("with no stack, you must discard in a last trick of single tiles")
	case len(best) > 1:
		return phrase.Of("%s is in no %s of yours that beats %s", own, toBeat.Kind(), toBeat)
	case own.Kind() != toBeat.Kind():
		return phrase.Of("%s is a %s, and only a %s can beat %s", own, own.Kind(), toBeat.Kind(), toBeat)
	default:
		return phrase.Of("%s does not beat %s", own, toBeat)
	}
}
