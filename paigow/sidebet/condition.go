package sidebet

import (
	"fmt"

	"github.com/paigow/paigow/paigow"
	"github.com/paigow/paigow/paigow/houseway"
	"github.com/paigow/paigow/paigow/poker"
)

// A holding is of either game. Only the field of the bet's game is set.
type holding struct {
	tiles paigow.Holding
	cards poker.Holding
}

// A test says whether a holding meets a condition.
type test func(holding) bool

// A side is whose holding a condition asks about.
type side int

const (
	player side = iota
	banker
)

// A condition is what a line asks of one side. The zero condition asks nothing.
type condition struct {
	test test
	// hand is the text of its key of that name, if it has one.
	hand string
}

// conditions are a line's, by side.
type conditions [2]condition

func (c condition) asks() bool           { return c.test != nil }
func (c condition) metBy(h holding) bool { return c.test == nil || c.test(h) }

func readCondition(game string, when map[string]string) (condition, error) {
	if len(when) == 0 {
		return condition{}, nil
	}
	if game == pokerGame {
		meets, err := poker.ParseCondition(when)
		return condition{test: func(h holding) bool { return meets(h.cards) }, hand: when["hand"]}, err
	}
	meets, err := houseway.ParseCondition(when)
	if err != nil {
		return condition{}, fmt.Errorf("%w (a bet on cards needs game: poker)", err)
	}
	return condition{test: func(h holding) bool { return meets(h.tiles) }}, nil
}

// A deck is the classes of holding in one game. A condition that a house writes treats a class alike.
type deck struct {
	classes int
	holding func(class int) holding
	size    func(class int) int
	write   func(holding) string
}

var decks = map[string]deck{
	tilesGame: {
		classes: paigow.ClassCount,
		holding: func(class int) holding { return holding{tiles: paigow.Class(class).Holding()} },
		size:    func(class int) int { return paigow.Class(class).Size() },
		write:   func(h holding) string { return h.tiles.String() },
	},
	pokerGame: {
		classes: poker.ClassCount,
		holding: func(class int) holding { return holding{cards: poker.Class(class).Holding()} },
		size:    func(class int) int { return poker.Class(class).Size() },
		write:   func(h holding) string { return h.cards.String() },
	},
}
