package dominoes

import "slices"

// A View is all that one seat may know of a deal, as plain data that shares
// nothing with the deal. Other hands appear only in the Result.
type View struct {
	Seat      int     `json:"seat"`       // 0 for a spectator
	Turn      int     `json:"turn"`       // the seat to move, or 0 once the deal is over
	Hand      []Tile  `json:"hand"`       // in start order
	HandSizes []int   `json:"hand_sizes"` // by seat
	Points    []int   `json:"points"`     // scored so far in this deal, by seat
	Boneyard  int     `json:"boneyard"`   // tiles face down
	Drawable  int     `json:"drawable"`   // how many of those can be drawn
	Centre    *Tile   `json:"centre"`     // the double that Mexican trains run from
	Trains    []Train `json:"trains"`     // the line alone, or the trains by seat and then the shared one
	History   []Event `json:"history"`    // every move of the deal
	Legal     []Move  `json:"legal"`      // empty unless it is this seat's turn
	Result    *Result `json:"result"`     // nil until the deal is over
}

// A Train is the line, or one train, as it lies.
type Train struct {
	ID     TrainID   `json:"id"`
	Owner  int       `json:"owner"`  // a seat, or 0
	Tiles  []Laid    `json:"tiles"`  // left to right, or outward from the centre
	Ends   []OpenEnd `json:"ends"`   // none before a lead
	Marked bool      `json:"marked"` // anyone may play on it
	Cover  bool      `json:"cover"`  // its last tile is a double that must be covered first
}

// A Laid tile has its halves in the order they lie.
type Laid struct {
	Left      uint8 `json:"left"`
	Right     uint8 `json:"right"`
	Crosswise bool  `json:"crosswise"` // a double, or a matador under that option
}

// An OpenEnd is an end and what it shows.
type OpenEnd struct {
	At    End   `json:"at"`
	Shows []int `json:"shows"` // one half, or both of a crosswise matador
}

// View returns what a seat may know. Any number that is not a seat, such as 0,
// gives a spectator's view.
func (d *Deal) View(seat int) View {
	v := View{Turn: d.Turn(), Boneyard: len(d.tiles) - d.next, Drawable: d.drawable(), Trains: d.trains()}
	if d.rules.hasSeats(seat) {
		v.Seat, v.Hand = seat, d.hands[seat-1].tiles()
		if seat == v.Turn {
			v.Legal = d.Legal()
		}
	}
	for i := range d.hands {
		v.HandSizes = append(v.HandSizes, int(d.hands[i].size))
		v.Points = append(v.Points, int(d.points[i]))
	}
	if d.rules.game.centre {
		v.Centre = new(d.first)
	}
	v.History = make([]Event, len(d.history))
	for i, e := range d.history {
		v.History[i] = Event{int(e.seat) + 1, e.move}
	}
	if result, over := d.Result(); over {
		v.Result = &result
	}
	return v
}

func (d *Deal) trains() []Train {
	var trains []Train
	for _, e := range d.ends {
		at, id := e.at, e.at.Train
		if len(trains) == 0 || trains[len(trains)-1].ID != id {
			train := Train{ID: id, Tiles: d.tilesOn(id), Marked: d.marked.has(id), Cover: id != Line && id == d.toCover}
			if id <= maxSeats {
				train.Owner = int(id)
			}
			trains = append(trains, train)
		}
		if train := &trains[len(trains)-1]; at.Side == Tip || len(train.Tiles) > 0 {
			train.Ends = append(train.Ends, OpenEnd{at, slices.Compact([]int{int(e.shows.Low), int(e.shows.High)})})
		}
	}
	return trains
}

// tilesOn reads a train from the history, which spares play from keeping it.
func (d *Deal) tilesOn(id TrainID) []Laid {
	var left, right []Laid
	for _, e := range d.history {
		m := e.move
		if !m.lays() || m.At.Train != id {
			continue
		}
		laid := Laid{m.Tile.Low, m.Tile.High, m.Tile.IsDouble() || m.Open == BothHalves}
		if m.Kind == Play && !laid.Crosswise {
			laid.Left, laid.Right = m.Tile.other(m.Open), m.Open
			if m.At.Side == Left {
				laid.Left, laid.Right = laid.Right, laid.Left
			}
		}
		if m.At.Side == Left {
			left = append(left, laid)
		} else {
			right = append(right, laid)
		}
	}
	slices.Reverse(left)
	return append(left, right...)
}
