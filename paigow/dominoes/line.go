package dominoes

import (
	"fmt"
	"slices"
)

// An opening says who leads a deal of a line game, and with what.
type opening string

const (
	highestOpens   opening = "highest"          // the highest double dealt, else the heaviest tile
	anyOpens       opening = "any"              // seat 1 with any tile, then the lead moves round
	highestThenAny opening = "highest-then-any" // highest in the first deal, then the lead moves round
	lotOpens       opening = "lot"              // the winner of a lot, with any tile
)

// line referees the games that are played on the ends of one line. A game that
// scores during play, or adds ends, embeds it and extends apply.
type line struct{ joints }

// joints say which tiles go on which ends.
type joints interface {
	// appendPlays adds every play that a hand has.
	appendPlays(moves []Move, d *Deal, h *hand) []Move
	// lead returns the move that leads a tile.
	lead(r *Rules, tile Tile) Move
	// misfit says why a tile does not go on an end, if the usual words will not do.
	misfit(d *Deal, m Move) string
	// A tile can be played if what it offers and what the ends want overlap.
	offers(r *Rules, tile Tile) halves
	wants(d *Deal) halves
}

var lineEnds = []End{{Line, Left}, {Line, Right}}

func (*line) shuffling(r *Rules, _ Match) Shuffling { return Shuffling{Lot: r.opening == lotOpens} }

func (*line) begin(d *Deal, match Match) {
	r := d.rules
	d.ends = lineEnds
	if r.opening != lotOpens {
		d.turn = r.nextLeader(match)
	}
	if r.opening == highestOpens || r.opening == highestThenAny && match.Deals == 0 {
		d.first, d.turn = d.highestDealt()
		d.mustLead = true
	}
}

func (l *line) appendLegal(moves []Move, d *Deal) []Move {
	if d.laid == 0 {
		return l.appendLeads(moves, d)
	}
	h, before := d.hand(), len(moves)
	if moves = l.appendPlays(moves, d, h); len(moves) > before {
		return moves
	}
	if limit := d.rules.drawLimit; d.drawable() > 0 && (limit == 0 || d.drawn < limit || h.size == 0) {
		return append(moves, Move{Kind: Draw})
	}
	return append(moves, Move{Kind: Pass})
}

func (l *line) appendLeads(moves []Move, d *Deal) []Move {
	if d.mustLead {
		return append(moves, l.lead(d.rules, d.first))
	}
	for _, tile := range slices.Compact(d.hand().tiles()) {
		moves = append(moves, l.lead(d.rules, tile))
	}
	return moves
}

func (l *line) apply(d *Deal, m Move) {
	h := d.hand()
	switch m.Kind {
	case Pass:
		d.endTurn()
		return
	case Draw:
		refilling := h.size == 0
		if d.draw(); refilling {
			d.endTurn()
		}
	default:
		h.remove(m.Tile)
		d.lay(m)
		if h.size > 0 {
			d.endTurn()
		} else if !d.rules.refill || d.drawable() == 0 {
			d.out = d.turn + 1
		}
	}
	if d.out != 0 || (!d.plain || d.fits(d.hand()) == 0) && l.isBlocked(d) {
		l.score(d)
	}
}

func (l *line) isBlocked(d *Deal) bool {
	if d.drawable() > 0 {
		return false
	}
	if d.plain {
		return !d.anyFits()
	}
	for seat := range d.hands {
		if d.scratch = l.appendPlays(d.scratch[:0], d, &d.hands[seat]); len(d.scratch) > 0 {
			return false
		}
	}
	return true
}

// score ends a deal in which someone has gone out or nobody can move.
func (*line) score(d *Deal) {
	var pips [maxSeats]int32
	var total int32
	sides := d.rules.sides()
	for seat := range d.hands {
		pips[seat%sides] += d.hands[seat].pips
		total += d.hands[seat].pips
	}
	side := (d.out - 1) % sides
	if d.out == 0 {
		side = soleLeast(pips[:sides])
	}
	switch {
	case side < 0:
		d.end(side, 0)
	case d.rules.game.partners:
		d.end(side, total-pips[side])
	default:
		d.end(side, total-2*pips[side])
	}
}

func (l *line) obstacle(d *Deal, m Move) string {
	if m.Kind == Lead {
		return fmt.Sprintf("the highest tile dealt must lead, and that is %s", d.first)
	}
	return l.misfit(d, m)
}

// matching joins halves that are the same.
type matching struct{}

func (matching) appendPlays(moves []Move, d *Deal, h *hand) []Move {
	for _, at := range d.ends {
		moves = h.appendMatches(moves, at, d.showing(at))
	}
	return moves
}

func (matching) lead(_ *Rules, tile Tile) Move     { return Move{Kind: Lead, Tile: tile} }
func (matching) misfit(*Deal, Move) string         { return "" }
func (matching) offers(_ *Rules, tile Tile) halves { return 1<<tile.Low | 1<<tile.High }

func (matching) wants(d *Deal) (wanted halves) {
	for _, at := range d.ends {
		wanted |= 1 << d.showing(at)
	}
	return wanted
}
