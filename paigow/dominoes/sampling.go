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
// plays each candidate out in each, and returns the one that scored best.
func sampledMove(r *Rules, j joints, view View, random *rand.Rand) Move {
	known := recall(r, j, view)
	moves := candidates(known.deal, view.Legal)
	totals := make([]int, len(moves))
	trial, seat, work := newDeal(r), view.Seat-1, 0
	source := rand.NewPCG(0, 0)
	luck := rand.New(source)
	for sample := 0; sample < maxSamples && work < maxWork && len(moves) > 1; sample++ {
		work += known.guess(random)
		seed := random.Uint64()
		for i, m := range moves {
			// The same luck for every candidate leaves less noise between them.
			source.Seed(seed, seed)
			trial.copyFrom(known.deal)
			for trial.apply(m); !trial.over; {
				work += 1 + len(trial.legal)
				trial.apply(quickMove(trial, seat, luck))
			}
			totals[i] += advantage(trial, seat)
		}
	}
	return moves[slices.Index(totals, slices.Max(totals))]
}

// candidates returns the heaviest moves, without those that only repeat a play
// on an end that shows the same.
func candidates(d *Deal, legal []Move) []Move {
	var moves []Move
	for _, m := range legal {
		twin := m
		twin.At.Side = Left
		if shows := d.shows[m.At.Train]; m.At.Side != Right || shows[Left] != shows[Right] || !slices.Contains(moves, twin) {
			moves = append(moves, m)
		}
	}
	slices.SortStableFunc(moves, func(a, b Move) int { return cmp.Compare(b.Tile.Pips(), a.Tile.Pips()) })
	return moves[:min(len(moves), maxCandidates)]
}

// quickMove plays the others at random, and the bot's own seat by a rule of
// thumb: doubles and heavy tiles first, keeping an answer to the half left open.
func quickMove(d *Deal, seat int, random *rand.Rand) Move {
	if len(d.legal) == 1 {
		return d.legal[0]
	}
	if d.turn != seat {
		return d.legal[random.IntN(len(d.legal))]
	}
	j := d.rules.game.referee.(joints)
	best, most := d.legal[0], -1<<31
	for _, m := range d.legal {
		worth := m.Tile.Pips()
		if j.offers(d.rules, m.Tile) == anyMatador {
			worth -= 4 * maxHalf
		} else if m.Tile.IsDouble() {
			worth += d.rules.set.Highest
		}
		if worth > most {
			best, most = m, worth
		}
	}
	return best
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
	joints
	deal   *Deal        // the public state and the bot's hand; guess fills in the rest
	hidden []hiddenTile // the most constrained first
}

// A hiddenTile is one in another hand, with what it cannot offer: all that the
// ends wanted when its holder drew or passed.
type hiddenTile struct {
	seat  int
	lacks halves
}

func recall(r *Rules, j joints, view View) knowledge {
	d := newDeal(r)
	d.turn, d.hands[view.Seat-1] = view.Seat-1, handOf(view.Hand)
	d.ends = lineEnds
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
			offers := j.offers(r, e.Move.Tile)
			i := max(0, slices.IndexFunc(*held, func(lacked halves) bool { return lacked&offers == 0 }))
			*held = slices.Delete(*held, i, i+1)
			unseen.remove(e.Move.Tile)
			d.lay(e.Move)
			continue
		}
		for i := range *held {
			(*held)[i] |= j.wants(d)
		}
		if e.Move.Kind == Draw {
			*held = append(*held, 0)
		}
	}
	if ends := view.Trains[0].Ends; len(ends) > 0 {
		d.ends = nil
		for _, train := range view.Trains {
			for _, end := range train.Ends {
				d.ends = append(d.ends, end.At)
				d.shows[end.At.Train][end.At.Side] = Tile{uint8(end.Shows[0]), uint8(end.Shows[len(end.Shows)-1])}
			}
		}
	}
	k := knowledge{joints: j, deal: d}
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
			return k.offers(d.rules, tile)&hidden.lacks == 0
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
