package main

import (
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/paigow/paigow/paigow"
	"github.com/paigow/paigow/paigow/houseway"
	"github.com/paigow/paigow/paigow/odds"
	"github.com/paigow/paigow/paigow/poker"
)

// wayFlags find the ways that a command's arguments name, among which may be optimal.
type wayFlags struct {
	gameFlags
	against string
}

func (f *wayFlags) add(cmd *cobra.Command) {
	f.addGame(cmd, tilesGame, pokerGame)
	cmd.Flags().StringVar(&f.against, "against", "", "the `way` that optimal is the best reply to")
	cmd.Flags().StringArrayVar(&f.options, "option", nil, "set a rule by its config `KEY=VALUE`, such as gee-by-face=true (repeatable)")
	addEncoding(cmd)
	completeFlag(cmd, "against", completeWays())
}

// addTerms adds the terms that optimal is worked out on, to a command that has no other use for them.
func (f *wayFlags) addTerms(cmd *cobra.Command) {
	cmd.Flags().BoolVar(&f.banking, "banking", false, "optimal is for a player who banks")
	cmd.Flags().StringVar(&f.commission, "commission", "", "the `rate` on winnings that optimal is for (default 5%)")
}

func (f *wayFlags) settle(cmd *cobra.Command, names ...string) error {
	switch optimal := slices.Contains(names, optimalPlayer); {
	case optimal && f.against == "" && !exists(optimalPlayer):
		return badInput(errors.New("optimal is the best reply to some way: say which with --against"))
	case !optimal && f.against != "":
		return refuseFlags(cmd, "unless a way is optimal", "against")
	case !optimal && len(names) == 1:
		if err := refuseFlags(cmd, "unless the way is optimal", "banking", "commission", "option"); err != nil {
			return err
		}
	}
	return f.settleGame(cmd, append(slices.Clip(names), f.against)...)
}

func (f *wayFlags) tileWay(cmd *cobra.Command, name string) (*houseway.Way, error) {
	if name != optimalPlayer || f.against == "" {
		return loadWay(cmd, name)
	}
	game, err := f.oddsGame()
	if err != nil {
		return nil, err
	}
	against, err := loadWay(cmd, f.against)
	if err != nil {
		return nil, err
	}
	reply, rule := odds.Against(against, game).BestReply(), fmt.Sprintf("The best reply to %.100s", against.Name())
	return houseway.New(optimalPlayer, rule+", "+game.Terms()+".", func(h paigow.Holding) (paigow.Setting, string) { return reply.Set(h), rule })
}

func (f *wayFlags) pokerWay(cmd *cobra.Command, name string) (*poker.Way, error) {
	if name != optimalPlayer || f.against == "" {
		return loadPokerWay(cmd, name)
	}
	against := f.gameFlags
	against.way, against.player = f.against, optimalPlayer
	m, err := against.pokerMatchUp(cmd, nil)
	if err != nil {
		return nil, err
	}
	reply, _, err := m.bestReply()
	return reply, err
}
