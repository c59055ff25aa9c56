package paigow

import (
	"fmt"
	"slices"
	"strings"
)

// Positions is the number of positions at a tile table. Position 0 is the
// house and 1 to 7 are seats, counterclockwise.
const Positions = 8

// A Woodpile is the shuffled set, built into eight stacks of four.
type Woodpile struct{ tiles [TileCount]Tile }

// NewWoodpile builds a woodpile from the whole set: tile i goes to stack
// i/4 + 1, layer i%4 from the top. Twins are matched by face.
func NewWoodpile(tiles []Tile) (Woodpile, error) {
	if len(tiles) != TileCount {
		return Woodpile{}, fmt.Errorf("a woodpile is %d tiles, not %d", TileCount, len(tiles))
	}
	w := Woodpile{[TileCount]Tile(tiles)}
	if err := new(TileSet).takeAll(w.tiles[:]); err != nil {
		return Woodpile{}, err
	}
	return w, nil
}

// ShuffleWoodpile builds a woodpile by shuffling the set from its start order.
// The Shuffle method of math/rand/v2 has the right form.
func ShuffleWoodpile(shuffle func(n int, swap func(i, j int))) Woodpile {
	var w Woodpile
	for i := range w.tiles {
		w.tiles[i] = Tile(i)
	}
	shuffle(TileCount, func(i, j int) { w.tiles[i], w.tiles[j] = w.tiles[j], w.tiles[i] })
	return w
}

// Tiles returns the tiles stack by stack, each stack from the top.
func (w Woodpile) Tiles() [TileCount]Tile { return w.tiles }

// String lists the faces of [Woodpile.Tiles].
func (w Woodpile) String() string { return joinFaces(w.tiles[:]...) }

// Deal returns each position's holding. The first hand of the delivery goes to
// position first, and the rest follow counterclockwise.
func (w Woodpile) Deal(delivery Delivery, first int) (holdings [Positions]Holding) {
	for hand := range Positions {
		var tiles [4]Tile
		for i := range tiles {
			stack, layer := delivery.source(hand, i)
			tiles[i] = w.tiles[4*(stack-1)+layer]
		}
		holdings[(first+hand)%Positions] = holdingOf(tiles)
	}
	return holdings
}

// A Delivery is the way hands are taken from the woodpile. None changes the odds.
type Delivery uint8

// The deliveries. The house always deals Plain; a player who banks may name another.
const (
	Plain    Delivery = iota // stacks 1 to 8
	CupSay                   // the top halves of two stacks, then their bottom halves, from the left
	JungQuat                 // the same, from the middle outwards
	CheeYee                  // the same, from the ends inwards
	PaiYow                   // a layer of four stacks at a time
)

var deliveryNames = []string{"plain", "cup-say", "jung-quat", "chee-yee", "pai-yow"}

var pairedStacks = [...][4][2]int{
	CupSay:   {{1, 2}, {3, 4}, {5, 6}, {7, 8}},
	JungQuat: {{4, 5}, {3, 6}, {2, 7}, {1, 8}},
	CheeYee:  {{1, 8}, {2, 7}, {3, 6}, {4, 5}},
}

// source is the stack (from 1) and layer (from 0) of tile i of a hand.
func (d Delivery) source(hand, i int) (stack, layer int) {
	switch d {
	case Plain:
		return hand + 1, i
	case PaiYow:
		return hand%2*4 + i + 1, hand / 2
	default:
		return pairedStacks[d][hand/2][i/2], hand%2*2 + i%2
	}
}

// Deliveries lists every delivery.
func Deliveries() []Delivery { return []Delivery{Plain, CupSay, JungQuat, CheeYee, PaiYow} }

// ParseDelivery reads a delivery's name, such as "cup-say".
func ParseDelivery(name string) (Delivery, error) {
	i := slices.Index(deliveryNames, strings.ToLower(strings.Join(strings.Fields(name), "-")))
	if i < 0 {
		return 0, fmt.Errorf("%q is not a delivery: choose from %s", clip(name), strings.Join(deliveryNames, ", "))
	}
	return Delivery(i), nil
}

// String is the name that [ParseDelivery] reads.
func (d Delivery) String() string {
	if int(d) >= len(deliveryNames) {
		return fmt.Sprintf("Delivery(%d)", uint8(d))
	}
	return deliveryNames[d]
}

// Dice are the three dice that decide who gets the first hand.
type Dice [3]int

// Total is the sum of the dice.
func (d Dice) Total() int { return d[0] + d[1] + d[2] }

// First is the position that gets the first hand, at a table with that many
// positions. The count starts with the banker as one.
func (d Dice) First(banker, positions int) int { return (banker + d.Total() - 1) % positions }

// String is the three dice, such as "3 5 1".
func (d Dice) String() string { return fmt.Sprintf("%d %d %d", d[0], d[1], d[2]) }
