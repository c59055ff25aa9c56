package records

import (
	"cmp"
	"fmt"
	"io"
	"iter"
	"slices"
	"strings"
	"time"

	"github.com/paigow/paigow/cmd/paigow/internal/cli"
	"github.com/paigow/paigow/dealer/audit"
	"github.com/paigow/paigow/dealer/audit/history"
	"github.com/paigow/paigow/internal/money"
)

type historyAnswer struct{ *history.Report }

func (a historyAnswer) Print(w io.Writer) {
	files := cli.When(len(a.Scope.Files) > 1, " from "+cli.CountOf(len(a.Scope.Files), "file"))
	verdict := fmt.Sprintf("Checked %s in %s%s: %s%s.\n", cli.CountOf(a.Rows, "row"), cli.CountOf(a.Rounds, "round"), files,
		cli.CountOf(a.Total.Findings, "finding"), atStake(a.Totals()))
	verdict += failedBy(a.Suspects)
	fmt.Fprint(w, verdict)
	printKinds(w, a.Kinds)
	printUnread(w, a.Report)
	printCauses(w, a.Causes)
	printSuspects(w, a.Suspects)
	printHold(w, a.Totals())
	printUniformity(w, "The tiles", a.AllTiles)
	printUniformity(w, "The banker's tiles", a.BankerTiles)
	for _, remark := range slices.Concat(a.Notes, a.Hints) {
		fmt.Fprintln(w, remark)
	}
	printScope(w, a.Scope)
	printSummaries(w, "table", a.Tables)
	printSummaries(w, "dealer", a.Dealers)
	printSummaries(w, "player", a.Players)
	printAtLength(w, a.All(), a.Total.Findings, verdict)
}

type journalAnswer struct {
	*history.JournalReport
	options audit.Options
}

func (a journalAnswer) Print(w io.Writer) {
	verdict := fmt.Sprintf("Replayed %s at %s and reconciled %s: %s%s.\n", cli.CountOf(a.Rounds, "round"), cli.CountOf(a.Tables, "table"),
		cli.CountOf(a.Accounts, "account"), cli.CountOf(len(a.Findings), "finding"), atStake(a.Totals()))
	verdict += failedBy(a.Suspects)
	fmt.Fprint(w, verdict)
	printKinds(w, a.Kinds)
	printCauses(w, a.Causes)
	printSuspects(w, a.Suspects)
	printHold(w, a.Totals())
	for _, note := range a.Notes {
		fmt.Fprintln(w, note)
	}
	if a.options.PublicKey == "" {
		fmt.Fprintln(w, "Signatures were checked with the key that the store names; --key gives the one that you know.")
	}
	if saved := len(a.options.Checkpoints); saved > 0 {
		fmt.Fprintf(w, "The logs were compared with %s saved earlier.\n", cli.CountOf(saved, "checkpoint"))
	} else if len(a.options.Witnesses) == 0 {
		fmt.Fprintln(w, "Only a witness, or a checkpoint saved earlier (--checkpoint), "+
			"can show a history that was rewritten and signed again.")
	}
	if len(a.Adjustments) > 0 {
		fmt.Fprintln(w, "\nAdjustments")
	}
	for _, made := range a.Adjustments {
		fmt.Fprintf(w, "  %s: %s for %s (%s), by %s: %s\n",
			made.Time.Format(time.RFC3339), money.Format(made.Cents, a.CurrencyOf(made)),
			made.Player, made.Account, made.Author, made.Reason)
	}
	printSummaries(w, "table", a.ByTable)
	printSummaries(w, "player", a.ByPlayer)
	printAtLength(w, slices.Values(a.Findings), int64(len(a.Findings)), verdict)
}

// failedBy is a line on the suspects that fail an audit, if any do.
func failedBy(suspects []history.Suspect) string {
	failing := 0
	for _, s := range suspects {
		if s.FailsAudit {
			failing++
		}
	}
	if failing == 0 {
		return ""
	}
	return "The audit fails: it has " + cli.CountOf(failing, "suspect") + " that chance gives less than once in a million audits.\n"
}

// atStake gives what was mispaid in each currency in which anything was.
func atStake(totals []history.Summary) string {
	var parts []string
	for _, t := range totals {
		if t.OverpaidCents > 0 || t.UnderpaidCents > 0 {
			parts = append(parts, fmt.Sprintf("%s overpaid, %s underpaid",
				money.Format(t.OverpaidCents, t.Currency), money.Format(t.UnderpaidCents, t.Currency)))
		}
	}
	return cli.When(parts != nil, ", "+strings.Join(parts, "; "))
}

func printKinds(w io.Writer, kinds []history.KindCount) {
	for _, kind := range kinds {
		fmt.Fprintln(w, " ", kind.Message)
	}
}

// printUnread says what the verdict does not cover, and what was out of sight.
func printUnread(w io.Writer, r *history.Report) {
	if len(r.UnreadColumns) > 0 {
		fmt.Fprintf(w, "Columns that were not read: %s.\n", strings.Join(r.UnreadColumns, ", "))
	}
	if len(r.Scope.LeftOut) > 0 {
		fmt.Fprintf(w, "Files that were left out, as no hand histories: %s.\n", strings.Join(r.Scope.LeftOut, ", "))
	}
	if hidden := r.Scope.HiddenRows(); hidden > 0 {
		fmt.Fprintf(w, "Hidden in the workbooks: %s of bets, checked like any other.\n", cli.CountOf(hidden, "row"))
	}
}

func printCauses(w io.Writer, causes []history.Cause) {
	const most = 10
	if len(causes) > 0 {
		fmt.Fprintln(w, "\nCauses, the most serious first")
	}
	for i, cause := range causes[:min(len(causes), most)] {
		fmt.Fprintf(w, "  %d. %s This explains %s.\n", i+1, cause.Message, cause.Size())
	}
	if len(causes) > most {
		fmt.Fprintf(w, "  and %s more, in --json and --html\n", cli.Grouped(int64(len(causes)-most)))
	}
}

func printSuspects(w io.Writer, suspects []history.Suspect) {
	if len(suspects) == 0 {
		fmt.Fprintln(w, "\nThere are no suspects.")
		return
	}
	fmt.Fprintln(w, "\nSuspects. Each is a reason to look, not proof: up to one honest audit in a hundred has one.")
	for _, s := range suspects {
		fmt.Fprintf(w, "  %s: %s Chance, if honest: %s. Money: about %s.", s.Kind, s.Message, s.Odds(), money.Format(s.Cents, s.Currency))
		fmt.Fprint(w, cli.When(len(s.Tables) > 0, " Tables: "+strings.Join(s.Tables, ", ")+"."))
		fmt.Fprintln(w, cli.When(s.From != "", " Dates: "+s.From+" to "+s.To+"."))
		for _, r := range s.Rounds {
			at := audit.Finding{
				File: r.File, Sheet: r.Sheet, Line: r.Line, Table: r.Table, Round: r.Round, Seat: r.Seat, Dealer: r.Dealer, Time: r.Time,
			}
			fmt.Fprintf(w, "    %s: %s%s\n", at.Where(), r.Message, cli.When(at.Who() != "", " ["+at.Who()+"]"))
		}
	}
	fmt.Fprintln(w)
}

func printHold(w io.Writer, totals []history.Summary) {
	for _, t := range totals {
		won := func(takings history.Takings, bet string) {
			result := "won " + money.Format(takings.WonCents, t.Currency)
			if takings.WonCents < 0 {
				result = "lost " + money.Format(-takings.WonCents, t.Currency)
			}
			fmt.Fprintf(w, "On %s of %s in all, the house %s: a hold of %s.",
				cli.CountOf(takings.Bets, bet), money.Format(takings.WageredCents, t.Currency), result, cli.Percentage(takings.Actual, 2))
		}
		if hold := t.Hold; hold != nil {
			won(hold.Takings, "main bet")
			place := "within"
			if !hold.InBand() {
				place = "outside"
			}
			fmt.Fprintf(w, " In the long run it is %s, and this is %s the range of %s to %s that chance gives 19 times in 20.\n",
				cli.Percentage(hold.Theoretical, 2), place, cli.Percentage(hold.Low, 2), cli.Percentage(hold.High, 2))
		}
		if t.SideBets != nil {
			won(*t.SideBets, "side bet")
			fmt.Fprintln(w)
		}
	}
	if slices.ContainsFunc(totals, func(t history.Summary) bool { return t.Hold != nil }) {
		fmt.Fprintln(w, "Hold here is win over wagers, not over drop.")
	}
}

func printScope(w io.Writer, scope history.Scope) {
	fmt.Fprintf(w, "\nScope, as audited on %s by paigow %s\n", scope.Date, scope.Version)
	for _, file := range scope.Files {
		fmt.Fprintf(w, "  %s: %s, SHA-256 %s\n", file.Name, cli.CountOf(file.Rows, "row"), file.SHA256)
	}
	for _, rules := range scope.Rules {
		fmt.Fprintf(w, "  %s. %s House way: %s.\n", rules.When(), strings.Join(rules.Terms, " "), rules.Way)
		for _, payTable := range rules.PayTables {
			fmt.Fprintf(w, "    Side bet %s: %s.\n", payTable.Name, strings.Join(payTable.Lines, "; "))
		}
	}
}

// printAtLength lists every finding, and says the verdict again if it may have scrolled away.
func printAtLength(w io.Writer, findings iter.Seq[audit.Finding], count int64, verdict string) {
	const screenful = 20
	fmt.Fprint(w, cli.When(count > 0, "\n"))
	for finding := range findings {
		fmt.Fprintln(w, finding)
	}
	fmt.Fprint(w, cli.When(count > screenful, "\n"+verdict+"The causes and suspects are above the findings.\n"))
}

func printUniformity(w io.Writer, whose string, test *history.Uniformity) {
	if test == nil {
		return
	}
	verdict := "look"
	if !test.Even() {
		verdict = "do not look"
	}
	fmt.Fprintf(w, "%s %s evenly dealt (chi-squared %.1f, p = %.2g).\n", whose, verdict, test.ChiSquared, test.P)
}

// printSummaries shows those with the most at stake if there are too many to read.
func printSummaries(w io.Writer, heading string, summaries []history.Summary) {
	if len(summaries) == 0 {
		return
	}
	shown := history.MostAtStake(summaries, 20)
	hasSideBets := slices.ContainsFunc(shown, func(s history.Summary) bool { return s.SideBets != nil })
	header := []string{heading, "rows", "main bets", "house won", "hold"}
	if hasSideBets {
		header = append(header, "side bets", "house won")
	}
	table := cli.Table{Align: "lr"}
	table.Add(append(header, "findings", "overpaid", "underpaid")...)
	for _, s := range shown {
		amount := func(cents int64) string { return money.Format(cents, s.Currency) }
		main, side := []string{"-", "-", "-"}, []string{"-", "-"}
		if s.Hold != nil {
			main = []string{amount(s.Hold.WageredCents), amount(s.Hold.WonCents), cli.Percentage(s.Hold.Actual, 2)}
		}
		if s.SideBets != nil {
			side = []string{amount(s.SideBets.WageredCents), amount(s.SideBets.WonCents)}
		}
		row := append([]string{fmt.Sprintf("%.32s", cmp.Or(s.Name, "(unnamed)")), cli.Grouped(s.Rows)}, main...)
		if hasSideBets {
			row = append(row, side...)
		}
		table.Add(append(row, cli.Grouped(s.Findings), amount(s.OverpaidCents), amount(s.UnderpaidCents))...)
	}
	fmt.Fprintln(w)
	table.Print(w)
	if more := len(summaries) - len(shown); more > 0 {
		fmt.Fprintf(w, "and %s more, in --json\n", cli.Grouped(int64(more)))
	}
}
