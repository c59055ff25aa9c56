package records

import (
	"cmp"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/cmd/paigow/internal/cli"
	"github.com/paigow/paigow/internal/cell"
)

var (
	reportGroupings = []string{"day", "table", "game", "player"}
	reportFormats   = []string{"text", "csv", "json"}
)

type reportFlags struct {
	source                               recordsFlags
	from, to, by, zone, format, currency string
	json                                 bool
}

// ReportCommand is paigow report.
func ReportCommand() *cobra.Command {
	var f reportFlags
	cmd := &cobra.Command{
		Use:   "report",
		Short: "Total wagers, wins, commission and hold, and list the adjustments",
		Long: "Totals the stakes that were settled in a period. Wagers are what players put in play, wins all that was paid back on it,\n" +
			"and hold the difference. Commission is the ledger's, fees included. It only reads, so the dealer may be running.\n" +
			"Each currency is reported apart. A table's copies are counted under it, and demos are left out.",
		Example: "  paigow report --data ./data --from 2026-03-01 --to 2026-04-01\n" +
			"  paigow report --server 127.0.0.1:50051 --from 2026-03-14 --to 2026-03-15 --zone Asia/Macau --by player --format csv",
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return f.run(cmd) },
	}
	f.source.add(cmd)
	flags := cmd.Flags()
	flags.StringVar(&f.from, "from", "", "only what was settled at or after this `time`, such as 2026-03-14 or 2026-03-14T20:00:00-04:00")
	flags.StringVar(&f.to, "to", "", "only what was settled before this `time`")
	flags.StringVar(&f.by, "by", "day", "a line for each "+strings.Join(reportGroupings, ", "))
	flags.StringVar(&f.zone, "zone", "UTC", "the time `zone` of the days, and of times that name none")
	flags.StringVar(&f.currency, "currency", "", "only the currency with this `code` (default: each in turn)")
	flags.StringVar(&f.format, "format", "text", strings.Join(reportFormats, ", "))
	flags.BoolVar(&f.json, "json", false, "the same as --format json")
	cmd.MarkFlagsMutuallyExclusive("format", "json")
	cli.CompleteWords(cmd, "by", reportGroupings...)
	cli.CompleteWords(cmd, "format", reportFormats...)
	return cmd
}

func (f *reportFlags) run(cmd *cobra.Command) (err error) {
	zone, err := time.LoadLocation(f.zone)
	switch {
	case err != nil || zone == time.Local:
		return cli.BadInput(fmt.Errorf("--zone %q is not a time zone, such as UTC or Asia/Macau", f.zone))
	case !slices.Contains(reportGroupings, f.by):
		return cli.BadInput(fmt.Errorf("--by %q is not one of %s", f.by, strings.Join(reportGroupings, ", ")))
	case !slices.Contains(reportFormats, f.format):
		return cli.BadInput(fmt.Errorf("--format %q is not one of %s", f.format, strings.Join(reportFormats, ", ")))
	}
	request := &pb.GetReportRequest{By: f.by, TimeZone: f.zone, Currency: f.currency}
	if request.FromTime, request.ToTime, err = cli.ReadPeriod(f.from, f.to, zone); err != nil {
		return cli.BadInput(err)
	}
	records, err := f.source.open(cmd)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, records.Close()) }()
	answer, err := records.Report(cmd.Context(), request)
	if err != nil {
		return err
	}
	all := reportsByCurrency{By: f.by, Currencies: []houseReport{reportOf(answer, f.by, zone)}}
	if f.currency == "" {
		for _, request.Currency = range answer.GetOtherCurrencies() {
			other, err := records.Report(cmd.Context(), request)
			if err != nil {
				return err
			}
			all.Currencies = append(all.Currencies, reportOf(other, f.by, zone))
		}
	}
	hasSeveral := len(answer.GetOtherCurrencies()) > 0
	switch asJSON := f.json || f.format == "json"; {
	case f.format == "csv" && hasSeveral:
		return csv.NewWriter(cmd.OutOrStdout()).WriteAll(all.sheet())
	case f.format == "csv":
		return csv.NewWriter(cmd.OutOrStdout()).WriteAll(all.Currencies[0].sheet())
	case len(all.Currencies) > 1:
		return cli.WriteAnswer(cmd.OutOrStdout(), all, asJSON)
	default:
		return cli.WriteAnswer(cmd.OutOrStdout(), all.Currencies[0], asJSON)
	}
}

// reportsByCurrency are a store's, which are never added up.
type reportsByCurrency struct {
	By         string        `json:"by"`
	Currencies []houseReport `json:"currencies"`
}

// sheet has each currency's rows in turn, with its code in the first column.
func (all reportsByCurrency) sheet() (rows [][]string) {
	for i, r := range all.Currencies {
		own := r.sheet()
		if i == 0 {
			rows = append(rows, append([]string{"currency"}, own[0]...))
		}
		for _, row := range own[1:] {
			rows = append(rows, append([]string{r.Currency}, row...))
		}
	}
	return rows
}

func (all reportsByCurrency) Print(w io.Writer) {
	for i, r := range all.Currencies {
		fmt.Fprintf(w, "%s== %s\n", cli.When(i > 0, "\n"), r.Currency)
		r.Print(w)
	}
}

type houseReport struct {
	By          string             `json:"by"`
	Currency    string             `json:"currency"`
	Lines       []reportLine       `json:"lines"`
	Total       reportLine         `json:"total"`
	Adjustments []reportAdjustment `json:"adjustments"`
	// Reconciled is the part of the total that was booked from the wallet's statement.
	Reconciled *reportLine `json:"reconciled,omitempty"`

	unitCents int64
}

type reportLine struct {
	Key        string `json:"key"`
	ExternalID string `json:"external_id,omitempty"`
	Name       string `json:"name,omitempty"`
	Stakes     int64  `json:"stakes"`
	Wagers     int64  `json:"wagers_cents"`
	Wins       int64  `json:"wins_cents"`
	Commission int64  `json:"commission_cents"`
	Hold       int64  `json:"hold_cents"`
}

type reportAdjustment struct {
	Time      string `json:"time"`
	Account   string `json:"account"`
	Cents     int64  `json:"cents"`
	Author    string `json:"author"`
	Reason    string `json:"reason"`
	Reference string `json:"reference"`
}

func lineOf(l *pb.ReportLine) reportLine {
	return reportLine{
		Key: l.GetKey(), ExternalID: l.GetExternalId(), Name: l.GetName(), Stakes: l.GetStakes(),
		Wagers: l.GetWagersCents(), Wins: l.GetWinsCents(), Commission: l.GetCommissionCents(), Hold: l.GetHoldCents(),
	}
}

func reportOf(answer *pb.GetReportResponse, by string, zone *time.Location) houseReport {
	r := houseReport{
		By: by, Currency: answer.GetCurrency(), Lines: []reportLine{}, Total: lineOf(answer.GetTotal()),
		Adjustments: []reportAdjustment{}, unitCents: answer.GetUnitCents(),
	}
	if lost := answer.GetReconciled(); lost != nil {
		r.Reconciled = new(lineOf(lost))
	}
	for _, line := range answer.GetLines() {
		r.Lines = append(r.Lines, lineOf(line))
	}
	for _, t := range answer.GetAdjustments() {
		at := t.GetCreateTime().AsTime().In(zone).Format(time.RFC3339)
		r.Adjustments = append(r.Adjustments, reportAdjustment{
			Time: at, Account: t.GetAccountId(), Cents: t.GetAmountCents(),
			Author: t.GetAuthor(), Reason: t.GetReason(), Reference: t.GetReference(),
		})
	}
	return r
}

// totals are the heading, the lines and their total. Text makes people's own words safe to show.
func (r houseReport) totals(text func(string) string) [][]string {
	row := func(key, externalID, name string, figures ...string) []string {
		if r.By == "player" {
			return append([]string{key, text(externalID), text(name)}, figures...)
		}
		return append([]string{key}, figures...)
	}
	amount := cli.AmountsIn(r.unitCents)
	rows := [][]string{row(r.By, "external_id", "name", "stakes", "wagers", "wins", "commission", "hold")}
	for _, l := range append(slices.Clip(r.Lines), r.Total) {
		figures := []string{fmt.Sprint(l.Stakes), amount(l.Wagers), amount(l.Wins), amount(l.Commission), amount(l.Hold)}
		rows = append(rows, row(l.Key, l.ExternalID, l.Name, figures...))
	}
	return rows
}

func (r houseReport) adjustments(text func(string) string) [][]string {
	amount := cli.AmountsIn(r.unitCents)
	rows := [][]string{{"adjusted", "account", "amount", "by", "reason", "reference"}}
	for _, a := range r.Adjustments {
		rows = append(rows, []string{a.Time, a.Account, amount(a.Cents), text(a.Author), text(a.Reason), text(a.Reference)})
	}
	return rows
}

// sheet is one grid, so that any reader of CSV takes it: the adjustments follow the total, in columns of their own.
func (r houseReport) sheet() [][]string {
	totals, adjustments := r.totals(cell.Inert), r.adjustments(cell.Inert)
	left := make([]string, len(totals[0]))
	right := make([]string, len(adjustments[0]))
	rows := [][]string{slices.Concat(totals[0], adjustments[0])}
	for _, row := range totals[1:] {
		rows = append(rows, slices.Concat(row, right))
	}
	for _, row := range adjustments[1:] {
		rows = append(rows, slices.Concat(left, row))
	}
	return rows
}

func (r houseReport) Print(w io.Writer) {
	asIs := func(text string) string { return text }
	table := func(rows [][]string, align string) {
		for i, name := range rows[0] {
			rows[0][i] = strings.ToUpper(strings.ReplaceAll(name, "_", " "))
		}
		out := cli.Table{Align: align}
		for _, row := range rows {
			out.Add(row...)
		}
		out.Print(w)
	}
	table(r.totals(asIs), "r")
	if lost := r.Reconciled; lost != nil {
		amount := cli.AmountsIn(r.unitCents)
		fmt.Fprintf(w, "\nOf the total, wagers of %s and wins of %s are from the wallet's statement, since a restore lost their rounds.",
			amount(lost.Wagers), amount(lost.Wins))
	}
	fmt.Fprintf(w, "\nAmounts are in %s.", cmp.Or(r.Currency, "play money"))
	if len(r.Adjustments) == 0 {
		fmt.Fprintln(w, " There were no adjustments.")
		return
	}
	fmt.Fprint(w, "\n\n")
	table(r.adjustments(asIs), "l")
}
