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
	"github.com/paigow/paigow/dealer"
	"github.com/paigow/paigow/dealer/audit/history"
	"github.com/paigow/paigow/paigow"
	"github.com/paigow/paigow/paigow/houseway"
)

// historyFlags say how to read a hand history, and what to hold it to.
type historyFlags struct {
	cli.GameFlags
	readingFlags
	step, config string
	html         bool
	// only narrows the report.
	only history.Options
}

func (f *historyFlags) addHistory(cmd *cobra.Command) {
	f.AddWay(cmd)
	f.AddOptions(cmd)
	f.Games = historyGames
	cmd.Flags().StringVar(&f.Game, "game", "", "tiles or poker (default: whichever the file's pieces are)")
	cli.CompleteFlag(cmd, "game", cobra.FixedCompletions(f.Games, cobra.ShellCompDirectiveNoFileComp))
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
func (f *historyFlags) house(cmd *cobra.Command) (house history.House, err error) {
	if f.Game != "" {
		if err := f.CheckGame(); err != nil {
			return house, err
		}
	}
	tilesErr, pokerErr := errors.ErrUnsupported, errors.ErrUnsupported
	if f.Game != cli.PokerGame {
		if house.Rules, tilesErr = f.TileRules(); tilesErr == nil {
			house.Way, tilesErr = cli.LoadWay(cmd, cmp.Or(f.Way, houseway.Names()[0]))
		}
	}
	if f.Game != cli.TilesGame {
		var money paigow.Rules
		if house.Cards, money, pokerErr = f.PokerRules(); pokerErr == nil {
			house.PokerWay, pokerErr = cli.LoadPokerWay(cmd, f.Way)
		}
		if tilesErr != nil {
			house.Rules = money
		}
	}
	switch {
	case tilesErr == nil && pokerErr == nil:
	case tilesErr == nil:
		house.Game = cli.TilesGame
	case pokerErr == nil:
		house.Game = cli.PokerGame
	case f.Game == cli.PokerGame:
		err = pokerErr
	case f.Game == cli.TilesGame || tilesErr.Error() == pokerErr.Error():
		err = tilesErr
	default:
		err = fmt.Errorf("%w\nFor poker: %w", tilesErr, pokerErr)
	}
	return house, err
}

func loadHouses(cmd *cobra.Command, path string) (map[string]history.House, error) {
	config, err := cli.FilesOf(cmd).Config(path)
	if err != nil {
		return nil, err
	}
	houses := map[string]history.House{}
	for _, table := range config.Tables {
		if !slices.Contains(historyGames, cmp.Or(table.Game, cli.TilesGame)) {
			continue
		}
		table.Options = config.OptionsOf(table)
		var house history.House
		err := table.Check(func(t dealer.TableConfig) (err error) {
			if t.Game == cli.PokerGame {
				house, err = history.ParsePokerHouse(t.Options, t.PokerWay, t.PayTables)
			} else {
				house, err = history.ParseHouse(t.Options, t.Way, t.PayTables)
			}
			return err
		})
		if err != nil {
			return nil, err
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
	defer debug.SetGCPercent(debug.SetGCPercent(100))
	report, err := history.Audit(io.MultiReader(input, atEnd(func() { debug.SetGCPercent(10) })), options)
	if err = input.finish(err); err != nil {
		return err
	}
	if report.Rows == 0 && report.Total.Findings == 0 {
		fmt.Fprintf(cmd.ErrOrStderr(), "paigow: warning: %s has a header and no bets, so nothing was checked\n", input.name)
	}
	switch {
	case f.html:
		err = writePage(cmd, report, filepath.Base(input.name))
	case f.JSON:
		err = streamReport(cmd.OutOrStdout(), *report)
	default:
		err = cli.WriteAnswer(cmd.OutOrStdout(), historyAnswer{report}, false)
	}
	if err != nil || !report.Failed() {
		return err
	}
	return cli.ErrFaults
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
