package cli

import (
	"cmp"
	"errors"
	"runtime/debug"

	"github.com/spf13/cobra"

	"github.com/paigow/paigow/paigow"
	"github.com/paigow/paigow/paigow/odds"
	"github.com/paigow/paigow/paigow/poker"
)

// A PokerMatchUp is a house way and a player's, on some terms.
type PokerMatchUp struct {
	cmd   *cobra.Command
	Cards poker.Rules
	Game  odds.Game
	Way   *poker.Way
	House *odds.PokerOpponent
	// player is nil for the best play.
	Player     *poker.Way
	PlayerName string
}

// pokerTerms leaves the rate unrounded unless the user's terms call for a wager.
func (f *GameFlags) pokerTerms() (poker.Rules, odds.Game, error) {
	cards, money, err := f.PokerRules()
	money.Ranking = paigow.GeeLast // a preset's rule for tiles means nothing here
	game := odds.Game{Rules: money, Banking: f.Banking, Wager: paigow.Cents(f.Wager)}
	if money.Fee > 0 || money.Commission.Step > 1 {
		game.Wager = cmp.Or(game.Wager, UsualWager)
	}
	return cards, game, err
}

// PokerMatchUp is pokerWays with the house's laid out for counting, which takes a moment.
func (f *GameFlags) PokerMatchUp(cmd *cobra.Command, way *poker.Way) (PokerMatchUp, error) {
	m, err := f.PokerWays(cmd, way)
	if err == nil {
		m.House, err = odds.AgainstPoker(m.Way, m.Cards, m.Game)
	}
	return m, BadInput(err)
}

// PokerWays reads the terms and --player. With no way it reads --way too.
func (f *GameFlags) PokerWays(cmd *cobra.Command, way *poker.Way) (m PokerMatchUp, err error) {
	m.cmd, m.Way = cmd, way
	if m.Cards, m.Game, err = f.pokerTerms(); err == nil && way == nil {
		m.Way, err = LoadPokerWay(cmd, f.Way)
	}
	if err != nil {
		return m, err
	}
	switch f.Player {
	case OptimalPlayer:
	case "", f.Way:
		m.Player = m.Way
	default:
		if m.Player, err = LoadPokerWay(cmd, f.Player); err != nil {
			return m, err
		}
	}
	m.PlayerName = OptimalPlayer
	if m.Player != nil {
		m.PlayerName = m.Player.Name()
	}
	return m, nil
}

// WithProgress runs a count of all poker deals under a progress bar.
func WithProgress(cmd *cobra.Command, doing string, count func(odds.Work) error) error {
	const steps, memory = 1000, 700 << 20
	// Left alone, the collector lets the heap grow to twice what the count needs.
	defer debug.SetMemoryLimit(debug.SetMemoryLimit(min(debug.SetMemoryLimit(-1), memory)))
	bar := NewProgress(cmd.ErrOrStderr(), steps, doing)
	// A bar that cannot be drawn is no reason to stop.
	err := count(odds.Work{Progress: func(share float64) { _ = bar.Set(int((steps - 1) * share)) }})
	_ = bar.Finish()
	if err != nil && cmd.Context().Err() != nil {
		return ErrInterrupted
	}
	return err
}

func (m PokerMatchUp) Exact() (counts odds.Counts, err error) {
	err = WithProgress(m.cmd, "counting", func(work odds.Work) (err error) {
		if m.Player == nil {
			counts, err = m.House.Optimal(m.cmd.Context(), work)
		} else {
			counts, err = m.House.Exact(m.cmd.Context(), m.Player, work)
		}
		return err
	})
	return counts, err
}

func (m PokerMatchUp) BestReply() (reply *poker.Way, counts odds.Counts, err error) {
	if m.Cards.Variant == poker.FaceUp {
		return nil, counts, BadInput(errors.New("in face-up the best play depends on the dealer's cards, so it is not a way: use set --banker-shows, odds or simulate"))
	}
	err = WithProgress(m.cmd, "finding the best reply", func(work odds.Work) (err error) {
		reply, counts, err = m.House.BestReply(m.cmd.Context(), work)
		return err
	})
	return reply, counts, err
}

// CardTermsInWords adds to a charge whatever is not the usual game.
func CardTermsInWords(cards poker.Rules) (text string) {
	if cards.Variant != poker.Standard {
		text += ", variant " + cards.Variant.String()
	}
	if cards.WheelLowest {
		text += ", the wheel lowest"
	}
	return text
}
