package western

import (
	"slices"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer/internal/games/family"
	"github.com/paigow/paigow/dealer/internal/table"
	"github.com/paigow/paigow/paigow"
	"github.com/paigow/paigow/paigow/dominoes"
)

// score ends the deal, and pays the pot out if that ends the match.
func (p *play) score(ended dominoes.Result, effect *table.Effect) error {
	match, err := p.rules.Score(p.match, ended)
	if err != nil {
		return err
	}
	p.match = match
	result := p.result
	result.Layout = showLayout(p.deal.View(0))
	result.Out = int32(ended.Out)
	result.Winners = convert[int32](ended.Winners)
	result.TargetReached = ended.Out == 0 && !ended.Blocked
	for i, seat := range result.Seats {
		seat.Left = family.Faces(ended.Hands[i])
		seat.Pips = int32(ended.Pips[i])
		seat.Points = int32(ended.Points[i])
		seat.Score = int32(match.Scores[i])
	}
	if winners := p.rules.Winners(match); winners != nil {
		result.MatchWinners = convert[int32](winners)
		for i, payout := range p.round.Pay(p.sharePot(winners), effect) {
			result.Seats[i].CommissionCents = payout.Commission
			result.Seats[i].NetCents = payout.Net
		}
	}
	effect.Result = &pb.Result{Family: &pb.Result_Western{Western: result}}
	return nil
}

// sharePot gives what each seat wins or loses. The odd cents go to the first of the winners, who are in seat order.
func (p *play) sharePot(winners []int) []paigow.Cents {
	won := slices.Repeat([]paigow.Cents{-p.round.Stake()}, p.rules.Seats())
	pot, shares := p.round.Pot(), paigow.Cents(len(winners))
	share := (pot / shares).Truncate(p.Money.Unit())
	for _, winner := range winners {
		won[winner-1] += share
	}
	won[winners[0]-1] += pot - share*shares
	return won
}

func (*game) Charged(result *pb.Result, position int) int64 {
	return family.SeatAt(result.GetWestern().GetSeats(), position).GetCommissionCents()
}

// Unplayed is nothing, since the whole stake goes into the pot.
func (*game) Unplayed(*pb.Result, int) int64 { return 0 }
