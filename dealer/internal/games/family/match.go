package family

import (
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
	Stake      paigow.Cents
	Commission *paigow.Commission
	Bots       bool
	StakeBots  table.StakeBots

	Idle, ReadyTime, TurnTime time.Duration
}

// Options sets the terms to their defaults, and declares them. What the stake means is the game's to say.
func (m *Match) Options(stake string, readyTime time.Duration) option.Set {
	money := paigow.DefaultRules()
	m.Commission, m.Bots, m.StakeBots = &money.Commission, true, table.InPlayMoney
	return append(option.Set{
		paigow.AmountOption("stake", &m.Stake, 0, stake),
		option.Flag("bots", &m.Bots, "Players may fill the free seats with bots."),
		option.Choice("stake-bots", &m.StakeBots, []table.StakeBots{table.InPlayMoney, table.Always, table.Never},
			"When the house stakes the bots. Where it does not, a match with bots is for no stake.").AsAdded(),
		Timer("ready-timeout", &m.ReadyTime, readyTime, "How long a player has to get ready for a deal."),
		Timer("turn-timeout", &m.TurnTime, 45*time.Second, "How long a player has to move."),
		Idle(&m.Idle),
	}, money.MoneySheet().Options[:3]...) // the commission, its step and its rounding
}

// TermsFor gives the terms of a table with this many seats.
func (m *Match) TermsFor(seats int) table.Terms {
	return table.Terms{
		Seats: seats, MinWager: int64(m.Stake), MaxWager: int64(m.Stake),
		Idle: m.Idle, Gather: m.ReadyTime, Bots: m.Bots, StakeBots: m.StakeBots, Thinks: true,
	}
}

// TimerInWords tells a player of the turn's timer.
func (m *Match) TimerInWords() string {
	return fmt.Sprintf("If you take more than %s over a move, the dealer plays that turn for you.", InWords(m.TurnTime))
}

// Warnings are the ways in which the terms lose the house money.
func (m *Match) Warnings(playMoney bool) []string {
	if !playMoney && m.Bots && m.StakeBots == table.Always && m.Stake > 0 {
		return []string{"With stake-bots=always the house stakes the bots, and a player who outplays them or friends who throw a match take its money."}
	}
	return nil
}
