package western

import (
	"slices"
	"strings"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer/internal/games/family"
	"github.com/paigow/paigow/paigow/dominoes"
)

func (r *round) View(position int, view *pb.View) {
	v := &pb.WesternView{
		Deal: int32(r.match.Deals + 1), Target: int32(r.rules.Target()), Deals: int32(r.rules.Deals()), LowestWins: r.rules.LowestWins(),
		PotCents: int64(r.stake()) * int64(r.ready.Count()), NoStake: r.noStake,
	}
	view.Family = &pb.View_Western{Western: v}
	if r.underWay() {
		v.PotCents = int64(r.stake()) * int64(r.rules.Seats())
	}
	for seat := range r.everyone().All() {
		shown := &pb.WesternSeat{Position: int32(seat), Ready: r.ready.Has(seat)}
		if seat <= len(r.match.Scores) {
			shown.Score = int32(r.match.Scores[seat-1])
		}
		for _, side := range r.rules.Partners() {
			if i := slices.Index(side, seat); i >= 0 {
				shown.Partners = slices.Delete(convert[int32](side), i, i+1)
			}
		}
		v.Seats = append(v.Seats, shown)
	}

	if r.deal == nil {
		v.Shuffling, view.Choices = r.showShuffling(), r.choicesBeforeDeal(position)
		return
	}
	seen := r.deal.View(position)
	v.Hand, v.Boneyard, v.Layout, v.Note = faces(seen.Hand), int32(seen.Boneyard), showLayout(seen), seen.Note
	nameEnds(v.Layout)
	r.teach(v, seen)
	for i, seat := range v.Seats {
		seat.TileCount, seat.Points = int32(seen.HandSizes[i]), int32(seen.Points[i])
	}
	for i, row := range seen.Rows {
		v.Seats[i].Row = make([]string, len(row))
		for place, tile := range row {
			if tile != nil {
				v.Seats[i].Row[place] = tile.String()
			}
		}
	}
	for _, move := range seen.Legal {
		label := move.String()
		view.Choices = append(view.Choices, &pb.Choice{Move: showMove(move), Label: strings.ToUpper(label[:1]) + label[1:]})
	}
}

func (r *round) choicesBeforeDeal(position int) []*pb.Choice {
	switch {
	case !r.seated.Has(position):
		return nil
	case !r.ready.Has(position) && !r.underWay() && r.stake() > 0:
		return []*pb.Choice{{Move: family.Ready, Label: "Stake " + r.stake().String()}}
	case !r.ready.Has(position) && !r.underWay() && r.noStake:
		return []*pb.Choice{{Move: family.Ready, Label: "Play for no stake"}}
	case !r.ready.Has(position):
		return []*pb.Choice{{Move: family.Ready, Label: "Ready"}}
	case !r.underWay():
		return []*pb.Choice{{Move: family.Withdraw, Label: "Withdraw"}}
	default:
		return nil
	}
}

func (r *round) showShuffling() *pb.Shuffling {
	s := r.rules.Shuffling(r.match)
	shown := &pb.Shuffling{
		Highest: int32(s.Set.Highest), Doubled: s.Set.Doubled, Hands: int32(r.rules.Seats()), HandSize: int32(s.HandSize),
		Lot: s.Lot, Rows: s.Rows, Needs: faces(s.Needs), InEveryHand: s.InEveryHand,
	}
	if s.Aside != nil {
		shown.Aside = s.Aside.String()
	}
	return shown
}

func faces(tiles []dominoes.Tile) (all []string) {
	for _, tile := range tiles {
		all = append(all, tile.String())
	}
	return all
}

func spaced(tiles []dominoes.Tile) string { return strings.Join(faces(tiles), " ") }
