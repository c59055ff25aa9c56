// Package dominoes holds the rules of Western dominoes: the games that [Games]
// lists, with bots and a simulator.
//
// [ParseRules] names a game and its options. The rules start each [Deal] of a
// [Match] and score its [Result]. A deal lists its legal moves, applies one or
// says why not, and shows each seat a [View] that holds nothing hidden.
//
// Seats are numbered from 1 in the order of play. A slice "by seat" has seat 1
// at index 0. Chance is an argument.
package dominoes

import (
	"fmt"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/paigow/paigow/internal/chance"
	"github.com/paigow/paigow/internal/glyph"
	"github.com/paigow/paigow/paigow/phrase"
)

// maxHalf is the most pips on a half in the largest set.
const maxHalf = 18

// A Tile is a face, smaller half first. The twins of a doubled set are equal.
type Tile struct{ Low, High uint8 }

// tileOf compares as ints, which unlike bytes compile to no branch.
func tileOf(a, b uint8) Tile {
	low := uint8(min(int(a), int(b)))
	return Tile{low, a + b - low}
}

// ParseTile reads a tile such as 3-5, 5-3, 3:5, 3/5, [3|5] or its Unicode domino.
func ParseTile(text string) (Tile, error) {
	word := strings.TrimSuffix(strings.TrimPrefix(strings.TrimSpace(norm.NFKC.String(text)), "["), "]")
	if drawn := []rune(word); len(drawn) == 1 {
		if x, y, ok := glyph.Domino(drawn[0]); ok {
			return tileOf(x, y), nil
		}
	}
	if i := strings.IndexAny(word, "-:|/"); i >= 0 {
		a, errA := strconv.ParseUint(word[:i], 10, 8)
		b, errB := strconv.ParseUint(word[i+1:], 10, 8)
		if errA == nil && errB == nil && max(a, b) <= maxHalf {
			return tileOf(uint8(a), uint8(b)), nil
		}
	}
	return Tile{}, phrase.Errorf("%q is not a tile: write two halves from 0 to %d, such as 3-5", text, maxHalf)
}

// Pips returns the total of both halves.
func (t Tile) Pips() int { return int(t.Low) + int(t.High) }

// IsDouble reports whether the halves are the same.
func (t Tile) IsDouble() bool { return t.Low == t.High }

// String writes the tile as 3-5.
func (t Tile) String() string { return fmt.Sprintf("%d-%d", t.Low, t.High) }

// MarshalText writes the tile as String does.
func (t Tile) MarshalText() ([]byte, error) { return []byte(t.String()), nil }

// UnmarshalText reads the tile as ParseTile does.
func (t *Tile) UnmarshalText(text []byte) error {
	tile, err := ParseTile(string(text))
	if err == nil {
		*t = tile
	}
	return err
}

// other returns the half opposite one of the tile's halves.
func (t Tile) other(half uint8) uint8 { return t.Low + t.High - half }

// precedence orders tiles for the lead: doubles first, then by pips, then by
// the smaller half.
func (t Tile) precedence() int {
	p := t.Pips()<<5 | int(t.Low)
	if t.IsDouble() {
		p |= 1 << 12
	}
	return p
}

// highestAt returns the index of the first tile that none takes precedence over.
func highestAt(tiles []Tile) int {
	const last = 1<<16 - 1
	best := 0
	for i, tile := range tiles {
		best = max(best, tile.precedence()<<16|(last-i))
	}
	return last - best&last
}

// A Set is every tile from 0-0 up to its highest double.
type Set struct {
	Highest int  // 6 for double-six
	Doubled bool // two of each tile
}

// Tiles returns the set in its start order: 0-0, 0-1 … 0-n, 1-1 … n-n, and all
// of that again if it is doubled. A set above double-eighteen has none.
func (s Set) Tiles() []Tile {
	var tiles []Tile
	for low := 0; low <= s.Highest && s.Highest <= maxHalf; low++ {
		for high := low; high <= s.Highest; high++ {
			tiles = append(tiles, Tile{uint8(low), uint8(high)})
		}
	}
	if s.Doubled {
		tiles = append(tiles, tiles...)
	}
	return tiles
}

// String names the set, such as "double-6".
func (s Set) String() string { return s.Say().String() }

// Say names the set in any language.
func (s Set) Say() phrase.Phrase {
	if s.Doubled {
		return phrase.Of("doubled double-%d", s.Highest)
	}
	return phrase.Of("double-%d", s.Highest)
}

func (s Set) copies() int {
	if s.Doubled {
		return 2
	}
	return 1
}

func shuffle(tiles []Tile, below chance.Source) {
	below.Shuffle(len(tiles), func(i, j int) { tiles[i], tiles[j] = tiles[j], tiles[i] })
}
