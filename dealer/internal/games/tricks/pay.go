package tricks

import (
	"time"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer/internal/table"
	"github.com/paigow/paigow/paigow"
	"github.com/paigow/paigow/paigow/tiengow"
)

// pay ends the deal, and empties the escrow.
func (r *round) pay(ended tiengow.Result, effect *table.Effect) {
	result := &pb.TienGowResult{
		UnitCents: int64(r.unit()), Banker: int32(ended.Bank.Seat), ByLot: r.bank.Seat == 0, BankFactor: int32(ended.Bank.Factor),
		Tricks: showTricks(ended.Tricks), Winner: int32(ended.Winner), NextBankFactor: int32(ended.NextBank.Factor),
		Finish: string(ended.Finish), Sweep: string(ended.Sweep),
	}
	for _, p := range ended.Payments {
		result.Payments = append(result.Payments, &pb.TienGowPayment{
			Payer: int32(p.From), Payee: int32(p.To), Trick: int32(p.Trick), Loser: int32(p.Loser), Cents: int64(r.inCents(p.Units())),
			Base: int32(p.Base), FinishFactor: int32(p.Finish), SweepFactor: int32(p.Sweep), BankFactor: int32(p.Bank),
		})
	}
	var escrow, commissions paigow.Cents
	for i, units := range ended.Net {
		won, held := r.inCents(units), r.held[i+1]
		commission := r.Money.Commission.On(won)
		result.Seats = append(result.Seats, &pb.TienGowSeatResult{
			Position: int32(i + 1), Dealt: faces(ended.Dealt[i]), Stacks: int32(ended.Stacks[i]), Units: int32(units),
			EscrowCents: int64(held), CommissionCents: int64(commission), NetCents: int64(won - commission),
		})
		effect.Gain(pb.Purse_PURSE_PLAYER, i+1, int64(held+won-commission))
		escrow, commissions = escrow+held, commissions+commission
	}
	effect.Gain(pb.Purse_PURSE_ESCROW, 0, -int64(escrow))
	effect.Gain(pb.Purse_PURSE_COMMISSION, 0, int64(commissions))
	effect.Result = &pb.Result{Family: &pb.Result_TienGow{TienGow: result}}
	r.over, r.bank, r.deadline = true, ended.NextBank, time.Time{}
	clear(r.held[:])
}

func (r *round) inCents(units int) paigow.Cents { return r.unit() * paigow.Cents(units) }

func (*game) Charged(result *pb.Result, position int) int64 {
	for _, seat := range result.GetTienGow().GetSeats() {
		if int(seat.GetPosition()) == position {
			return seat.GetCommissionCents()
		}
	}
	return 0
}

// Unplayed is all of a seat's escrow but what it paid to the others.
func (*game) Unplayed(result *pb.Result, position int) (cents int64) {
	for _, seat := range result.GetTienGow().GetSeats() {
		if int(seat.GetPosition()) == position {
			cents = seat.GetEscrowCents()
		}
	}
	for _, payment := range result.GetTienGow().GetPayments() {
		if int(payment.GetPayer()) == position {
			cents -= payment.GetCents()
		}
	}
	return cents
}
