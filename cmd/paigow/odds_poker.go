package main

import (
	"cmp"
	"errors"
	"runtime/debug"

	"github.com/spf13/cobra"

	"github.com/paigow/paigow/paigow"
	"github.com/paigow/paigow/paigow/odds"
	"github.com/paigow/paigow/paigow/poker"
)

// A pokerMatchUp is a house way and a player's, on some terms.
type pokerMatchUp struct {
	cmd   *cobra.Command
	cards poker.Rules
	game  odds.Game
	way   *poker.Way
	house *odds.PokerOpponent
	// player is nil for the best play.
	player     *poker.Way
	playerName string
}

// pokerTerms leaves the rate unrounded unless the user's terms call for a wager.
func (f *gameFlags) pokerTerms() (poker.Rules, odds.Game, error) {
	cards, money, err := f.pokerRules()
	money.Ranking = paigow.GeeLast // a preset's rule for tiles means nothing here
	game := odds.Game{Rules: money, Banking: f.banking, Wager: paigow.Cents(f.wager)}
	if money.Fee > 0 || money.Commission.Step > 1 {
		game.Wager = cmp.Or(game.Wager, usualWager)
	}
	return cards, game, err
}

// pokerMatchUp is pokerWays with the house's laid out for counting, which takes a moment.
func (f *gameFlags) pokerMatchUp(cmd *cobra.Command, way *poker.Way) (pokerMatchUp, error) {
	m, err := f.pokerWays(cmd, way)
	if err == nil {
		m.house, err = odds.AgainstPoker(m.way, m.cards, m.game)
	}
	return m, badInput(err)
}

// pokerWays reads the terms and --player. With no way it reads --way too.
func (f *gameFlags) pokerWays(cmd *cobra.Command, way *poker.Way) (m pokerMatchUp, err error) {
	m.cmd, m.way = cmd, way
	if m.cards, m.game, err = f.pokerTerms(); err == nil && way == nil {
		m.way, err = loadPokerWay(cmd, f.way)
	}
	if err != nil {
		return m, err
	}
	switch f.player {
	case optimalPlayer:
	case "", f.way:
		m.player = m.way
	default:
		if m.player, err = loadPokerWay(cmd, f.player); err != nil {
			return m, err
		}
	}
	m.playerName = optimalPlayer
	if m.player != nil {
		m.playerName = m.player.Name()
	}
	return m, nil
}

// withProgress runs a count of all poker deals under a progress bar.
func withProgress(cmd *cobra.Command, doing string, count func(odds.Work) error) error {
	const steps, memory = 1000, 700 << 20
	// Left alone, the collector lets the heap grow to twice what the count needs.
	defer debug.SetMemoryLimit(debug.SetMemoryLimit(min(debug.SetMemoryLimit(-1), memory)))
	bar := newProgress(cmd.ErrOrStderr(), steps, doing)
	// A bar that cannot be drawn is no reason to stop.
	err := count(odds.Work{Progress: func(share float64) { _ = bar.Set(int((steps - 1) * share)) }})
	_ = bar.Finish()
	if err != nil && cmd.Context().Err() != nil {
		return errInterrupted
	}
	return err
}

func (m pokerMatchUp) exact() (counts odds.Counts, err error) {
	err = withProgress(m.cmd, "counting", func(work odds.Work) (err error) {
		if m.player == nil {
			counts, err = m.house.Optimal(m.cmd.Context(), work)
		} else {
			counts, err = m.house.Exact(m.cmd.Context(), m.player, work)
		}
		return err
	})
	return counts, err
}

func (m pokerMatchUp) bestReply() (reply *poker.Way, counts odds.Counts, err error) {
	if m.cards.Variant == poker.FaceUp {
		return nil, counts, badInput(errors.New("in face-up the best play depends on the dealer's cards, so it is not a way: use set --banker-shows, odds or simulate"))
	}
	err = withProgress(m.cmd, "finding the best reply", func(work odds.Work) (err error) {
		reply, counts, err = m.house.BestReply(m.cmd.Context(), work)
		return err
	})
	return reply, counts, err
}

// cardTermsInWords adds to a charge whatever is not the usual game.
func cardTermsInWords(cards poker.Rules) (text string) {
	if cards.Variant != poker.Standard {
		text += ", variant " + cards.Variant.String()
	}
	if cards.WheelLowest {
		text += ", the wheel lowest"
	}
	return text
}

func exactPokerOdds(cmd *cobra.Command, f *gameFlags) (answer, error) {
	m, err := f.pokerMatchUp(cmd, nil)
	if err != nil {
		return nil, err
	}
	c, err := m.exact()
	return newOddsAnswer(m.way.Name(), m.playerName, m.game, c, cardTermsInWords(m.cards)), err
}
