// Package history audits a hand history of Pai Gow tiles from any system, and
// writes this dealer's own.
//
// [Audit] recomputes every bet from the hands as they were recorded.
// docs/hand-history.md has the columns, the forms accepted and the limits.
package history

import (
	"cmp"
	"fmt"
	"io"
	"slices"

	"github.com/paigow/paigow/dealer/audit"
	"github.com/paigow/paigow/paigow"
)

// Misrecorded is the kind of finding for a bet that was paid rightly, but
// whose outcome or commission column says something else.
const Misrecorded = "misrecorded"

// A Report is what an audit of a hand history found.
type Report struct {
	// Rows counts the rows of bets, readable or not.
	Rows   int64 `json:"rows"`
	Rounds int64 `json:"rounds"`
	// Findings are in the order of their lines.
	Findings       []audit.Finding `json:"findings"`
	OverpaidCents  int64           `json:"overpaid_cents"`
	UnderpaidCents int64           `json:"underpaid_cents"`
	// Hints name settings that would fit the file better than those it was held to.
	Hints []string `json:"hints"`
	// Notes say what was passed over, such as a row of totals.
	Notes []string `json:"notes"`

	Total   Summary   `json:"total"`
	Tables  []Summary `json:"tables"`
	Dealers []Summary `json:"dealers"`
	Players []Summary `json:"players"`
	// AllTiles and BankerTiles test the deal. They are nil if there are too few rounds.
	AllTiles    *Uniformity `json:"all_tiles,omitempty"`
	BankerTiles *Uniformity `json:"banker_tiles,omitempty"`

	exhibits [][]shownHands // of the first findings
	course   []Hold         // the total hold, as it went
}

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
	c := newChecker(l)
	for _, t := range l.tables {
		c.checkTable(t)
	}
	return c.finish(), nil
}

// A fault is a finding with the row that it is about.
type fault struct {
	audit.Finding
	row *row
	// right is the house way, for a finding about the banker's setting.
	right *paigow.Setting
	// other is a row that this one clashes with.
	other *row
}

// maxExhibits is how many findings the page draws.
const maxExhibits = 1000

func (c *checker) finish() *Report {
	r := &c.report
	r.Rows, r.Notes = int64(c.rows.count), c.allNotes()
	slices.SortStableFunc(c.faults, func(a, b *fault) int {
		return cmp.Or(cmp.Compare(a.row.sheet, b.row.sheet), cmp.Compare(a.Line, b.Line))
	})
	r.Findings = make([]audit.Finding, len(c.faults))
	for i, f := range c.faults {
		if len(c.sheets) > 1 {
			f.Message += fmt.Sprintf(" (sheet %q)", c.sheets[f.row.sheet])
		}
		if r.Findings[i] = f.Finding; i < maxExhibits {
			r.exhibits = append(r.exhibits, f.exhibit())
		}
	}
	r.Total = c.total.summary("")
	r.OverpaidCents, r.UnderpaidCents = r.Total.OverpaidCents, r.Total.UnderpaidCents
	r.Dealers, r.Players = summaries(c.dealers.list, c.byDealer), summaries(c.players.list, c.byPlayer)
	slices.SortFunc(r.Tables, byName)
	r.AllTiles, r.BankerTiles = c.allTiles.test(), c.bankerTiles.test()
	if r.Total.Hold != nil {
		r.course = append(r.course, *r.Total.Hold)
	}
	// The report must not keep the rows alive.
	report := *r
	return &report
}
