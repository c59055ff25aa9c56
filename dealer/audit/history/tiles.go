package history

import (
	"github.com/paigow/paigow/paigow"
)

// A piece is a tile as it was typed. A name, such as "gee", does not say which of its pair is meant.
type piece uint8

const named piece = 0x80

func (p piece) tile() paigow.Tile { return paigow.Tile(p &^ named) }
func (p piece) isNamed() bool     { return p&named != 0 }

// pieces are two hands as they were typed, which one set may be unable to supply.
type pieces [4]piece

// take adds the pieces to a set: the faces, or else the names, which should
// come after every face. It returns the tiles, and a piece that the set has run out of.
func (ps pieces) take(set *paigow.TileSet, names bool, tiles *[4]paigow.Tile) (lacking piece, ok bool) {
	for i, p := range ps {
		if p.isNamed() != names {
			continue
		}
		if tiles[i], ok = set.Take(p.tile()); !ok && names {
			tiles[i], ok = set.Take(p.tile().Kind().Tiles()[1])
		}
		if !ok {
			return p, false
		}
	}
	return 0, true
}

// setting fails if one set could not supply the four tiles.
func (ps pieces) setting() (paigow.Setting, bool) {
	var set paigow.TileSet
	var t [4]paigow.Tile
	if _, ok := ps.take(&set, false, &t); !ok {
		return paigow.Setting{}, false
	}
	if _, ok := ps.take(&set, true, &t); !ok {
		return paigow.Setting{}, false
	}
	// The four tiles are known to differ, so none of these fails.
	one, _ := paigow.NewHand(t[0], t[1])
	other, _ := paigow.NewHand(t[2], t[3])
	setting, _ := paigow.NewSetting(one, other)
	return setting, true
}

// same reports whether two records could be of the same two hands.
func (ps pieces) same(other pieces) bool {
	if ps == other {
		return true
	}
	match := func(a, b piece) bool {
		return a == b || (a|b).isNamed() && a.tile().Kind() == b.tile().Kind()
	}
	hand := func(i, j int) bool {
		return match(ps[i], other[j]) && match(ps[i+1], other[j+1]) || match(ps[i], other[j+1]) && match(ps[i+1], other[j])
	}
	return hand(0, 0) && hand(2, 2) || hand(0, 2) && hand(2, 0)
}

func (ps pieces) String() string {
	return ps[0].tile().String() + " " + ps[1].tile().String() + " / " + ps[2].tile().String() + " " + ps[3].tile().String()
}
