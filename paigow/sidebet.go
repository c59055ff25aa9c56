package paigow

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// The side bets on tiles, as [PayTable.Bet] names them.
const (
	PairFortunes = "pair-fortunes"
	Bonanza      = "bonanza"
)

// MaxPays is the most that a line of a pay table may pay, to 1.
const MaxPays = 100_000

// A PayTable prices a side bet. A side bet is paid on the holding however it
// is set, on its best line only, and carries no commission.
type PayTable struct {
	Name string           `json:"name" yaml:"name"`
	Bet  string           `json:"bet" yaml:"bet"`   // which side bet, and so which lines
	Pays map[string]int64 `json:"pays" yaml:"pays"` // what each line pays, to 1

	// Game is tiles (the default) or poker, for a bet of the house's own.
	Game string `json:"game,omitempty" yaml:"game,omitempty"`
	// PayLines are the lines of a bet of the house's own, in the order they are tried. For a
	// shipped bet they are those of its lines that pay something other than a whole number.
	// Package sidebet reads a table that has any; the methods here do not.
	PayLines []PayLine `json:"lines,omitempty" yaml:"lines,omitempty"`
}

// A PayLine is one line of a side bet.
type PayLine struct {
	Name string `json:"name" yaml:"name"`
	// Pays is "3", "7 to 2", "push" or, for a shipped line that is left out, "drop".
	Pays string `json:"pays" yaml:"pays"`
	// When is the conditions that make the line, by the keys of a house way's rule. A shipped line has none.
	When map[string]string `json:"when,omitempty" yaml:"when,omitempty"`
}

type sideBetLine struct {
	name string
	fits func(h Holding, pairs []Kind) bool
}

func pairsOf(kinds ...Kind) func(Holding, []Kind) bool {
	return func(_ Holding, pairs []Kind) bool { return slices.Equal(pairs, kinds) }
}

func twoPairs(_ Holding, pairs []Kind) bool { return len(pairs) == 2 }
func onePair(_ Holding, pairs []Kind) bool  { return len(pairs) == 1 }

func (h Holding) hasAny(kinds ...Kind) bool {
	return slices.ContainsFunc(h.tiles[:], func(t Tile) bool { return slices.Contains(kinds, t.Kind()) })
}

// sideBets lists each bet's lines, best first.
var sideBets = map[string][]sideBetLine{
	PairFortunes: {
		{"gee-joon-and-teen", pairsOf(Teen, GeeJoon)},
		{"two-pairs", twoPairs},
		{"gee-joon", pairsOf(GeeJoon)},
		{"mixed-pair", func(_ Holding, pairs []Kind) bool { return len(pairs) == 1 && pairs[0] >= ChopGow }},
		{"identical-pair", onePair},
	},
	Bonanza: {
		{"gee-joon-and-teen", pairsOf(Teen, GeeJoon)},
		{"gee-joon-and-day", pairsOf(Day, GeeJoon)},
		{"teen-and-day", pairsOf(Teen, Day)},
		{"six-six-seven-four", func(h Holding, _ []Kind) bool {
			return h.hasAny(Chong) && h.hasAny(Look) && h.hasAny(Tit, ChopChit) && h.hasAny(Gor, Bon)
		}},
		{"two-pairs", twoPairs},
		{"top-pair", func(_ Holding, pairs []Kind) bool {
			return len(pairs) == 1 && (pairs[0] <= Day || pairs[0] == GeeJoon)
		}},
		{"other-pair", onePair},
		{"wong", func(h Holding, _ []Kind) bool { return h.hasAny(Teen, Day) && h.hasAny(ChopGow) }},
	},
}

// PayTables returns the shipped pay tables for tiles.
func PayTables() []PayTable {
	table := func(name, bet string, pays ...int64) PayTable {
		t := PayTable{Name: name, Bet: bet, Pays: map[string]int64{}}
		for i, line := range t.Lines() {
			t.Pays[line] = pays[i]
		}
		return t
	}
	return []PayTable{
		table("pair-fortunes-a", PairFortunes, 300, 25, 8, 4, 3),
		table("pair-fortunes-b", PairFortunes, 299, 25, 8, 4, 3),
		table("pair-fortunes-c", PairFortunes, 250, 25, 8, 5, 2),
		table("bonanza-melbourne", Bonanza, 200, 60, 30, 20, 12, 5, 2, 1),
		table("bonanza-commerce", Bonanza, 200, 100, 50, 20, 10, 4, 2, 2),
	}
}

// PayTableNamed returns one of [PayTables].
func PayTableNamed(name string) (PayTable, error) {
	var names []string
	for _, t := range PayTables() {
		if t.Name == name {
			return t, nil
		}
		names = append(names, t.Name)
	}
	return PayTable{}, fmt.Errorf("there is no pay table %q for tiles: choose from %s", clip(name), strings.Join(names, ", "))
}

// Lines names the lines of a side bet on tiles, best first. It is empty for any other bet.
func (t PayTable) Lines() []string {
	var names []string
	for _, line := range sideBets[t.Bet] {
		names = append(names, line.name)
	}
	return names
}

// Line returns the best line that a holding makes and what it pays to 1, or
// "" and 0 if the bet loses.
func (t PayTable) Line(h Holding) (line string, pays int64) {
	pairs := h.pairs(make([]Kind, 0, 2))
	for _, line := range sideBets[t.Bet] {
		if line.fits(h, pairs) {
			return line.name, t.Pays[line.name]
		}
	}
	return "", 0
}

// Makes reports whether a holding makes one of [PayTable.Lines], even if it also makes a better one.
func (t PayTable) Makes(h Holding, line string) bool {
	pairs := h.pairs(make([]Kind, 0, 2))
	return slices.ContainsFunc(sideBets[t.Bet], func(l sideBetLine) bool { return l.name == line && l.fits(h, pairs) })
}

// Validate checks a pay table for a side bet on tiles.
func (t PayTable) Validate() error {
	if sideBets[t.Bet] == nil {
		return fmt.Errorf("%q is not a side bet on tiles: choose %s or %s", clip(t.Bet), PairFortunes, Bonanza)
	}
	return t.ValidateLines(t.Lines())
}

// ValidateLines checks that the table has a name and prices exactly these
// lines, each from 1 to [MaxPays]. It serves the side bets of other games.
func (t PayTable) ValidateLines(lines []string) error {
	if strings.TrimSpace(t.Name) == "" {
		return errors.New("a pay table needs a name")
	}
	if t.PayLines != nil {
		return fmt.Errorf("pay table %s has more than whole numbers for shipped lines: read it with sidebet.New", t.Name)
	}
	for _, line := range slices.Sorted(maps.Keys(t.Pays)) {
		if !slices.Contains(lines, line) {
			return fmt.Errorf("pay table %s: %s has no line %q; its lines are %s", t.Name, t.Bet, clip(line), strings.Join(lines, ", "))
		}
	}
	for _, line := range lines {
		pays, priced := t.Pays[line]
		if !priced {
			return fmt.Errorf("pay table %s does not say what %s pays; to leave a line out, write drop", t.Name, line)
		}
		if pays < 1 || pays > MaxPays {
			return fmt.Errorf("pay table %s: %s pays %d, but a line pays from 1 to %d", t.Name, line, pays, MaxPays)
		}
	}
	return nil
}
