package tiengow

import (
	"cmp"
	"slices"

	"github.com/paigow/paigow/paigow"
)

// legal lists the turn's plays, no two alike: those face up, and then the discards from the cheapest.
func (d *Deal) legal() []play {
	hand, t := d.hands[d.turn-1], &d.tricks[d.taken]
	if d.dealtWin != "" {
		return []play{{tiles: hand}}
	}
	plays := d.faceUp(nil)
	if t.lead == nil {
		return plays
	}
	up := len(plays)
	for part := hand; part != 0; part = (part - 1) & hand {
		if count(part) == t.size && !repeats(part, hand) {
			plays = append(plays, play{part, true})
		}
	}
	slices.SortStableFunc(plays[up:], func(a, b play) int { return cmp.Compare(worth(hand&^b.tiles), worth(hand&^a.tiles)) })
	return plays
}

// faceUp appends the turn's leads, or its plays that beat the best so far, each kind from the highest.
func (d *Deal) faceUp(plays []play) []play {
	hand := d.hands[d.turn-1]
	t := &d.tricks[d.taken]
	candidates := combinations
	if t.lead != nil {
		if d.mustDiscard() {
			return plays
		}
		candidates = ofKind[t.lead.kind]
	}
	for i := range candidates {
		if c := &candidates[i]; c.tiles&^hand == 0 && !repeats(c.tiles, hand) && (t.lead == nil || d.rules.takes(c, t)) {
			plays = append(plays, play{tiles: c.tiles})
		}
	}
	return plays
}

// worth is a rough measure of the tricks in a hand: high tiles count, and so does each tile's company in a lead.
func worth(hand paigow.TileSet) (total int) {
	for rest := hand; rest != 0; rest &= rest - 1 {
		total += tileWorth(rest&-rest, hand)
	}
	return total
}

func tileWorth(tile, hand paigow.TileSet) int {
	s := &standings[count(tile-1)]
	return s.height + 5*count(s.company&hand)
}

// A standing is how high a tile stands alone, and the tiles that it can be led with.
type standing struct {
	height  int
	company paigow.TileSet
}

var standings = func() (all [paigow.TileCount]standing) {
	heights := map[Kind][]int{CivilSingle: {24, 17, 12, 9, 7, 5, 4, 3, 2, 1, 0}, MilitarySingle: {22, 13, 8, 5, 2, 1}}
	for tile := range paigow.Tile(paigow.TileCount) {
		for _, c := range combinations {
			if c.tiles == only(tile) {
				all[tile].height = heights[c.kind][c.rank-1]
			} else if c.tiles.Has(tile) {
				all[tile].company |= c.tiles &^ only(tile)
			}
		}
	}
	return all
}()
