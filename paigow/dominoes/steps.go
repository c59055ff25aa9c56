package dominoes

import "slices"

// These are the steps that referees share.

// highestDealt returns the tile that takes precedence, and who holds it.
func (d *Deal) highestDealt() (tile Tile, seat int) {
	for half := d.rules.set.Highest; half >= 0; half-- {
		double := Tile{uint8(half), uint8(half)}
		if seat := d.holder(double); seat >= 0 {
			return double, seat
		}
	}
	at := highestAt(d.tiles[:d.next])
	return d.tiles[at], at / d.rules.handSize
}

// lowestDouble returns the lowest double dealt, of which there must be one, and who holds it.
func (d *Deal) lowestDouble() (tile Tile, seat int) {
	for d.holder(tile) < 0 {
		tile = Tile{tile.Low + 1, tile.High + 1}
	}
	return tile, d.holder(tile)
}

// holder returns the first seat that holds a tile, or −1.
func (d *Deal) holder(tile Tile) int {
	for seat := range d.hands {
		if d.hands[seat].has(tile) {
			return seat
		}
	}
	return -1
}

func (d *Deal) hand() *hand { return &d.hands[d.turn] }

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

func (d *Deal) endTurn() {
	d.turn++
	if d.turn == len(d.hands) {
		d.turn = 0
	}
	d.turns++
	d.drawn = 0
}

// total is a seat's score in the match, this deal's points so far included.
func (d *Deal) total(seat int) int {
	if seat < len(d.before) {
		return d.before[seat] + int(d.points[seat])
	}
	return int(d.points[seat])
}

// award scores the move being made, for the side in turn.
func (d *Deal) award(points int) {
	sides := d.rules.sides()
	for seat := d.turn % sides; seat < len(d.hands); seat += sides {
		d.points[seat] += int32(points)
	}
	d.remark(remark{points: points})
}

// remark adds to what the history says of the move being made.
func (d *Deal) remark(r remark) {
	r.event = len(d.history) - 1
	d.remarks = append(d.remarks, r)
}

// end finishes the deal, which a side has won, or none if side is negative.
func (d *Deal) end(side int, points int32) {
	d.over = true
	for seat := side; side >= 0 && seat < len(d.hands); seat += d.rules.sides() {
		d.winners |= 1 << trainOf(seat)
		d.points[seat] += points
	}
}

// endWithPenalties finishes a deal in which each side takes the pips that it holds, and 0-0 counts as doubleBlank.
// The side that went out wins it, or else the one that takes least.
func (d *Deal) endWithPenalties(doubleBlank int) {
	sides := d.rules.sides()
	var penalties [maxSeats]int32
	for seat := range d.hands {
		h := &d.hands[seat]
		penalties[seat%sides] += h.pips + int32(doubleBlank*h.count(Tile{}))
	}
	for seat := range d.hands {
		d.points[seat] += penalties[seat%sides]
	}
	if d.out != 0 {
		d.end((d.out-1)%sides, 0)
	} else {
		d.end(soleLeast(penalties[:sides]), 0)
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
