// Package games is the commands that describe the games: games and shuffles.
package games

import (
	"cmp"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/cmd/paigow/internal/cli"
	"github.com/paigow/paigow/dealer"
)

// GamesCommand is "paigow games".
func GamesCommand() *cobra.Command {
	var asJSON bool
	cmd := &cobra.Command{
		Use:       "games [NAME]",
		Short:     "List the games, or give one game's rules and options",
		Example:   "  paigow games\n  paigow games mexican-train\n  paigow games --json",
		Args:      cobra.MaximumNArgs(1),
		ValidArgs: cli.AllGames(),
		RunE: func(cmd *cobra.Command, args []string) error {
			games, out := dealer.Games(), cmd.OutOrStdout()
			if len(args) == 1 {
				game, err := cli.GameNamed(args[0])
				if err != nil {
					return err
				}
				games = []*pb.Game{game}
			}
			switch {
			case asJSON:
				return cli.WriteMessage(out, &pb.ListGamesResponse{Games: games})
			case len(args) == 1:
				return printGame(out, games[0])
			}
			var list cli.Table
			for _, game := range games {
				list.Add(game.GetName(), game.GetTitle(), game.GetSummary())
			}
			return cli.WriteAnswer(out, &list, false)
		},
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "write JSON")
	return cmd
}

func printGame(w io.Writer, game *pb.Game) error {
	text := game.GetTitle() + "\n\n" + cli.Paragraphs(game.GetRules()) + "\n\nOptions, with their defaults:\n"
	for _, o := range game.GetOptions() {
		takes := strings.Join(o.GetValues(), ", ")
		if o.GetKind() == "number" && takes != "" {
			takes = "number or " + takes
		}
		description := strings.ReplaceAll(cli.Wrapped(o.GetDescription(), cli.TextWidth-6), "\n", "\n      ")
		text += fmt.Sprintf("  %s=%s  (%s)\n      %s\n", o.GetKey(), o.GetDefault(), cmp.Or(takes, o.GetKind()), description)
	}
	_, err := io.WriteString(w, text)
	return err
}
