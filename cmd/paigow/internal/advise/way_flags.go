package advise

import (
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/paigow/paigow/cmd/paigow/internal/cli"
	"github.com/paigow/paigow/paigow"
	"github.com/paigow/paigow/paigow/houseway"
	"github.com/paigow/paigow/paigow/odds"
	"github.com/paigow/paigow/paigow/poker"
)

// wayFlags find the ways that a command's arguments name, among which may be optimal.
type wayFlags struct {
	cli.GameFlags
	against string
}

func (f *wayFlags) add(cmd *cobra.Command) {
	f.AddGame(cmd, cli.TilesGame, cli.PokerGame)
	cmd.Flags().StringVar(&f.against, "against", "", "the `way` that optimal is the best reply to")
	cmd.Flags().StringArrayVar(&f.Options, "option", nil, "set a rule by its config `KEY=VALUE`, such as gee-by-face=true (repeatable)")
	cli.AddEncoding(cmd)
	cli.CompleteFlag(cmd, "against", cli.CompleteWays())
}

// addTerms adds the terms that optimal is worked out on, to a command that has no other use for them.
func (f *wayFlags) addTerms(cmd *cobra.Command) {
	cmd.Flags().BoolVar(&f.Banking, "banking", false, "optimal is for a player who banks")
	cmd.Flags().StringVar(&f.Commission, "commission", "", "the `rate` on winnings that optimal is for (default 5%)")
}

func (f *wayFlags) settle(cmd *cobra.Command, names ...string) error {
	switch optimal := slices.Contains(names, cli.OptimalPlayer); {
	case optimal && f.against == "" && !cli.Exists(cli.OptimalPlayer):
		return cli.BadInput(errors.New("optimal is the best reply to some way: say which with --against"))
	case !optimal && f.against != "":
		return cli.RefuseFlags(cmd, "unless a way is optimal", "against")
	case !optimal && len(names) == 1:
		if err := cli.RefuseFlags(cmd, "unless the way is optimal", "banking", "commission", "option"); err != nil {
			return err
		}
	}
	return f.SettleGame(cmd, append(slices.Clip(names), f.against)...)
}

func (f *wayFlags) tileWay(cmd *cobra.Command, name string) (*houseway.Way, error) {
	if name != cli.OptimalPlayer || f.against == "" {
		return cli.LoadWay(cmd, name)
	}
	game, err := f.OddsGame()
	if err != nil {
		return nil, err
	}
	against, err := cli.LoadWay(cmd, f.against)
	if err != nil {
		return nil, err
	}
	reply, rule := odds.Against(against, game).BestReply(), fmt.Sprintf("The best reply to %.100s", against.Name())
	return houseway.New(cli.OptimalPlayer, rule+", "+game.Terms()+".", func(h paigow.Holding) (paigow.Setting, string) { return reply.Set(h), rule })
}

func (f *wayFlags) pokerWay(cmd *cobra.Command, name string) (*poker.Way, error) {
	if name != cli.OptimalPlayer || f.against == "" {
		return cli.LoadPokerWay(cmd, name)
	}
	against := f.GameFlags
	against.Way, against.Player = f.against, cli.OptimalPlayer
	m, err := against.PokerMatchUp(cmd, nil)
	if err != nil {
		return nil, err
	}
	reply, _, err := m.BestReply()
	return reply, err
}
