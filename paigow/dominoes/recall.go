package dominoes

import (
	"math/rand/v2"
	"slices"
)

// knowledge is what a view tells of a line game.
type knowledge struct {
	deal *Deal // all that the bot can see
	// guess fills in the rest of the deal afresh, and returns the work done.
	guess func(random *rand.Rand) (work int)
}

// A hiddenTile is one in another hand, with what it cannot offer: all that the
// ends wanted when its holder drew or passed.
type hiddenTile struct {
	seat  int
	lacks halves
}

func (line) recall(r *Rules, view View) knowledge {
	d := newDeal(r)
	for seat, score := range view.Scores {
		d.before = append(d.before, score-view.Points[seat])
	}
	unseen := handOf(r.tiles)
	for _, tile := range view.Hand {
		unseen.remove(tile)
	}
	if r.game.centre {
		d.first = startingTile(view)
		unseen.remove(d.first)
	}
	d.openLine()
	lacks := make([][]halves, r.seats) // for each tile of each hand, the oldest first
	for seat := range lacks {
		lacks[seat] = make([]halves, r.handSize)
	}
	for _, e := range view.History {
		d.turn = e.Seat - 1
		held := &lacks[d.turn]
		switch e.Move.Kind {
		case Lead, Play:
			offers := r.line.offers(r, e.Move.Tile)
			i := max(0, slices.IndexFunc(*held, func(lacked halves) bool { return lacked&offers == 0 }))
			*held = slices.Delete(*held, i, i+1)
			unseen.remove(e.Move.Tile)
			r.line.place(d, e.Move)
		case Draw, Pass:
			for i := range *held {
				(*held)[i] |= r.line.wants(d)
			}
		}
		if e.Move.Kind == Draw {
			*held = append(*held, 0)
		}
	}
	d.turn = view.Seat - 1
	d.hands[d.turn] = handOf(view.Hand)
	var hidden []hiddenTile // the most constrained first
	for seat, held := range lacks {
		for _, lacked := range held {
			if seat != d.turn {
				hidden = append(hidden, hiddenTile{seat, lacked})
			}
		}
	}
	slices.SortStableFunc(hidden, func(a, b hiddenTile) int { return b.lacks.count() - a.lacks.count() })
	d.tiles = unseen.tiles()
	d.next = len(hidden)
	return knowledge{d, func(random *rand.Rand) int { return d.guessHands(hidden, random) }}
}

// startingTile is the one that was on the line before anyone moved.
func startingTile(view View) Tile {
	left := 0
	for _, e := range view.History {
		if e.Move.At.Side == Left {
			left++
		}
	}
	laid := view.Trains[0].Tiles[left]
	return tileOf(laid.Left, laid.Right)
}

// guessHands deals the unseen tiles afresh, and returns the work done. A hidden tile
// that nothing left agrees with takes whatever comes.
func (d *Deal) guessHands(tiles []hiddenTile, random *rand.Rand) (work int) {
	for seat := range d.hands {
		if seat != d.turn {
			d.hands[seat] = hand{}
		}
	}
	shuffle(d.tiles, random.IntN)
	for i, hidden := range tiles {
		rest := d.tiles[i:]
		at := slices.IndexFunc(rest, func(tile Tile) bool {
			work++
			return d.rules.line.offers(d.rules, tile)&hidden.lacks == 0
		})
		if at > 0 {
			rest[0], rest[at] = rest[at], rest[0]
		}
		d.hands[hidden.seat].add(rest[0])
	}
	// The search passed over tiles that would otherwise gather at the front.
	shuffle(d.tiles[d.next:], random.IntN)
	return work + len(d.tiles)
}
