package dominoes

import (
	"cmp"
	"math/rand/v2"
	"slices"
)

// The default bot's budget in a line game. Work counts the moves listed and the
// tiles dealt, so that large sets take fewer samples rather than more time.
const (
	maxSamples    = 100
	maxCandidates = 12
	maxWork       = 60_000
)

// sampledMove deals the unseen tiles in ways that agree with the play so far,
// and plays each candidate out in each. It leaves the rule of thumb only for a
// move that did better by more than luck would explain.
func sampledMove(r *Rules, view View, random *rand.Rand) Move {
	known := recall(r, view)
	moves := known.candidates(view.Legal)
	gains := make([]gain, len(moves)) // over moves[0]
	trial, seat := newDeal(r), view.Seat-1
	source := rand.NewPCG(0, 0)
	luck := rand.New(source)
	samples := 0
	for work := 0; samples < maxSamples && work < maxWork && len(moves) > 1; samples++ {
		work += known.guess(random)
		seed, usual := random.Uint64(), 0
		for i, m := range moves {
			// The same luck for every candidate leaves less noise between them.
			source.Seed(seed, seed)
			trial.copyFrom(known.deal)
			for trial.apply(m); !trial.over; {
				work += 1 + len(trial.legal)
				trial.apply(known.quickMove(trial, trial.legal, luck))
			}
			if i == 0 {
				usual = advantage(trial, seat)
			}
			gains[i].add(advantage(trial, seat) - usual)
		}
	}
	best := 0
	for i, g := range gains {
		if g.sum > gains[best].sum && g.isClear(samples) {
			best = i
		}
	}
	return moves[best]
}

type gain struct{ sum, squares int64 }

func (g *gain) add(n int) {
	g.sum += int64(n)
	g.squares += int64(n) * int64(n)
}

// isClear asks for half a standard error from a full count of samples, and for
// more from fewer. Integers make the answer the same on every machine.
func (g gain) isClear(samples int) bool {
	return 4*g.sum*g.sum*int64(samples)*int64(samples) > g.squares*maxSamples*maxSamples
}

// candidates returns the best moves by the rule of thumb, the best first,
// without those that only repeat a play on an end that shows the same.
func (k knowledge) candidates(legal []Move) []Move {
	var moves []Move
	for _, m := range legal {
		repeats := func(kept Move) bool {
			return m.Kind == Play && kept.Tile == m.Tile && kept.Open == m.Open && k.deal.endAt(kept.At).shows == k.deal.endAt(m.At).shows
		}
		if !slices.ContainsFunc(moves, repeats) {
			moves = append(moves, m)
		}
	}
	slices.SortStableFunc(moves, func(a, b Move) int { return cmp.Compare(k.thumb(k.deal, b), k.thumb(k.deal, a)) })
	return moves[:min(len(moves), maxCandidates)]
}

// thumb is the rule of thumb: play heavy tiles, and those whose halves the hand
// can spare. Keep matadors for last.
func (k knowledge) thumb(d *Deal, m Move) int {
	if d.rules.line.offers(d.rules, m.Tile) == anyMatador {
		return -1
	}
	spare := min(d.hand().suit(m.Tile.Low), 2) + min(d.hand().suit(m.Tile.High), 2) - 2
	if m.Tile.IsDouble() {
		spare = spare/2 + 1
	}
	return m.Tile.Pips() + 2*spare*d.rules.set.Highest
}

// quickMove plays the bot's own seat by the rule of thumb, and others at random.
func (k knowledge) quickMove(d *Deal, legal []Move, random *rand.Rand) Move {
	switch {
	case len(legal) == 1:
		return legal[0]
	case d.turn == k.deal.turn:
		return slices.MaxFunc(legal, func(a, b Move) int { return cmp.Compare(k.thumb(d, a), k.thumb(d, b)) })
	}
	return legal[random.IntN(len(legal))]
}

// advantage is what a seat's side gained on the others, with a little extra
// for the win itself.
func advantage(d *Deal, seat int) int {
	const win = 10
	sides, total := d.rules.sides(), 0
	for side := range sides {
		gain := int(d.points[side])
		if d.winners.has(trainOf(side)) {
			gain += win
		}
		if side == seat%sides {
			total += gain * (sides - 1)
		} else {
			total -= gain
		}
	}
	return total
}

// knowledge is what a view tells of a line game.
type knowledge struct {
	deal   *Deal        // the public state and the bot's hand; guess fills in the rest
	hidden []hiddenTile // the most constrained first
}

// A hiddenTile is one in another hand, with what it cannot offer: all that the
// ends wanted when its holder drew or passed.
type hiddenTile struct {
	seat  int
	lacks halves
}

func recall(r *Rules, view View) knowledge {
	d := newDeal(r)
	d.turn, d.hands[view.Seat-1] = view.Seat-1, handOf(view.Hand)
	d.addEnds(Line, Left, Right)
	unseen := handOf(r.tiles)
	for _, tile := range view.Hand {
		unseen.remove(tile)
	}
	lacks := make([][]halves, r.seats) // for each tile of each hand, the oldest first
	for seat := range lacks {
		lacks[seat] = make([]halves, r.handSize)
	}
	for _, e := range view.History {
		held := &lacks[e.Seat-1]
		if e.Move.lays() {
			offers := r.line.offers(r, e.Move.Tile)
			i := max(0, slices.IndexFunc(*held, func(lacked halves) bool { return lacked&offers == 0 }))
			*held = slices.Delete(*held, i, i+1)
			unseen.remove(e.Move.Tile)
			d.lay(e.Move)
			continue
		}
		for i := range *held {
			(*held)[i] |= r.line.wants(d)
		}
		if e.Move.Kind == Draw {
			*held = append(*held, 0)
		}
	}
	k := knowledge{deal: d}
	for seat, held := range lacks {
		for _, lacked := range held {
			if seat != d.turn {
				k.hidden = append(k.hidden, hiddenTile{seat, lacked})
			}
		}
	}
	slices.SortStableFunc(k.hidden, func(a, b hiddenTile) int { return b.lacks.count() - a.lacks.count() })
	d.tiles, d.next = unseen.tiles(), len(k.hidden)
	return k
}

// guess deals the unseen tiles afresh, and returns the work done. A hidden tile
// that nothing left agrees with takes whatever comes.
func (k knowledge) guess(random *rand.Rand) (work int) {
	d := k.deal
	for seat := range d.hands {
		if seat != d.turn {
			d.hands[seat] = hand{}
		}
	}
	shuffle(d.tiles, random.IntN)
	for i, hidden := range k.hidden {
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
