// Package sidebet makes a pay table into a bet: a shipped bet with a house's own pays, or one that
// the house defines in the language of house ways. The dealer, the odds, the simulator and
// the audit all pay by this one reading.
package sidebet

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/paigow/paigow/internal/wayfile"
	"github.com/paigow/paigow/paigow"
	"github.com/paigow/paigow/paigow/houseway"
	"github.com/paigow/paigow/paigow/poker"
)

const (
	tilesGame, pokerGame = "tiles", "poker"
	// These keep a table's rules small enough for a receipt, and quick to price.
	maxLines      = 24
	maxDefinition = 1200
	// threePair is a line that a Fortune table may add, after all the others.
	threePair = "three-pair"
)

// A Bet is a side bet, paid on the first of its lines that a holding makes. It is safe for concurrent use.
type Bet struct {
	name, game string
	lines      []Line
	tiles      []func(paigow.Holding) bool
	cards      []func(poker.Holding) bool
}

// A Line is one way for a bet not to lose.
type Line struct {
	Name string
	Pays Payout
}

// New checks a pay table and makes its bet.
func New(table paigow.PayTable) (*Bet, error) {
	if strings.TrimSpace(table.Name) == "" {
		return nil, errors.New("a pay table needs a name")
	}
	b := &Bet{name: table.Name}
	read := b.readShipped
	if slices.ContainsFunc(table.PayLines, func(line paigow.PayLine) bool { return len(line.When) > 0 }) {
		read = b.readOwn
	}
	if err := read(table); err != nil {
		return nil, err
	}
	if len(b.lines) == 0 {
		return nil, fmt.Errorf("pay table %s has dropped every line", b.name)
	}
	return b, nil
}

func (b *Bet) readShipped(table paigow.PayTable) error {
	names := table.Lines()
	switch b.game = tilesGame; {
	case table.Bet == poker.FortuneBet:
		b.game = pokerGame
		for _, line := range poker.FortuneLines() {
			names = append(names, line.Name)
		}
		names = append(names, threePair)
	case names == nil:
		return fmt.Errorf("%.40q is not a side bet: it is not one of %s, %s, %s, and has no lines that define it", table.Bet, paigow.PairFortunes, paigow.Bonanza, poker.FortuneBet)
	}
	if table.Game != "" && !strings.EqualFold(table.Game, b.game) {
		return fmt.Errorf("pay table %s: %s is a bet on %s, not on %.40q", b.name, table.Bet, b.game, table.Game)
	}
	pays := map[string]string{}
	for name, whole := range table.Pays {
		pays[name] = strconv.FormatInt(whole, 10)
	}
	for _, line := range table.PayLines {
		if _, twice := pays[line.Name]; twice {
			return fmt.Errorf("pay table %s says twice what %.40s pays", b.name, line.Name)
		}
		pays[line.Name] = line.Pays
	}
	for _, name := range slices.Sorted(maps.Keys(pays)) {
		if !slices.Contains(names, name) {
			return fmt.Errorf("pay table %s: %s has no line %.40q; its lines are %s", b.name, table.Bet, name, strings.Join(names, ", "))
		}
	}
	for _, name := range names {
		text, priced := pays[name]
		if strings.EqualFold(text, Drop) || !priced && name == threePair {
			continue
		} else if !priced {
			return fmt.Errorf("pay table %s does not say what %s pays; to leave a line out, write %s", b.name, name, Drop)
		}
		if err := b.addLine(name, text); err != nil {
			return err
		}
		switch {
		case b.game == tilesGame:
			b.tiles = append(b.tiles, func(h paigow.Holding) bool { return paigow.PayTable{Bet: table.Bet}.Makes(h, name) })
		case name == threePair:
			return b.addCondition(name, map[string]string{"hand": "three pairs"})
		default:
			b.cards = append(b.cards, poker.MakesFortuneLine(name))
		}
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
	switch b.game = cmp.Or(strings.ToLower(table.Game), tilesGame); {
	case b.game != tilesGame && b.game != pokerGame:
		return fmt.Errorf("pay table %s: the game is %s or %s, not %.40q", b.name, tilesGame, pokerGame, table.Game)
	case len(table.Pays) > 0 || table.Lines() != nil || table.Bet == poker.FortuneBet:
		return fmt.Errorf("pay table %s either gives pays for a shipped bet or defines lines of its own, not both", b.name)
	case len(table.PayLines) > maxLines || size > maxDefinition:
		return fmt.Errorf("pay table %s: a bet has at most %d lines, and %d bytes in them all", b.name, maxLines, maxDefinition)
	}
	for _, line := range table.PayLines {
		if err := wayfile.CheckName("a line's", line.Name); err != nil {
			return fmt.Errorf("pay table %s: %w", b.name, err)
		}
		if slices.ContainsFunc(b.lines, func(earlier Line) bool { return earlier.Name == line.Name }) {
			return fmt.Errorf("pay table %s has two lines named %q", b.name, line.Name)
		}
		if len(line.When) == 0 {
			return fmt.Errorf("pay table %s does not say which holdings make %q", b.name, line.Name)
		}
		if err := cmp.Or(b.addLine(line.Name, line.Pays), b.addCondition(line.Name, line.When)); err != nil {
			return err
		}
	}
	return nil
}

func (b *Bet) addLine(name, pays string) error {
	payout, err := ParsePayout(pays)
	if err != nil {
		return fmt.Errorf("pay table %s: %s pays %.40s: %w", b.name, name, pays, err)
	}
	b.lines = append(b.lines, Line{name, payout})
	return nil
}

func (b *Bet) addCondition(name string, when map[string]string) error {
	if b.game == pokerGame {
		fits, err := poker.ParseCondition(when)
		if err != nil {
			return fmt.Errorf("pay table %s: %s: %w", b.name, name, err)
		}
		b.cards = append(b.cards, fits)
		return nil
	}
	fits, err := houseway.ParseCondition(when)
	if err != nil {
		return fmt.Errorf("pay table %s: %s: %w (a bet on cards needs game: poker)", b.name, name, err)
	}
	b.tiles = append(b.tiles, fits)
	return nil
}

// Name is the pay table's name.
func (b *Bet) Name() string { return b.name }

// Game is "tiles" or "poker".
func (b *Bet) Game() string { return b.game }

// Lines are in the order that they are tried.
func (b *Bet) Lines() []Line { return slices.Clone(b.lines) }

// OnTiles returns the line that four tiles make, or false if the bet loses. A bet on cards always does.
func (b *Bet) OnTiles(h paigow.Holding) (Line, bool) { return first(b.lines, b.tiles, h) }

// OnCards returns the line that seven cards make, or false if the bet loses. A bet on tiles always does.
func (b *Bet) OnCards(h poker.Holding) (Line, bool) { return first(b.lines, b.cards, h) }

func first[Holding any](lines []Line, tests []func(Holding) bool, h Holding) (Line, bool) {
	for i, makes := range tests {
		if makes(h) {
			return lines[i], true
		}
	}
	return Line{}, false
}
