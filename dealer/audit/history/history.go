// Package history audits a hand history of Pai Gow, tiles or poker, from any
// system, and writes this dealer's own.
//
// [Audit] recomputes every bet from the hands as they were recorded, groups what is
// wrong by its causes, and names suspects. [Journal] does so for a dealer's records.
// docs/auditor/hand-history.md has the columns and the limits, and docs/developer/statistics.md the methods.
package history

import (
	"context"
	"errors"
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
	if err := options.checkHouses(); err != nil {
		return nil, err
	}
	h := record.New(options.isOneCore())
	if err := reading.Read(ctx, h, file, options.reading()); err != nil {
		return nil, err
	}
	if h.Rows.Len() == 0 {
		return nil, errors.New("it has a header and no bets, so there is nothing to check")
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
	if total := checked.Total(); total.Rows == 0 && total.Findings == 0 {
		return nil, fmt.Errorf("%w of %v", ErrNoRows, only)
	}
	report := newReport(checked, observer)
	if !options.Compact {
		// The report must not keep the rows alive.
		report.Findings = slices.AppendSeq(make([]audit.Finding, 0, report.Total.Findings), report.unworded)
		report.unworded = nil
	}
	return report, nil
}

// check judges the rounds of a history from any source, while an observer follows its players.
func check(ctx context.Context, h *record.History, options Options) (*checking.Result, *suspecting.Observer, error) {
	h.Finish()
	observer := suspecting.NewObserver(len(h.Players.List), options.isOneCore())
	defer observer.Stop()
	afterRound := func() error {
		if err := ctx.Err(); err != nil || options.Pace == nil {
			return err
		}
		return options.Pace()
	}
	checked, err := checking.Check(h, checking.Options{Only: options.filter(), Observe: observer.See, AfterRound: afterRound})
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
	return fmt.Errorf("no row can be read; the first is on line %d: %s", first.Line, first.Message)
}

// newReport finds the causes and the suspects. It leaves the findings unworded.
func newReport(checked *checking.Result, observer *suspecting.Observer) *Report {
	total := checked.Total()
	r := &Report{
		Rows:           total.Rows,
		Rounds:         checked.ShownRounds,
		Findings:       []audit.Finding{},
		OverpaidCents:  total.OverpaidCents,
		UnderpaidCents: total.UnderpaidCents,
		Notes:          append([]string{}, checked.Notes...),
		Total:          total,
		Tables:         checked.ByTable(),
		Dealers:        checked.ByDealer(),
		Players:        checked.ByPlayer(),
	}
	if only := checked.Only.String(); only != "" {
		r.Notes = append(r.Notes, "This is a report on "+only+" alone. Causes and suspects were looked for in all the rows.")
	}

	var inDeals []Suspect
	var testingDeals conc.WaitGroup
	testingDeals.Go(func() {
		r.AllTiles, r.BankerTiles = suspecting.TileUniformity(checked)
		inDeals = suspecting.InDeals(checked)
	})
	explanation := explaining.Explain(checked)
	inPayouts := suspecting.InPayouts(checked, explanation.IsGeneral)
	inPlay := observer.Suspects(checked)
	testingDeals.Wait()
	r.Suspects = suspecting.Rank(slices.Concat(inPayouts, inPlay, inDeals), checked.Only)
	r.Causes = explanation.Rank()
	r.Hints = explanation.Hints

	faults := checked.ShownFaults()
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
