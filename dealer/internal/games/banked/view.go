package banked

import (
	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer/internal/table"
	"github.com/paigow/paigow/paigow"
)

func (r *round[H, S]) View(position int, view *pb.View) {
	v := &pb.BankedView{Phase: r.phase, Bank: r.showBank(), MaxWagerCents: int64(r.room()), FeeCents: int64(r.Fee)}
	view.Family = &pb.View_Banked{Banked: v}
	if r.phase == offering {
		v.Offer = r.offer()
	}
	for at, wager := range r.wagers {
		if wager > 0 || r.satOut.Has(at) {
			v.Spots = append(v.Spots, &pb.Spot{
				Position: int32(at), WagerCents: int64(wager), SideBets: r.sideBets[at], SatOut: r.satOut.Has(at), Set: r.set.Has(at),
			})
		}
	}
	if r.dealt() {
		v.Dice, v.FirstPosition = r.showDice(), int32(r.first())
		if r.kit.FaceUp() {
			v.BankerSetting = r.kit.Show(r.settings[paigow.House], true)
		}
		if r.seesHolding().Has(position) {
			v.Holding = r.kit.Pieces(r.holdings[position])
			if r.set.Has(position) {
				v.Setting = r.kit.Show(r.settings[position], true)
			}
		}
	}
	if r.seated.Has(position) {
		view.Choices = r.choices(position)
	}
}

// seesHolding are the players who are shown their own pieces. A co-banker has
// nothing to decide, and a friend who was told the bank's would win the house's half.
func (r *round[H, S]) seesHolding() table.Positions {
	if r.bank.CoBank {
		return r.bettors()
	}
	return r.bettors() | r.banker()
}

func (r *round[H, S]) choices(position int) (choices []*pb.Choice) {
	add := func(label string, move *pb.Move) { choices = append(choices, &pb.Choice{Move: move, Label: label}) }
	awaited := r.awaited().Has(position)
	switch {
	case r.phase == offering && awaited:
		add("Take the bank", &pb.Move{Kind: &pb.Move_TakeBank{TakeBank: &pb.TakeBank{StakeCents: r.offer().GetMinStakeCents()}}})
		add("Pass the bank", passBankMove)
	case r.phase == betting && (awaited || r.satOut.Has(position)):
		if r.room() >= r.minWager {
			add("Bet", &pb.Move{Kind: &pb.Move_Bet{Bet: &pb.Bet{WagerCents: int64(r.minWager)}}})
		}
		if awaited {
			add("Sit out", sitOutMove)
		}
	case r.phase == betting && r.checkMayWithdraw(position) == nil:
		add("Withdraw", withdrawMove)
	case r.dealt() && awaited:
		holding := r.holdings[position]
		byWay, rule := r.kit.HouseWay(holding)
		choices = append(choices, &pb.Choice{Move: houseWayMove, Label: "House way", Setting: r.kit.Show(byWay, true), Rule: rule})
		for _, setting := range r.kit.Settings(holding) {
			shown := r.kit.Show(setting, true)
			label := shown.GetFront().GetName() + " / " + shown.GetRear().GetName()
			choices = append(choices, &pb.Choice{Move: setHandsMove(shown), Label: label, Setting: shown, Warning: r.kit.Warning(setting)})
		}
	}
	return choices
}
