package checking

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/paigow/paigow/dealer/audit/history/internal/record"
	"github.com/paigow/paigow/dealer/audit/history/internal/words"
	"github.com/paigow/paigow/internal/tableid"
)

// A Filter chooses the rows that a report is of. The rest are still checked. The zero Filter chooses all.
type Filter struct {
	Table, Player string
	Round         int64
}

// ErrNoRows marks a filter that chooses nothing.
var ErrNoRows = errors.New("there is no row")

// String says what the filter chooses, such as "table PG1, round 7".
func (f Filter) String() string {
	var parts []string
	if f.Table != "" {
		parts = append(parts, "table "+words.Printable(f.Table))
	}
	if f.Player != "" {
		parts = append(parts, "player "+words.Printable(f.Player))
	}
	if f.Round != 0 {
		parts = append(parts, fmt.Sprint("round ", f.Round))
	}
	return strings.Join(parts, ", ")
}

// HasTable reports whether the filter lets a table through.
func (f Filter) HasTable(name string) bool {
	return f.Table == "" || strings.EqualFold(name, words.Printable(f.Table))
}

// HasStoredTable is [Filter.HasTable] for an id in a dealer's store, where a table covers its copies.
func (f Filter) HasStoredTable(id string) bool { return f.hasCopy(id, tableid.Original(id)) }

// hasCopy takes a table and a round to name one round, since each copy numbers its own.
func (f Filter) hasCopy(name, original string) bool {
	return f.HasTable(name) || f.Round == 0 && f.HasTable(original)
}

// HasRound reports whether the filter lets a round's number through.
func (f Filter) HasRound(round int64) bool { return f.Round == 0 || f.Round == round }

// HasPlayer reports whether the filter lets a player through.
func (f Filter) HasPlayer(p record.Person) bool { return f.Player == "" || p.Is(f.Player) }

// CheckNames refuses a table or a player that has no row, and says which do.
func (f Filter) CheckNames(h *record.History) error {
	if f.Table != "" && !slices.ContainsFunc(h.TableNames.List, f.HasTable) {
		return unknownName("table", f.Table, h.TableNames.List)
	}
	if f.Player != "" && !slices.ContainsFunc(h.Players.List, f.HasPlayer) {
		return unknownName("player", f.Player, h.Players.Labels())
	}
	return nil
}

func unknownName(what, name string, names []string) error {
	const most = 8
	names = slices.Sorted(slices.Values(names))
	names = slices.DeleteFunc(names, func(name string) bool { return name == "" })
	if len(names) == 0 {
		return fmt.Errorf("%w of %s %s: no %s is named", ErrNoRows, what, words.Quote(name), what)
	}
	if len(names) > most {
		names = append(names[:most], fmt.Sprintf("%d more", len(names)-most))
	}
	return fmt.Errorf("%w of %s %s; there are %s", ErrNoRows, what, words.Quote(name), strings.Join(names, ", "))
}

// A selection is a filter with its answer for each table and player, by number.
type selection struct {
	Only                      Filter
	shownTables, shownPlayers []bool
}

func (f Filter) selectFrom(h *record.History) selection {
	s := selection{Only: f}
	for _, name := range h.TableNames.List {
		s.shownTables = append(s.shownTables, f.HasTable(name))
	}
	for _, t := range h.Tables {
		s.shownTables[t.Number] = f.hasCopy(t.Name, t.OriginalName)
	}
	for _, person := range h.Players.List {
		s.shownPlayers = append(s.shownPlayers, f.HasPlayer(person))
	}
	return s
}

// ShowsTable reports whether the filter lets a table through, by the number of its name.
func (s *selection) ShowsTable(number uint32) bool { return s.shownTables[number] }

// countedUnder is the number of the name that has a table's summary: its original's, unless the report is of the copy alone.
func (s *selection) countedUnder(t *record.Table) uint32 {
	if s.shownTables[t.Original] {
		return t.Original
	}
	return t.Number
}

func (s *selection) shows(t *record.Table, round int64, r *record.Row) bool {
	return s.shownTables[t.Number] && s.shownPlayers[r.Player] && (s.Only.Round == 0 || s.Only.Round == round)
}

func (s *selection) showsGap(t *record.Table, from, to int64) bool {
	round := s.Only.Round
	return s.shownTables[t.Number] && s.Only.Player == "" && (round == 0 || from <= round && round <= to)
}
