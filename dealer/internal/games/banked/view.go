package banked

import (
	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer/internal/table"
	"github.com/paigow/paigow/internal/messages"
	"github.com/paigow/paigow/paigow"
	"github.com/paigow/paigow/paigow/phrase"
)

func (r *round[H, S]) View(position int, view *pb.View, language phrase.Language) {
	v := &pb.BankedView{Phase: r.phase, Bank: r.showBank(), MaxWagerCents: int64(r.room()), FeeCents: int64(r.Fee)}
	view.Family = &pb.View_Banked{Banked: v}
	if r.banker() != 0 && !r.coversAll() {
		v.ShortBank = true
		v.CoverLeftCents = int64(max(r.coverLeft(), 0))
	}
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
			v.BankerSetting = r.showNamed(r.settings[paigow.House], language)
		}
		if r.seesHolding().Has(position) {
			v.Holding = r.kit.Pieces(r.holdings[position])
			if r.set.Has(position) {
				v.Setting = r.showNamed(r.settings[position], language)
			}
		}
	}
	if r.seated.Has(position) {
		view.Choices = r.choices(position, language)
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

func (r *round[H, S]) choices(position int, language phrase.Language) (choices []*pb.Choice) {
	add := func(label phrase.Phrase, move *pb.Move) {
		choices = append(choices, &pb.Choice{Move: move, Label: label.In(language)})
	}
	awaited := r.awaited().Has(position)
	switch {
	case r.phase == offering && awaited:
		least := &pb.TakeBank{StakeCents: r.offer().GetMinStakeCents()}
		add(phrase.Of("Take the bank"), &pb.Move{Kind: &pb.Move_TakeBank{TakeBank: least}})
		add(phrase.Of("Pass the bank"), passBankMove)
	case r.phase == betting && (awaited || r.satOut.Has(position)):
		if r.room() >= r.minWager {
			add(phrase.Of("Bet"), &pb.Move{Kind: &pb.Move_Bet{Bet: &pb.Bet{WagerCents: int64(r.minWager)}}})
		}
		if awaited {
			add(phrase.Of("Sit out"), sitOutMove)
		}
	case r.phase == betting && r.checkMayWithdraw(position) == nil:
		add(phrase.Of("Withdraw"), withdrawMove)
	case r.dealt() && awaited:
		return r.settingChoices(r.holdings[position], language)
	}
	return choices
}

func (g *game[H, S]) settingChoices(holding H, language phrase.Language) []*pb.Choice {
	byWay, rule := g.kit.HouseWay(holding)
	choices := []*pb.Choice{{
		Move: houseWayMove, Label: phrase.Of("House way").In(language),
		Setting: g.showNamed(byWay, language), Rule: messages.RuleName(rule).In(language),
	}}
	for _, setting := range g.kit.Settings(holding) {
		shown := g.showNamed(setting, language)
		choices = append(choices, &pb.Choice{
			Move: setHandsMove(shown), Label: shown.GetFront().GetName() + " / " + shown.GetRear().GetName(),
			Setting: shown, Warning: g.kit.Warning(setting).In(language),
		})
	}
	return choices
}

// showNamed gives a setting's pieces with the names of its hands.
func (g *game[H, S]) showNamed(setting S, language phrase.Language) *pb.Setting {
	shown := g.kit.Show(setting)
	front, rear := g.kit.Names(setting)
	shown.Front.Name = front.In(language)
	shown.Rear.Name = rear.In(language)
	return shown
}
