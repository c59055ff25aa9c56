package records

import (
	"cmp"
	"fmt"
	"io"
	"iter"
	"slices"
	"time"

	"github.com/paigow/paigow/cmd/paigow/internal/cli"
	"github.com/paigow/paigow/dealer/audit"
	"github.com/paigow/paigow/dealer/audit/history"
)

type historyAnswer struct{ *history.Report }

func (a historyAnswer) Print(w io.Writer) {
	amount := cli.AmountsIn(1)
	verdict := fmt.Sprintf("Checked %s in %s: %s%s.\n", cli.CountOf(a.Rows, "row"), cli.CountOf(a.Rounds, "round"),
		cli.CountOf(a.Total.Findings, "finding"), atStake(amount, a.Total.Findings > 0, a.OverpaidCents, a.UnderpaidCents))
	verdict += failedBy(a.Suspects)
	fmt.Fprint(w, verdict)
	printSummary(w, amount, a.Causes, a.Suspects, a.Total.Hold)
	printUniformity(w, "The tiles", a.AllTiles)
	printUniformity(w, "The banker's tiles", a.BankerTiles)
	for _, remark := range slices.Concat(a.Notes, a.Hints) {
		fmt.Fprintln(w, remark)
	}
	printSummaries(w, amount, "table", a.Tables)
	printSummaries(w, amount, "dealer", a.Dealers)
	printSummaries(w, amount, "player", a.Players)
	printAtLength(w, a.All(), a.Total.Findings, verdict)
}

type journalAnswer struct {
	*history.JournalReport
	options   audit.Options
	unitCents int64
}

func (a journalAnswer) Print(w io.Writer) {
	amount := cli.AmountsIn(a.unitCents)
	money := atStake(amount, a.OverpaidCents+a.UnderpaidCents > 0, a.OverpaidCents, a.UnderpaidCents)
	verdict := fmt.Sprintf("Replayed %s at %s and reconciled %s: %s%s.\n", cli.CountOf(a.Rounds, "round"), cli.CountOf(a.Tables, "table"),
		cli.CountOf(a.Accounts, "account"), cli.CountOf(len(a.Findings), "finding"), money)
	verdict += failedBy(a.Suspects)
	fmt.Fprint(w, verdict)
	printSummary(w, amount, a.Causes, a.Suspects, a.Total.Hold)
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
			made.Time.Format(time.RFC3339), amount(made.Cents), made.Player, made.Account, made.Author, made.Reason)
	}
	printSummaries(w, amount, "table", a.ByTable)
	printSummaries(w, amount, "player", a.ByPlayer)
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

func atStake(amount func(int64) string, some bool, overpaid, underpaid int64) string {
	return cli.When(some, fmt.Sprintf(", %s overpaid, %s underpaid", amount(overpaid), amount(underpaid)))
}

// printSummary is what the first sheet of the HTML report has.
func printSummary(w io.Writer, amount func(int64) string, causes []history.Cause, suspects []history.Suspect, hold *history.Hold) {
	const most = 10
	if len(causes) > 0 {
		fmt.Fprintln(w, "\nCauses, the most serious first")
	}
	for i, cause := range causes[:min(len(causes), most)] {
		fmt.Fprintf(w, "  %d. %s That is %s, of %s.\n", i+1, cause.Message, cli.CountOf(cause.Findings, "finding"), amount(cause.Cents))
	}
	if len(causes) > most {
		fmt.Fprintf(w, "  and %s more, in --json and --html\n", cli.Grouped(int64(len(causes)-most)))
	}
	if len(suspects) == 0 {
		fmt.Fprintln(w, "\nThere are no suspects.")
	} else {
		fmt.Fprintln(w, "\nSuspects. Each is a reason to look, not proof: up to one honest audit in a hundred has one.")
	}
	for _, s := range suspects {
		fmt.Fprintf(w, "  %s: %s By chance: %s. Money: about %s.\n", s.Kind, s.Message, s.Odds(), amount(s.Cents))
	}
	fmt.Fprint(w, cli.When(len(suspects) > 0, "\n"))
	if hold == nil {
		return
	}
	place := "within"
	if !hold.InBand() {
		place = "outside"
	}
	fmt.Fprintf(w, "The hold is %s on %s, against %s in theory: %s the 95%% band of %s to %s.\n",
		cli.Percentage(hold.Actual, 2), cli.CountOf(hold.Bets, "main bet"), cli.Percentage(hold.Theoretical, 2),
		place, cli.Percentage(hold.Low, 2), cli.Percentage(hold.High, 2))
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
func printSummaries(w io.Writer, amount func(int64) string, heading string, summaries []history.Summary) {
	if len(summaries) == 0 {
		return
	}
	shown := history.MostAtStake(summaries, 20)
	table := cli.Table{Align: "lr"}
	table.Add(heading, "rows", "wagered", "players' net", "hold", "findings", "overpaid", "underpaid")
	for _, s := range shown {
		hold := "-"
		if s.Hold != nil {
			hold = cli.Percentage(s.Hold.Actual, 2)
		}
		table.Add(
			fmt.Sprintf("%.32s", cmp.Or(s.Name, "(unnamed)")), cli.Grouped(s.Rows), amount(s.WageredCents), amount(s.NetCents),
			hold, cli.Grouped(s.Findings), amount(s.OverpaidCents), amount(s.UnderpaidCents),
		)
	}
	fmt.Fprintln(w)
	table.Print(w)
	if more := len(summaries) - len(shown); more > 0 {
		fmt.Fprintf(w, "and %s more, in --json\n", cli.Grouped(int64(more)))
	}
}
