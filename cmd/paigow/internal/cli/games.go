package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer"
)

// AllGames lists the names of the catalogue, the default first.
func AllGames() (names []string) {
	for _, game := range dealer.Games() {
		names = append(names, game.GetName())
	}
	return names
}

// GameNamed finds a game of the catalogue.
func GameNamed(name string) (*pb.Game, error) {
	i := slices.Index(AllGames(), name)
	if i < 0 {
		return nil, BadInput(fmt.Errorf("there is no game %q; the games are %s", name, strings.Join(AllGames(), ", ")))
	}
	return dealer.Games()[i], nil
}

// CompleteOptions offers the keys of the game that a command line names, and then their values.
func CompleteOptions(named func() string) cobra.CompletionFunc {
	return func(_ *cobra.Command, _ []string, typed string) (offers []cobra.Completion, _ cobra.ShellCompDirective) {
		game, _ := GameNamed(named()) // an unknown one has nothing to offer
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
