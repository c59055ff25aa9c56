package family

import (
	"context"
	"fmt"
	"time"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer/internal/table"
	"github.com/paigow/paigow/paigow"
	"github.com/paigow/paigow/paigow/option"
)

// The moves before a match. They are shared, so they must not be changed.
var (
	Ready    = &pb.Move{Kind: &pb.Move_Ready{Ready: &pb.Ready{}}}
	Withdraw = &pb.Move{Kind: &pb.Move_Withdraw{Withdraw: &pb.Withdraw{}}}
)

// DidReady is how a player is told that the dealer made that move for them.
const DidReady = "got you ready for the deal"

// WhyReady is what speaks for a hint before the deal.
func WhyReady(*pb.Move) string { return "Nothing is dealt until everyone is ready." }

// A Match is the terms of a game that players play against each other, with bots in the free seats.
type Match struct {
	Stake paigow.Cents
	// Money has the commission and the rounding.
	Money     paigow.Rules
	Bots      bool
	StakeBots table.StakeBots

	Idle, Alone, ReadyTime, TurnTime time.Duration
}

// AddTo sets the terms to their defaults, and adds their options to a game's. What the stake means is the game's to say.
func (m *Match) AddTo(sheet *option.Sheet, stake string, readyTime time.Duration) {
	m.Money, m.Bots, m.StakeBots = paigow.DefaultRules(), true, table.InPlayMoney
	commission := m.Money.CommissionSheet()
	sheet.Options = append(sheet.Options,
		paigow.AmountOption("stake", &m.Stake, 0, stake),
		option.Flag("bots", &m.Bots, "Players may fill the free seats with bots."),
		option.Choice("stake-bots", &m.StakeBots, []table.StakeBots{table.InPlayMoney, table.Always, table.Never},
			"When the house stakes the bots. Where it does not, a match with bots is for no stake."),
		Timer("ready-timeout", &m.ReadyTime, readyTime, "How long a player has to get ready for a deal."),
		Timer("turn-timeout", &m.TurnTime, 45*time.Second, "How long a player has to move."),
		Alone(&m.Alone),
		Idle(&m.Idle),
		AllowPlayerEdge())
	sheet.Options = append(sheet.Options, commission.Options...)
	sheet.AlsoComplete(commission.Complete)
	sheet.AlsoComplete(func(map[string]string) error { return m.Money.CheckWhole("stake", m.Stake) })
}

// Amount writes an amount of the table's money.
func (m *Match) Amount(cents paigow.Cents) string { return cents.In(m.Money.Unit()) }

// TermsFor gives the terms of a table with this many seats.
func (m *Match) TermsFor(seats int) table.Terms {
	return table.Terms{
		Seats: seats, MinWager: int64(m.Stake), MaxWager: int64(m.Stake), Unit: int64(m.Money.Unit()),
		Idle: m.Idle, Turn: m.TurnTime, Alone: m.Alone, Gather: m.ReadyTime, Bots: m.Bots, StakeBots: m.StakeBots, Thinks: true,
	}
}

// TimerInWords tells a player of the turn's timer.
func (m *Match) TimerInWords() string {
	return fmt.Sprintf("If you take more than %s over a move, the dealer plays that turn for you.", InWords(m.TurnTime)) +
		AloneInWords(m.Alone, m.TurnTime)
}

// Risk is none unless the house stakes the bots, since it has no other money in the game.
func (m *Match) Risk(_ context.Context, study table.Study) (risk table.Risk, _ error) {
	if !study.PlayMoney && m.Bots && m.StakeBots == table.Always && m.Stake > 0 {
		risk.Edges = []string{"With stake-bots=always the house stakes the bots, and a player who outplays them or friends who throw a match take its money."}
		risk.Causes = []string{"stake-bots"}
	}
	return risk, nil
}
