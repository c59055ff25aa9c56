package banked

import (
	"cmp"
	"slices"
	"strings"
	"time"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer/internal/refusal"
	"github.com/paigow/paigow/dealer/internal/table"
	"github.com/paigow/paigow/paigow"
)

// offered is the next candidate counterclockwise from the last offer, or 0.
func (r *round[H, S]) offered() int {
	for step := 1; step <= paigow.Positions; step++ {
		if position := (r.lastOffer + step) % paigow.Positions; r.candidates.Has(position) {
			return position
		}
	}
	return 0
}

// worthBanking says that a banker could have somebody to play: under full cover the house always will.
func (r *round[H, S]) worthBanking() bool {
	return r.Banking == paigow.FullCover || r.seated.Count() > 1
}

// offerNext offers the bank to the next candidate, or with none left opens the betting.
func (r *round[H, S]) offerNext(now time.Time) {
	r.phase, r.deadline = offering, now.Add(r.offerTime)
	if r.candidates == 0 || !r.worthBanking() {
		r.phase = betting
		r.deadline = time.Time{}
		r.candidates = 0
	}
}

func (r *round[H, S]) offer() *pb.BankOffer {
	position, company := r.offered(), r.seated.Count() > 1
	offer := &pb.BankOffer{Position: int32(position), CoBank: r.CoBank && company, Deliveries: r.kit.Deliveries()}
	if r.Banking == paigow.FullCover {
		offer.HouseWagerCents = int64(r.lastWagers[position])
	}
	offer.MinStakeCents = offer.HouseWagerCents
	if company {
		offer.MinStakeCents += int64(r.minWager)
	}
	offer.MinStakeCents = min(max(offer.MinStakeCents, int64(r.minWager)), int64(paigow.MaxWager))
	return offer
}

func (r *round[H, S]) checkOffered(position int) error {
	switch {
	case r.Banking == paigow.HouseBanks:
		return refusal.IllegalMove.Errorf("the house always banks at this table")
	case r.phase != offering:
		return refusal.IllegalMove.Errorf("the bank is not on offer now")
	case position != r.offered():
		return refusal.IllegalMove.Errorf("the bank is on offer to seat %d", r.offered())
	}
	return nil
}

func (r *round[H, S]) passBank(position int, now time.Time, effect *table.Effect) error {
	if err := r.checkOffered(position); err != nil {
		return err
	}
	r.candidates, r.lastOffer = r.candidates&^table.Only(position), position
	r.offerNext(now)
	effect.Move = passBankMove
	return nil
}

func (r *round[H, S]) takeBank(position int, take *pb.TakeBank, now time.Time, effect *table.Effect) error {
	if err := r.checkOffered(position); err != nil {
		return err
	}
	offer := r.offer()
	stake := paigow.Cents(take.GetStakeCents())
	delivery := cmp.Or(take.GetDelivery(), r.delivery)
	mostHouseWager := paigow.Cents(offer.GetHouseWagerCents())
	if take.GetCoBank() {
		mostHouseWager = 0
	}
	houseWager := mostHouseWager
	if take.HouseWagerCents != nil {
		houseWager = paigow.Cents(take.GetHouseWagerCents())
	}

	switch {
	case take.GetCoBank() && !r.CoBank:
		return refusal.IllegalMove.Errorf("the house does not co-bank at this table")
	case take.GetCoBank() && !offer.GetCoBank():
		return refusal.IllegalMove.Errorf("a co-bank needs another player to bet against it")
	case !slices.Contains(offer.GetDeliveries(), delivery):
		return refusal.Invalid.Errorf("there is no delivery %q; there is %s", delivery, strings.Join(offer.GetDeliveries(), ", "))
	case houseWager < 0 || houseWager > mostHouseWager:
		return refusal.WagerOutOfLimits.Errorf("the house bets from %s to %s against this bank, not %s",
			r.amount(0), r.amount(mostHouseWager), r.amount(houseWager))
	case stake < r.minWager || stake > paigow.MaxWager:
		return refusal.WagerOutOfLimits.Errorf("a bank of %s is not between %s and %s", r.amount(stake), r.amount(r.minWager),
			r.amount(paigow.MaxWager))
	case stake < houseWager:
		return refusal.BankCannotCover.Errorf("a bank of %s cannot cover the house's bet; %s would do", r.amount(stake),
			r.amount(houseWager))
	}
	if err := r.CheckWhole("a bank of", stake); err != nil {
		return refusal.WagerOutOfLimits.Wrap(err)
	}
	if err := r.CheckWhole("the house's bet of", houseWager); err != nil {
		return refusal.WagerOutOfLimits.Wrap(err)
	}

	r.bank = paigow.Bank{Position: position, Stake: stake, CoBank: take.GetCoBank()}
	r.delivery = delivery
	r.wagers[paigow.House] = houseWager
	r.lastOffer = position
	r.candidates = 0
	r.phase, r.deadline = betting, now.Add(r.betTime)
	effect.Stake(position, int64(stake+r.Fee))
	effect.Move = &pb.Move{Kind: &pb.Move_TakeBank{TakeBank: &pb.TakeBank{
		StakeCents: int64(stake), CoBank: take.GetCoBank(), Delivery: delivery, HouseWagerCents: new(int64(houseWager)),
	}}}
	return nil
}

// returnBank gives a banker their stake back, and the bank to the house.
func (r *round[H, S]) returnBank(effect *table.Effect) {
	if r.banker() != 0 {
		effect.Stake(r.bank.Position, -int64(r.bank.Stake+r.Fee))
		r.bank = paigow.Bank{}
		r.delivery = r.kit.Deliveries()[0]
		r.wagers[paigow.House] = 0
	}
}

func (r *round[H, S]) showBank() *pb.Bank {
	return &pb.Bank{Position: int32(r.bank.Position), StakeCents: int64(r.bank.Stake), CoBank: r.bank.CoBank, Delivery: r.delivery}
}
