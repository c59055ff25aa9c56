package paigow

import (
	"fmt"

	"github.com/paigow/paigow/paigow/phrase"
)

// A Tile is one of the 32 tiles of the Chinese set, numbered from 0 in the
// order from which every shuffle starts. Twins, such as the two 6-6 tiles, are
// different values that print alike. Methods other than Valid and String need
// a valid tile.
type Tile uint8

// TileCount is the number of tiles in the set.
const TileCount = 32

// A Kind is what the two tiles of a pair have in common. Kinds are numbered in
// the order in which single tiles rank, best first.
type Kind uint8

// The sixteen kinds.
const (
	Teen Kind = iota
	Day
	Yun
	Gor
	Mooy
	Chong
	Bon
	Foo
	Ping
	Tit
	Look
	ChopGow
	ChopBot
	ChopChit
	ChopNg
	GeeJoon
)

// KindCount is the number of kinds.
const KindCount = 16

var kinds = [KindCount]struct {
	name, code string
	faces      [2]string
}{
	Teen:     {"Teen", "12", [2]string{"6-6", "6-6"}},
	Day:      {"Day", "2", [2]string{"1-1", "1-1"}},
	Yun:      {"Yun", "H8", [2]string{"4-4", "4-4"}},
	Gor:      {"Gor", "H4", [2]string{"1-3", "1-3"}},
	Mooy:     {"Mooy", "H10", [2]string{"5-5", "5-5"}},
	Chong:    {"Chong", "H6", [2]string{"3-3", "3-3"}},
	Bon:      {"Bon", "L4", [2]string{"2-2", "2-2"}},
	Foo:      {"Foo", "11", [2]string{"5-6", "5-6"}},
	Ping:     {"Ping", "L10", [2]string{"4-6", "4-6"}},
	Tit:      {"Tit", "H7", [2]string{"1-6", "1-6"}},
	Look:     {"Look", "L6", [2]string{"1-5", "1-5"}},
	ChopGow:  {"Chop Gow", "9", [2]string{"3-6", "4-5"}},
	ChopBot:  {"Chop Bot", "L8", [2]string{"2-6", "3-5"}},
	ChopChit: {"Chop Chit", "L7", [2]string{"2-5", "3-4"}},
	ChopNg:   {"Chop Ng", "5", [2]string{"1-4", "2-3"}},
	GeeJoon:  {"Gee Joon", "GJ", [2]string{"1-2", "2-4"}},
}

// String is the kind's name, such as "Teen" or "Chop Gow".
func (k Kind) String() string { return kinds[k].name }

// Say is the kind's name in any language.
func (k Kind) Say() phrase.Phrase { return phrase.Term("tile", k.String()) }

// Code is the dealer's shorthand for the kind, such as "12", "H8" or "GJ".
func (k Kind) Code() string { return kinds[k].code }

// Tiles returns the two tiles of the kind.
func (k Kind) Tiles() [2]Tile { return [2]Tile{Tile(2 * k), Tile(2*k + 1)} }

// Valid reports whether t is a tile of the set.
func (t Tile) Valid() bool { return t < TileCount }

// Kind is the pair that t belongs to.
func (t Tile) Kind() Kind { return Kind(t / 2) }

// Name is the name of the tile's kind, such as "Teen".
func (t Tile) Name() string { return t.Kind().String() }

// Code is the shorthand for the tile's kind, such as "H8".
func (t Tile) Code() string { return t.Kind().Code() }

// String is the tile's face, smaller half first, such as "1-3".
func (t Tile) String() string {
	if !t.Valid() {
		return fmt.Sprintf("Tile(%d)", uint8(t))
	}
	return kinds[t/2].faces[t%2]
}

// Halves returns the pips at the tile's two ends, smaller first.
func (t Tile) Halves() (small, large int) {
	face := kinds[t/2].faces[t%2]
	return int(face[0] - '0'), int(face[2] - '0')
}

// Pips is the number of pips on the tile.
func (t Tile) Pips() int {
	small, large := t.Halves()
	return small + large
}

// Face returns the first tile that looks like t: tiles that nobody could tell
// apart have the same Face.
func (t Tile) Face() Tile {
	if t.hasTwin() {
		return t &^ 1
	}
	return t
}

func (t Tile) hasTwin() bool { return t.Kind() < ChopGow }

// mate is the other tile of t's pair.
func (t Tile) mate() Tile { return t ^ 1 }

// MarshalText writes the tile's face.
func (t Tile) MarshalText() ([]byte, error) {
	if !t.Valid() {
		return nil, checkTiles(t)
	}
	return []byte(t.String()), nil
}

// UnmarshalText reads a tile as [ParseTile] does. A face does not tell twins
// apart, so it gives the first of the two.
func (t *Tile) UnmarshalText(text []byte) (err error) {
	*t, err = ParseTile(string(text))
	return err
}

// A TileSet is a set of tiles: bit t stands for tile t.
type TileSet uint32

// Has reports whether t is in the set.
func (s TileSet) Has(t Tile) bool { return s>>t&1 != 0 }

// Take adds a tile with the face of t to the set, and returns it: t itself, or
// its twin if t is there already. It reports false if the Chinese set has no
// more tiles with that face.
func (s *TileSet) Take(t Tile) (Tile, bool) {
	if s.Has(t) {
		if !t.hasTwin() || s.Has(t.mate()) {
			return t, false
		}
		t = t.mate()
	}
	*s |= 1 << t
	return t, true
}

// takeAll replaces each tile with the one that Take gives for it.
func (s *TileSet) takeAll(tiles []Tile) error {
	if err := checkTiles(tiles...); err != nil {
		return err
	}
	for i, t := range tiles {
		var ok bool
		if tiles[i], ok = s.Take(t); !ok {
			return tooMany(t)
		}
	}
	return nil
}

func tooMany(t Tile) error {
	if t.hasTwin() {
		return phrase.Errorf("the set has only two %s tiles", t)
	}
	return phrase.Errorf("the set has only one %s tile; it pairs with %s", t, t.mate())
}

func checkTiles(tiles ...Tile) error {
	for _, t := range tiles {
		if !t.Valid() {
			return fmt.Errorf("there is no tile number %d: they run from 0 to %d", uint8(t), TileCount-1)
		}
	}
	return nil
}

func joinFaces(tiles ...Tile) string {
	text := make([]byte, 0, 16)
	for i, t := range tiles {
		if i > 0 {
			text = append(text, ' ')
		}
		text = append(text, t.String()...)
	}
	return string(text)
}
