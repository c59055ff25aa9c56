package dominoes

import (
	"slices"

	"github.com/paigow/paigow/paigow/phrase"
)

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

// SayEnd names an end of the line, or of an arm, by the tile that lies there: "the 3-6 end". That stays true however
// the line is bent to fit a table. Where another end has such a tile too, and on a train, the name is that of [End.Say].
func (d *Deal) SayEnd(at End) phrase.Phrase {
	e := d.endAt(at)
	if _, _, isArm := at.Train.arm(); e == nil || e.last == 0 || at.Train != Line && !isArm {
		return at.Say()
	}
	tile := d.lastTile(e)
	for i := range d.ends {
		if other := &d.ends[i]; other != e && d.lastTile(other) == tile {
			return at.Say()
		}
	}
	return phrase.Of("the %s end", tile)
}

// lastTile is the outermost tile at an end of the line or of an arm. An arm with none has its spinner.
func (d *Deal) lastTile(e *end) Tile {
	onLine := e.at.Train == Line
	for _, earlier := range slices.Backward(d.history) {
		if m := earlier.move; m.Kind == Play && m.At == e.at || m.Kind == Lead && onLine {
			return m.Tile
		}
	}
	return when(onLine, d.first, e.shows)
}
