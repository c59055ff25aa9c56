// Package sidebet makes a pay table into a bet: a shipped bet with a house's own pays, or one that
// the house defines in the language of house ways. The dealer, the odds, the simulator and
// the audit all pay by this one reading.
//
// A side bet is paid on the player's holding or the banker's, however they are set, on its first line only,
// and carries no commission.
package sidebet

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/paigow/paigow/internal/waylang"
	"github.com/paigow/paigow/paigow"
	"github.com/paigow/paigow/paigow/poker"
)

const (
	tilesGame = "tiles"
	pokerGame = "poker"
	// These keep a table's rules small enough for a receipt, and quick to price.
	maxLines      = 24
	maxDefinition = 1200
	// Each line that asks about both hands can double the kinds of deal that are counted.
	maxLinesOnBoth = 6
)

// A Bet is a side bet, paid on the first of its lines that a holding makes. It is safe for concurrent use.
type Bet struct {
	name, game string
	// shipped is the shipped bet whose lines it has, if any.
	shipped    string
	lines      []Line
	conditions []conditions
	envyFrom   paigow.Cents
	// census is taken on first use, for each side.
	census [2]func() census
}

// A Line is one way for a bet not to lose.
type Line struct {
	Name string
	Pays Payout
	// Envy is what each of the other players is paid for it, if their wager earns envy.
	Envy paigow.Cents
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
	if err := b.readEnvy(table.Envy); err != nil {
		return nil, fmt.Errorf("pay table %s: %w", table.Name, err)
	}
	for _, of := range []side{player, banker} {
		b.census[of] = sync.OnceValue(func() census { return b.takeCensus(of) })
	}
	return b, nil
}

func isDefined(line paigow.PayLine) bool { return len(line.When)+len(line.Banker) > 0 }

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
	b.shipped = table.Bet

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
		if err := b.add(table.PayLines[i], conditions{player: line.condition()}); err != nil {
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
	onBoth := 0
	for _, line := range table.PayLines {
		size += len(line.Name) + len(line.Pays)
		for key, text := range line.When {
			size += len(key) + len(text)
		}
		for key, text := range line.Banker {
			size += len(key) + len(text)
		}
		if len(line.When) > 0 && len(line.Banker) > 0 {
			onBoth++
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
	case onBoth > maxLinesOnBoth:
		return fmt.Errorf("at most %d lines may ask about both the player's hand and the banker's", maxLinesOnBoth)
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
	own, err := readCondition(b.game, line.When)
	if err != nil {
		return fmt.Errorf("%s: %w", line.Name, err)
	}
	ofBanker, err := readCondition(b.game, line.Banker)
	if err != nil {
		return fmt.Errorf("%s: banker: %w", line.Name, err)
	}
	return b.add(line, conditions{player: own, banker: ofBanker})
}

func (b *Bet) add(line paigow.PayLine, asked conditions) error {
	payout, err := ParsePayout(line.Pays)
	if err != nil {
		return fmt.Errorf("%s pays %.40s: %w", line.Name, line.Pays, err)
	}
	b.lines = append(b.lines, Line{Name: line.Name, Pays: payout})
	b.conditions = append(b.conditions, asked)
	return nil
}

// Name is the pay table's name.
func (b *Bet) Name() string { return b.name }

// Game is "tiles" or "poker".
func (b *Bet) Game() string { return b.game }

// Lines are in the order that they are tried.
func (b *Bet) Lines() []Line { return slices.Clone(b.lines) }

// OnPlayer reports whether any line asks about the player's holding.
func (b *Bet) OnPlayer() bool { return b.asksAbout(player) }

// OnBanker reports whether any line asks about the banker's holding.
func (b *Bet) OnBanker() bool { return b.asksAbout(banker) }

func (b *Bet) asksAbout(of side) bool {
	return slices.ContainsFunc(b.conditions, func(asked conditions) bool { return asked[of].asks() })
}

// IsProgressive reports whether any line pays from a meter.
func (b *Bet) IsProgressive() bool {
	return slices.ContainsFunc(b.lines, func(line Line) bool { return line.Pays.FromMeter() })
}

// OnTiles returns the line that a player's tiles and the banker's make, or false if the bet loses. A bet on cards always does.
// The banker's matter only if the bet is [Bet.OnBanker].
func (b *Bet) OnTiles(own, bankers paigow.Holding) (Line, bool) {
	if b.game != tilesGame {
		return Line{}, false
	}
	return b.first(holding{tiles: own}, holding{tiles: bankers})
}

// OnCards is [Bet.OnTiles] for cards.
func (b *Bet) OnCards(own, bankers poker.Holding) (Line, bool) {
	if b.game != pokerGame {
		return Line{}, false
	}
	return b.first(holding{cards: own}, holding{cards: bankers})
}

func (b *Bet) first(own, bankers holding) (Line, bool) {
	for i := range b.conditions {
		if asked := &b.conditions[i]; asked[player].metBy(own) && asked[banker].metBy(bankers) {
			return b.lines[i], true
		}
	}
	return Line{}, false
}
