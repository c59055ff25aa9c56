package western

import (
	"slices"
	"strings"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer/internal/games/family"
	"github.com/paigow/paigow/paigow/dominoes"
	"github.com/paigow/paigow/paigow/phrase"
)

func (p *play) View(position int, view *pb.View, language phrase.Language) {
	v := &pb.WesternView{
		Deal: int32(p.match.Deals + 1), Target: int32(p.rules.Target()), Deals: int32(p.rules.Deals()), LowestWins: p.rules.LowestWins(),
		PotCents: int64(p.round.Pot()), NoStake: p.round.NoStake(),
	}
	view.Family = &pb.View_Western{Western: v}
	for seat := 1; seat <= p.rules.Seats(); seat++ {
		shown := &pb.WesternSeat{Position: int32(seat), Ready: p.round.IsReady(seat)}
		if seat <= len(p.match.Scores) {
			shown.Score = int32(p.match.Scores[seat-1])
		}
		for _, side := range p.rules.Partners() {
			if i := slices.Index(side, seat); i >= 0 {
				shown.Partners = slices.Delete(convert[int32](side), i, i+1)
			}
		}
		v.Seats = append(v.Seats, shown)
	}

	if p.deal == nil {
		v.Shuffling = p.showShuffling()
		return
	}
	seen := p.deal.View(position)
	v.Hand = family.Faces(seen.Hand)
	v.Boneyard = int32(seen.Boneyard)
	v.Layout = showLayout(seen)
	v.Note = p.deal.SayNote().In(language)
	p.teach(v, seen, language)
	for i, seat := range v.Seats {
		seat.TileCount = int32(seen.HandSizes[i])
		seat.Points = int32(seen.Points[i])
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
		label := p.deal.SayMove(move).Capital()
		view.Choices = append(view.Choices, &pb.Choice{Move: showMove(move), Label: label.In(language)})
	}
}

func (p *play) showShuffling() *pb.Shuffling {
	s := p.rules.Shuffling(p.match)
	shown := &pb.Shuffling{
		Highest: int32(s.Set.Highest), Doubled: s.Set.Doubled, Hands: int32(p.rules.Seats()), HandSize: int32(s.HandSize),
		Lot: s.Lot, Rows: s.Rows, Needs: family.Faces(s.Needs), InEveryHand: s.InEveryHand,
	}
	if s.Aside != nil {
		shown.Aside = s.Aside.String()
	}
	return shown
}

func spaced(tiles []dominoes.Tile) string { return strings.Join(family.Faces(tiles), " ") }
