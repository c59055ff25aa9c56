package advise

import (
	"cmp"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/paigow/paigow/cmd/paigow/internal/cli"
	"github.com/paigow/paigow/internal/waysheet"
	"github.com/paigow/paigow/paigow"
	"github.com/paigow/paigow/paigow/houseway"
	"github.com/paigow/paigow/paigow/odds"
	"github.com/paigow/paigow/paigow/poker"
)

// pokerRowsShown is where the text stops by default, since poker ways differ on thousands of classes.
const pokerRowsShown = 50

func wayDiffCommand() *cobra.Command {
	var f wayFlags
	var top uint
	var by string
	cmd := &cobra.Command{
		Use:   "diff WAY WAY",
		Short: "List the holdings that two ways set differently, costliest first",
		Long: "List the classes of holding that two house ways set to different strengths.\n" +
			"The cost is the house edge given up by the worse of the two settings, against --player.",
		Example: "  paigow way diff standard canberra\n  paigow way diff riverside.yaml unexploitable --player optimal --by rule\n" +
			"  paigow way diff --game poker foxwoods optimal --against foxwoods --by rule",
		Args:              cobra.ExactArgs(2),
		ValidArgsFunction: cli.CompleteWays(cli.OptimalPlayer),
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := f.settle(cmd, args...); err != nil {
				return err
			}
			if by != "class" && by != "rule" {
				return cli.BadInput(fmt.Errorf("--by %q is not one of class, rule", by))
			}
			diff := f.diffTileWays
			if f.Game == cli.PokerGame {
				diff = f.diffPokerWays
			}
			a, err := diff(cmd, args[0], args[1])
			if err != nil {
				return err
			}
			if f.Game == cli.PokerGame && !f.JSON && !cmd.Flags().Changed("top") {
				top = pokerRowsShown
			}
			if by == "rule" {
				a.Differences, a.Rules = []wayDifference{}, a.leaks.Totals()
			}
			if top > 0 {
				a.Differences, a.Rules = a.Differences[:min(top, uint(len(a.Differences)))], a.Rules[:min(top, uint(len(a.Rules)))]
			}
			return cli.WriteAnswer(cmd.OutOrStdout(), a, f.JSON)
		},
	}
	f.add(cmd)
	f.AddPlayer(cmd, "the first way")
	cmd.Flags().BoolVar(&f.JSON, "json", false, "write JSON")
	cmd.Flags().UintVar(&top, "top", 0, "list only the `N` costliest; 0 is all (default: all, but 50 in text for poker)")
	cmd.Flags().StringVar(&by, "by", "class", "list each class, or total them by the first way's rule")
	cli.CompleteFlag(cmd, "by", cobra.FixedCompletions([]string{"class", "rule"}, cobra.ShellCompDirectiveNoFileComp))
	return cmd
}

type wayDiff struct {
	First           string  `json:"first"`
	Second          string  `json:"second"`
	Player          string  `json:"player"`
	FirstHouseEdge  float64 `json:"first_house_edge"`
	SecondHouseEdge float64 `json:"second_house_edge"`
	// SecondAgainstOwnReply is what the second way holds once an expert has adapted to it.
	SecondAgainstOwnReply *float64        `json:"second_house_edge_against_own_reply,omitempty"`
	Classes               int             `json:"classes"`
	Frequency             float64         `json:"frequency"`
	Differences           []wayDifference `json:"differences"`
	Rules                 []waysheet.Leak `json:"rules,omitzero"`

	terms      string
	allClasses int64
	expert     bool
	leaks      *waysheet.Leaks
}

type wayDifference struct {
	Tiles     []string  `json:"tiles,omitempty"`
	Cards     []string  `json:"cards,omitempty"`
	First     setAnswer `json:"first"`
	Second    setAnswer `json:"second"`
	Frequency float64   `json:"frequency"`
	Cost      float64   `json:"cost"`
	Better    string    `json:"better"`
}

// add takes the cost of setting a class the second way, and the index of the first way's rule.
func (a *wayDiff) add(d wayDifference, cost float64, rule int) {
	a.leaks.Add(rule, d.Frequency, cost)
	d.Cost, d.Better = math.Abs(cost), [...]string{"second", "neither", "first"}[cmp.Compare(cost, 0)+1]
	a.Classes, a.Frequency, a.Differences = a.Classes+1, a.Frequency+d.Frequency, append(a.Differences, d)
}

func (f *wayFlags) diffTileWays(cmd *cobra.Command, firstName, secondName string) (*wayDiff, error) {
	game, err := f.OddsGame()
	if err != nil {
		return nil, err
	}
	var ways [2]*houseway.Way
	for i, name := range []string{firstName, secondName} {
		if ways[i], err = f.tileWay(cmd, name); err != nil {
			return nil, err
		}
	}
	f.Way = firstName
	m, err := f.MatchUpWith(cmd, game, ways[0])
	if err != nil {
		return nil, err
	}
	second := odds.Against(ways[1], game)
	a := &wayDiff{
		First: m.Way.Name(), Second: ways[1].Name(), Player: m.PlayerName, Differences: []wayDifference{},
		FirstHouseEdge: game.HouseEdge(m.House.Exact(m.Player)), SecondHouseEdge: game.HouseEdge(second.Exact(m.Player)),
		terms: game.Terms(), allClasses: paigow.ClassCount, expert: f.Player == cli.OptimalPlayer, leaks: waysheet.OfTiles(m.Way).Leaks(),
	}
	if a.expert {
		a.SecondAgainstOwnReply = new(game.HouseEdge(second.Exact(second.BestReply())))
	}
	for _, d := range odds.Diff(m.Way, ways[1], m.Player, game) {
		tiles, rule := d.Holding.Tiles(), m.Way.Rule(d.Holding)
		a.add(wayDifference{
			Tiles: facesOf(tiles[:]), Frequency: d.Frequency,
			First:  setAnswer{shownSetting: showSetting(d.First), Rule: rule},
			Second: setAnswer{shownSetting: showSetting(d.Second), Rule: ways[1].Rule(d.Holding)},
		}, d.Cost, m.Way.RuleIndex(d.Holding))
	}
	return a, nil
}

func (f *wayFlags) diffPokerWays(cmd *cobra.Command, firstName, secondName string) (_ *wayDiff, err error) {
	var ways [2]*poker.Way
	for i, name := range []string{firstName, secondName} {
		if ways[i], err = f.pokerWay(cmd, name); err != nil {
			return nil, err
		}
	}
	f.Way = firstName
	m, err := f.PokerMatchUp(cmd, ways[0])
	if err == nil && m.Player == nil {
		m.Player, _, err = m.BestReply()
	}
	if err != nil {
		return nil, err
	}
	var differences []odds.PokerDifference
	var counts [2]odds.Counts
	if err := cli.WithProgress(cmd, "counting", func(work odds.Work) (err error) {
		differences, counts, err = m.House.Diff(cmd.Context(), ways[1], m.Player, work)
		return err
	}); err != nil {
		return nil, err
	}
	a := &wayDiff{
		First: m.Way.Name(), Second: ways[1].Name(), Player: m.PlayerName, Differences: []wayDifference{},
		FirstHouseEdge: m.Game.HouseEdge(counts[0]), SecondHouseEdge: m.Game.HouseEdge(counts[1]),
		terms: m.Game.Terms() + cli.CardTermsInWords(m.Cards), allClasses: poker.ClassCount, expert: f.Player == cli.OptimalPlayer, leaks: waysheet.OfPoker(m.Way).Leaks(),
	}
	for _, d := range differences {
		holding := d.Class.Holding()
		a.add(wayDifference{
			Cards: facesOf(holding.Cards()), Frequency: d.Frequency,
			First: setCards(m.Way, holding, m.Cards), Second: setCards(ways[1], holding, m.Cards),
		}, d.Cost, m.Way.RuleIndex(holding))
	}
	return a, nil
}

func (a *wayDiff) Print(w io.Writer) {
	if a.Classes == 0 {
		fmt.Fprintf(w, "%s and %s agree on every holding.\n", a.First, a.Second)
		return
	}
	fmt.Fprintf(w, "%s and %s differ on %s of %s classes, %s of holdings.\n", a.First, a.Second, cli.Grouped(int64(a.Classes)), cli.Grouped(a.allClasses), cli.Percentage(a.Frequency, 2))
	player := a.Player
	if a.expert {
		player = "the best reply to " + a.First
	}
	fmt.Fprintf(w, "Against %s, %s, they hold %s and %s.\n", player, a.terms, cli.Percentage(a.FirstHouseEdge, 4), cli.Percentage(a.SecondHouseEdge, 4))
	if a.SecondAgainstOwnReply != nil {
		fmt.Fprintf(w, "Against its own best reply, %s holds %s.\n", a.Second, cli.Percentage(*a.SecondAgainstOwnReply, 4))
	} else if a.expert {
		fmt.Fprintf(w, "That player has not adapted to %s: \"odds --player optimal\" gives what it holds against its own best reply.\n", a.Second)
	}
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	if a.Rules != nil {
		fmt.Fprintf(w, "A rule's cost is the edge that it loses to the settings of %s, less what it gains on them.\n\n", a.Second)
		fmt.Fprintf(table, "cost\tloses\tgains\tclasses\tfrequency\trule of %s\n", a.First)
		for _, t := range a.Rules {
			fmt.Fprintf(table, "%s\t%s\t%s\t%s\t%s\t%d. %s\n", cli.Percentage(t.Cost, 4), cli.Percentage(t.Loses, 4), cli.Percentage(t.Gains, 4),
				cli.Grouped(int64(t.Classes)), cli.Percentage(t.Frequency, 4), t.Number, t.Rule)
		}
		_ = table.Flush() // writeAnswer reports a failed write
		return
	}
	fmt.Fprint(w, "A star marks the setting that earns the house more; the cost is the edge that the other gives up.\n\n")
	fmt.Fprintln(table, "holding\tfrequency\tcost\t  way\tfront / rear\trule")
	for _, d := range a.Differences {
		stars, holding := map[string]string{d.Better: "*"}, strings.Join(slices.Concat(d.Tiles, d.Cards), " ")
		fmt.Fprintf(table, "%s\t%s\t%s\t%1s %s\t%v\t%s\n", holding, cli.Percentage(d.Frequency, 4), cli.Percentage(d.Cost, 6), stars["first"], a.First, d.First.shownSetting, d.First.Rule)
		fmt.Fprintf(table, "\t\t\t%1s %s\t%v\t%s\n", stars["second"], a.Second, d.Second.shownSetting, d.Second.Rule)
	}
	_ = table.Flush() // as above
	if left := a.Classes - len(a.Differences); left > 0 && a.allClasses == poker.ClassCount {
		fmt.Fprintf(w, "\nand %s more: --top 0 lists them all, and --by rule totals them.\n", cli.Grouped(int64(left)))
	}
}
