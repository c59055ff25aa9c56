// Package sidebet makes a pay table into a bet: a shipped bet with a house's own pays, or one that
// the house defines in the language of house ways. The dealer, the odds, the simulator and
// the audit all pay by this one reading.
//
// A side bet is paid on the holding however it is set, on its first line only, and carries no commission.
package sidebet

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/paigow/paigow/internal/waylang"
	"github.com/paigow/paigow/paigow"
	"github.com/paigow/paigow/paigow/houseway"
	"github.com/paigow/paigow/paigow/poker"
)

const (
	tilesGame = "tiles"
	pokerGame = "poker"
	// These keep a table's rules small enough for a receipt, and quick to price.
	maxLines      = 24
	maxDefinition = 1200
)

// A Bet is a side bet, paid on the first of its lines that a holding makes. It is safe for concurrent use.
type Bet struct {
	name, game string
	lines      []Line
	tests      []test
}

// A Line is one way for a bet not to lose.
type Line struct {
	Name string
	Pays Payout
}

// A test says whether a holding makes a line. Only that of the bet's game is set.
type test struct {
	onTiles func(paigow.Holding) bool
	onCards func(poker.Holding) bool
}

// A LineError is the fault of one of a pay table's PayLines.
type LineError struct {
	Index int
	Err   error
}

func (e *LineError) Error() string { return e.Err.Error() }
func (e *LineError) Unwrap() error { return e.Err }

// New checks a pay table and makes its bet.
func New(table paigow.PayTable) (*Bet, error) {
	if strings.TrimSpace(table.Name) == "" {
		return nil, errors.New("a pay table needs a name")
	}
	b := &Bet{name: table.Name}
	read := b.readShipped
	if slices.ContainsFunc(table.PayLines, isDefined) {
		read = b.readOwn
	}
	if err := read(table); err != nil {
		return nil, fmt.Errorf("pay table %s: %w", table.Name, err)
	}
	return b, nil
}

func isDefined(line paigow.PayLine) bool { return len(line.When) > 0 }

func (b *Bet) readShipped(table paigow.PayTable) error {
	shipped, known := shippedBets[table.Bet]
	if !known {
		return fmt.Errorf("%.40q is not a side bet: it is not one of %s, %s, %s, and has no lines that define it",
			table.Bet, pairFortunes, bonanza, fortune)
	}
	if table.Game != "" && !strings.EqualFold(table.Game, shipped.game) {
		return fmt.Errorf("%s is a bet on %s, not on %.40q", table.Bet, shipped.game, table.Game)
	}
	b.game = shipped.game

	var names []string
	for _, line := range shipped.lines {
		names = append(names, line.name)
	}
	given := map[string]int{}
	for i, line := range table.PayLines {
		if !slices.Contains(names, line.Name) {
			return &LineError{i, fmt.Errorf("%s has no line %.40q; its lines are %s", table.Bet, line.Name, strings.Join(names, ", "))}
		}
		if _, twice := given[line.Name]; twice {
			return &LineError{i, fmt.Errorf("it says twice what %s pays", line.Name)}
		}
		given[line.Name] = i
	}

	for _, line := range shipped.lines {
		i, priced := given[line.name]
		if !priced && !line.optional {
			return fmt.Errorf("it does not say what %s pays; to leave a line out, write %s", line.name, Drop)
		}
		if !priced || strings.EqualFold(table.PayLines[i].Pays, Drop) {
			continue
		}
		if err := b.add(table.PayLines[i], line.test()); err != nil {
			return &LineError{i, err}
		}
	}
	if len(b.lines) == 0 {
		return errors.New("it has dropped every line")
	}
	return nil
}

func (b *Bet) readOwn(table paigow.PayTable) error {
	size := len(table.Bet)
	for _, line := range table.PayLines {
		size += len(line.Name) + len(line.Pays)
		for key, text := range line.When {
			size += len(key) + len(text)
		}
	}
	b.game = cmp.Or(strings.ToLower(table.Game), tilesGame)
	_, isShipped := shippedBets[table.Bet]
	switch {
	case b.game != tilesGame && b.game != pokerGame:
		return fmt.Errorf("the game is %s or %s, not %.40q", tilesGame, pokerGame, table.Game)
	case isShipped:
		return errors.New("it either gives pays for a shipped bet or defines lines of its own, not both")
	case len(table.PayLines) > maxLines || size > maxDefinition:
		return fmt.Errorf("a bet has at most %d lines, and %d bytes in them all", maxLines, maxDefinition)
	}
	for i, line := range table.PayLines {
		if err := b.addOwn(line); err != nil {
			return &LineError{i, err}
		}
	}
	return nil
}

func (b *Bet) addOwn(line paigow.PayLine) error {
	if err := waylang.CheckName("a line's", line.Name); err != nil {
		return err
	}
	if slices.ContainsFunc(b.lines, func(earlier Line) bool { return earlier.Name == line.Name }) {
		return fmt.Errorf("it has two lines named %q", line.Name)
	}
	if !isDefined(line) {
		return fmt.Errorf("it does not say which holdings make %q", line.Name)
	}
	t, err := readCondition(b.game, line.When)
	if err != nil {
		return fmt.Errorf("%s: %w", line.Name, err)
	}
	return b.add(line, t)
}

func (b *Bet) add(line paigow.PayLine, t test) error {
	payout, err := ParsePayout(line.Pays)
	if err != nil {
		return fmt.Errorf("%s pays %.40s: %w", line.Name, line.Pays, err)
	}
	b.lines = append(b.lines, Line{line.Name, payout})
	b.tests = append(b.tests, t)
	return nil
}

func readCondition(game string, when map[string]string) (t test, err error) {
	if game == pokerGame {
		t.onCards, err = poker.ParseCondition(when)
		return t, err
	}
	if t.onTiles, err = houseway.ParseCondition(when); err != nil {
		return t, fmt.Errorf("%w (a bet on cards needs game: poker)", err)
	}
	return t, nil
}

// Name is the pay table's name.
func (b *Bet) Name() string { return b.name }

// Game is "tiles" or "poker".
func (b *Bet) Game() string { return b.game }

// Lines are in the order that they are tried.
func (b *Bet) Lines() []Line { return slices.Clone(b.lines) }

// OnTiles returns the line that four tiles make, or false if the bet loses. A bet on cards always does.
func (b *Bet) OnTiles(h paigow.Holding) (Line, bool) {
	return b.first(func(t test) bool { return t.onTiles != nil && t.onTiles(h) })
}

// OnCards returns the line that seven cards make, or false if the bet loses. A bet on tiles always does.
func (b *Bet) OnCards(h poker.Holding) (Line, bool) {
	return b.first(func(t test) bool { return t.onCards != nil && t.onCards(h) })
}

func (b *Bet) first(makes func(test) bool) (Line, bool) {
	if i := slices.IndexFunc(b.tests, makes); i >= 0 {
		return b.lines[i], true
	}
	return Line{}, false
}
