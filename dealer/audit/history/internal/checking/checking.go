// Package checking judges every round of a history by its table's rules, and adds up the money.
package checking

import (
	"fmt"
	"math"

	"github.com/paigow/paigow/dealer/audit/history/internal/record"
	"github.com/paigow/paigow/dealer/audit/history/internal/words"
)

// Options adjust a check. All may be left out.
type Options struct {
	Only Filter
	// AfterRound is called after each round. Its error ends the check.
	AfterRound func() error
	// Observe is given each bet of a named player whose round could have been dealt.
	Observe func(Sighting)
	// Progress is given the share of the rows that have been checked, now and then.
	Progress func(share float64)
}

// A Result is a history that has been checked.
type Result struct {
	*record.History
	// PlayerNames are the labels of the players, by number.
	PlayerNames []string
	// DealerRows and PlayerRows count each one's rows, by number.
	DealerRows, PlayerRows []int32
	// Rounds has each that was judged, table by table.
	Rounds record.List[Round]
	Faults record.List[Fault]
	// ShownRounds counts the rounds that the filter lets through, judged or not.
	ShownRounds int64
	// MissingRounds counts those in the gaps that the filter lets through.
	MissingRounds int64

	selection
	totals
	messages record.Texts
}

// A Round is what the search for causes and the tests of the deal need of one.
type Round struct {
	Table *record.Table
	// Banker is the row that has the banker's hands.
	Banker *record.Row
	// Time is in seconds. A round whose own cannot be read has that of the round before it.
	Time int64
	// Seen has a bit for every piece of the round, and Bankers for the banker's. Both are 0 if they could not have been dealt.
	Seen, Bankers uint64
	// Its faults are those of [Result.Faults] from FirstFault up to EndFault.
	FirstFault, EndFault uint32
	firstKey, endKey     uint32
	Dealer               uint32
	// Grade is that of the banker's holding.
	Grade uint8
}

// Keys are those of the round's rows.
func (r *Round) Keys() []record.Key { return r.Table.Keys[r.firstKey:r.endKey] }

// A checker goes through the rows table by table, and round by round.
type checker struct {
	*Result
	options Options

	table *record.Table
	round currentRound
	// last is a key of the round before, which may have been under other rules.
	last record.Key
	// serial and sequence are as in a [Sighting]. Now is the last time that could be read.
	serial, sequence, now                     int64
	rowsDone, uncheckedBanks, uncheckedLimits int
	uncheckedEnvy, uncheckedMeters            int
	// wholeFiles has those that show two players in a round. It is nil until it is needed.
	wholeFiles map[int]bool
}

// Check checks a history that has been finished. It fills in what a row leaves to the others of its round.
func Check(h *record.History, options Options) (*Result, error) {
	c := &checker{Result: newResult(h, options.Only), options: options, now: record.UnknownTime}
	for u := range h.Unreadable.All() {
		c.Faults.Add(Fault{
			Mistake: UnreadableRow, Table: u.Table, Row: u.Row, round: max(u.Round, 0),
			message: c.messages.Add(u.Why), Hidden: !c.shows(u.Table, max(u.Round, 0), u.Row),
		})
	}
	for _, t := range h.Tables {
		if err := c.checkTable(t); err != nil {
			return nil, err
		}
	}
	if c.uncheckedBanks > 0 {
		h.Notef("Of the results of players who banked, %d are counted and not checked, "+
			"since some bets against them are not in the file, or are in another currency.", c.uncheckedBanks)
	}
	if c.uncheckedLimits > 0 {
		h.Notef("No limit was checked for %s in another currency than that of the table's limits.", words.CountOf(c.uncheckedLimits, "bet"))
	}
	if c.uncheckedEnvy > 0 {
		h.Notef("The envy of %s could not be wholly checked, as when the other players' hands are not in the file.",
			words.CountOf(c.uncheckedEnvy, "side bet"))
	}
	if c.uncheckedMeters > 0 {
		h.Notef("The amount was not checked for %s won from a progressive's meter.", words.CountOf(c.uncheckedMeters, "side bet"))
	}
	return c.Result, nil
}

func newResult(h *record.History, only Filter) *Result {
	r := &Result{
		History:     h,
		PlayerNames: h.Players.Labels(),
		DealerRows:  make([]int32, len(h.Dealers.List)),
		PlayerRows:  make([]int32, len(h.Players.List)),
		selection:   only.selectFrom(h),
		totals:      newTotals(h),
	}
	for row := range h.Rows.All() {
		r.DealerRows[row.Dealer]++
		r.PlayerRows[row.Player]++
	}
	return r
}

func (c *checker) checkTable(t *record.Table) error {
	if c.table == nil || c.table.Number != t.Number {
		c.last = record.Key{Round: record.NoRound}
	}
	c.table = t
	for start, end := 0, 0; start < len(t.Keys); start = end {
		first := t.Keys[start]
		end = t.EndOfRound(start)
		c.beginRound(t.Keys[start:end])
		if c.last.Round != record.NoRound && c.last.Series == first.Series {
			c.checkGap(c.last.Round, first)
		} else {
			c.sequence++
		}
		c.checkRound(start, end)
		c.last = first
		if err := c.afterRound(end - start); err != nil {
			return err
		}
	}
	return nil
}

func (c *checker) afterRound(rows int) error {
	const roundsBetweenReports = 1024
	c.rowsDone += rows
	if c.options.Progress != nil && c.serial%roundsBetweenReports == 0 {
		c.options.Progress(float64(c.rowsDone) / float64(c.Rows.Len()))
	}
	if c.options.AfterRound == nil {
		return nil
	}
	return c.options.AfterRound()
}

func (c *checker) checkGap(last int64, next record.Key) {
	r := c.Rows.At(next.Row)
	from, to := last+1, next.Round-1-r.Skipped
	if from > to {
		return
	}
	message := fmt.Sprintf("round %d is missing", from)
	if from < to {
		message = fmt.Sprintf("rounds %d to %d are missing", from, to)
	}
	isShown := c.showsGap(c.table, from, to)
	c.Faults.Add(Fault{Mistake: MissingRounds, Table: c.table, Row: r, round: from, message: c.messages.Add(message), Hidden: !isShown})
	if isShown {
		c.MissingRounds += min(to-from+1, math.MaxInt64-c.MissingRounds)
		c.total.of(0, r).Findings++
		c.byTable.of(c.countedUnder(c.table), r).Findings++
	}
}

// found notes a fault of the current round.
func (c *checker) found(mistake Mistake, r *record.Row) *Fault {
	f := c.Faults.Add(Fault{Mistake: mistake, Table: c.table, Row: r, round: max(c.round.number, 0)})
	isShown := c.shows(c.table, c.round.number, r)
	tallies := c.talliesOf(r)
	if f.IsOfRound() && c.round.isShown {
		isShown = true
		tallies = c.talliesOfRound(r)
	}
	f.Hidden = !isShown
	for _, t := range tallies {
		t.Findings++
	}
	return f
}

func (c *checker) foundf(mistake Mistake, r *record.Row, format string, args ...any) *Fault {
	f := c.found(mistake, r)
	f.message = c.messages.Add(fmt.Sprintf(format, args...))
	return f
}
