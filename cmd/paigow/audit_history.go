package main

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/charmbracelet/lipgloss"
	"github.com/spf13/cobra"

	"github.com/paigow/paigow/dealer/audit/history"
	"github.com/paigow/paigow/paigow"
	"github.com/paigow/paigow/paigow/houseway"
)

// historyFlags say how to read a hand history, and what to hold it to.
type historyFlags struct {
	gameFlags
	readingFlags
	step, config string
	html         bool
}

func (f *historyFlags) addHistory(cmd *cobra.Command) {
	f.addWay(cmd)
	f.addOptions(cmd)
	f.addReading(cmd)
	flags := cmd.Flags()
	flags.StringVar(&f.commission, "commission", "", "the `rate` on winnings, such as 5% or 1/21 (default 5%)")
	flags.StringVar(&f.step, "commission-step", "", "the `amount` that commission is rounded to (default 0.01)")
	flags.StringVar(&f.config, "config", "", "a config `file` as for serve, which gives its tables their own rules")
	flags.BoolVar(&f.html, "html", false, "write the report on a FILE as one HTML page")
	cmd.MarkFlagsMutuallyExclusive("html", "json")
}

func (f *historyFlags) historyOptions(cmd *cobra.Command) (options history.Options, err error) {
	if f.step != "" {
		f.options = append(f.options, "commission-step="+f.step)
	}
	if options.House.Rules, err = f.tileRules(); err != nil {
		return options, err
	}
	if options.House.Way, err = loadWay(cmd, cmp.Or(f.way, houseway.Names()[0])); err != nil {
		return options, err
	}
	if err = f.applyReading(cmd, &options); err != nil || f.config == "" {
		return options, err
	}
	options.Tables, err = loadHouses(cmd, f.config)
	return options, err
}

func loadHouses(cmd *cobra.Command, path string) (map[string]history.House, error) {
	config, err := filesOf(cmd).Config(path)
	if err != nil {
		return nil, err
	}
	houses := map[string]history.House{}
	for _, table := range config.Tables {
		if cmp.Or(table.Game, tilesGame) != tilesGame {
			continue
		}
		id := strings.ToLower(table.ID)
		if _, twice := houses[id]; twice {
			return nil, fmt.Errorf("%s: table %s comes twice", path, table.ID)
		}
		if houses[id], err = history.ParseHouse(table.Options, table.Way, table.PayTables); err != nil {
			return nil, fmt.Errorf("%s: table %s: %w", path, table.ID, err)
		}
	}
	if len(houses) == 0 {
		return nil, fmt.Errorf("%s has no table that plays tiles", path)
	}
	return houses, nil
}

func (f *historyFlags) auditHistory(cmd *cobra.Command, path string) error {
	options, err := f.historyOptions(cmd)
	if err != nil {
		return badInput(err)
	}
	input, err := openInput(cmd, path, "auditing")
	if err != nil {
		return err
	}
	report, err := history.Audit(input, options)
	if err = input.finish(err); err != nil {
		return err
	}
	if report.Rows == 0 {
		fmt.Fprintf(cmd.ErrOrStderr(), "paigow: warning: %s has a header and no bets, so nothing was checked\n", input.name)
	}
	switch {
	case f.html:
		out := bufio.NewWriter(cmd.OutOrStdout())
		err = errors.Join(report.WriteHTML(out, filepath.Base(input.name)), out.Flush())
	case f.json:
		err = streamReport(cmd.OutOrStdout(), *report)
	default:
		err = writeAnswer(cmd.OutOrStdout(), historyAnswer{report}, false)
	}
	if err != nil || len(report.Findings) == 0 {
		return err
	}
	return errFaults
}

type historyAnswer struct{ *history.Report }

func (a historyAnswer) print(w io.Writer) {
	printFindings(w, a.Findings)
	printSummaries(w, "table", a.Tables)
	printSummaries(w, "dealer", a.Dealers)
	printSummaries(w, "player", a.Players)
	if hold := a.Total.Hold; hold != nil {
		place := "within"
		if !hold.InBand() {
			place = "outside"
		}
		fmt.Fprintf(w, "The hold is %s on %s, against %s in theory: %s the 95%% band of %s to %s.\n", percentage(hold.Actual, 2),
			countOf(hold.Bets, "main bet"), percentage(hold.Theoretical, 2), place, percentage(hold.Low, 2), percentage(hold.High, 2))
	}
	printUniformity(w, "The tiles", a.AllTiles)
	printUniformity(w, "The banker's tiles", a.BankerTiles)
	for _, note := range a.Notes {
		fmt.Fprintln(w, note)
	}
	fmt.Fprintf(w, "Checked %s in %s: %s", countOf(a.Rows, "row"), countOf(a.Rounds, "round"), countOf(len(a.Findings), "finding"))
	if len(a.Findings) > 0 {
		fmt.Fprintf(w, ", %v overpaid, %v underpaid", paigow.Cents(a.OverpaidCents), paigow.Cents(a.UnderpaidCents))
	}
	fmt.Fprintln(w, ".")
	for _, hint := range a.Hints {
		fmt.Fprintln(w, hint)
	}
}

func printUniformity(w io.Writer, whose string, test *history.Uniformity) {
	if test == nil {
		fmt.Fprintf(w, "%s are too few to test for an even deal.\n", whose)
		return
	}
	verdict := "look"
	if !test.Even() {
		verdict = "do not look"
	}
	fmt.Fprintf(w, "%s %s evenly dealt (chi-squared %.1f, p = %.2g).\n", whose, verdict, test.ChiSquared, test.P)
}

// printSummaries shows those with the most findings if there are too many to read.
func printSummaries(w io.Writer, heading string, summaries []history.Summary) {
	const most = 20
	if len(summaries) == 0 {
		return
	}
	shown := summaries
	if len(shown) > most {
		shown = slices.SortedStableFunc(slices.Values(shown), func(a, b history.Summary) int {
			return cmp.Or(cmp.Compare(b.Findings, a.Findings), cmp.Compare(b.WageredCents, a.WageredCents))
		})[:most]
	}
	rows := [][]string{{heading, "rows", "wagered", "players' net", "hold", "findings", "overpaid", "underpaid"}}
	for _, s := range shown {
		hold := "-"
		if s.Hold != nil {
			hold = percentage(s.Hold.Actual, 2)
		}
		rows = append(rows, []string{
			fmt.Sprintf("%.32s", cmp.Or(s.Name, "(unnamed)")), grouped(s.Rows), paigow.Cents(s.WageredCents).String(), paigow.Cents(s.NetCents).String(),
			hold, grouped(s.Findings), paigow.Cents(s.OverpaidCents).String(), paigow.Cents(s.UnderpaidCents).String(),
		})
	}
	widths := make([]int, len(rows[0]))
	for _, row := range rows {
		for i, cell := range row {
			widths[i] = max(widths[i], lipgloss.Width(cell))
		}
	}
	for _, row := range rows {
		fmt.Fprint(w, row[0], strings.Repeat(" ", widths[0]-lipgloss.Width(row[0])))
		for i, cell := range row[1:] {
			fmt.Fprintf(w, "  %*s", widths[i+1], cell)
		}
		fmt.Fprintln(w)
	}
	if more := len(summaries) - len(shown); more > 0 {
		fmt.Fprintf(w, "and %s more, in --json and --html\n", grouped(int64(more)))
	}
	fmt.Fprintln(w)
}
