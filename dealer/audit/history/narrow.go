package history

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// A narrowing says which rows a report is of.
type narrowing struct {
	// Each is by number, and nil for all.
	shownTables, shownPlayers []bool
	narrowed                  bool
}

// narrow fails for a table or a player that has no row. The report is then of nothing.
func (c *checker) narrow() (err error) {
	o := c.options
	c.narrowed = o.Table != "" || o.Player != "" || o.Round != 0
	if o.Table != "" {
		for _, name := range c.tableNames.list {
			c.shownTables = append(c.shownTables, strings.EqualFold(name, printable(o.Table)))
		}
		if !slices.Contains(c.shownTables, true) {
			err = unknownName("table", o.Table, c.tableNames.list)
		}
	}
	if o.Player != "" {
		for _, person := range c.players.list {
			c.shownPlayers = append(c.shownPlayers, person.is(printable(o.Player)))
		}
		if !slices.Contains(c.shownPlayers, true) {
			err = unknownName("player", o.Player, c.playerNames)
		}
	}
	return err
}

// ErrNoRows marks a table, a player or a round that an audit was narrowed to, and that is not there.
var ErrNoRows = errors.New("there is no row")

func unknownName(what, name string, names []string) error {
	const most = 8
	names = slices.DeleteFunc(slices.Sorted(slices.Values(names)), func(name string) bool { return name == "" })
	if len(names) == 0 {
		return fmt.Errorf("%w of %s %s: no %s is named", ErrNoRows, what, quote(name), what)
	}
	if len(names) > most {
		names = append(names[:most], fmt.Sprintf("%d more", len(names)-most))
	}
	return fmt.Errorf("%w of %s %s; there are %s", ErrNoRows, what, quote(name), strings.Join(names, ", "))
}

func (c *checker) showsTable(number uint32) bool {
	return c.shownTables == nil || c.shownTables[number]
}
func (c *checker) showsPlayer(number uint32) bool {
	return c.shownPlayers == nil || c.shownPlayers[number]
}

func (c *checker) shows(t *table, round int64, r *row) bool {
	return !c.narrowed || c.showsTable(t.number) && c.showsPlayer(r.player) && (c.options.Round == 0 || c.options.Round == round)
}

func (c *checker) showsGap(t *table, from, to int64) bool {
	round := c.options.Round
	return c.showsTable(t.number) && c.shownPlayers == nil && (round == 0 || from <= round && round <= to)
}

// narrowedTo says what a report is of, or nothing if it is of everything.
func (o Options) narrowedTo() string {
	var parts []string
	if o.Table != "" {
		parts = append(parts, "table "+printable(o.Table))
	}
	if o.Player != "" {
		parts = append(parts, "player "+printable(o.Player))
	}
	if o.Round != 0 {
		parts = append(parts, fmt.Sprint("round ", o.Round))
	}
	return strings.Join(parts, ", ")
}
