package western

import pb "github.com/paigow/paigow/api/paigowv1"

func (r *round) Staked(position int) int64 {
	if r.underWay() || !r.matchOver && r.ready.Has(position) {
		return int64(r.stake())
	}
	return 0
}

func (*game) Charged(result *pb.Result, position int) int64 {
	for _, seat := range result.GetWestern().GetSeats() {
		if int(seat.GetPosition()) == position {
			return seat.GetCommissionCents()
		}
	}
	return 0
}

// Unplayed is nothing, since the whole stake goes into the pot.
func (*game) Unplayed(*pb.Result, int) int64 { return 0 }
