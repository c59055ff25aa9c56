package tiengow

import "github.com/paigow/paigow/paigow"

// A View is all that one seat may know of a deal. Its arrays are by seat, from seat 1.
type View struct {
	// Seat is 0 for a spectator.
	Seat int
	Bank Bank
	// Hand is in the order of [Faces], as is every list of tiles.
	Hand []paigow.Tile
	// Tricks are those taken, and then the one being played if it has been led.
	Tricks []Trick
	Stacks [Seats]int
	// Bonuses are what each seat has gained or lost by them so far.
	Bonuses [Seats]int
	// Legal are the seat's moves, if it is their turn: those face up, and then the discards from the cheapest.
	Legal []Move
	// MustDiscard says that the last-trick rule leaves them no play face up.
	MustDiscard bool
}

// A Trick is a lead and what followed it.
type Trick struct {
	Plays []Play
	// Best is the seat that took it or, until all have played, has the best play so far.
	Best int
}

// A Play is a seat's move in a trick. Another seat's discard has no tiles until the deal is over.
type Play struct {
	Seat int
	Move
}

// View is what a seat may know now. Any number that is no seat gives a spectator's.
func (d *Deal) View(seat int) View {
	view := View{Bank: d.bank, Stacks: d.stacks, Bonuses: net(d.bonuses(nil))}
	if seat >= 1 && seat <= Seats {
		view.Seat = seat
		view.Hand = listed(d.hands[seat-1])
	}
	for _, t := range d.tricks {
		if t.lead == nil {
			break
		}
		shown := Trick{Best: t.holder}
		for i, p := range t.plays[:t.playsMade] {
			player := after(t.leader, i)
			if p.faceDown && player != seat && d.winner == 0 {
				p.tiles = 0
			}
			shown.Plays = append(shown.Plays, Play{player, p.move()})
		}
		view.Tricks = append(view.Tricks, shown)
	}
	if view.Seat != 0 && seat == d.turn {
		for _, p := range d.legal() {
			view.Legal = append(view.Legal, p.move())
		}
		view.MustDiscard = d.mustDiscard()
	}
	return view
}

func (p play) move() Move { return Move{listed(p.tiles), p.faceDown} }
