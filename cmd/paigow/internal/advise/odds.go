// Package advise is the commands that format advice: set, compare, odds and way.
package advise

import (
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/paigow/paigow/cmd/paigow/internal/cli"
	"github.com/paigow/paigow/paigow/odds"
)

func OddsCommand() *cobra.Command {
	var f cli.GameFlags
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
			if err := f.SettleGame(cmd, f.Way); err != nil {
				return err
			}
			ask := func() (cli.Answer, error) { return exactOdds(cmd, &f) }
			if f.Game == cli.PokerGame {
				ask = func() (cli.Answer, error) { return exactPokerOdds(cmd, &f) }
			}
			if cmd.Flags().Changed("pay-table") {
				ask = func() (cli.Answer, error) { return pricePayTable(cmd, payTable) }
			}
			a, err := ask()
			if err != nil {
				return err
			}
			return cli.WriteAnswer(cmd.OutOrStdout(), a, f.JSON)
		},
	}
	f.AddGame(cmd, cli.TilesGame, cli.PokerGame)
	f.AddWay(cmd)
	f.AddPlayer(cmd, "the same way")
	f.AddOptions(cmd)
	cmd.Flags().StringVar(&payTable, "pay-table", "", "price a side bet's pay `table`: a YAML file, or one of "+strings.Join(cli.PayTableNames(), ", "))
	cli.CompleteFlag(cmd, "pay-table", cobra.FixedCompletions(cli.PayTableNames(), cobra.ShellCompDirectiveDefault))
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

func exactOdds(cmd *cobra.Command, f *cli.GameFlags) (cli.Answer, error) {
	game, err := f.OddsGame()
	if err != nil {
		return nil, err
	}
	m, err := f.MatchUp(cmd, game)
	if err != nil {
		return nil, err
	}
	return newOddsAnswer(m.Way.Name(), m.PlayerName, game, m.House.Exact(m.Player), ""), nil
}

func newOddsAnswer(way, player string, game odds.Game, c odds.Counts, moreTerms string) oddsAnswer {
	return oddsAnswer{
		way, player, game.Banking, c.Wins, c.Pushes, c.Losses, c.Deals(),
		game.HouseEdge(c), game.StandardDeviation(c), game.Terms() + moreTerms,
	}
}

func (a oddsAnswer) Print(w io.Writer) {
	fmt.Fprintf(w, "%s against %s, %s\n\n", a.Player, a.Way, a.terms)
	for i, deals := range []int64{a.Wins, a.Pushes, a.Losses, a.Deals} {
		fmt.Fprintf(w, "%-6s %*s %10s\n", []string{"wins", "pushes", "losses", "deals"}[i], len(cli.Grouped(a.Deals))+1, cli.Grouped(deals), cli.Percentage(float64(deals)/float64(a.Deals), 4))
	}
	printEdge(w, a.HouseEdge, a.StandardDeviation)
}

func printEdge(w io.Writer, edge, deviation float64) {
	fmt.Fprintf(w, "\nhouse edge          %s of the wager\nstandard deviation  %.4f wagers\n", cli.Percentage(edge, 4), deviation)
}

func exactPokerOdds(cmd *cobra.Command, f *cli.GameFlags) (cli.Answer, error) {
	m, err := f.PokerMatchUp(cmd, nil)
	if err != nil {
		return nil, err
	}
	c, err := m.Exact()
	return newOddsAnswer(m.Way.Name(), m.PlayerName, m.Game, c, cli.CardTermsInWords(m.Cards)), err
}
