package dominoes

import "slices"

// A Deal is one deal in play. It knows every tile: show players a [View].
type Deal struct {
	rules   *Rules
	hands   []hand
	tiles   []Tile // as shuffled
	ends    []end
	legal   []Move // of the seat in turn
	rows    []row  // nil unless the game has them
	history []event
	remarks []remark
	own     ownState // nil unless the referee is a keeper
	state
}

// state is the part of any game's deal that assignment copies. In it, as in all
// unexported code, a seat is its index from 0.
type state struct {
	turn, leader int
	shuffles     int
	next         int // the front of the boneyard, in tiles
	drawn        int // tiles drawn in this turn
	laid         int // tiles laid in this deal
	turns        int // turns finished

	// spinners has, for each double that branches, its number among the tiles laid.
	spinners [maxHalf + 1]uint16
	before   []int // the match's scores before this deal; never changed

	started  bool // the tile below was on the line before the first move
	mustLead bool // the lead is forced, and is the tile below
	first    Tile // that tile, the forced lead, or the centre double

	over    bool
	stopped bool // by a score that ends the match at once
	out     int  // the seat that went out, from 1, or 0
	winners trainSet
	points  [maxSeats]int32
}

type event struct {
	seat uint8
	move Move
}

// A remark is the points that a move scored, or the tile that it showed. Few moves have one, so it is kept apart from them.
type remark struct {
	event  int
	points int
	shown  *Tile
}

// A trainSet has a bit for each TrainID. It also serves as a set of seats.
type trainSet uint16

func (s trainSet) has(id TrainID) bool { return s>>id&1 != 0 }

func trainOf(seat int) TrainID { return TrainID(seat + 1) }

func newDeal(r *Rules) *Deal {
	// This holds all of a double-six deal. Larger ones outgrow it.
	room := new(struct {
		hands   [4]hand
		tiles   [28]Tile
		ends    [2]end
		legal   [8]Move
		history [34]event
	})
	d := &Deal{
		rules: r, hands: slices.Grow(room.hands[:0], r.seats)[:r.seats],
		tiles: room.tiles[:0], ends: room.ends[:0], legal: room.legal[:0], history: room.history[:0],
	}
	if r.keeper != nil {
		d.own = r.keeper.newOwnState()
	}
	return d
}

func (d *Deal) begin(match Match, below func(n int) int) error {
	d.state = state{before: slices.Clone(match.Scores)}
	d.ends = d.ends[:0]
	d.history = d.history[:0]
	d.remarks = d.remarks[:0]
	if d.own != nil {
		d.own.reset()
	}
	shuffling := d.rules.Shuffling(match)
	if err := d.handOut(shuffling, below); err != nil {
		return err
	}
	if shuffling.Aside != nil {
		d.first = *shuffling.Aside
	}
	if d.rules.line != nil {
		d.openLine()
	}
	d.rules.referee.begin(d, match)
	d.leader = d.turn
	d.listLegal()
	return nil
}

// Clone returns a copy that can be played on without changing d.
func (d *Deal) Clone() *Deal {
	clone := newDeal(d.rules)
	clone.copyFrom(d)
	clone.history = append(clone.history, d.history...)
	clone.remarks = slices.Clone(d.remarks)
	return clone
}

// copyFrom copies all of a deal but its history.
func (d *Deal) copyFrom(from *Deal) {
	copy(d.hands, from.hands)
	d.tiles = append(d.tiles[:0], from.tiles...)
	d.ends = append(d.ends[:0], from.ends...)
	d.legal = append(d.legal[:0], from.legal...)
	d.copyRows(from.rows)
	d.state = from.state
	if d.own != nil {
		d.own.copyFrom(from.own)
	}
	d.history = d.history[:0]
	d.remarks = d.remarks[:0]
}

// Turn returns the seat that must move, or 0 once the deal is over.
func (d *Deal) Turn() int {
	if d.over {
		return 0
	}
	return d.turn + 1
}

// Over reports whether the deal has ended.
func (d *Deal) Over() bool { return d.over }

// Legal returns the moves open to the seat in turn: at least one, until the
// deal is over. Twins give one move between them.
func (d *Deal) Legal() []Move { return d.AppendLegal(nil) }

// AppendLegal appends what Legal returns to moves, to save allocating. It may
// overwrite any of the spare capacity of moves.
func (d *Deal) AppendLegal(moves []Move) []Move { return append(moves, d.legal...) }

// Apply makes a seat's move if Legal lists it. Otherwise it returns the reason,
// and changes nothing.
func (d *Deal) Apply(seat int, m Move) error {
	if seat != d.Turn() || !slices.Contains(d.legal, m) {
		return d.refusal(seat, m)
	}
	d.apply(m)
	return nil
}

func (d *Deal) apply(m Move) {
	d.history = append(d.history, event{uint8(d.turn), m})
	d.rules.referee.apply(d, m)
	d.listLegal()
}

func (d *Deal) listLegal() {
	moves := d.legal[:0]
	if !d.over {
		moves = d.rules.referee.appendLegal(moves, d)
	}
	d.legal = moves
	// A line is blocked when the seat in turn must pass, and so must all the others.
	if len(moves) == 1 && moves[0].Kind == Pass && d.rules.line != nil && d.isBlocked() {
		d.rules.line.score(d)
		d.legal = moves[:0]
	}
}

// Dealt returns the hands, by seat, and the rest of the set as they were dealt.
// A hand is in start order, and a row from its front. They are hidden from the players.
func (d *Deal) Dealt() (hands [][]Tile, rest []Tile) {
	for seat := range d.hands {
		tiles := slices.Clone(d.dealtTo(seat))
		if d.rows == nil {
			tiles = new(handOf(tiles)).tiles()
		}
		hands = append(hands, tiles)
	}
	return hands, slices.Clone(d.tiles[len(hands)*d.rules.handSize:])
}

func (d *Deal) endedBlocked() bool { return d.out == 0 && !d.stopped }

// Result returns how the deal ended, or false if it has not.
func (d *Deal) Result() (Result, bool) {
	if !d.over {
		return Result{}, false
	}
	result := Result{Leader: d.leader + 1, Out: d.out, Blocked: d.endedBlocked()}
	for seat := range d.hands {
		if d.winners.has(trainOf(seat)) {
			result.Winners = append(result.Winners, seat+1)
		}
		result.Hands = append(result.Hands, d.hands[seat].tiles())
		result.Pips = append(result.Pips, int(d.hands[seat].pips))
		result.Points = append(result.Points, int(d.points[seat]))
	}
	return result, true
}
