package banked

import (
	"strings"
	"time"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer/internal/table"
	"github.com/paigow/paigow/internal/messages"
	"github.com/paigow/paigow/paigow"
	"github.com/paigow/paigow/paigow/phrase"
)

func (r *round[H, S]) first() int { return r.dice.First(r.bank.Position, r.kit.Positions()) }

func (r *round[H, S]) showDice() []int32 {
	return []int32{int32(r.dice[0]), int32(r.dice[1]), int32(r.dice[2])}
}

// settle shows every hand, pays every bet and empties the escrow.
func (r *round[H, S]) settle(effect *table.Effect) {
	banker := r.settings[r.bank.Position]
	result := &pb.BankedResult{
		Bank: r.showBank(), Woodpile: r.woodpile, Dice: r.showDice(), FirstPosition: int32(r.first()),
		BankerSetting: r.kit.Show(banker),
	}
	var bets []paigow.Bet
	for position, wager := range r.wagers {
		if wager == 0 {
			continue
		}
		front, rear, outcome := r.kit.Judge(r.settings[position], banker)
		bets = append(bets, paigow.Bet{Position: position, Wager: wager, Outcome: outcome})
		result.Bets = append(result.Bets, &pb.BetResult{
			Position: int32(position), Setting: r.kit.Show(r.settings[position]), WagerCents: int64(wager),
			Front: &pb.Comparison{Winner: messages.Winner(front)}, Rear: &pb.Comparison{Winner: messages.Winner(rear)},
			Outcome: outcomeOf(outcome),
		})
	}

	settlement := r.Settle(r.bank, r.first(), bets)
	escrow, bank := int64(0), int64(settlement.House)
	// pay returns a player's escrow with their gain, in which the fee is counted.
	pay := func(position int, escrowed, net int64) {
		escrow += escrowed
		effect.Gain(pb.Purse_PURSE_PLAYER, position, escrowed+net)
	}
	for i, payout := range settlement.Payouts {
		bet := result.Bets[i]
		bet.ActionCents = int64(payout.Action)
		bet.CommissionCents = int64(payout.Commission)
		bet.NetCents = int64(payout.Net)
		if payout.Position == paigow.House {
			continue
		}
		sideGain := r.settleSideBets(payout.Position, bet)
		bank -= sideGain
		pay(payout.Position, r.escrowed(payout.Position), bet.NetCents+sideGain)
	}
	if r.banker() != 0 {
		result.BankerCommissionCents = int64(settlement.Banker.Commission)
		result.BankerNetCents = int64(settlement.Banker.Net)
		pay(r.bank.Position, int64(r.bank.Stake+r.Fee), result.BankerNetCents)
	}
	effect.Gain(pb.Purse_PURSE_ESCROW, 0, -escrow)
	effect.Gain(pb.Purse_PURSE_BANK, 0, bank)
	effect.Gain(pb.Purse_PURSE_COMMISSION, 0, int64(settlement.Commission))

	effect.Result = &pb.Result{Family: &pb.Result_Banked{Banked: result}}
	r.phase, r.deadline = settled, time.Time{}
}

// Explain leaves a name or a reason empty if the result's pieces cannot be read; an audit reports that.
func (g *game[H, S]) Explain(result *pb.Result, language phrase.Language) {
	join := func(hand *pb.Hand) string { return strings.Join(hand.GetPieces(), " ") }
	name := func(setting *pb.Setting) {
		for _, hand := range []*pb.Hand{setting.GetFront(), setting.GetRear()} {
			if named, err := g.terms().Hand(join(hand)); err == nil {
				hand.Name = named.Name.In(language)
			}
		}
	}
	// explain counts 1 for a hand that the player won.
	explain := func(comparison *pb.Comparison, player, banker *pb.Hand) (won paigow.Outcome) {
		if compared, err := g.terms().Compare(join(player), join(banker)); err == nil && comparison != nil {
			comparison.Reason = compared.Reason.In(language)
		}
		if comparison.GetWinner() == pb.Winner_WINNER_FIRST {
			return 1
		}
		return 0
	}

	banker := result.GetBanked().GetBankerSetting()
	name(banker)
	if banked := result.GetBanked(); banked != nil {
		banked.FeeCents = int64(g.Fee)
	}
	for _, bet := range result.GetBanked().GetBets() {
		player := bet.GetSetting()
		name(player)
		won := explain(bet.GetFront(), player.GetFront(), banker.GetFront()) + explain(bet.GetRear(), player.GetRear(), banker.GetRear())
		if bet.GetOutcome() != outcomeOf(won-1) {
			bet.Note = g.kit.Overruled(bet.GetOutcome()).In(language)
		}
		for _, side := range bet.GetSideBets() {
			g.explainSideBet(side, int(bet.GetPosition()), result.GetBanked())
		}
	}
}
