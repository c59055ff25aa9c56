package western

import (
	"time"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer/internal/table"
	"github.com/paigow/paigow/paigow"
	"github.com/paigow/paigow/paigow/dominoes"
)

// score ends the deal, and pays the pot out if that ends the match.
func (r *round) score(ended dominoes.Result, effect *table.Effect) (err error) {
	if r.match, err = r.rules.Score(r.match, ended); err != nil {
		return err
	}
	result := r.result
	result.Layout, result.Out, result.Winners = showLayout(r.deal.View(0)), int32(ended.Out), convert[int32](ended.Winners)
	result.TargetReached = ended.Out == 0 && !ended.Blocked
	for i, seat := range result.Seats {
		seat.Left, seat.Pips = faces(ended.Hands[i]), int32(ended.Pips[i])
		seat.Points, seat.Score = int32(ended.Points[i]), int32(r.match.Scores[i])
	}
	if winners := r.rules.Winners(r.match); winners != nil {
		result.MatchWinners, r.matchOver = convert[int32](winners), true
		r.sharePot(winners, effect)
	}
	effect.Result, r.deadline = &pb.Result{Family: &pb.Result_Western{Western: result}}, time.Time{}
	return nil
}

// sharePot pays the winners, who are in seat order. The odd cents go to the first of them.
func (r *round) sharePot(winners []int, effect *table.Effect) {
	pot := r.stake() * paigow.Cents(r.rules.Seats())
	share := (pot / paigow.Cents(len(winners))).Truncate(r.Money.Unit())
	odd := pot - share*paigow.Cents(len(winners))
	for _, seat := range r.result.Seats {
		seat.NetCents = -int64(r.stake())
	}
	var commissions int64
	for _, winner := range winners {
		won := share + odd - r.stake()
		commission := r.Money.Commission.On(won)
		seat := r.result.Seats[winner-1]
		seat.CommissionCents, seat.NetCents = int64(commission), int64(won-commission)
		effect.Gain(pb.Purse_PURSE_PLAYER, winner, int64(r.stake()+won-commission))
		commissions, odd = commissions+int64(commission), 0
	}
	effect.Gain(pb.Purse_PURSE_ESCROW, 0, -int64(pot))
	effect.Gain(pb.Purse_PURSE_COMMISSION, 0, commissions)
}
