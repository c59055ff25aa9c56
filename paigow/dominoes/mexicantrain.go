package dominoes

import (
	"math/rand/v2"

	"github.com/paigow/paigow/internal/option"
	"github.com/paigow/paigow/paigow/phrase"
)

var mexicanTrainGame = &game{
	name: "mexican-train", title: phrase.Term("game", "Mexican Train"),
	summary:  phrase.Of("Play on your train, the shared one or any that is marked. Lowest score wins."),
	referee:  func() referee { return &mexicanTrain{} },
	defaults: Rules{seats: 4, set: Set{Highest: 12}, draws: true},
	minSeats: 2, maxSeats: maxSeats, smallestSet: 9,
	lowestWins: true,
	centre:     true,
}

type mexicanTrain struct {
	trainGame
	keeps[mexicanTrainState]
	doubleBlank int // what 0-0 counts when it is left in a hand
}

type mexicanTrainState struct {
	marked   trainSet
	toCover  TrainID // the train that ends in an uncovered double, or 0
	played   bool    // this turn has laid a tile
	chaining bool    // a first turn may lay another
	idle     int     // passes in a row that changed nothing
}

func (t *mexicanTrain) options(*Rules) option.Set {
	return option.Set{
		option.Named("double-blank", &t.doubleBlank, []int{0, 25, 50}, []string{"0", "25", "50"},
			"What 0-0 counts when it is left in a hand."),
	}
}

func (mexicanTrain) handSize(r *Rules) int {
	return [...]int{2: 15, 15, 15, 12, 12, 10, 10, 8, 8}[r.seats]
}

func (t mexicanTrain) describe(r *Rules) []phrase.Phrase {
	return []phrase.Phrase{
		phrase.Of("Each player has a train from the centre double, and one more train is shared. "+
			"The centre is %s in the first deal, and one lower in each after it.", r.set.top()),
		phrase.Of("Your first turn may lay a chain of any length on your own train. " +
			"After that, lay one matching tile on your own train, the shared one or a marked one. If you cannot, draw a tile; " +
			"if that does not fit, pass, which marks your train until you next play on it."),
		phrase.Of("A double must be covered before anything else is played. " +
			"That falls to whoever laid it, and then to each player in turn."),
		paragraph(phrase.Of("A deal ends when someone goes out or nobody can move, and everyone adds the pips they hold to their score."),
			onlyIf(t.doubleBlank > 0, phrase.Of("0-0 counts %d.", t.doubleBlank))),
	}
}

func (mexicanTrain) shuffling(*Rules, Match) Shuffling { return Shuffling{} }

func (t mexicanTrain) begin(d *Deal, match Match) {
	d.turn = d.rules.nextLeader(match)
	for seat := range d.hands {
		d.ends = append(d.ends, end{at: End{Train: trainOf(seat)}, shows: d.first})
	}
	d.ends = append(d.ends, end{at: End{Train: SharedTrain}, shows: d.first})
	t.own(d).chaining = true
}

func (d *Deal) inFirstTurn() bool { return d.turns < len(d.hands) }

func (t mexicanTrain) isOpen(d *Deal, id TrainID) bool {
	s := t.own(d)
	if s.toCover != 0 {
		return id == s.toCover
	}
	return id == trainOf(d.turn) || !d.inFirstTurn() && (id == SharedTrain || s.marked.has(id))
}

func (t mexicanTrain) appendLegal(moves []Move, d *Deal) []Move {
	s := t.own(d)
	before := len(moves)
	moves = d.appendTrainPlays(moves, func(id TrainID) bool { return t.isOpen(d, id) })
	switch {
	case s.played && s.toCover == 0:
		// Ending the chain unasked would show that nothing else in the hand fits.
		return append(moves, Move{Kind: EndTurn})
	case len(moves) > before:
		return moves
	case d.drawn == 0 && d.drawable() > 0:
		return append(moves, Move{Kind: Draw})
	}
	return append(moves, Move{Kind: Pass})
}

func (t mexicanTrain) apply(d *Deal, m Move) {
	switch m.Kind {
	case Play:
		t.play(d, m)
	case Draw:
		d.draw()
		t.own(d).chaining = false
	case Pass:
		t.pass(d)
	default:
		t.endTurn(d)
	}
}

func (t mexicanTrain) play(d *Deal, m Move) {
	s := t.own(d)
	d.hand().remove(m.Tile)
	d.lay(m)
	s.played = true
	s.toCover = 0
	s.idle = 0
	if m.At.Train == trainOf(d.turn) {
		s.marked &^= 1 << m.At.Train
	} else {
		s.chaining = false
	}
	switch {
	case d.hand().size == 0:
		d.out = d.turn + 1
		t.score(d)
	case m.Tile.IsDouble() && t.anyUnplayed(d, m.Open):
		// Covering has a draw of its own, even if the double was drawn.
		s.toCover = m.At.Train
		d.drawn = 0
	case !s.chaining:
		t.endTurn(d)
	}
}

// anyUnplayed reports whether a tile with this half is in a hand or the
// boneyard, which anyone can work out from the table.
func (mexicanTrain) anyUnplayed(d *Deal, half uint8) bool {
	for seat := range d.hands {
		if d.hands[seat].suit(half) > 0 {
			return true
		}
	}
	for _, tile := range d.tiles[d.next:] {
		if tile.Low == half || tile.High == half {
			return true
		}
	}
	return false
}

func (t mexicanTrain) pass(d *Deal) {
	s := t.own(d)
	own := trainOf(d.turn)
	s.idle++
	if d.drawable() > 0 || !s.marked.has(own) {
		s.idle = 0
	}
	s.marked |= 1 << own
	if s.idle == len(d.hands) {
		t.score(d)
		return
	}
	t.endTurn(d)
}

func (t mexicanTrain) endTurn(d *Deal) {
	s := t.own(d)
	d.endTurn()
	s.played = false
	s.chaining = d.inFirstTurn()
}

func (t mexicanTrain) score(d *Deal) { d.endWithPenalties(t.doubleBlank) }

func (t mexicanTrain) obstacle(d *Deal, m Move) phrase.Phrase {
	s := t.own(d)
	switch {
	case t.isOpen(d, m.At.Train):
		return nothing
	case s.toCover != 0:
		return phrase.Of("the %s on %s must be covered first", d.endAt(End{Train: s.toCover}).shows, s.toCover)
	case d.inFirstTurn():
		return phrase.Of("a first turn is played on your own train only")
	}
	return phrase.Of("%s is not marked", m.At.Train)
}

func (t mexicanTrain) markTrain(d *Deal, train *Train) {
	s := t.own(d)
	train.Marked = s.marked.has(train.ID)
	train.Cover = s.toCover == train.ID
}

// choose counts pips and plans with the whole hand, since a train is one's own.
func (t mexicanTrain) choose(_ *Rules, view View, _ *rand.Rand) Move {
	p := planner{pipWorth: 2, doubleBlank: t.doubleBlank, depth: len(view.Hand), chaining: isFirstTurn(view), coversDoubles: true}
	return p.choose(view)
}
