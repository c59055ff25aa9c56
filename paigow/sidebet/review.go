package sidebet

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/paigow/paigow/internal/waylang"
	"github.com/paigow/paigow/paigow/poker"
)

// CheckLines refuses a line that could never pay, with a [LineError]. It is for a pay table that has just been written.
// [New] leaves it out, since a stored round must replay by whatever rules it had.
func (b *Bet) CheckLines() error {
	if b.shipped != "" {
		return nil
	}
	var paid lineSet
	for _, lines := range b.paidLines(player) {
		paid |= lines
	}
	if i := (^paid).first(); i < len(b.lines) {
		return &LineError{i, fmt.Errorf("pay table %s: %q would never pay: %s", b.name, b.lines[i].Name, b.whyUnpaid(i))}
	}
	return nil
}

func (b *Bet) whyUnpaid(line int) string {
	deck := decks[b.game]
	var examples [2]holding
	var words []string
	for of, asked := range b.conditions[line] {
		if !asked.asks() {
			continue
		}
		class := 0
		for class < deck.classes && !asked.metBy(deck.holding(class)) {
			class++
		}
		if class == deck.classes {
			return "no holding meets all of its conditions"
		}
		examples[of] = deck.holding(class)
		words = append(words, whose[of]+deck.write(examples[of]))
	}
	// An earlier line is to blame alone only if it asks about no other hand than those of the example.
	takes := func(earlier conditions) bool {
		for of, asked := range earlier {
			if asked.asks() && (!b.conditions[line][of].asks() || !asked.metBy(examples[of])) {
				return false
			}
		}
		return true
	}
	example := strings.Join(words, " with ")
	if i := slices.IndexFunc(b.conditions[:line], takes); i >= 0 {
		return fmt.Sprintf("earlier lines take all of its holdings, as %q takes %s. Put the rarer line first", b.lines[i].Name, example)
	}
	return fmt.Sprintf("earlier lines take all of its holdings between them, such as %s. Put the rarer line first", example)
}

var whose = [...]string{player: "", banker: "the banker's "}

// Remarks has a sentence for each line that also pays on hands that outrank the one that it names.
func (b *Bet) Remarks() (remarks []string) {
	if b.shipped != "" || b.game != pokerGame {
		return nil
	}
	for _, of := range []side{player, banker} {
		for line, examples := range b.outranking(of) {
			if len(examples) > 0 {
				remarks = append(remarks, b.remark(line, of, examples))
			}
		}
	}
	return remarks
}

// outranking gives, for each line, an example of each better category that it pays on.
func (b *Bet) outranking(of side) []map[poker.Category]poker.Holding {
	examples := make([]map[poker.Category]poker.Holding, len(b.lines))
	named := make([]poker.Category, len(b.lines))
	var naming lineSet
	for i, asked := range b.conditions {
		if category, names := poker.CategoryNamed(asked[of].hand); names {
			named[i] = category
			naming |= 1 << i
			examples[i] = map[poker.Category]poker.Holding{}
		}
	}
	// A line that comes before a better hand's because it pays more, as three of a kind may before a straight, is no slip.
	isMeant := func(line int, h poker.Holding, category poker.Category) bool {
		for later := line + 1; later < len(b.lines); later++ {
			paysNoMore := b.lines[later].Pays.Float64() <= b.lines[line].Pays.Float64()
			if named[later] == category && paysNoMore && b.conditions[later][of].metBy(holding{cards: h}) {
				return true
			}
		}
		return false
	}

	paid := b.paidLines(of)
	for class, kind := range b.census[of]().kindOf {
		for lines := paid[kind] & naming; lines != 0; lines &= lines - 1 {
			line := lines.first()
			h := poker.Class(class).Holding()
			category := h.Category()
			if _, known := examples[line][category]; !known && category > named[line] && !isMeant(line, h, category) {
				examples[line][category] = h
			}
		}
	}
	return examples
}

var plurals = map[poker.Category]string{
	poker.Straight: "straights", poker.Flush: "flushes", poker.FullHouse: "full houses", poker.StraightFlush: "straight flushes",
}

func (b *Bet) remark(line int, of side, examples map[poker.Category]poker.Holding) string {
	categories := slices.Sorted(maps.Keys(examples))
	var names []string
	for _, category := range categories {
		name, hasPlural := plurals[category]
		if !hasPlural {
			name = category.String()
		}
		names = append(names, name)
	}
	example := examples[categories[0]]
	remark := fmt.Sprintf("The line %q also pays on %s%s, such as %v.", b.lines[line].Name, whose[of], waylang.List(names, "and"), example)
	if named, _ := poker.CategoryNamed(b.conditions[line][of].hand); named == poker.HighCard {
		return remark + " To leave those out, write one of `nine high` to `ace high` in place of `no pair`."
	}
	return remark + " To pay those otherwise, give them a line before it."
}
