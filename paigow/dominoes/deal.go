package dominoes

import "slices"

// A referee runs the deals of a game.
type referee interface {
	// shuffling gives the game's part of a Shuffling.
	shuffling(r *Rules, match Match) Shuffling
	// begin names the ends and the first to move, once the hands are dealt.
	begin(d *Deal, match Match)
	// appendLegal adds the moves of the seat in turn, of which there is always one.
	appendLegal(moves []Move, d *Deal) []Move
	// apply makes a legal move, and ends the deal if that is the result.
	apply(d *Deal, m Move)
	// obstacle says what keeps a held tile from an end that exists, or "".
	obstacle(d *Deal, m Move) string
}

// A Deal is one deal in play. It knows every tile: show players a [View].
type Deal struct {
	rules   *Rules
	plain   bool // the shortcuts apply
	hands   []hand
	tiles   []Tile // as shuffled
	ends    []End  // replaced, never changed, so that clones can share it
	scratch []Move // for legal, to save allocating
	history []event
	state
}

// state is the part of a deal that assignment copies. In it, as in all
// unexported code, a seat is its index from 0.
type state struct {
	turn, leader int
	shuffles     int
	next         int // the front of the boneyard, in tiles
	drawn        int // tiles drawn in this turn
	laid         int // tiles laid in this deal
	// shows has the half open on each end, twice, or both halves of a matador
	// that lies crosswise.
	shows [trainIDs][Right + 1]Tile

	mustLead bool // the lead is forced, and is the tile below
	first    Tile // the forced lead, or the centre double

	playedOn trainSet // Basic Trains: the trains added to in this turn
	marked   trainSet // Mexican Train
	toCover  TrainID  // the train that ends in an uncovered double, or 0
	chaining bool     // a first turn may lay another tile
	turns    int      // turns finished
	idle     int      // passes in a row that changed nothing

	over    bool
	out     int // the seat that went out, from 1, or 0
	winners trainSet
	points  [maxSeats]int32
}

type event struct {
	seat uint8
	move Move
}

// A trainSet has a bit for each TrainID. It also serves as a set of seats.
type trainSet uint16

func (s trainSet) has(id TrainID) bool { return s>>id&1 != 0 }

func trainOf(seat int) TrainID { return TrainID(seat + 1) }

func newDeal(r *Rules) *Deal {
	// One allocation holds all of a double-six deal. Larger ones outgrow it.
	room := new(struct {
		Deal
		hands   [4]hand
		tiles   [28]Tile
		history [34]event
	})
	room.rules, room.plain = r, r.game.anyMatchPlays
	room.Deal.hands = slices.Grow(room.hands[:0], r.seats)[:r.seats]
	room.Deal.tiles, room.Deal.history = room.tiles[:0], room.history[:0]
	return &room.Deal
}

func (d *Deal) begin(match Match, below func(n int) int) error {
	d.state, d.history = state{}, d.history[:0]
	if err := d.handOut(d.rules.Shuffling(match), below); err != nil {
		return err
	}
	d.rules.game.referee.begin(d, match)
	d.leader = d.turn
	return nil
}

// Clone returns a copy that can be played on without changing d.
func (d *Deal) Clone() *Deal {
	clone := newDeal(d.rules)
	clone.copyFrom(d)
	clone.history = append(clone.history, d.history...)
	return clone
}

// copyFrom copies all of a deal but its history.
func (d *Deal) copyFrom(from *Deal) {
	copy(d.hands, from.hands)
	d.tiles = append(d.tiles[:0], from.tiles...)
	d.ends, d.state, d.history = from.ends, from.state, d.history[:0]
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
func (d *Deal) AppendLegal(moves []Move) []Move {
	switch {
	case d.over:
		return moves
	case d.hasShortcuts():
		if fits := d.fits(d.hand()); fits != 0 {
			return d.appendFits(moves, fits)
		} else if d.drawable() == 0 {
			return append(moves, Move{Kind: Pass})
		}
	}
	return d.rules.game.referee.appendLegal(moves, d)
}

// legal is Legal in a slice that the next call reuses.
func (d *Deal) legal() []Move {
	d.scratch = d.AppendLegal(d.scratch[:0])
	return d.scratch
}

// Apply makes a seat's move if Legal lists it. Otherwise it returns the reason,
// and changes nothing.
func (d *Deal) Apply(seat int, m Move) error {
	if d.over || seat != d.turn+1 || !d.plainlyLegal(m) && !slices.Contains(d.legal(), m) {
		return d.refusal(seat, m)
	}
	d.apply(m)
	return nil
}

func (d *Deal) apply(m Move) {
	d.history = append(d.history, event{uint8(d.turn), m})
	d.rules.game.referee.apply(d, m)
}

// Boneyard returns the tiles not yet drawn, the next one first. They are hidden
// from the players.
func (d *Deal) Boneyard() []Tile { return slices.Clone(d.tiles[d.next:]) }

// Result returns how the deal ended, or false if it has not.
func (d *Deal) Result() (Result, bool) {
	if !d.over {
		return Result{}, false
	}
	result := Result{Leader: d.leader + 1, Out: d.out, Blocked: d.out == 0}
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

// The rest are the steps that referees share.

// highestDealt returns the tile that takes precedence, and who holds it.
func (d *Deal) highestDealt() (tile Tile, seat int) {
	// The set's top double, which is often dealt, is quicker to look for.
	top := uint8(d.rules.set.Highest)
	at := slices.Index(d.tiles[:d.next], Tile{top, top})
	if at < 0 {
		at = highestAt(d.tiles[:d.next])
	}
	return d.tiles[at], at / d.rules.handSize
}

func (d *Deal) hand() *hand { return &d.hands[d.turn] }

// showing returns the half open on an end that has only one.
func (d *Deal) showing(at End) uint8 { return d.shows[at.Train][at.Side].Low }

func (d *Deal) drawable() int {
	if !d.rules.draws {
		return 0
	}
	return len(d.tiles) - d.next - d.rules.reserve
}

func (d *Deal) draw() {
	d.hand().add(d.tiles[d.next])
	d.next++
	d.drawn++
}

// lay puts a tile on the table. The caller takes it from the hand.
func (d *Deal) lay(m Move) {
	d.laid++
	shows := &d.shows[m.At.Train]
	switch {
	case m.Kind == Play && m.Open != BothHalves:
		shows[m.At.Side] = Tile{m.Open, m.Open}
	case m.Kind == Play:
		shows[m.At.Side] = m.Tile
	case m.Open == BothHalves:
		shows[Left], shows[Right] = m.Tile, m.Tile
	default:
		shows[Left], shows[Right] = Tile{m.Tile.Low, m.Tile.Low}, Tile{m.Tile.High, m.Tile.High}
	}
}

func (d *Deal) endTurn() {
	d.turn++
	if d.turn == len(d.hands) {
		d.turn = 0
	}
	d.turns++
	d.drawn = 0
}

// end finishes the deal, which a side has won, or none if side is negative.
func (d *Deal) end(side int, points int32) {
	d.over = true
	for seat := side; side >= 0 && seat < len(d.hands); seat += d.rules.sides() {
		d.winners |= 1 << trainOf(seat)
		d.points[seat] += points
	}
}

// soleLeast returns the index of the least value, or -1 if it is shared.
func soleLeast(values []int32) int {
	least := slices.Min(values)
	at := slices.Index(values, least)
	if slices.Contains(values[at+1:], least) {
		return -1
	}
	return at
}
