// Package history audits a hand history of Pai Gow, tiles or poker, from any
// system, and writes this dealer's own.
//
// [AuditFiles] recomputes every bet from the hands as they were recorded, groups what is
// wrong by its causes, and names suspects. [Journal] does so for a dealer's records.
// docs/auditor/hand-history.md has the columns and the limits, and docs/developer/statistics.md the methods.
package history

import (
	"context"
	"fmt"
	"io"
	"slices"

	"github.com/sourcegraph/conc"

	"github.com/paigow/paigow/dealer/audit"
	"github.com/paigow/paigow/dealer/audit/history/internal/checking"
	"github.com/paigow/paigow/dealer/audit/history/internal/explaining"
	"github.com/paigow/paigow/dealer/audit/history/internal/page"
	"github.com/paigow/paigow/dealer/audit/history/internal/reading"
	"github.com/paigow/paigow/dealer/audit/history/internal/record"
	"github.com/paigow/paigow/dealer/audit/history/internal/scope"
	"github.com/paigow/paigow/dealer/audit/history/internal/suspecting"
)

// ErrNoRows marks an audit of one table, player or round that is not there.
var ErrNoRows = checking.ErrNoRows

// Audit reads a hand history as CSV, TSV or XLSX, told apart by content, and checks every row. A row that
// cannot be read is a finding. The error is for a file that cannot be used at all, or has no row that can be read.
func Audit(file io.Reader, options Options) (*Report, error) {
	return AuditContext(context.Background(), file, options)
}

// AuditContext is [Audit], and gives up with the context's error once that is done.
func AuditContext(ctx context.Context, file io.Reader, options Options) (*Report, error) {
	open := func() (io.ReadCloser, error) { return io.NopCloser(file), nil }
	return AuditFiles(ctx, []File{{Open: open}}, options)
}

// AuditFiles is [AuditContext] for a history that came in any number of files, each with its own columns.
func AuditFiles(ctx context.Context, files []File, options Options) (*Report, error) {
	if err := options.check(); err != nil {
		return nil, err
	}
	parts := make([]reading.File, len(files))
	for i, file := range files {
		parts[i] = reading.File(file)
	}
	h := record.New(options.isOneCore())
	leftOut, err := reading.Read(ctx, h, parts, options.reading())
	if err != nil {
		return nil, err
	}
	only := options.filter()
	if err := only.CheckNames(h); err != nil {
		return nil, err
	}
	checked, observer, err := check(ctx, h, options)
	if err != nil {
		return nil, err
	}
	if err := checkAnyRowWasRead(checked); err != nil {
		return nil, err
	}
	if total := checked.Totals()[0]; total.Rows == 0 && total.Findings == 0 {
		return nil, fmt.Errorf("%w of %v", ErrNoRows, only)
	}
	options.progress(Explaining, 0)
	report := newReport(checked, observer)
	report.Scope.Files = h.Files
	report.Scope.LeftOut = leftOut
	if err := report.checkDates(h.Calendar.Doubt()); err != nil {
		return nil, err
	}
	if !options.Compact {
		// The report must not keep the rows alive.
		report.Findings = slices.AppendSeq(make([]audit.Finding, 0, report.Total.Findings), report.unworded)
		report.unworded = nil
	}
	return report, nil
}

// check judges the rounds of a history from any source, while an observer follows its players.
func check(ctx context.Context, h *record.History, options Options) (*checking.Result, *suspecting.Observer, error) {
	observer := suspecting.NewObserver(len(h.Players.List), options.isOneCore())
	defer observer.Stop()
	afterRound := func() error {
		if err := ctx.Err(); err != nil || options.Pace == nil {
			return err
		}
		return options.Pace()
	}
	progress := func(share float64) { options.progress(Checking, share) }
	progress(0)
	checked, err := checking.Check(h, checking.Options{
		Only: options.filter(), Observe: observer.See, AfterRound: afterRound, Progress: progress,
	})
	return checked, observer, err
}

func checkAnyRowWasRead(checked *checking.Result) error {
	for row := range checked.Rows.All() {
		if !row.Unreadable {
			return nil
		}
	}
	var first audit.Finding
	for f := range checked.Faults.All() {
		if f.Row == checked.Rows.At(0) && f.Mistake == checking.UnreadableRow {
			first = checked.Finding(f)
		}
	}
	return fmt.Errorf("no row can be read; the first is on %v: %s", checked.Where(checked.Rows.At(0)), first.Message)
}

// checkDates refuses a report that would give surveillance the wrong days, if the dates could be either way round.
func (r *Report) checkDates(doubt *record.DateDoubt) error {
	if doubt == nil {
		return nil
	}
	if slices.ContainsFunc(r.Suspects, func(s Suspect) bool { return s.From != "" }) {
		return doubt.Refusal("the days on which a suspect was seen")
	}
	r.Notes = append(r.Notes, "The dates could have the day or the month first. No result depends on which, and they are given as written.")
	return nil
}

// newReport finds the causes and the suspects. It leaves the findings unworded.
func newReport(checked *checking.Result, observer *suspecting.Observer, inMatches ...*suspecting.Lead) *Report {
	r := &Report{
		Rounds:        checked.ShownRounds,
		Findings:      []audit.Finding{},
		UnreadColumns: append([]string{}, checked.UnreadColumns...),
		Notes:         append([]string{}, checked.Notes...),
		Tables:        checked.ByTable(),
		Dealers:       checked.ByDealer(),
		Players:       checked.ByPlayer(),
	}
	r.setTotals(checked.Totals())
	if only := checked.Only.String(); only != "" {
		r.Notes = append(r.Notes, "This is a report on "+only+" alone. Causes and suspects were looked for in all the rows.")
	}

	var inDeals []*suspecting.Lead
	var testingDeals conc.WaitGroup
	testingDeals.Go(func() {
		r.AllTiles, r.BankerTiles = suspecting.TileUniformity(checked)
		inDeals = suspecting.InDeals(checked)
	})
	explanation := explaining.Explain(checked)
	inPayouts := suspecting.InPayouts(checked, explanation.IsGeneral)
	inPlay := observer.Suspects(checked)
	testingDeals.Wait()
	r.Suspects = suspecting.Rank(slices.Concat(inPayouts, inPlay, inDeals, inMatches), checked.Only)
	r.Causes = explanation.Rank()
	r.Hints = explanation.Hints
	r.Scope = scope.Of(checked)

	faults := checked.ShownFaults()
	r.Kinds = checked.CountKinds(faults)
	r.details = page.OfHistory(checked, faults, r.Causes)
	r.unworded = func(yield func(audit.Finding) bool) {
		for _, f := range faults {
			if !yield(checked.Finding(f)) {
				return
			}
		}
	}
	return r
}
