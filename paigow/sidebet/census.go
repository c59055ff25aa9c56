package sidebet

import (
	"math/bits"

	"github.com/paigow/paigow/internal/counting/pairs"
)

// A lineSet has a bit for each of a bet's lines, by its index.
type lineSet uint32

// first is the index of the first line, or one past any line's if there is none.
func (s lineSet) first() int { return bits.TrailingZeros32(uint32(s)) }

// A census sorts one side's holdings into kinds, by the lines that they leave open.
type census struct {
	kindOf pairs.Kinds
	kinds  []kind
}

type kind struct {
	// open are the lines whose condition on this side is met, up to the first that asks nothing of the other side.
	open     lineSet
	holdings int64
}

func (b *Bet) takeCensus(of side) census {
	deck := decks[b.game]
	c := census{kindOf: make(pairs.Kinds, deck.classes)}
	numbers := map[lineSet]int{}
	for class := range deck.classes {
		open := b.openLines(of, deck.holding(class))
		number, known := numbers[open]
		if !known {
			number = len(c.kinds)
			numbers[open] = number
			c.kinds = append(c.kinds, kind{open: open})
		}
		c.kindOf[class] = number
		c.kinds[number].holdings += int64(deck.size(class))
	}
	return c
}

func (b *Bet) openLines(of side, h holding) (open lineSet) {
	for i, asked := range b.conditions {
		if !asked[of].metBy(h) {
			continue
		}
		open |= 1 << i
		if !asked[1-of].asks() {
			break
		}
	}
	return open
}

// paidLines gives, for each kind of holding on one side, the lines that it is paid on beside some holding of the other's.
func (b *Bet) paidLines(of side) []lineSet {
	kinds := b.census[of]().kinds
	paid := make([]lineSet, len(kinds))
	for i, own := range kinds {
		for _, other := range b.census[1-of]().kinds {
			both := own.open & other.open
			paid[i] |= both & -both
		}
	}
	return paid
}
