package banked

import (
	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/paigow"
)

func (r *round[H, S]) Staked(position int) int64 {
	switch {
	case r.phase == settled:
		return 0
	case r.banker().Has(position):
		return int64(r.bank.Stake + r.Fee)
	case r.bettors().Has(position):
		return r.escrowed(position)
	default:
		return 0
	}
}

func (*game[H, S]) Charged(result *pb.Result, position int) int64 {
	banked := result.GetBanked()
	for _, bet := range banked.GetBets() {
		if int(bet.GetPosition()) == position {
			return bet.GetCommissionCents()
		}
	}
	if int(banked.GetBank().GetPosition()) == position {
		return banked.GetBankerCommissionCents()
	}
	return 0
}

// Unplayed is the part of a bet that a short bank did not cover, or of a bank that no bet met.
func (g *game[H, S]) Unplayed(result *pb.Result, position int) int64 {
	var action paigow.Cents
	for _, bet := range result.GetBanked().GetBets() {
		if int(bet.GetPosition()) == position {
			return bet.GetWagerCents() - bet.GetActionCents()
		}
		action += paigow.Cents(bet.GetActionCents())
	}
	bank := result.GetBanked().GetBank()
	if int(bank.GetPosition()) != position {
		return 0
	}
	if bank.GetCoBank() {
		action = (action / 2).Truncate(g.Unit())
	}
	return max(bank.GetStakeCents()-int64(action), 0)
}
