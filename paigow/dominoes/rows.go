package dominoes

import "slices"

// A row is a hand that lies in order on the table, where its owner sees no more of it than anyone else.
type row []rowTile

type rowTile struct {
	tile   Tile
	faceUp bool
	seen   bool // it has been face up
}

// layRows puts each seat's tiles face down, in the order they were dealt.
func (d *Deal) layRows() {
	d.rows = make([]row, len(d.hands))
	for seat := range d.rows {
		for _, tile := range d.dealtTo(seat) {
			d.rows[seat] = append(d.rows[seat], rowTile{tile: tile})
		}
	}
}

func (d *Deal) copyRows(from []row) {
	if len(d.rows) != len(from) {
		d.rows = make([]row, len(from))
	}
	for seat := range from {
		d.rows[seat] = append(d.rows[seat][:0], from[seat]...)
	}
}

func (r row) findFaceUp(tile Tile) int {
	return slices.IndexFunc(r, func(t rowTile) bool { return t.faceUp && t.tile == tile })
}

// sendBack moves the first tile to the back.
func (r row) sendBack(faceUp bool) {
	first := r[0]
	first.faceUp = faceUp
	copy(r, r[1:])
	r[len(r)-1] = first
}

// show gives the row as anyone sees it.
func (r row) show() []*Tile {
	shown := make([]*Tile, len(r))
	for i, t := range r {
		if t.faceUp {
			shown[i] = new(t.tile)
		}
	}
	return shown
}
