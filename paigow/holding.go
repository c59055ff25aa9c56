package paigow

import (
	"iter"

	"github.com/paigow/paigow/paigow/phrase"
)

// A Holding is the four tiles dealt to one position, in no order. The zero
// Holding holds nothing, and is good only for comparison.
type Holding struct{ tiles [4]Tile }

// HoldingCount is the number of different holdings.
const HoldingCount = 35960

// NewHolding makes a holding of four tiles in any order. The same tile given
// twice stands for it and its twin.
func NewHolding(tiles ...Tile) (Holding, error) {
	if len(tiles) != 4 {
		return Holding{}, phrase.Errorf("%s, not %d", holdingSize, len(tiles))
	}
	four := [4]Tile(tiles)
	if err := new(TileSet).takeAll(four[:]); err != nil {
		return Holding{}, err
	}
	return holdingOf(four), nil
}

func holdingOf(t [4]Tile) Holding {
	a := min(t[0], t[1])
	b := max(t[0], t[1])
	c := min(t[2], t[3])
	d := max(t[2], t[3])
	second, third := max(a, c), min(b, d)
	return Holding{[4]Tile{min(a, c), min(second, third), max(second, third), max(b, d)}}
}

// Holdings yields every holding once.
func Holdings() iter.Seq[Holding] {
	return func(yield func(Holding) bool) {
		for a := range Tile(TileCount) {
			for b := a + 1; b < TileCount; b++ {
				for c := b + 1; c < TileCount; c++ {
					for d := c + 1; d < TileCount; d++ {
						if !yield(Holding{[4]Tile{a, b, c, d}}) {
							return
						}
					}
				}
			}
		}
	}
}

// Tiles returns the four tiles, the best first.
func (h Holding) Tiles() [4]Tile { return h.tiles }

// TileSet returns the four tiles as a set.
func (h Holding) TileSet() TileSet {
	return 1<<h.tiles[0] | 1<<h.tiles[1] | 1<<h.tiles[2] | 1<<h.tiles[3]
}

// String is the holding as [ParseHolding] reads it.
func (h Holding) String() string { return joinFaces(h.tiles[:]...) }

// Settings returns the three ways to split the holding: its best tile with its
// second, with its third, and with its fourth.
func (h Holding) Settings() [3]Setting {
	return [3]Setting{h.Setting(0), h.Setting(1), h.Setting(2)}
}

// Setting returns element i of [Holding.Settings].
func (h Holding) Setting(i int) Setting {
	t := h.tiles
	rest := [3][2]Tile{{t[2], t[3]}, {t[1], t[3]}, {t[1], t[2]}}[i]
	return settingOf(Hand{t[0], t[i+1]}, Hand{rest[0], rest[1]})
}

// Split sets two of the holding's tiles against the other two. The tiles are
// matched by face, and may make either the front or the rear.
func (h Holding) Split(a, b Tile) (Setting, error) {
	if err := checkTiles(a, b); err != nil {
		return Setting{}, err
	}
	tiles := h.tiles
	for i, want := range [2]Tile{a, b} {
		at := i
		for at < len(tiles) && tiles[at].Face() != want.Face() {
			at++
		}
		switch {
		case at < len(tiles):
			tiles[i], tiles[at] = tiles[at], tiles[i]
		case i == 1 && a.Face() == b.Face():
			return Setting{}, phrase.Errorf("there is only one %s in the holding %s", want, h)
		default:
			return Setting{}, phrase.Errorf("%s is not in the holding %s", want, h)
		}
	}
	return settingOf(handOf(tiles[0], tiles[1]), handOf(tiles[2], tiles[3])), nil
}

// A Setting is a holding split into two hands. The weaker is the front, so no
// setting is foul.
type Setting struct{ front, rear Hand }

// NewSetting makes a setting of two hands in either order. It fails if one set
// of tiles could not supply both.
func NewSetting(one, other Hand) (Setting, error) {
	tiles := [4]Tile{one.high, one.low, other.high, other.low}
	if err := new(TileSet).takeAll(tiles[:]); err != nil {
		return Setting{}, err
	}
	return settingOf(handOf(tiles[0], tiles[1]), handOf(tiles[2], tiles[3])), nil
}

// settingOf orders two hands by GeeByFace, which only ever parts hands that
// GeeLast holds equal, so the order is right under both. Of two equal hands
// the one with the better tile is the rear.
func settingOf(a, b Hand) Setting {
	if order := GeeByFace.Compare(a, b); order > 0 || order == 0 && a.high < b.high {
		a, b = b, a
	}
	return Setting{a, b}
}

// Front is the weaker hand.
func (s Setting) Front() Hand { return s.front }

// Rear is the stronger hand.
func (s Setting) Rear() Hand { return s.rear }

// Holding returns the setting's four tiles.
func (s Setting) Holding() Holding {
	return holdingOf([4]Tile{s.front.high, s.front.low, s.rear.high, s.rear.low})
}

// String is the front, then the rear: "5-6 2-6 (9) / 6-6 4-5 (Teen Wong)".
func (s Setting) String() string { return s.front.String() + " / " + s.rear.String() }
