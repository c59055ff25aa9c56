package sidebet

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"sort"

	"github.com/paigow/paigow/paigow"
	"github.com/paigow/paigow/paigow/poker"
)

// Examples draws deals that make a chosen line, for a simulation that cannot wait for a rare one to come up.
// It is safe for concurrent use.
type Examples struct {
	bet *Bet
	// byLine has the kinds of holding, the player's and the banker's, that together make each line.
	byLine []urn[[2]*urn[holding]]
}

// An urn holds things to draw, each as often as its weight says.
type urn[T any] struct {
	things []T
	// sums has the weight of each thing and all before it.
	sums  []float64
	total float64
}

func (u *urn[T]) add(thing T, weight float64) {
	u.total += weight
	u.things = append(u.things, thing)
	u.sums = append(u.sums, u.total)
}

func (u *urn[T]) draw(random *rand.Rand) T {
	return u.things[sort.SearchFloat64s(u.sums, random.Float64()*u.total)]
}

// Examples sorts every holding by the lines that it makes, which for cards takes a moment.
func (b *Bet) Examples() *Examples {
	e := &Examples{bet: b, byLine: make([]urn[[2]*urn[holding]], len(b.lines))}
	playerLines, players := b.sortHoldings(player)
	bankerLines, bankers := b.sortHoldings(banker)
	for i, own := range players {
		for j, other := range bankers {
			if both := playerLines[i] & bankerLines[j]; both != 0 {
				e.byLine[both.first()].add([2]*urn[holding]{player: own, banker: other}, own.total*other.total)
			}
		}
	}
	return e
}

// sortHoldings gives the kinds of one side's holdings, and the lines that each leaves open.
func (b *Bet) sortHoldings(of side) (open []lineSet, kinds []*urn[holding]) {
	all := tileHoldings
	switch {
	case !b.asksAbout(of):
		all = func(yield func(holding, int) bool) { yield(holding{}, 1) }
	case b.game == pokerGame:
		all = cardHoldings
	}
	for h, holdings := range all {
		lines := b.openLines(of, h)
		if !slices.Contains(open, lines) {
			open = append(open, lines)
			kinds = append(kinds, new(urn[holding]))
		}
		kinds[slices.Index(open, lines)].add(h, float64(holdings))
	}
	return open, kinds
}

func tileHoldings(yield func(holding, int) bool) {
	for h := range paigow.Holdings() {
		if !yield(holding{tiles: h}, 1) {
			return
		}
	}
}

// Draw gives the pieces of a player and a banker who make a line, by its index. A piece is the number of a [paigow.Tile] or
// a [poker.Card]. A side that the bet does not ask about has none. Each class of holding comes up as often as it is dealt.
func (e *Examples) Draw(line int, random *rand.Rand) (own, bankers []uint8, _ error) {
	const tries = 1_000_000
	kinds := &e.byLine[line]
	for try := 0; try < tries && kinds.total > 0; try++ {
		pair := kinds.draw(random)
		own = e.drawSide(player, pair[player], random)
		bankers = e.drawSide(banker, pair[banker], random)
		if !slices.ContainsFunc(own, func(piece uint8) bool { return slices.Contains(bankers, piece) }) {
			return own, bankers, nil
		}
	}
	return nil, nil, fmt.Errorf("pay table %s: no deal was found that makes %s", e.bet.name, e.bet.lines[line].Name)
}

func (e *Examples) drawSide(of side, kind *urn[holding], random *rand.Rand) (pieces []uint8) {
	if !e.bet.asksAbout(of) {
		return nil
	}
	h := kind.draw(random)
	if e.bet.game == tilesGame {
		for _, tile := range h.tiles.Tiles() {
			pieces = append(pieces, uint8(tile))
		}
		return pieces
	}
	suits := random.Perm(4)
	for _, card := range h.cards.Cards() {
		if card != poker.Joker {
			card = card/4*4 + poker.Card(suits[card%4])
		}
		pieces = append(pieces, uint8(card))
	}
	return pieces
}
