package dominoes

import (
	"fmt"

	"github.com/paigow/paigow/paigow/option"
)

var mexicanTrainGame = &game{
	name: "mexican-train", title: "Mexican Train",
	summary:  "Play on your train, the shared one or any that is marked. Lowest score wins.",
	referee:  func() referee { return &mexicanTrain{} },
	defaults: Rules{seats: 4, set: Set{Highest: 12}, draws: true},
	minSeats: 2, maxSeats: maxSeats, smallestSet: 9,
	lowestWins: true,
	centre:     true,
}

type mexicanTrain struct {
	doubleBlank int // what 0-0 counts when it is left in a hand
}

func (t *mexicanTrain) options(*Rules) option.Set {
	return option.Set{
		option.Named("double-blank", &t.doubleBlank, []int{0, 25, 50}, []string{"0", "25", "50"}, "What 0-0 counts when it is left in a hand."),
	}
}

func (mexicanTrain) handSize(r *Rules) int {
	return [...]int{2: 15, 15, 15, 12, 12, 10, 10, 8, 8}[r.seats]
}

func (mexicanTrain) settle(r *Rules, given map[string]string) error {
	doubles := r.set.Highest + 1
	if given["deals"] == "" || r.deals == 0 {
		r.deals = doubles
	}
	if r.deals > doubles {
		return fmt.Errorf("the %s set has centre doubles for %d deals, not %d", r.set, doubles, r.deals)
	}
	return nil
}

func (t mexicanTrain) describe(r *Rules) []string {
	return []string{
		fmt.Sprintf("Each player has a train from the centre double, and one more train is shared. The centre is %d-%[1]d in the first deal, and one lower in each after it.", r.set.Highest),
		"Your first turn may lay a chain of any length on your own train. After that, lay one matching tile on your own train, the shared one or a marked one. If you cannot, draw a tile; if that does not fit, pass, which marks your train until you next play on it.",
		"A double must be covered before anything else is played. That falls to whoever laid it, and then to each player in turn.",
		paragraph("A deal ends when someone goes out or nobody can move, and everyone adds the pips they hold to their score.",
			when(t.doubleBlank > 0, fmt.Sprintf("0-0 counts %d.", t.doubleBlank), "")),
	}
}

func (mexicanTrain) shuffling(r *Rules, match Match) Shuffling {
	// Only a simulation goes past the last deal, and it starts again at the top.
	centre := uint8(r.set.Highest - match.Deals%r.deals)
	return Shuffling{Aside: &Tile{centre, centre}}
}

func (t mexicanTrain) begin(d *Deal, match Match) {
	d.first, d.turn = *t.shuffling(d.rules, match).Aside, d.rules.nextLeader(match)
	for seat := range d.hands {
		d.ends = append(d.ends, end{at: End{Train: trainOf(seat)}, shows: d.first})
	}
	d.ends = append(d.ends, end{at: End{Train: SharedTrain}, shows: d.first})
	d.chaining = true
}

func (d *Deal) inFirstTurn() bool { return d.turns < len(d.hands) }

func (mexicanTrain) isOpen(d *Deal, id TrainID) bool {
	if d.toCover != 0 {
		return id == d.toCover
	}
	return id == trainOf(d.turn) || !d.inFirstTurn() && (id == SharedTrain || d.marked.has(id))
}

func (t mexicanTrain) appendLegal(moves []Move, d *Deal) []Move {
	before := len(moves)
	moves = d.appendTrainPlays(moves, func(id TrainID) bool { return t.isOpen(d, id) })
	switch {
	case d.playedOn != 0 && d.toCover == 0:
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
		d.chaining = false
	case Pass:
		t.pass(d)
	default:
		t.endTurn(d)
	}
}

func (t mexicanTrain) play(d *Deal, m Move) {
	d.hand().remove(m.Tile)
	d.lay(m)
	d.playedOn |= 1 << m.At.Train
	d.toCover, d.idle = 0, 0
	if m.At.Train == trainOf(d.turn) {
		d.marked &^= 1 << m.At.Train
	} else {
		d.chaining = false
	}
	switch {
	case d.hand().size == 0:
		d.out = d.turn + 1
		t.score(d)
	case m.Tile.IsDouble() && t.anyUnplayed(d, m.Open):
		// Covering has a draw of its own, even if the double was drawn.
		d.toCover, d.drawn = m.At.Train, 0
	case !d.chaining:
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
	own := trainOf(d.turn)
	d.idle++
	if d.drawable() > 0 || !d.marked.has(own) {
		d.idle = 0
	}
	d.marked |= 1 << own
	if d.idle == len(d.hands) {
		t.score(d)
		return
	}
	t.endTurn(d)
}

func (mexicanTrain) endTurn(d *Deal) {
	d.endTurn()
	d.playedOn, d.chaining = 0, d.inFirstTurn()
}

func (t mexicanTrain) score(d *Deal) {
	for seat := range d.hands {
		h := &d.hands[seat]
		d.points[seat] = h.pips + int32(t.doubleBlank*h.count(Tile{}))
	}
	if d.out != 0 {
		d.end(d.out-1, 0)
	} else {
		d.end(soleLeast(d.points[:len(d.hands)]), 0)
	}
}

func (t mexicanTrain) obstacle(d *Deal, m Move) string {
	switch {
	case t.isOpen(d, m.At.Train):
		return ""
	case d.toCover != 0:
		return fmt.Sprintf("the %s on %s must be covered first", d.endAt(End{Train: d.toCover}).shows, d.toCover)
	case d.inFirstTurn():
		return "a first turn is played on your own train only"
	}
	return fmt.Sprintf("%s is not marked", m.At.Train)
}
