package tricks

import (
	"strings"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer/internal/games/family"
	"github.com/paigow/paigow/paigow"
	"github.com/paigow/paigow/paigow/phrase"
	"github.com/paigow/paigow/paigow/tiengow"
)

// charts has the ranking of the tiles in each language. Views share it.
var charts = phrase.ForEach(chart)

func chart(language phrase.Language) (all []*pb.TienGowFace) {
	for _, f := range tiengow.Faces() {
		all = append(all, &pb.TienGowFace{
			Tile: f.Tile.String(), Name: phrase.Term("Tien Gow tile", f.Name).In(language), Chinese: f.Chinese,
			Military: f.Military, Rank: int32(f.Rank), Family: int32(f.Family),
		})
	}
	return all
}

func (p *play) View(position int, view *pb.View, language phrase.Language) {
	seen := tiengow.View{Bank: p.bank}
	if p.deal != nil {
		seen = p.deal.View(position)
	}
	v := &pb.TienGowView{
		UnitCents: int64(p.unit()), EscrowCents: int64(p.escrow(p.unit(), seen.Bank)), NoStake: p.round.NoStake(),
		Banker: int32(seen.Bank.Seat), BankFactor: int32(p.rules.Factor(seen.Bank)),
		Hand: family.Faces(seen.Hand), Tricks: showTricks(seen.Tricks), Chart: charts(language),
	}
	namePlays(v.Tricks, language)
	for i, stacks := range seen.Stacks {
		v.Seats = append(v.Seats, &pb.TienGowSeat{
			Position: int32(i + 1), Ready: p.round.IsReady(i + 1), Stacks: int32(stacks), BonusCents: int64(p.inCents(seen.Bonuses[i])),
		})
	}
	view.Family = &pb.View_TienGow{TienGow: v}

	if len(seen.Legal) > 0 {
		v.Note = noteOf(seen).In(language)
		v.Unplayable = unplayable(seen, language)
		for _, move := range seen.Legal {
			label := labelOf(move, toBeat(seen) == nil)
			choice := &pb.Choice{Move: showMove(move), Label: label.In(language)}
			if !move.FaceDown && len(move.Tiles) < tiengow.HandSize {
				combination, _ := tiengow.Combine(move.Tiles...) // a legal move makes one
				choice.Combination = combination.Say().In(language)
			}
			view.Choices = append(view.Choices, choice)
		}
	}
}

// toBeat is the best play of the trick being played, or nil before a lead.
func toBeat(view tiengow.View) []paigow.Tile {
	for _, trick := range view.Tricks {
		for _, play := range trick.Plays {
			if len(trick.Plays) < tiengow.Seats && play.Seat == trick.Best {
				return play.Tiles
			}
		}
	}
	return nil
}

func labelOf(move tiengow.Move, leads bool) phrase.Phrase {
	tiles := strings.Join(family.Faces(move.Tiles), " ")
	combination, _ := tiengow.Combine(move.Tiles...)
	switch {
	case move.FaceDown:
		return phrase.Of("Discard %s", tiles)
	case len(move.Tiles) == tiengow.HandSize:
		return phrase.Of("Show your hand")
	case leads:
		return phrase.Of("Lead %s: %s", tiles, combination)
	default:
		return phrase.Of("Play %s: %s", tiles, combination)
	}
}

func noteOf(view tiengow.View) phrase.Phrase {
	best, first := toBeat(view), view.Legal[0]
	combination, _ := tiengow.Combine(best...)
	discard := phrase.Of("any %d tiles", len(best))
	if len(best) == 1 {
		discard = phrase.Of("any tile")
	}
	switch {
	case len(first.Tiles) == tiengow.HandSize:
		return phrase.Of("Your hand wins as it was dealt (例牌).")
	case best == nil && len(view.Hand) == 1:
		return phrase.Of("Lead your last tile. Whoever takes this trick wins the deal.")
	case best == nil:
		return phrase.Of("Lead a tile or a combination. Whoever takes the last trick wins the deal.")
	case view.MustDiscard:
		return phrase.Of("You have no stack, so you must discard in a last trick of single tiles.")
	case first.FaceDown:
		return phrase.Of("You cannot beat %s, so discard %s.", combination, discard)
	default:
		return phrase.Of("Beat %s with a higher %s, or discard %s.", combination, combination.Kind(), discard)
	}
}

// showTricks gives tricks as the journal keeps them, with no words.
func showTricks(tricks []tiengow.Trick) (all []*pb.Trick) {
	for _, trick := range tricks {
		shown := &pb.Trick{Best: int32(trick.Best)}
		for _, play := range trick.Plays {
			shown.Plays = append(shown.Plays,
				&pb.TrickPlay{Position: int32(play.Seat), Tiles: family.Faces(play.Tiles), FaceDown: play.FaceDown})
		}
		all = append(all, shown)
	}
	return all
}
