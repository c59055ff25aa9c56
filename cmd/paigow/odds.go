package main

import (
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/paigow/paigow/paigow/odds"
)

func oddsCommand() *cobra.Command {
	var f gameFlags
	var payTable string
	cmd := &cobra.Command{
		Use:   "odds",
		Short: "Count the exact odds of one way against another, or price a side bet",
		Long: "Count all deals between --player and --way: 736,281,000 of tiles, or 8.25 quadrillion of poker.\n" +
			"With --pay-table, price a side bet on tiles or poker instead.",
		Example: "  paigow odds\n" +
			"  paigow odds --way riverside.yaml --player optimal --banking\n" +
			"  paigow odds --commission 1/21 --option gee-by-face=true --json\n" +
			"  paigow odds --game poker --way trump-plaza --player optimal\n" +
			"  paigow odds --pay-table bonanza-commerce",
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if err := f.settleGame(cmd, f.way); err != nil {
				return err
			}
			ask := func() (answer, error) { return exactOdds(cmd, &f) }
			if f.game == pokerGame {
				ask = func() (answer, error) { return exactPokerOdds(cmd, &f) }
			}
			if cmd.Flags().Changed("pay-table") {
				ask = func() (answer, error) { return pricePayTable(cmd, payTable) }
			}
			a, err := ask()
			if err != nil {
				return err
			}
			return writeAnswer(cmd.OutOrStdout(), a, f.json)
		},
	}
	f.addGame(cmd, tilesGame, pokerGame)
	f.addWay(cmd)
	f.addPlayer(cmd, "the same way")
	f.addOptions(cmd)
	cmd.Flags().StringVar(&payTable, "pay-table", "", "price a side bet's pay `table`: a YAML file, or one of "+strings.Join(payTableNames(), ", "))
	completeFlag(cmd, "pay-table", cobra.FixedCompletions(payTableNames(), cobra.ShellCompDirectiveDefault))
	return cmd
}

type oddsAnswer struct {
	Way               string  `json:"way"`
	Player            string  `json:"player"`
	Banking           bool    `json:"banking"`
	Wins              int64   `json:"wins"`
	Pushes            int64   `json:"pushes"`
	Losses            int64   `json:"losses"`
	Deals             int64   `json:"deals"`
	HouseEdge         float64 `json:"house_edge"`
	StandardDeviation float64 `json:"standard_deviation"`
	terms             string
}

func exactOdds(cmd *cobra.Command, f *gameFlags) (answer, error) {
	game, err := f.oddsGame()
	if err != nil {
		return nil, err
	}
	m, err := f.matchUp(cmd, game)
	if err != nil {
		return nil, err
	}
	return newOddsAnswer(m.way.Name(), m.playerName, game, m.house.Exact(m.player), ""), nil
}

func newOddsAnswer(way, player string, game odds.Game, c odds.Counts, moreTerms string) oddsAnswer {
	return oddsAnswer{
		way, player, game.Banking, c.Wins, c.Pushes, c.Losses, c.Deals(),
		game.HouseEdge(c), game.StandardDeviation(c), game.Terms() + moreTerms,
	}
}

func (a oddsAnswer) print(w io.Writer) {
	fmt.Fprintf(w, "%s against %s, %s\n\n", a.Player, a.Way, a.terms)
	for i, deals := range []int64{a.Wins, a.Pushes, a.Losses, a.Deals} {
		fmt.Fprintf(w, "%-6s %*s %10s\n", []string{"wins", "pushes", "losses", "deals"}[i], len(grouped(a.Deals))+1, grouped(deals), percentage(float64(deals)/float64(a.Deals), 4))
	}
	printEdge(w, a.HouseEdge, a.StandardDeviation)
}

func printEdge(w io.Writer, edge, deviation float64) {
	fmt.Fprintf(w, "\nhouse edge          %s of the wager\nstandard deviation  %.4f wagers\n", percentage(edge, 4), deviation)
}
