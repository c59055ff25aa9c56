package main

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/charmbracelet/x/ansi"
	"github.com/spf13/cobra"
	"google.golang.org/protobuf/proto"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer"
)

const textWidth = 78

func gamesCommand() *cobra.Command {
	var asJSON bool
	cmd := &cobra.Command{
		Use:       "games [NAME]",
		Short:     "List the games, or give one game's rules and options",
		Example:   "  paigow games\n  paigow games mexican-train\n  paigow games --json",
		Args:      cobra.MaximumNArgs(1),
		ValidArgs: allGames(),
		RunE: func(cmd *cobra.Command, args []string) error {
			games, out := dealer.Games(), cmd.OutOrStdout()
			if len(args) == 1 {
				game, err := gameNamed(args[0])
				if err != nil {
					return err
				}
				games = []*pb.Game{game}
			}
			switch {
			case asJSON:
				return printItems(out, []proto.Message{&pb.ListGamesResponse{Games: games}}, 1, true)
			case len(args) == 1:
				return printGame(out, games[0])
			}
			list := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
			for _, game := range games {
				fmt.Fprintf(list, "%s\t%s\t%s\n", game.GetName(), game.GetTitle(), game.GetSummary())
			}
			return list.Flush()
		},
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "write JSON")
	return cmd
}

func allGames() (names []string) {
	for _, game := range dealer.Games() {
		names = append(names, game.GetName())
	}
	return names
}

func gameNamed(name string) (*pb.Game, error) {
	i := slices.Index(allGames(), name)
	if i < 0 {
		return nil, badInput(fmt.Errorf("there is no game %q; the games are %s", name, strings.Join(allGames(), ", ")))
	}
	return dealer.Games()[i], nil
}

func printGame(w io.Writer, game *pb.Game) error {
	text := game.GetTitle() + "\n\n" + paragraphs(game.GetRules()) + "\n\nOptions, with their defaults:\n"
	for _, o := range game.GetOptions() {
		takes := strings.Join(o.GetValues(), ", ")
		if o.GetKind() == "number" && takes != "" {
			takes = "number or " + takes
		}
		description := strings.ReplaceAll(wrapped(o.GetDescription(), textWidth-6), "\n", "\n      ")
		text += fmt.Sprintf("  %s=%s  (%s)\n      %s\n", o.GetKey(), o.GetDefault(), cmp.Or(takes, o.GetKind()), description)
	}
	_, err := io.WriteString(w, text)
	return err
}

func paragraphs(all []string) string { return wrapped(strings.Join(all, "\n\n"), textWidth) }

// wrapped hides the hyphens from the library, which would break a tile or a game's name at them.
func wrapped(text string, width int) string {
	const unbroken = "\u2011"
	return strings.ReplaceAll(ansi.Wordwrap(strings.ReplaceAll(text, "-", unbroken), width, ""), unbroken, "-")
}

// completeOptions offers the keys of the game that a command line names, and then their values.
func completeOptions(named func() string) cobra.CompletionFunc {
	return func(_ *cobra.Command, _ []string, typed string) (offers []cobra.Completion, _ cobra.ShellCompDirective) {
		game, _ := gameNamed(named()) // an unknown one has nothing to offer
		key, _, hasKey := strings.Cut(typed, "=")
		directive := cobra.ShellCompDirectiveNoFileComp
		for _, o := range game.GetOptions() {
			if !hasKey {
				offers = append(offers, cobra.CompletionWithDesc(o.GetKey()+"=", o.GetDescription()))
				directive |= cobra.ShellCompDirectiveNoSpace
			} else if o.GetKey() == key {
				for _, value := range o.GetValues() {
					offers = append(offers, key+"="+value)
				}
			}
		}
		return offers, directive
	}
}
