package banked

import pb "github.com/paigow/paigow/api/paigowv1"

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
