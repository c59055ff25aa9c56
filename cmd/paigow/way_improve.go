package main

import (
	"errors"
	"fmt"
	"io"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/paigow/paigow/internal/waysheet"
	"github.com/paigow/paigow/paigow/houseway"
	"github.com/paigow/paigow/paigow/odds"
)

func wayImproveCommand() *cobra.Command {
	var f gameFlags
	var want odds.Improvement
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
		ValidArgsFunction: completeWays(),
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := f.settleGame(cmd, args[0]); err != nil || f.game != tilesGame {
				return badInput(errors.New("way improve is for tiles; for poker, \"way diff WAY optimal --against WAY --by rule\" says which lines to look at"))
			}
			if side != "house" && side != "player" {
				return badInput(fmt.Errorf("--as %q is not one of house, player", side))
			}
			want.ForPlayer = side == "player"
			a, way, err := f.improve(cmd, args[0], want)
			if err != nil {
				return err
			}
			if !asHTML {
				return writeAnswer(cmd.OutOrStdout(), a, f.json)
			}
			improved, err := houseway.Parse("", []byte(a.YAML), func(string) (*houseway.Way, error) { return way, nil })
			if err != nil {
				return err
			}
			sheet := waysheet.OfTiles(improved)
			sheet.ForPlayer = want.ForPlayer
			return sheet.WriteHTML(cmd.OutOrStdout())
		},
	}
	f.addGame(cmd, tilesGame)
	addEncoding(cmd)
	f.addOptions(cmd)
	flags := cmd.Flags()
	flags.IntVar(&want.Rules, "rules", 10, "propose at most `N` rules")
	flags.StringVar(&side, "as", "house", "whose `side` to take: house or player")
	flags.BoolVar(&f.banking, "banking", false, "the player banks, and takes the copies")
	flags.StringVar(&f.commission, "commission", "", "the `rate` on winnings, such as 5% or 1/21 (default 5%)")
	flags.BoolVar(&asHTML, "html", false, "write the sheet or card to print, with the tiles drawn")
	cmd.MarkFlagsMutuallyExclusive("json", "html")
	completeFlag(cmd, "as", cobra.FixedCompletions([]string{"house", "player"}, cobra.ShellCompDirectiveNoFileComp))
	return cmd
}

type improvedWay struct{ waysheet.Improved }

func (a improvedWay) print(w io.Writer) { fmt.Fprint(w, a.YAML) }

func (f *gameFlags) improve(cmd *cobra.Command, name string, want odds.Improvement) (a improvedWay, way *houseway.Way, err error) {
	game, err := f.oddsGame()
	if err != nil {
		return a, nil, err
	}
	if way, err = loadWay(cmd, name); err != nil {
		return a, nil, err
	}
	// A whole path holds wherever the result is saved.
	extends := name
	if _, notShipped := houseway.Named(name); notShipped != nil {
		if extends, err = filepath.Abs(name); err != nil {
			return a, nil, err
		}
	}
	bar := newProgress(cmd.ErrOrStderr(), 100, "searching")
	want.Progress = func(share float64) { _ = bar.Set(int(99 * share)) }
	before, proposals, err := odds.Improve(cmd.Context(), way, game, want)
	_ = bar.Finish()
	if cmd.Context().Err() != nil {
		return a, nil, errInterrupted
	} else if err != nil {
		return a, nil, badInput(err)
	}

	a.Improved, err = waysheet.OfProposals(way.Name(), extends, game, want.ForPlayer, before, proposals)
	return a, way, err
}
