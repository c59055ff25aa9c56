package advise

import (
	"errors"
	"fmt"
	"io"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/paigow/paigow/cmd/paigow/internal/cli"
	"github.com/paigow/paigow/internal/waysheet"
	"github.com/paigow/paigow/paigow/houseway"
	"github.com/paigow/paigow/paigow/odds"
)

func wayImproveCommand() *cobra.Command {
	var f cli.GameFlags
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
		ValidArgsFunction: cli.CompleteWays(),
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := f.SettleGame(cmd, args[0]); err != nil || f.Game != cli.TilesGame {
				return cli.BadInput(errors.New("way improve is for tiles; for poker, \"way diff WAY optimal --against WAY --by rule\" says which lines to look at"))
			}
			if side != "house" && side != "player" {
				return cli.BadInput(fmt.Errorf("--as %q is not one of house, player", side))
			}
			want.ForPlayer = side == "player"
			a, way, err := improve(&f, cmd, args[0], want)
			if err != nil {
				return err
			}
			if !asHTML {
				return cli.WriteAnswer(cmd.OutOrStdout(), a, f.JSON)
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
	f.AddGame(cmd, cli.TilesGame)
	cli.AddEncoding(cmd)
	f.AddOptions(cmd)
	flags := cmd.Flags()
	flags.IntVar(&want.Rules, "rules", 10, "propose at most `N` rules")
	flags.StringVar(&side, "as", "house", "whose `side` to take: house or player")
	flags.BoolVar(&f.Banking, "banking", false, "the player banks, and takes the copies")
	flags.StringVar(&f.Commission, "commission", "", "the `rate` on winnings, such as 5% or 1/21 (default 5%)")
	flags.BoolVar(&asHTML, "html", false, "write the sheet or card to print, with the tiles drawn")
	cmd.MarkFlagsMutuallyExclusive("json", "html")
	cli.CompleteFlag(cmd, "as", cobra.FixedCompletions([]string{"house", "player"}, cobra.ShellCompDirectiveNoFileComp))
	return cmd
}

type improvedWay struct{ waysheet.Improved }

func (a improvedWay) Print(w io.Writer) { fmt.Fprint(w, a.YAML) }

func improve(f *cli.GameFlags, cmd *cobra.Command, name string, want odds.Improvement) (a improvedWay, way *houseway.Way, err error) {
	game, err := f.OddsGame()
	if err != nil {
		return a, nil, err
	}
	if way, err = cli.LoadWay(cmd, name); err != nil {
		return a, nil, err
	}
	// A whole path holds wherever the result is saved.
	extends := name
	if _, notShipped := houseway.Named(name); notShipped != nil {
		if extends, err = filepath.Abs(name); err != nil {
			return a, nil, err
		}
	}
	bar := cli.NewProgress(cmd.ErrOrStderr(), 100, "searching")
	want.Progress = func(share float64) { _ = bar.Set(int(99 * share)) }
	before, proposals, err := odds.Improve(cmd.Context(), way, game, want)
	_ = bar.Finish()
	if cmd.Context().Err() != nil {
		return a, nil, cli.ErrInterrupted
	} else if err != nil {
		return a, nil, cli.BadInput(err)
	}

	a.Improved, err = waysheet.OfProposals(way.Name(), extends, game, want.ForPlayer, before, proposals)
	return a, way, err
}
