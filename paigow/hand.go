package paigow

import (
	"strconv"

	"github.com/paigow/paigow/paigow/phrase"
)

// A Hand is two tiles.
type Hand struct{ high, low Tile }

// NewHand makes a hand of two tiles in either order. The same tile given twice
// stands for it and its twin.
func NewHand(a, b Tile) (Hand, error) {
	tiles := [2]Tile{a, b}
	if err := new(TileSet).takeAll(tiles[:]); err != nil {
		return Hand{}, err
	}
	return handOf(tiles[0], tiles[1]), nil
}

func handOf(a, b Tile) Hand { return Hand{min(a, b), max(a, b)} }

// Tiles returns the hand's tiles, the better one first.
func (h Hand) Tiles() [2]Tile { return [2]Tile{h.high, h.low} }

// The values of the hands that rank above nine points. See [Hand.Value].
const (
	Gong = 10
	Wong = 11
	Pair = 12
)

// Value is the hand's worth before single tiles are consulted: its points from
// 0 to 9, or [Gong], [Wong] or [Pair].
func (h Hand) Value() int {
	high, low := h.high.Kind(), h.low.Kind()
	switch {
	case high == low:
		return Pair
	case high <= Day && low == ChopGow:
		return Wong
	case high <= Day && (low == Yun || low == ChopBot):
		return Gong
	case low == GeeJoon:
		return max((h.high.Pips()+3)%10, (h.high.Pips()+6)%10)
	default:
		return (h.high.Pips() + h.low.Pips()) % 10
	}
}

// Name is what the hand is called at the table: "Gee Joon pair", "Teen Wong",
// "Day Gong", or its points, such as "9".
func (h Hand) Name() string {
	switch value := h.Value(); value {
	case Pair:
		return h.high.Name() + " pair"
	case Wong:
		return h.high.Name() + " Wong"
	case Gong:
		return h.high.Name() + " Gong"
	default:
		return strconv.Itoa(value)
	}
}

// SayName is [Hand.Name] in any language.
func (h Hand) SayName() phrase.Phrase { return phrase.Term("hand", h.Name()) }

// Faces is the hand's tiles as [ParseHand] reads them, such as "6-6 4-5".
func (h Hand) Faces() string { return joinFaces(h.high, h.low) }

// String is the hand's tiles and its name, such as "6-6 4-5 (Teen Wong)".
func (h Hand) String() string { return h.Faces() + " (" + h.Name() + ")" }
