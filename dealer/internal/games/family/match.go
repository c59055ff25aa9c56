package family

import (
	"context"
	"fmt"
	"time"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer/internal/table"
	"github.com/paigow/paigow/internal/option"
	"github.com/paigow/paigow/paigow"
	"github.com/paigow/paigow/paigow/phrase"
)

// The moves before a match. They are shared, so they must not be changed.
var (
	readyMove    = &pb.Move{Kind: &pb.Move_Ready{Ready: &pb.Ready{}}}
	withdrawMove = &pb.Move{Kind: &pb.Move_Withdraw{Withdraw: &pb.Withdraw{}}}
)

// DidReady is how a player is told that the dealer made that move for them.
var DidReady = phrase.Of("got you ready for the deal")

// A Match is the terms of a game that players play against each other, with bots in the free seats.
// A game embeds it, and opens its rounds with [Match.NewRound].
type Match struct {
	Stake paigow.Cents
	// Money has the commission and the rounding.
	Money     paigow.Rules
	Bots      bool
	StakeBots table.StakeBots

	Idle, Alone, ReadyTime, TurnTime time.Duration
}

// MatchEntry completes the entry of a game between players from the function that reads its options.
// The game's default table has the showcase stake if the money is play money, and otherwise none.
func MatchEntry(entry Entry, showcaseStake string, read func(options map[string]string) (table.Game, option.Sheet, error)) Entry {
	_, sheet, err := read(nil)
	if err != nil {
		panic(err) // only if a game cannot be played by its own defaults
	}
	entry.Sheet = sheet
	entry.Showcase = func(playMoney bool) map[string]string {
		if !playMoney {
			return nil
		}
		return map[string]string{"stake": showcaseStake}
	}
	entry.Resolve = func(rules *pb.Rules, _ Ways) error {
		if len(rules.GetGivenPayTables()) > 0 {
			return fmt.Errorf("%s has no side bets, so its table takes no pay tables", sheet.Title)
		}
		_, given, err := read(rules.GetGivenOptions())
		rules.Options = given.Options.Values()
		return err
	}
	entry.Load = func(rules *pb.Rules) (table.Game, option.Sheet, error) { return read(rules.GetOptions()) }
	return entry
}

// AddTo sets the terms to their defaults, and adds their options to a game's. What the stake means is the game's
// to say: in a sentence for the option, and in a paragraph that describe adds to the rules.
func (m *Match) AddTo(sheet *option.Sheet, stake string, readyTime time.Duration, describe func() phrase.Phrase) {
	m.Money = paigow.DefaultRules()
	m.Bots = true
	m.StakeBots = table.InPlayMoney
	ofGame := sheet.Describe
	sheet.Describe = func() []phrase.Phrase { return append(ofGame(), describe()) }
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
func (m *Match) TimerInWords() phrase.Phrase {
	return phrase.Sentences(
		phrase.Of("If you take more than %s over a move, the dealer plays that turn for you.", InWords(m.TurnTime)),
		AloneInWords(m.Alone, m.TurnTime))
}

// Risk is none unless the house stakes the bots, since it has no other money in the game.
func (m *Match) Risk(_ context.Context, study table.Study) (risk table.Risk, _ error) {
	if !study.PlayMoney && m.Bots && m.StakeBots == table.Always && m.Stake > 0 {
		risk.Edges = []string{"With stake-bots=always the house stakes the bots, " +
			"and a player who outplays them or friends who throw a match take its money."}
		risk.Causes = []string{"stake-bots"}
	}
	return risk, nil
}

// SeatAt finds a position's seat among those of a result, or gives nil.
func SeatAt[Seat interface{ GetPosition() int32 }](seats []Seat, position int) (found Seat) {
	for _, seat := range seats {
		if int(seat.GetPosition()) == position {
			return seat
		}
	}
	return found
}
