package games

import (
	"bufio"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/paigow/paigow/cmd/paigow/internal/cli"
	"github.com/paigow/paigow/dealer"
)

// ShufflesCommand is "paigow shuffles".
func ShufflesCommand() *cobra.Command {
	var game string
	var count int64
	cmd := &cobra.Command{
		Use:   "shuffles",
		Short: "Write shuffles and dice from the dealer's own generator, for a test lab",
		Long: "Writes one shuffle a line: the pieces in order, separated by spaces, and for a game with dice a tab and then those.\n" +
			"Each comes from a fresh server seed by the fair shuffle, as a round's does.",
		Example: "  paigow shuffles --count 1000000 > tiles.txt\n  paigow shuffles --game poker --count 10",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			shuffles, err := dealer.Shuffles(game)
			if err == nil && count < 1 {
				err = errors.New("--count must be 1 or more")
			}
			if err != nil {
				return cli.BadInput(err)
			}
			out := bufio.NewWriter(cmd.OutOrStdout())
			for pieces, dice := range shuffles {
				line := strings.Join(pieces, " ")
				if len(dice) > 0 {
					line += "\t" + strings.Trim(fmt.Sprint(dice), "[]")
				}
				if _, err := fmt.Fprintln(out, line); err != nil {
					return err
				}
				count--
				if count == 0 || cmd.Context().Err() != nil {
					break
				}
			}
			return errors.Join(out.Flush(), cmd.Context().Err())
		},
	}
	cmd.Flags().StringVar(&game, "game", cli.AllGames()[0], "the `game`; paigow games lists them")
	cmd.Flags().Int64Var(&count, "count", 0, "how many shuffles to write")
	cli.CompleteWords(cmd, "game", cli.AllGames()...)
	return cmd
}
