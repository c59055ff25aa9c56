package dominoes

import "slices"

// A View is all that one seat may know of a deal, as plain data that shares
// nothing with the deal. Other hands appear only in the Result.
type View struct {
	Seat int    `json:"seat"` // 0 for a spectator
	Turn int    `json:"turn"` // the seat to move, or 0 once the deal is over
	Hand []Tile `json:"hand"` // in start order; none in a game with Rows
	// Rows, in a game that hides a hand from its owner too, has each seat's tiles
	// from the front, the same in every view. One that is face down is nil.
	Rows      [][]*Tile `json:"rows,omitempty"`
	HandSizes []int     `json:"hand_sizes"`     // by seat
	Points    []int     `json:"points"`         // scored so far in this deal, by seat
	Scores    []int     `json:"scores"`         // in the match, those Points included, by seat
	Boneyard  int       `json:"boneyard"`       // tiles face down
	Drawable  int       `json:"drawable"`       // how many of those can be drawn
	Centre    *Tile     `json:"centre"`         // the double that trains run from, unless it is among their Tiles
	Trains    []Train   `json:"trains"`         // the line and then any arms, or the trains by seat and then the shared one
	Note      string    `json:"note,omitempty"` // a sentence on the layout, such as what the ends count
	History   []Event   `json:"history"`        // every move of the deal
	Legal     []Move    `json:"legal"`          // empty unless it is this seat's turn
	Result    *Result   `json:"result"`         // nil until the deal is over
}

// View returns what a seat may know. Any number that is not a seat, such as 0,
// gives a spectator's view.
func (d *Deal) View(seat int) View {
	v := View{Turn: d.Turn(), Boneyard: len(d.tiles) - d.next, Drawable: d.drawable(), Trains: d.trains()}
	if d.rules.hasSeats(seat) {
		v.Seat = seat
		if d.rows == nil {
			v.Hand = d.hands[seat-1].tiles()
		}
		if seat == v.Turn {
			v.Legal = d.Legal()
		}
	}
	for i := range d.hands {
		v.HandSizes = append(v.HandSizes, int(d.hands[i].size))
		v.Points = append(v.Points, int(d.points[i]))
		v.Scores = append(v.Scores, d.total(i))
	}
	for _, row := range d.rows {
		v.Rows = append(v.Rows, row.show())
	}
	v.Note = d.SayNote().String()
	if d.rules.game.centre && !d.started {
		v.Centre = new(d.first)
	}
	v.History = make([]Event, len(d.history))
	for i := range v.History {
		v.History[i] = d.event(i)
	}
	if result, over := d.Result(); over {
		v.Result = &result
	}
	return v
}

// LastEvent returns the latest move as anyone sees it, or false if none has been made.
func (d *Deal) LastEvent() (Event, bool) {
	if len(d.history) == 0 {
		return Event{}, false
	}
	return d.event(len(d.history) - 1), true
}

func (d *Deal) event(i int) Event {
	e := Event{Seat: int(d.history[i].seat) + 1, Move: d.history[i].move}
	first, _ := slices.BinarySearchFunc(d.remarks, i, func(r remark, i int) int { return r.event - i })
	for _, r := range d.remarks[first:] {
		if r.event != i {
			break
		}
		e.Points += r.points
		if r.shown != nil {
			e.Shown = new(*r.shown)
		}
	}
	return e
}
