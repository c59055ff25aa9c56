package dominoes

import (
	"errors"
	"fmt"
	"math/bits"
	"slices"

	"math/rand/v2"

	"github.com/paigow/paigow/internal/option"
	"github.com/paigow/paigow/paigow/phrase"
)

var basicTrainsGame = &game{
	name: "basic-trains", title: phrase.Term("game", "Basic Trains"),
	summary: phrase.Of("Found a train with a double. Add to your own, then to everyone else's."),
	referee: func() referee { return &basicTrains{bonus: 120} },
	presets: map[string]map[string]string{
		"quick": {"hand-size": "4"},
		"celko": {"stock": "false", "bonus": "0", "target": "120"},
	},
	defaults: Rules{seats: 4, set: Set{Highest: 12}, deals: 1, draws: true},
	minSeats: 2, maxSeats: maxSeats, smallestSet: 9,
	replaysTies: true,
}

const pointsForATile = 5

type basicTrains struct {
	trainGame
	keeps[basicTrainsState]
	bonus int
}

type basicTrainsState struct {
	playedOn trainSet // the trains added to in this turn
}

func (b *basicTrains) options(r *Rules) option.Set {
	return option.Set{
		option.Flag("stock", &r.draws, "A player who cannot play takes a tile from the stock."),
		option.Number("bonus", &b.bonus, 0, 10_000, "The points for going out."),
	}
}

func (basicTrains) handSize(r *Rules) int {
	if r.draws {
		return (len(r.tiles) - 8) / max(r.seats, 4)
	}
	return len(r.tiles) / max(r.seats, 4)
}

func (basicTrains) complete(r *Rules, _ map[string]string) error {
	if r.handSize < 2 {
		return errors.New("hand-size must be at least 2: one tile founds a train")
	}
	if r.chanceOfStarting() < 1.0/10_000 {
		return fmt.Errorf("with %d hands of %d from the %s set, fewer than 1 deal in 10,000 gives everyone a double: "+
			"choose fewer seats, larger hands or a larger set",
			r.seats, r.handSize, r.set)
	}
	return nil
}

func (b basicTrains) describe(r *Rules) []phrase.Phrase {
	return []phrase.Phrase{
		phrase.Of("The tiles are dealt again until everyone has a double. " +
			"The holder of the highest begins, and each in turn lays a double to found a train with two ends."),
		paragraph(
			phrase.Of("In a turn, add one matching tile to your own train. Then you may add one to each other train, or end the turn."),
			when(r.draws,
				phrase.Of("If you cannot add to your own train, you take one tile from the stock, or pass when it is empty."),
				phrase.Of("If you cannot add to your own train, you pass."))),
		phrase.Of("Going out scores %s, and %d for each tile in the other hands. "+
			"If nobody can move, the fewest tiles win, then the fewest pips, and score only for the tiles. A tied deal is dealt again.",
			countPoints(b.bonus), pointsForATile),
	}
}

// chanceOfStarting is the chance that every hand has a double, by inclusion and
// exclusion over the hands that have none.
func (r *Rules) chanceOfStarting() float64 {
	tiles := len(r.tiles)
	plain := tiles - (r.set.Highest+1)*r.set.copies()
	chance, term := 1.0, 1.0
	for k := range r.seats {
		term *= -float64(r.seats-k) / float64(k+1)
		for i := k * r.handSize; i < (k+1)*r.handSize; i++ {
			term *= float64(max(plain-i, 0)) / float64(tiles-i)
		}
		chance += term
	}
	return chance
}

func (basicTrains) shuffling(r *Rules, _ Match) Shuffling {
	return Shuffling{Needs: r.set.doubles(), InEveryHand: true}
}

func (basicTrains) begin(d *Deal, _ Match) {
	for seat := range d.hands {
		d.addEnds(trainOf(seat), Left, Right)
	}
	_, d.turn = d.highestDealt()
}

func (b basicTrains) appendLegal(moves []Move, d *Deal) []Move {
	own, before := trainOf(d.turn), len(moves)
	if d.laid < len(d.hands) {
		for half := range uint8(maxHalf + 1) {
			if double := (Tile{half, half}); d.hand().has(double) {
				moves = append(moves, Move{Kind: Lead, Tile: double, At: End{Train: own}})
			}
		}
		return moves
	}
	playedOn := b.own(d).playedOn
	moves = d.appendTrainPlays(moves, func(id TrainID) bool { return !playedOn.has(id) && (id == own || playedOn != 0) })
	switch {
	case playedOn != 0:
		// Ending the turn unasked would show that nothing else in the hand fits.
		return append(moves, Move{Kind: EndTurn})
	case len(moves) > before:
		return moves
	case d.drawable() > 0:
		return append(moves, Move{Kind: Draw})
	}
	return append(moves, Move{Kind: Pass})
}

// appendTrainPlays adds the plays on the trains open to the seat in turn.
func (d *Deal) appendTrainPlays(moves []Move, open func(TrainID) bool) []Move {
	for _, e := range d.ends {
		if open(e.at.Train) {
			moves = d.hand().appendMatches(moves, e)
		}
	}
	return moves
}

func (basicTrains) anyoneCanPlay(d *Deal) bool {
	return slices.ContainsFunc(d.ends, func(e end) bool { return d.hands[e.at.Train-1].suit(e.shows.Low) > 0 })
}

func (b basicTrains) apply(d *Deal, m Move) {
	s := b.own(d)
	if m.Kind == Draw {
		d.draw()
	} else if m.lays() {
		d.hand().remove(m.Tile)
		d.lay(m)
		s.playedOn |= 1 << m.At.Train
	}
	if d.hand().size == 0 {
		d.out = d.turn + 1
		b.score(d)
	} else if m.Kind != Play || bits.OnesCount16(uint16(s.playedOn)) == len(d.hands) {
		s.playedOn = 0
		d.endTurn()
		if d.laid >= len(d.hands) && d.drawable() == 0 && !b.anyoneCanPlay(d) {
			b.score(d)
		}
	}
}

func (b basicTrains) score(d *Deal) {
	var burdens [maxSeats]int32 // tiles, then pips
	var tiles int32
	for seat := range d.hands {
		burdens[seat] = d.hands[seat].size<<16 | d.hands[seat].pips
		tiles += d.hands[seat].size
	}
	switch seat := soleLeast(burdens[:len(d.hands)]); {
	case seat < 0:
		d.end(seat, 0)
	case d.out == 0:
		d.end(seat, pointsForATile*(tiles-d.hands[seat].size))
	default:
		d.end(seat, pointsForATile*tiles+int32(b.bonus))
	}
}

func (b basicTrains) obstacle(d *Deal, m Move) phrase.Phrase {
	s := b.own(d)
	switch {
	case m.Kind == Lead:
		return phrase.Of("only a double founds a train")
	case s.playedOn == 0 && m.At.Train != trainOf(d.turn):
		return phrase.Of("you must add to your own train before any other")
	case s.playedOn.has(m.At.Train):
		return phrase.Of("you have already added to %s in this turn", m.At.Train)
	}
	return nothing
}

// choose counts no pips and looks only a little ahead, since going out is all that counts and others soon spoil a long plan.
func (basicTrains) choose(_ *Rules, view View, _ *rand.Rand) Move {
	p := planner{depth: 4}
	return p.choose(view)
}
