package dominoes

import (
	"cmp"
	"math/rand/v2"
	"slices"

	"github.com/paigow/paigow/paigow/phrase"
)

// The default bot's budget in a line game. Work counts the moves listed and the
// tiles dealt, so that large sets take fewer samples rather than more time.
const (
	maxSamples    = 100
	maxCandidates = 12
	maxWork       = 60_000
)

func (line) howChosen() phrase.Phrase {
	return phrase.Of("Nothing tried did clearly better when the deal was played out with guesses at the unseen tiles.")
}

// choose deals the unseen tiles in ways that agree with the play so far,
// and plays each candidate out in each. It leaves the rule of thumb only for a
// move that did better by more than luck would explain.
func (line) choose(r *Rules, view View, random *rand.Rand) Move {
	known := r.line.recall(r, view)
	moves := known.candidates(view.Legal)
	gains := make([]gain, len(moves)) // over moves[0]
	trial, seat := newDeal(r), view.Seat-1
	source := rand.NewPCG(0, 0)
	luck := rand.New(source)
	samples := 0
	for work := 0; samples < maxSamples && work < maxWork && len(moves) > 1; samples++ {
		work += known.guess(random)
		seed := random.Uint64()
		usual := 0
		for i, m := range moves {
			// The same luck for every candidate leaves less noise between them.
			source.Seed(seed, seed)
			trial.copyFrom(known.deal)
			trial.apply(m)
			for !trial.over {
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

// isClear reports whether a gain is more than luck: over half a standard error after a full
// count of samples, and more after fewer. Integers make the answer the same on every machine.
func (g gain) isClear(samples int) bool {
	return 4*g.sum*g.sum*int64(samples)*int64(samples) > g.squares*maxSamples*maxSamples
}

// candidates returns the best moves by the rule of thumb, the best first,
// without those that only repeat a play on an end that shows the same.
func (k knowledge) candidates(legal []Move) []Move {
	var moves []Move
	for _, m := range legal {
		if !slices.ContainsFunc(moves, func(kept Move) bool { return k.deal.playsAlike(kept, m) }) {
			moves = append(moves, m)
		}
	}
	slices.SortStableFunc(moves, func(a, b Move) int { return cmp.Compare(ruleOfThumb(k.deal, b), ruleOfThumb(k.deal, a)) })
	return moves[:min(len(moves), maxCandidates)]
}

func (d *Deal) playsAlike(a, b Move) bool {
	if a.Kind != Play || b.Kind != Play || d.rules.game.scoresInPlay {
		return false
	}
	return a.Tile == b.Tile && a.Open == b.Open && d.endAt(a.At).shows == d.endAt(b.At).shows
}

// ruleOfThumb values a move: score what can be scored, then play heavy tiles,
// and those whose halves the hand can spare. Keep matadors for last.
func ruleOfThumb(d *Deal, m Move) int {
	if !m.lays() {
		return -2
	}
	if d.rules.line.offers(d.rules, m.Tile) == anyMatador {
		return -1
	}
	spare := min(d.hand().suit(m.Tile.Low), 2) + min(d.hand().suit(m.Tile.High), 2) - 2
	if m.Tile.IsDouble() {
		spare = spare/2 + 1
	}
	return 1000*d.gainFrom(m) + m.Tile.Pips() + 2*spare*d.rules.set.Highest
}

// gainFrom is what the points are worth that laying a tile would score at once.
func (d *Deal) gainFrom(m Move) int {
	if !d.rules.game.scoresInPlay {
		return 0
	}
	var room [16]end
	ends := append(room[:0], d.ends...)
	before := d.state
	remarks := len(d.remarks)
	own := d.own
	if own != nil {
		d.own = d.rules.keeper.newOwnState()
		d.own.copyFrom(own)
	}

	d.rules.line.place(d, m)
	points := d.points[d.turn] - before.points[d.turn]

	d.ends = append(d.ends[:0], ends...)
	d.state = before
	d.remarks = d.remarks[:remarks]
	d.own = own
	return d.rules.worthOf(int(points))
}

// worthOf is what points are worth to the side that takes them.
func (r *Rules) worthOf(points int) int {
	if r.game.lowestWins {
		return -points
	}
	return points
}

// quickMove plays the bot's own seat by the rule of thumb, and others at random.
func (k knowledge) quickMove(d *Deal, legal []Move, random *rand.Rand) Move {
	switch {
	case len(legal) == 1:
		return legal[0]
	case d.turn == k.deal.turn:
		best, most := legal[0], ruleOfThumb(d, legal[0])
		for _, m := range legal[1:] {
			if worth := ruleOfThumb(d, m); worth > most {
				best, most = m, worth
			}
		}
		return best
	}
	return legal[random.IntN(len(legal))]
}

// advantage is what a seat's side gained on the others, with a little extra
// for the win itself.
func advantage(d *Deal, seat int) int {
	win := 10
	switch {
	case d.stopped: // the match is won
		win = d.rules.target
	case d.rules.game.scoresInPlay: // the points say it all, and are too few to add to
		win = 0
	}
	sides, total := d.rules.sides(), 0
	for side := range sides {
		gain := d.rules.worthOf(int(d.points[side]))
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
