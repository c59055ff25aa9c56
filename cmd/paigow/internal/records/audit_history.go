package records

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strconv"
	"strings"

	"github.com/schollz/progressbar/v3"
	"github.com/spf13/cobra"

	"github.com/paigow/paigow/cmd/paigow/internal/cli"
	"github.com/paigow/paigow/dealer/audit/history"
)

// historyFlags say how to read a hand history, and what to hold it to.
type historyFlags struct {
	cli.GameFlags
	readingFlags
	step, config string
	payTables    []string
	html, csv    bool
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
	flags.StringArrayVar(&f.payTables, "pay-table", nil, "a side bet's pay table: a YAML `file`, or a shipped name (repeatable)")
	flags.BoolVar(&f.html, "html", false, "write the report as one HTML page, to print and sign")
	flags.BoolVar(&f.csv, "csv", false, "write the findings as CSV, for a spreadsheet")
	flags.StringVar(&f.only.Table, "table", "", "report only on the table with this `id`")
	flags.StringVar(&f.only.Player, "player", "", "report only on the player with this `name` or account")
	flags.Var((*roundFlag)(&f.only.Round), "round", "report only on the round with this `number`")
	cmd.MarkFlagsMutuallyExclusive("html", "json", "csv")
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
	payTables, err := f.loadPayTables(cmd)
	if err != nil {
		return options, err
	}
	options.House = offering(options.House, payTables)
	if err = f.applyReading(cmd, &options); err != nil || f.config == "" {
		return options, err
	}
	err = f.applyConfig(cmd, &options, payTables)
	return options, err
}

func (f *historyFlags) auditHistory(cmd *cobra.Command, paths []string) error {
	options, err := f.historyOptions(cmd)
	if err != nil {
		return cli.BadInput(err)
	}
	files, err := filesAt(cmd, paths)
	if err != nil {
		return cli.BadInput(err)
	}
	progress := newAuditProgress(cmd.ErrOrStderr())
	defer progress.restoreCollector()
	options.Progress = progress.show
	report, err := history.AuditFiles(cmd.Context(), files, options)
	_ = progress.bar.Finish()
	switch {
	case err != nil && cmd.Context().Err() != nil:
		return cli.ErrInterrupted
	case err != nil:
		return cli.BadInput(err)
	case f.html:
		err = writePage(cmd, report, titleOf(paths, files))
	case f.csv:
		printUnread(cmd.ErrOrStderr(), report)
		err = report.WriteCSV(cmd.OutOrStdout())
	case f.JSON:
		err = report.WriteJSON(cmd.OutOrStdout())
	default:
		err = cli.WriteAnswer(cmd.OutOrStdout(), historyAnswer{report}, false)
	}
	return endCheck(err, report.Failed())
}

func filesAt(cmd *cobra.Command, paths []string) (files []history.File, _ error) {
	for i, path := range paths {
		if path != "-" {
			found, err := history.FilesAt(path)
			if err != nil {
				return nil, err
			}
			files = append(files, found...)
		} else if !slices.Contains(paths[:i], "-") {
			open := func() (io.ReadCloser, error) {
				return io.NopCloser(cli.Interruptible(cmd.Context(), cmd.InOrStdin())), nil
			}
			files = append(files, history.File{Name: "standard input", Open: open})
		}
	}
	return files, nil
}

// titleOf is the name of the one file or folder that was given, or else says how many there were.
func titleOf(paths []string, files []history.File) string {
	switch {
	case len(paths) > 1:
		return cli.CountOf(len(files), "file")
	case paths[0] == "-":
		return files[0].Name
	}
	if whole, err := filepath.Abs(paths[0]); err == nil {
		return filepath.Base(whole) // so that "." has its name
	}
	return paths[0]
}

// An auditProgress draws a bar, and suits the garbage collector to each stage.
type auditProgress struct {
	bar            *progressbar.ProgressBar
	stage          history.Stage
	usualCollector int
}

// stages have the part of the bar that each fills, in thousandths. Reading makes garbage and checking makes findings, so memory
// is at its peak afterwards. Nearly all that is kept then is rows with no pointers, and collecting often costs little.
var stages = map[history.Stage]struct{ start, length, gcPercent int }{
	history.Reading:    {0, 750, 50},
	history.Checking:   {750, 200, 10},
	history.Explaining: {950, 0, 10},
}

func newAuditProgress(w io.Writer) *auditProgress {
	return &auditProgress{
		bar:            cli.NewProgress(w, 1000, string(history.Reading)),
		stage:          history.Reading,
		usualCollector: debug.SetGCPercent(stages[history.Reading].gcPercent),
	}
}

func (p *auditProgress) show(stage history.Stage, share float64) {
	if stage != p.stage {
		p.stage = stage
		p.bar.Describe(string(stage))
		debug.SetGCPercent(stages[stage].gcPercent)
	}
	_ = p.bar.Set(stages[stage].start + int(share*float64(stages[stage].length))) // a bar that cannot be drawn is no reason to stop
}

func (p *auditProgress) restoreCollector() { debug.SetGCPercent(p.usualCollector) }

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
