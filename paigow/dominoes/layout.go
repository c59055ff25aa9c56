package dominoes

import "slices"

// A Train is the line, an arm of a spinner, or one train, as it lies.
type Train struct {
	ID     TrainID   `json:"id"`
	Owner  int       `json:"owner"`          // a seat, or 0
	From   *Branch   `json:"from,omitempty"` // where an arm grows from
	Tiles  []Laid    `json:"tiles"`          // left to right, or outward from the centre or the spinner
	Ends   []OpenEnd `json:"ends"`           // none before a lead
	Marked bool      `json:"marked"`         // anyone may play on it
	Cover  bool      `json:"cover"`          // its last tile is a double that must be covered first
}

// A Branch is where an arm leaves a train that is listed before it.
type Branch struct {
	Train TrainID `json:"train"`
	Index int     `json:"index"` // of the spinner, in that train's Tiles
	// Angle is in degrees counterclockwise from the way those Tiles run: with
	// them drawn left to right, 90 is up and 270 down.
	Angle int `json:"angle"`
}

// A Laid tile has its halves in the order they lie.
type Laid struct {
	Left      uint8 `json:"left"`
	Right     uint8 `json:"right"`
	Crosswise bool  `json:"crosswise"`         // a double, or a matador under that option
	Spinner   bool  `json:"spinner,omitempty"` // arms grow from it, now or later
}

// An OpenEnd is an end and what it shows. At.String is its name.
type OpenEnd struct {
	At    End   `json:"at"`
	Shows []int `json:"shows"` // one half, or both of a crosswise matador
}

func (d *Deal) trains() []Train {
	var trains []Train
	for _, e := range d.ends {
		if len(trains) == 0 || trains[len(trains)-1].ID != e.at.Train {
			trains = append(trains, d.trainAt(e, trains))
		}
		train := &trains[len(trains)-1]
		if e.at.Side == Tip || len(train.Tiles) > 0 {
			train.Ends = append(train.Ends, OpenEnd{e.at, slices.Compact([]int{int(e.shows.Low), int(e.shows.High)})})
		}
	}
	return trains
}

// trainAt gives the train that has an end, without its Ends. An arm grows from one of the earlier trains.
func (d *Deal) trainAt(e end, earlier []Train) Train {
	id := e.at.Train
	train := Train{ID: id, Tiles: d.tilesOn(id)}
	if id <= maxSeats {
		train.Owner = int(id)
	}
	if half, _, isArm := id.arm(); isArm {
		train.From = branchFrom(earlier, Laid{Left: half, Right: half, Crosswise: true, Spinner: true}, int(e.angle))
	}
	d.rules.referee.markTrain(d, &train)
	return train
}

func branchFrom(trains []Train, spinner Laid, angle int) *Branch {
	for _, train := range trains {
		if i := slices.Index(train.Tiles, spinner); i >= 0 {
			return &Branch{train.ID, i, angle}
		}
	}
	return nil
}

// tilesOn reads a train from the history, which spares play from keeping it.
func (d *Deal) tilesOn(id TrainID) []Laid {
	var left, right []Laid
	nth := uint16(0)
	add := func(m Move) {
		nth++
		if m.At.Train != id {
			return
		}
		laid := Laid{m.Tile.Low, m.Tile.High, m.Tile.IsDouble() || m.Open == BothHalves, d.spinners[m.Tile.Low] == nth}
		if m.Kind == Play && !laid.Crosswise {
			laid.Left = m.Tile.other(m.Open)
			laid.Right = m.Open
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
	if d.started {
		add(Move{Kind: Lead, Tile: d.first})
	}
	for _, e := range d.history {
		if e.move.lays() {
			add(e.move)
		}
	}
	slices.Reverse(left)
	return append(left, right...)
}
