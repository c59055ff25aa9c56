package advise

import (
	"context"
	"fmt"
	"io"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/paigow/paigow/cmd/paigow/internal/cli"
	"github.com/paigow/paigow/internal/waysheet"
	"github.com/paigow/paigow/paigow/advice"
)

func wayImproveCommand() *cobra.Command {
	var f cli.GameFlags
	var goal advice.Goal
	var side string
	var asHTML bool
	cmd := &cobra.Command{
		Use:   "improve WAY",
		Short: "Propose a few rules that make a tile way harder to beat, or a player's card against it",
		Long: "Write a YAML way that puts a few rules ahead of WAY's own, the best first, with the edge after each.\n" +
			"For the house the edge is against an expert who knows the new rules. For a player it is against WAY.",
		Example: "  paigow way improve standard --rules 10 > improved.yaml\n" +
			"  paigow way improve riverside.yaml --as player --rules 6 --html > card.html",
		Args:              cobra.ExactArgs(1),
		ValidArgsFunction: cli.CompleteWays(),
		RunE: func(cmd *cobra.Command, args []string) error {
			if side != "house" && side != "player" {
				return cli.BadInput(fmt.Errorf("--as %q is not one of house, player", side))
			}
			goal.ForPlayer = side == "player"
			improved, err := improve(cmd, &f, args[0], goal)
			if err != nil {
				return err
			}
			if !asHTML {
				return cli.WriteAnswer(cmd.OutOrStdout(), improvedWay{improved}, f.JSON)
			}
			sheet := waysheet.Of(improved.Way)
			sheet.ForPlayer = goal.ForPlayer
			return sheet.WriteHTML(cmd.OutOrStdout())
		},
	}
	f.AddGameOfWay(cmd, cli.SettingGames()...)
	cli.AddEncoding(cmd)
	f.AddOptions(cmd)
	f.AddTerms(cmd)
	flags := cmd.Flags()
	flags.IntVar(&goal.Rules, "rules", 10, "propose at most `N` rules")
	flags.StringVar(&side, "as", "house", "whose `side` to take: house or player")
	flags.BoolVar(&asHTML, "html", false, "write the sheet or card to print, with the tiles drawn")
	cmd.MarkFlagsMutuallyExclusive("json", "html")
	cli.CompleteWords(cmd, "as", "house", "player")
	return cmd
}

type improvedWay struct{ *advice.Improvement }

func (a improvedWay) Print(w io.Writer) { fmt.Fprint(w, a.YAML) }

func improve(cmd *cobra.Command, f *cli.GameFlags, name string, goal advice.Goal) (*advice.Improvement, error) {
	if err := f.ChooseGame(cmd, name); err != nil {
		return nil, err
	}
	adviser, err := f.AdviserOn(cmd, name)
	if err != nil {
		return nil, err
	}
	goal.Extends = name
	if advice.GameOfName(name) != adviser.Terms().Game {
		// A whole path holds wherever the result is saved.
		if goal.Extends, err = filepath.Abs(name); err != nil {
			return nil, err
		}
	}
	return cli.WithProgress(cmd, "searching", func(ctx context.Context, work advice.Work) (*advice.Improvement, error) {
		return adviser.Improve(ctx, goal, work)
	})
}
