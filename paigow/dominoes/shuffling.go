package dominoes

import (
	"fmt"
	"slices"
)

// At the worst odds allowed, a fair source fails this often once in e¹⁰⁰.
const maxRedeals = 1_000_000

// A Shuffling is all that decides, with the source of chance, what a deal hands
// out. It is known before the deal, so a player can hold a dealer to it.
type Shuffling struct {
	Set      Set   `json:"set"`
	HandSize int   `json:"hand_size"`
	Aside    *Tile `json:"aside"` // taken out of the set first
	Lot      bool  `json:"lot"`   // one shuffle, for the lead, comes before the deal's
	Rows     bool  `json:"rows"`  // a hand is played in the order it was dealt
	// Needs, if there are any, are tiles of which one must be dealt, or with
	// InEveryHand one to each seat. Until that is so, the set is shuffled again.
	Needs       []Tile `json:"needs"`
	InEveryHand bool   `json:"in_every_hand"`
}

// Shuffling says how the next deal of a match is shuffled.
func (r *Rules) Shuffling(match Match) Shuffling {
	s := r.referee.shuffling(r, match)
	s.Set = r.set
	s.HandSize = r.handSize
	if r.game.centre {
		// Only a simulation goes past the last deal, and it starts again at the top.
		half := uint8(r.set.Highest - match.Deals%r.deals)
		s.Aside = &Tile{half, half}
	}
	return s
}

// Shuffles returns how often the set was shuffled, a lot and redeals included.
func (d *Deal) Shuffles() int { return d.shuffles }

// handOut deals the hands. The winner of a lot is left in turn.
func (d *Deal) handOut(s Shuffling, below func(n int) int) error {
	if s.Lot {
		d.shuffle(s.Aside, below)
		d.turn = highestAt(d.tiles[:len(d.hands)])
	}
	d.next = len(d.hands) * s.HandSize
	d.shuffle(s.Aside, below)
	for !s.stands(d.tiles[:d.next]) {
		if d.shuffles >= maxRedeals {
			return fmt.Errorf("none of %d shuffles dealt the doubles needed: the source of chance is not uniform", maxRedeals)
		}
		d.shuffle(s.Aside, below)
	}
	clear(d.hands)
	for seat := range d.hands {
		for _, tile := range d.dealtTo(seat) {
			d.hands[seat].add(tile)
		}
	}
	return nil
}

func (d *Deal) dealtTo(seat int) []Tile {
	return d.tiles[seat*d.rules.handSize:][:d.rules.handSize]
}

func (d *Deal) shuffle(aside *Tile, below func(n int) int) {
	d.tiles = append(d.tiles[:0], d.rules.tiles...)
	if aside != nil {
		i := slices.Index(d.tiles, *aside)
		d.tiles = slices.Delete(d.tiles, i, i+1)
	}
	shuffle(d.tiles, below)
	d.shuffles++
}

// stands reports whether the tiles dealt call for no redeal.
func (s Shuffling) stands(dealt []Tile) bool {
	needed := func(tile Tile) bool { return slices.Contains(s.Needs, tile) }
	if !s.InEveryHand {
		return len(s.Needs) == 0 || slices.ContainsFunc(dealt, needed)
	}
	for hand := range slices.Chunk(dealt, s.HandSize) {
		if !slices.ContainsFunc(hand, needed) {
			return false
		}
	}
	return true
}

func (s Set) top() Tile { return Tile{uint8(s.Highest), uint8(s.Highest)} }

func (s Set) doubles() []Tile {
	doubles := make([]Tile, s.Highest+1)
	for half := range doubles {
		doubles[half] = Tile{uint8(half), uint8(half)}
	}
	return doubles
}
