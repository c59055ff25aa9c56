package advise

import (
	"errors"
	"slices"

	"github.com/spf13/cobra"

	"github.com/paigow/paigow/cmd/paigow/internal/cli"
	"github.com/paigow/paigow/paigow/advice"
)

// wayFlags find the ways that a command's arguments name, among which may be optimal.
type wayFlags struct {
	cli.GameFlags
	against string
}

func (f *wayFlags) add(cmd *cobra.Command) {
	f.AddGameOfWay(cmd, cli.SettingGames()...)
	f.AddRules(cmd)
	cli.AddEncoding(cmd)
	cmd.Flags().StringVar(&f.against, "against", "", "the `way` that optimal is the best reply to")
	cli.CompleteFlag(cmd, "against", cli.CompleteWays())
}

// load finds the ways, and so the game. A lone way has a use for the terms only if it is optimal.
func (f *wayFlags) load(cmd *cobra.Command, names ...string) (ways []advice.Way, err error) {
	switch optimal := slices.Contains(names, advice.Optimal); {
	case optimal && f.against == "" && !cli.Exists(advice.Optimal):
		err = cli.BadInput(errors.New("optimal is the best reply to some way: say which with --against"))
	case !optimal && f.against != "":
		err = cli.RefuseFlags(cmd, "unless a way is optimal", "against")
	case !optimal && len(names) == 1:
		err = cli.RefuseFlags(cmd, "unless the way is optimal", "banking", "commission", "wager", "option")
	}
	if err != nil {
		return nil, err
	}
	if err := f.ChooseGame(cmd, append(slices.Clip(names), f.against, f.Player)...); err != nil {
		return nil, err
	}
	for _, name := range names {
		way, err := f.loadOne(cmd, name)
		if err != nil {
			return nil, err
		}
		ways = append(ways, way)
	}
	return ways, nil
}

func (f *wayFlags) loadOne(cmd *cobra.Command, name string) (advice.Way, error) {
	if name != advice.Optimal || f.against == "" {
		return f.LoadWay(cmd, name)
	}
	adviser, err := f.AdviserOn(cmd, f.against)
	if err != nil {
		return nil, err
	}
	return cli.WithProgress(cmd, "finding the best reply", adviser.BestReply)
}
