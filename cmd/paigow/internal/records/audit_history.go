package records

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/paigow/paigow/cmd/paigow/internal/cli"
	"github.com/paigow/paigow/dealer/audit/history"
	"github.com/paigow/paigow/paigow/advice"
	"github.com/paigow/paigow/paigow/houseway"
	"github.com/paigow/paigow/paigow/poker"
)

// historyFlags say how to read a hand history, and what to hold it to.
type historyFlags struct {
	cli.GameFlags
	readingFlags
	step, config string
	html         bool
	// only has the table, the player and the round that the report is kept to.
	only history.Options
}

func (f *historyFlags) addHistory(cmd *cobra.Command) {
	f.AddWay(cmd)
	f.AddOptions(cmd)
	f.AddGame(cmd, historyGames...)
	game := cmd.Flags().Lookup("game")
	game.Usage = "tiles or poker (default: whichever the file's pieces are)"
	game.DefValue = ""
	f.addReading(cmd)
	flags := cmd.Flags()
	flags.StringVar(&f.Commission, "commission", "", "the `rate` on winnings, such as 5% or 1/21 (default 5%)")
	flags.StringVar(&f.step, "commission-step", "", "the `amount` that commission is rounded to (default 0.01)")
	flags.StringVar(&f.config, "config", "",
		"a config `file` as for serve, which gives a history's tables their own rules, or names a store and its witnesses")
	flags.BoolVar(&f.html, "html", false, "write the report as one HTML page, with a summary on its first sheet")
	flags.StringVar(&f.only.Table, "table", "", "report only on the table with this `id`")
	flags.StringVar(&f.only.Player, "player", "", "report only on the player with this `name` or account")
	flags.Var((*roundFlag)(&f.only.Round), "round", "report only on the round with this `number`")
	cmd.MarkFlagsMutuallyExclusive("html", "json")
}

func (f *historyFlags) historyOptions(cmd *cobra.Command) (options history.Options, err error) {
	if f.step != "" {
		f.Options = append(f.Options, "commission-step="+f.step)
	}
	options = f.only
	options.Compact = true
	if options.House, err = f.house(cmd); err != nil {
		return options, err
	}
	if err = f.applyReading(cmd, &options); err != nil || f.config == "" {
		return options, err
	}
	options.Tables, err = loadHouses(cmd, f.config)
	return options, err
}

// house reads the flags for whichever games they suit. If that is both, the file's pieces will tell.
func (f *historyFlags) house(cmd *cobra.Command) (house history.House, _ error) {
	if err := f.ChooseGame(cmd, f.Way); err != nil {
		return house, err
	}
	games := advice.Games()
	if cmd.Flags().Changed("game") || f.GameOfWay(cmd, f.Way) != "" {
		games = []advice.Game{advice.Game(f.Game)}
	}
	var suited []string
	var faults []string
	for _, game := range games {
		f.Game = string(game)
		adviser, err := f.AdviserOn(cmd, f.Way)
		if err != nil {
			faults = append(faults, err.Error())
			continue
		}
		terms, _ := f.Terms() // they were read just now; the adviser's own leave out what a foul does
		if suited == nil {
			house.Rules = terms.Money
		}
		suited = append(suited, f.Game)
		switch way := adviser.Way().(type) {
		case *houseway.Way:
			house.Way = way
		case *poker.Way:
			house.PokerWay = way
			house.Cards = terms.Cards
		}
	}
	if suited == nil {
		return house, errors.New(strings.Join(slices.Compact(faults), "\nFor poker: "))
	}
	if len(suited) == 1 {
		house.Game = suited[0]
	}
	return house, nil
}

func loadHouses(cmd *cobra.Command, path string) (map[string]history.House, error) {
	config, err := cli.ReadConfig(cmd, path)
	if err != nil {
		return nil, err
	}
	houses := map[string]history.House{}
	for _, table := range config.Tables {
		if !slices.Contains(historyGames, cmp.Or(table.Game, string(advice.Tiles))) {
			continue
		}
		table.Options = config.OptionsOf(table)
		var house history.House
		if table.Game == string(advice.Poker) {
			way, _ := table.Way.(*poker.Way)
			house, err = history.ParsePokerHouse(table.Options, way, table.PayTables)
		} else {
			way, _ := table.Way.(*houseway.Way)
			house, err = history.ParseHouse(table.Options, way, table.PayTables)
		}
		if err != nil {
			return nil, table.Fault(err)
		}
		id := strings.ToLower(table.ID)
		if _, twice := houses[id]; twice {
			return nil, fmt.Errorf("%s: table %s comes twice", path, table.ID)
		}
		houses[id] = house
	}
	if len(houses) == 0 {
		return nil, fmt.Errorf("%s has no table that plays tiles or poker", path)
	}
	return houses, nil
}

func (f *historyFlags) auditHistory(cmd *cobra.Command, path string) error {
	options, err := f.historyOptions(cmd)
	if err != nil {
		return cli.BadInput(err)
	}
	input, err := openInput(cmd, path, "auditing")
	if err != nil {
		return err
	}
	// Reading makes garbage and checking makes findings, so memory is at its peak afterwards. Nearly
	// all that is kept then is rows with no pointers, and collecting often costs little.
	usual := debug.SetGCPercent(50)
	defer debug.SetGCPercent(usual)
	report, err := history.AuditContext(cmd.Context(), io.MultiReader(input, atEnd(func() { debug.SetGCPercent(10) })), options)
	if err = input.finish(err); err != nil {
		return err
	}
	switch {
	case f.html:
		err = writePage(cmd, report, filepath.Base(input.name))
	case f.JSON:
		err = streamReport(cmd.OutOrStdout(), report)
	default:
		err = cli.WriteAnswer(cmd.OutOrStdout(), historyAnswer{report}, false)
	}
	return endCheck(err, report.Failed())
}

// atEnd is an empty reader that does something when it is reached.
type atEnd func()

func (do atEnd) Read([]byte) (int, error) {
	do()
	return 0, io.EOF
}

func writePage(cmd *cobra.Command, report interface{ WriteHTML(io.Writer, string) error }, title string) error {
	out := bufio.NewWriter(cmd.OutOrStdout())
	return errors.Join(report.WriteHTML(out, title), out.Flush())
}

// A roundFlag is a round's number, or zero if the flag was not given.
type roundFlag int64

func (r *roundFlag) Type() string { return "number" }

func (r *roundFlag) String() string { return cli.When(*r != 0, fmt.Sprint(int64(*r))) }

func (r *roundFlag) Set(text string) error {
	number, err := strconv.ParseInt(strings.TrimPrefix(text, "#"), 10, 64)
	if err != nil || number < 1 {
		return errors.New("a round's number is 1 or more")
	}
	*r = roundFlag(number)
	return nil
}
