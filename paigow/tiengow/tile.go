package tiengow

import (
	"fmt"
	"math/bits"
	"strings"

	"github.com/paigow/paigow/paigow"
)

// A deal has four seats of eight tiles, and a stack for each tile of a hand.
const (
	Seats    = 4
	HandSize = paigow.TileCount / Seats
)

// A Face is a tile as this game knows it.
type Face struct {
	Tile          paigow.Tile
	Name, Chinese string
	Military      bool
	// Rank is its place in its suit, from 1 for the highest. Equal pips are equal.
	Rank int
	// Family is 1 for Heaven and the nines, to 4 for Goose and the fives, or else 0.
	Family int
}

var (
	three, six = paigow.GeeJoon.Tiles()[0], paigow.GeeJoon.Tiles()[1]

	faces = []Face{
		civil(paigow.Teen, "Heaven", "天", 1),
		civil(paigow.Day, "Earth", "地", 2),
		civil(paigow.Yun, "Man", "人", 3),
		civil(paigow.Gor, "Goose", "鵝", 4),
		civil(paigow.Mooy, "Plum", "梅", 0),
		civil(paigow.Chong, "Long", "長三", 0),
		civil(paigow.Bon, "Bench", "板凳", 0),
		civil(paigow.Foo, "Axe", "斧頭", 0),
		civil(paigow.Ping, "Screen", "屏風", 0),
		civil(paigow.Tit, "Tall", "高腳", 0),
		civil(paigow.Look, "Mallet", "銅錘", 0),
		{paigow.ChopGow.Tiles()[0], "Nine", "九", true, 1, 1},
		{paigow.ChopGow.Tiles()[1], "Nine", "九", true, 1, 1},
		{paigow.ChopBot.Tiles()[0], "Eight", "八", true, 2, 2},
		{paigow.ChopBot.Tiles()[1], "Eight", "八", true, 2, 2},
		{paigow.ChopChit.Tiles()[0], "Seven", "七", true, 3, 3},
		{paigow.ChopChit.Tiles()[1], "Seven", "七", true, 3, 3},
		{six, "Six", "六", true, 4, 0},
		{paigow.ChopNg.Tiles()[0], "Five", "五", true, 5, 4},
		{paigow.ChopNg.Tiles()[1], "Five", "五", true, 5, 4},
		{three, "Three", "三", true, 6, 0},
	}

	civilTiles = only(paigow.ChopGow.Tiles()[0]) - 1
)

func civil(kind paigow.Kind, name, chinese string, family int) Face {
	return Face{Tile: kind.Tiles()[0], Name: name, Chinese: chinese, Rank: int(kind) + 1, Family: family}
}

// Faces lists the 21 faces: civil and then military, each from the highest.
func Faces() []Face { return append([]Face(nil), faces...) }

// tiles are those of the set that have this face.
func (f Face) tiles() paigow.TileSet {
	if f.Military {
		return only(f.Tile)
	}
	return both(f.Tile.Kind())
}

func only(tile paigow.Tile) paigow.TileSet { return 1 << tile }
func both(kind paigow.Kind) paigow.TileSet { return only(kind.Tiles()[0]) | only(kind.Tiles()[1]) }
func count(set paigow.TileSet) int         { return bits.OnesCount32(uint32(set)) }

// listed gives a set's tiles by face, in the order of [Faces].
func listed(set paigow.TileSet) (tiles []paigow.Tile) {
	for _, face := range faces {
		for range count(set & face.tiles()) {
			tiles = append(tiles, face.Tile)
		}
	}
	return tiles
}

func spaced(set paigow.TileSet) string { return strings.Trim(fmt.Sprintf("%v", listed(set)), "[]") }

// pick finds tiles with these faces in a set, and reports the first that it lacks.
func pick(from paigow.TileSet, tiles []paigow.Tile) (picked paigow.TileSet, lacking paigow.Tile, ok bool) {
	gone := ^from
	for _, tile := range tiles {
		if !tile.Valid() {
			return 0, tile, false
		}
		if _, ok := gone.Take(tile.Face()); !ok {
			return 0, tile, false
		}
	}
	return gone & from, 0, true
}

// repeats reports whether part of a hand has the second of two twins and leaves the first. It then looks just like
// the part that has the first, and need not be listed.
func repeats(part, hand paigow.TileSet) bool {
	const seconds = 0xAAAAAAAA
	return part&seconds&civilTiles&((hand&^part)<<1) != 0
}
