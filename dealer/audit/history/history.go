// Package history audits a hand history of Pai Gow, tiles or poker, from any
// system, and writes this dealer's own.
//
// [Audit] recomputes every bet from the hands as they were recorded, groups what is
// wrong by its causes, and names suspects. [Journal] does so for a dealer's records.
// docs/hand-history.md has the columns, the methods and the limits.
package history

import (
	"fmt"
	"io"
	"iter"
	"slices"

	"github.com/sourcegraph/conc"

	"github.com/paigow/paigow/dealer/audit"
)

// Misrecorded is the kind of finding for a bet that was paid rightly, but
// whose outcome or commission column says something else.
const Misrecorded = "misrecorded"

// A Report is what an audit of a hand history found.
type Report struct {
	// Rows counts the rows of bets, readable or not.
	Rows   int64 `json:"rows"`
	Rounds int64 `json:"rounds"`
	// Findings are in the order of their lines. Total.Findings counts them, even with [Options].Compact.
	Findings       []audit.Finding `json:"findings"`
	OverpaidCents  int64           `json:"overpaid_cents"`
	UnderpaidCents int64           `json:"underpaid_cents"`
	// Causes and Suspects have the most serious first.
	Causes   []Cause   `json:"causes"`
	Suspects []Suspect `json:"suspects"`
	// Hints name settings that would fit the file better than those it was held to.
	Hints []string `json:"hints"`
	// Notes say what was passed over, such as a row of totals.
	Notes []string `json:"notes"`

	Total   Summary   `json:"total"`
	Tables  []Summary `json:"tables"`
	Dealers []Summary `json:"dealers"`
	Players []Summary `json:"players"`
	// AllTiles and BankerTiles test the deal of tiles. They are nil if there are too few rounds.
	AllTiles    *Uniformity `json:"all_tiles,omitempty"`
	BankerTiles *Uniformity `json:"banker_tiles,omitempty"`

	// unworded yields the findings of a compact report.
	unworded iter.Seq[audit.Finding]
	page     page
}

// All yields the findings, in the order of their lines.
func (r *Report) All() iter.Seq[audit.Finding] {
	if r.unworded != nil {
		return r.unworded
	}
	return slices.Values(r.Findings)
}

// Failed reports whether there is a finding, or a suspect that fails the audit.
func (r *Report) Failed() bool { return r.Total.Findings > 0 || Failing(r.Suspects) > 0 }

// Audit reads a hand history as CSV, TSV or XLSX, told apart by content, and
// checks every row. A row that cannot be read is a finding. The error is for a
// file that cannot be used at all, and says why.
func Audit(file io.Reader, options Options) (*Report, error) {
	l, err := newLoader(options)
	if err == nil {
		err = l.load(file)
	}
	if err != nil {
		return nil, err
	}
	c, err := newChecker(l)
	if err != nil {
		return nil, err
	}
	r, err := c.report()
	if err == nil && c.narrowed && r.Rows == 0 && r.Total.Findings == 0 {
		return nil, fmt.Errorf("%w of %s", ErrNoRows, options.narrowedTo())
	}
	return r, err
}

func (c *checker) report() (*Report, error) {
	if err := c.checkAll(); err != nil {
		return nil, err
	}
	r := &Report{Rows: c.total.Rows, Rounds: c.shownRounds, Findings: []audit.Finding{}, Total: c.total.summary("")}
	r.OverpaidCents, r.UnderpaidCents = r.Total.OverpaidCents, r.Total.UnderpaidCents
	r.Tables, r.Dealers, r.Players = summaries(c.tableNames.list, c.byTable), ofNamed(c.dealers.list, c.byDealer), ofNamed(c.playerNames, c.byPlayer)
	if c.uncheckedBanks > 0 {
		c.notes = append(c.notes, fmt.Sprintf("Of the results of players who banked, %d are counted and not checked, since some bets against them are not in the file.", c.uncheckedBanks))
	}
	if c.narrowed {
		c.notes = append(c.notes, "This is a report on "+c.options.narrowedTo()+" alone. Causes and suspects were looked for in all the rows.")
	}
	r.Notes = c.allNotes()

	var dealing conc.WaitGroup
	var deals []Suspect
	dealing.Go(func() {
		r.AllTiles, r.BankerTiles = c.uniformity()
		deals = c.suspectDeals()
	})
	e := c.explain()
	suspects := slices.Concat(e.favoured(), c.suspectPlayers(), c.suspectChosenDeals())
	dealing.Wait()
	r.Hints, r.Causes, r.Suspects = e.hints, e.ranked(), c.strongestFirst(append(suspects, deals...))

	faults := c.inOrder()
	r.page = c.newPage(faults, r.Causes)
	r.unworded = func(yield func(audit.Finding) bool) {
		for i := 0; i < len(faults) && yield(c.finding(faults[i])); i++ {
		}
	}
	if !c.options.Compact {
		// The report must not keep the rows alive.
		r.Findings, r.unworded = slices.AppendSeq(make([]audit.Finding, 0, len(faults)), r.unworded), nil
	}
	return r, nil
}
