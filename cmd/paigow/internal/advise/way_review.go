package advise

import (
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/paigow/paigow/cmd/paigow/internal/cli"
	"github.com/paigow/paigow/paigow/advice"
)

func wayReviewCommand() *cobra.Command {
	var f cli.GameFlags
	cmd := &cobra.Command{
		Use:               "review WAY",
		Short:             "Say what a way earns, and which of its rules leak most",
		Example:           "  paigow way review standard\n  paigow way review riverside.yaml --option preset=california",
		Args:              cobra.ExactArgs(1),
		ValidArgsFunction: cli.CompleteWays(),
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := f.ChooseGame(cmd, args[0]); err != nil {
				return err
			}
			adviser, err := f.AdviserOn(cmd, args[0])
			if err != nil {
				return err
			}
			review, err := cli.WithProgress(cmd, "counting", adviser.Review)
			if err != nil {
				return err
			}
			return cli.WriteAnswer(cmd.OutOrStdout(), wayReview{adviser.Way().Name(), adviser.Terms().String(), review}, f.JSON)
		},
	}
	f.AddGameOfWay(cmd, cli.SettingGames()...)
	f.AddOptions(cmd)
	f.AddTerms(cmd)
	cli.AddEncoding(cmd)
	return cmd
}

type wayReview struct {
	Way   string `json:"way"`
	Terms string `json:"terms"`
	advice.Review
}

func (r wayReview) Print(w io.Writer) {
	if r.Change != nil {
		printChange(w, r.Way, r.Terms, r.Change)
	} else {
		fmt.Fprintf(w, "%s, %s\n\n", r.Way, r.Terms)
		edges := cli.Table{Align: "lr"}
		edges.Add("house edge against "+r.Player, cli.Percentage(r.HouseEdge, 4))
		if r.Player != advice.Optimal {
			edges.Add("house edge against an expert", cli.Percentage(r.ExpertHouseEdge, 4))
		}
		edges.Print(w)
		fmt.Fprintln(w)
	}
	fmt.Fprintln(w, r.Yardstick)
	if len(r.Leaks) > 0 {
		fmt.Fprintln(w)
		printLeaks(w, r.Way, r.Leaks)
	}
}

func printLeaks(w io.Writer, way string, leaks []advice.Leak) {
	table := cli.Table{Align: "rrrrrl"}
	table.Add("cost", "loses", "gains", "classes", "frequency", "rule of "+way)
	for _, leak := range leaks {
		table.Add(cli.Percentage(leak.Cost, 4), cli.Percentage(leak.Loses, 4), cli.Percentage(leak.Gains, 4),
			cli.Grouped(int64(leak.Classes)), cli.Percentage(leak.Frequency, 4), fmt.Sprintf("%d. %s", leak.Number, leak.Rule))
	}
	table.Print(w)
}
