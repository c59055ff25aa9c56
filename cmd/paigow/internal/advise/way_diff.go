package advise

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/paigow/paigow/cmd/paigow/internal/cli"
	"github.com/paigow/paigow/paigow/advice"
)

// Text lists only the costliest of a very long list, unless --top says otherwise.
const (
	longestWholeList = 4000
	shortenedList    = 50
)

type diffFlags struct {
	wayFlags
	top uint
	by  string
}

func wayDiffCommand() *cobra.Command {
	var f diffFlags
	cmd := &cobra.Command{
		Use:   "diff WAY WAY",
		Short: "List the holdings that two ways set differently, costliest first",
		Long: "List the classes of holding that two house ways set to different strengths.\n" +
			"The cost is the house edge given up by the worse of the two settings, against --player.",
		Example: "  paigow way diff standard canberra\n" +
			"  paigow way diff riverside.yaml unexploitable --player optimal --by rule\n" +
			"  paigow way diff foxwoods optimal --against foxwoods --by rule",
		Args:              cobra.ExactArgs(2),
		ValidArgsFunction: cli.CompleteWays(advice.Optimal),
		RunE:              f.run,
	}
	f.add(cmd)
	f.AddPlayer(cmd, "the first way")
	cmd.Flags().BoolVar(&f.JSON, "json", false, "write JSON")
	cmd.Flags().UintVar(&f.top, "top", 0, "list only the `N` costliest; 0 is all (default: all, but in text 50 of more than 4,000)")
	cmd.Flags().StringVar(&f.by, "by", "class", "list each class, or total them by the first way's rule")
	cli.CompleteWords(cmd, "by", "class", "rule")
	return cmd
}

func (f *diffFlags) run(cmd *cobra.Command, args []string) error {
	if f.by != "class" && f.by != "rule" {
		return cli.BadInput(fmt.Errorf("--by %q is not one of class, rule", f.by))
	}
	ways, err := f.load(cmd, args...)
	if err != nil {
		return err
	}
	adviser, err := f.Adviser(ways[0])
	if err != nil {
		return err
	}
	player, err := f.LoadPlayer(cmd)
	if err != nil {
		return err
	}
	diff, err := cli.WithProgress(cmd, "counting", func(ctx context.Context, work advice.Work) (advice.Diff, error) {
		return adviser.Diff(ctx, ways[1], player, work)
	})
	if err != nil {
		return err
	}

	answer := &wayDiff{
		First: ways[0].Name(), Second: ways[1].Name(), Player: diff.Player,
		FirstHouseEdge: diff.FirstHouseEdge, SecondHouseEdge: diff.SecondHouseEdge, SecondAgainstOwnReply: diff.SecondAgainstOwnReply,
		Classes: diff.Classes, Frequency: diff.Frequency, Differences: []wayDifference{},
		terms: adviser.Terms(), expert: player.Optimal,
	}
	most := cmp.Or(int(min(f.top, math.MaxInt32)), math.MaxInt32)
	if !f.JSON && !cmd.Flags().Changed("top") && diff.Classes > longestWholeList {
		most = shortenedList
	}
	if f.by == "rule" {
		leaks := diff.Leaks()
		answer.Rules = leaks[:min(most, len(leaks))]
	} else {
		for _, d := range diff.Differences(0, most) {
			answer.Differences = append(answer.Differences, showDifference(d, adviser.Terms().Game.Pieces()))
		}
	}
	return cli.WriteAnswer(cmd.OutOrStdout(), answer, f.JSON)
}

type wayDiff struct {
	First                 string          `json:"first"`
	Second                string          `json:"second"`
	Player                string          `json:"player"`
	FirstHouseEdge        float64         `json:"first_house_edge"`
	SecondHouseEdge       float64         `json:"second_house_edge"`
	SecondAgainstOwnReply *float64        `json:"second_house_edge_against_own_reply,omitempty"`
	Classes               int             `json:"classes"`
	Frequency             float64         `json:"frequency"`
	Differences           []wayDifference `json:"differences"`
	Rules                 []advice.Leak   `json:"rules,omitzero"`

	terms  advice.Terms
	expert bool
}

type wayDifference struct {
	// The holding is under the name of its pieces.
	Tiles     []string  `json:"tiles,omitempty"`
	Cards     []string  `json:"cards,omitempty"`
	First     setAnswer `json:"first"`
	Second    setAnswer `json:"second"`
	Frequency float64   `json:"frequency"`
	Cost      float64   `json:"cost"`
	Better    string    `json:"better"`
}

func showDifference(d advice.Difference, pieces string) wayDifference {
	holding := map[string][]string{pieces: d.Holding}
	return wayDifference{
		Tiles: holding["tiles"], Cards: holding["cards"],
		First: showPlay(d.First), Second: showPlay(d.Second),
		Frequency: d.Frequency, Cost: math.Abs(d.Cost),
		Better: [...]string{"second", "neither", "first"}[cmp.Compare(d.Cost, 0)+1],
	}
}

func (a *wayDiff) Print(w io.Writer) {
	if a.Classes == 0 {
		fmt.Fprintf(w, "%s and %s agree on every holding.\n", a.First, a.Second)
		return
	}
	a.printEdges(w)
	if a.Rules != nil {
		fmt.Fprintf(w, "A rule's cost is the edge that it loses to the settings of %s, less what it gains on them.\n\n", a.Second)
		printLeaks(w, a.First, a.Rules)
		return
	}
	fmt.Fprint(w, "A star marks the setting that earns the house more; the cost is the edge that the other gives up.\n\n")
	var table cli.Table
	table.Add("holding", "frequency", "cost", "  way", "front / rear", "rule")
	for _, d := range a.Differences {
		starred := func(which, way string) string { return cmp.Or(cli.When(d.Better == which, "*"), " ") + " " + way }
		holding := strings.Join(slices.Concat(d.Tiles, d.Cards), " ")
		table.Add(holding, cli.Percentage(d.Frequency, 4), cli.Percentage(d.Cost, 6), starred("first", a.First), d.First.text, d.First.Rule)
		table.Add("", "", "", starred("second", a.Second), d.Second.text, d.Second.Rule)
	}
	table.Print(w)
	if left := a.Classes - len(a.Differences); left > 0 {
		fmt.Fprintf(w, "\nand %s more: --top 0 lists them all, and --by rule totals them.\n", cli.Grouped(int64(left)))
	}
}

func (a *wayDiff) printEdges(w io.Writer) {
	fmt.Fprintf(w, "%s and %s differ on %s of %s classes, %s of holdings.\n",
		a.First, a.Second, cli.Grouped(int64(a.Classes)), cli.Grouped(int64(a.terms.Game.Classes())), cli.Percentage(a.Frequency, 2))
	player := a.Player
	if a.expert {
		player = "the best reply to " + a.First
	}
	fmt.Fprintf(w, "Against %s, %v, they hold %s and %s.\n",
		player, a.terms, cli.Percentage(a.FirstHouseEdge, 4), cli.Percentage(a.SecondHouseEdge, 4))
	if a.SecondAgainstOwnReply != nil {
		fmt.Fprintf(w, "Against its own best reply, %s holds %s.\n", a.Second, cli.Percentage(*a.SecondAgainstOwnReply, 4))
	} else if a.expert {
		const text = "That player has not adapted to %s: \"odds --player optimal\" gives what it holds against its own best reply.\n"
		fmt.Fprintf(w, text, a.Second)
	}
}
