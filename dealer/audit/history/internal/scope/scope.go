// Package scope states what an audit covered, and what it held that to.
package scope

import (
	"slices"
	"time"

	"github.com/paigow/paigow/dealer/audit/history/internal/checking"
	"github.com/paigow/paigow/dealer/audit/history/internal/record"
	"github.com/paigow/paigow/internal/version"
)

// A Scope is what an audit covered.
type Scope struct {
	// Files are those that were read. LeftOut names the others in their folders, which are no hand histories.
	Files   []record.File `json:"files,omitempty"`
	LeftOut []string      `json:"left_out,omitempty"`
	// From and To are the times of the first round and the last.
	From string `json:"from,omitempty"`
	To   string `json:"to,omitempty"`
	// Currencies has the commonest first. One that is empty is that of amounts which name none.
	Currencies []string `json:"currencies"`
	Rules      []Rules  `json:"rules"`
	// Version is the program's, and Date is the day of the audit.
	Version string `json:"version"`
	Date    string `json:"date"`
}

// Of is the scope of a history that has been checked, less its files.
func Of(checked *checking.Result) Scope {
	s := Scope{Currencies: checked.Currencies, Rules: []Rules{}, Version: version.String(), Date: time.Now().Format(time.DateOnly)}
	whole := checked.Calendar.NewSpan()
	groups := grouping{checked: checked, ways: map[any]string{}, changes: map[uint32]int{}}
	var table *record.Table
	var current *group
	for round := range checked.Rounds.All() {
		if !checked.ShowsTable(round.Table.Number) {
			continue
		}
		if round.Table != table {
			table = round.Table
			current = groups.of(table)
		}
		whole.Add(round.Banker.Time)
		current.span.Add(round.Banker.Time)
		current.Rounds++
	}
	s.From, s.To = whole.Ends()
	for _, g := range groups.all {
		g.From, g.To = g.span.Ends()
		slices.Sort(g.Tables)
		g.Tables = slices.Compact(g.Tables)
		s.Rules = append(s.Rules, g.Rules)
	}
	return s
}

// HiddenRows counts those of all the files.
func (s Scope) HiddenRows() (count int64) {
	for _, file := range s.Files {
		count += file.HiddenRows
	}
	return count
}

// A group is the tables that had the same rules at the same time.
type group struct {
	Rules
	// change counts the rules that those tables had before, where no date was given for a change.
	change int
	span   record.Span
}

type grouping struct {
	checked *checking.Result
	all     []*group
	// ways has each way in words, and changes how many rules each table has had.
	ways    map[any]string
	changes map[uint32]int
}

func (gs *grouping) of(t *record.Table) *group {
	rules := gs.describe(t)
	change := 0
	if t.House.From == "" && t.House.Changes == nil {
		change = gs.changes[t.Number]
		gs.changes[t.Number]++
	}
	i := slices.IndexFunc(gs.all, func(g *group) bool { return g.change == change && g.sameAs(rules) })
	if i < 0 {
		i = len(gs.all)
		gs.all = append(gs.all, &group{Rules: rules, change: change, span: gs.checked.Calendar.NewSpan()})
	}
	g := gs.all[i]
	if t.Name != "" {
		g.Tables = append(g.Tables, t.OriginalName)
	}
	for _, payTable := range rules.PayTables {
		if !slices.ContainsFunc(g.PayTables, func(other PayTable) bool { return other.Name == payTable.Name }) {
			g.PayTables = append(g.PayTables, payTable)
		}
	}
	return g
}
