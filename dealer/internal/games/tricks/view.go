package tricks

import (
	"fmt"
	"strings"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer/internal/games/family"
	"github.com/paigow/paigow/paigow"
	"github.com/paigow/paigow/paigow/tiengow"
)

var chart = func() (all []*pb.TienGowFace) {
	for _, f := range tiengow.Faces() {
		all = append(all, &pb.TienGowFace{
			Tile: f.Tile.String(), Name: f.Name, Chinese: f.Chinese, Military: f.Military, Rank: int32(f.Rank), Family: int32(f.Family),
		})
	}
	return all
}()

func (r *round) View(position int, view *pb.View) {
	seen := tiengow.View{Bank: r.bank}
	if r.deal != nil {
		seen = r.deal.View(position)
	}
	v := &pb.TienGowView{
		UnitCents: int64(r.unit()), EscrowCents: int64(r.escrow(r.unit(), seen.Bank)), NoStake: r.noStake,
		Banker: int32(seen.Bank.Seat), BankFactor: int32(r.rules.Factor(seen.Bank)),
		Hand: faces(seen.Hand), Tricks: showTricks(seen.Tricks), Chart: chart,
	}
	namePlays(v.Tricks)
	for i, stacks := range seen.Stacks {
		v.Seats = append(v.Seats, &pb.TienGowSeat{
			Position: int32(i + 1), Ready: r.ready.Has(i + 1), Stacks: int32(stacks), BonusCents: int64(r.inCents(seen.Bonuses[i])),
		})
	}
	view.Family = &pb.View_TienGow{TienGow: v}

	if r.deal == nil {
		view.Choices = r.choicesBeforeDeal(position)
	} else if len(seen.Legal) > 0 {
		v.Note, v.Unplayable = noteOf(seen), unplayable(seen)
		for _, move := range seen.Legal {
			view.Choices = append(view.Choices, &pb.Choice{Move: showMove(move), Label: labelOf(move, toBeat(seen) == nil)})
		}
	}
}

func (r *round) choicesBeforeDeal(position int) []*pb.Choice {
	switch {
	case !r.seated.Has(position):
		return nil
	case r.ready.Has(position):
		return []*pb.Choice{{Move: family.Withdraw, Label: "Withdraw"}}
	case r.unit() == 0:
		return []*pb.Choice{{Move: family.Ready, Label: "Play for no stake"}}
	default:
		return []*pb.Choice{{Move: family.Ready, Label: fmt.Sprintf("Put up %s, at %s a unit", r.escrow(r.unit(), r.bank), r.unit())}}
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

func labelOf(move tiengow.Move, leads bool) string {
	tiles := strings.Join(faces(move.Tiles), " ")
	combination, _ := tiengow.Combine(move.Tiles...)
	switch {
	case move.FaceDown:
		return "Discard " + tiles
	case len(move.Tiles) == tiengow.HandSize:
		return "Show your hand"
	case leads:
		return fmt.Sprintf("Lead %s: %s", tiles, combination)
	default:
		return fmt.Sprintf("Play %s: %s", tiles, combination)
	}
}

func noteOf(view tiengow.View) string {
	best, first := toBeat(view), view.Legal[0]
	combination, _ := tiengow.Combine(best...)
	discard := "any " + counted(len(best), "tile")
	if len(best) == 1 {
		discard = "any tile"
	}
	switch {
	case len(first.Tiles) == tiengow.HandSize:
		return "Your hand wins as it was dealt (例牌)."
	case best == nil && len(view.Hand) == 1:
		return "Lead your last tile. Whoever takes this trick wins the deal."
	case best == nil:
		return "Lead a tile or a combination. Whoever takes the last trick wins the deal."
	case view.MustDiscard:
		return "You have no stack, so you must discard in a last trick of single tiles."
	case first.FaceDown:
		return fmt.Sprintf("You cannot beat %s, so discard %s.", combination, discard)
	default:
		return fmt.Sprintf("Beat %s with a higher %s, or discard %s.", combination, combination.Kind(), discard)
	}
}

// showTricks gives tricks as the journal keeps them, with no words.
func showTricks(tricks []tiengow.Trick) (all []*pb.Trick) {
	for _, trick := range tricks {
		shown := &pb.Trick{Best: int32(trick.Best)}
		for _, play := range trick.Plays {
			shown.Plays = append(shown.Plays, &pb.TrickPlay{Position: int32(play.Seat), Tiles: faces(play.Tiles), FaceDown: play.FaceDown})
		}
		all = append(all, shown)
	}
	return all
}

func faces(tiles []paigow.Tile) (all []string) {
	for _, tile := range tiles {
		all = append(all, tile.String())
	}
	return all
}
