package dominoes

// An end is a place on the table where a tile can go.
type end struct {
	at End
	// shows has the open half, twice, or both halves of a matador that lies crosswise.
	shows Tile
	// last numbers the tile at this end among those laid, from 1. It is 0 before any.
	last   uint16
	double bool // that tile is one
	// angle is an arm's, as in [Branch].
	angle uint16
}

// addEnds gives a train ends, which show nothing until it is led.
func (d *Deal) addEnds(id TrainID, sides ...Side) {
	for _, side := range sides {
		d.ends = append(d.ends, end{at: End{id, side}})
	}
}

// endAt returns nil if there is no such end.
func (d *Deal) endAt(at End) *end {
	for i := range d.ends {
		if d.ends[i].at == at {
			return &d.ends[i]
		}
	}
	return nil
}

// lay puts a tile on the table. The caller takes it from the hand.
func (d *Deal) lay(m Move) {
	d.laid++
	if m.Kind == Play {
		d.show(m.At, m.Tile, m.Open)
		return
	}
	left, right := m.Tile.Low, m.Tile.High
	if m.Open == BothHalves {
		left, right = BothHalves, BothHalves
	}
	d.show(End{m.At.Train, Left}, m.Tile, left)
	d.show(End{m.At.Train, Right}, m.Tile, right)
}

// show makes the tile just laid the last on an end.
func (d *Deal) show(at End, tile Tile, open uint8) {
	e := d.endAt(at)
	e.shows = Tile{open, open}
	e.last = uint16(d.laid)
	e.double = tile.IsDouble()
	if open == BothHalves {
		e.shows = tile
	}
}
