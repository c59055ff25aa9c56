package dominoes

import (
	"slices"

	"github.com/paigow/paigow/internal/option"
	"github.com/paigow/paigow/paigow/phrase"
)

// An opening says who leads a deal of a line game, and with what.
type opening string

const (
	highestOpens   opening = "highest"          // the highest double dealt, else the heaviest tile
	lowestOpens    opening = "lowest"           // the lowest double dealt, with a redeal if there is none
	anyOpens       opening = "any"              // seat 1 with any tile, then the lead moves round
	highestThenAny opening = "highest-then-any" // highest in the first deal, then the lead moves round
	lotOpens       opening = "lot"              // the winner of a lot, with any tile
)

// A lineReferee runs a game that is played on the ends of one line. [line] calls
// these through the rules, so a game that embeds it can replace any of them.
type lineReferee interface {
	referee
	// appendPlays adds every play that a hand has.
	appendPlays(moves []Move, d *Deal, h *hand) []Move
	// lead returns the move that leads a tile.
	lead(r *Rules, tile Tile) Move
	// place puts a tile on the table, a centre too, and does all that follows: it opens arms, awards
	// points and changes the game's own state. It must not look at the hands, since bots replay it.
	place(d *Deal, m Move)
	// score ends a deal in which someone has gone out or nobody can move.
	score(d *Deal)
	// A tile can be played if what it offers and what the ends want overlap.
	offers(r *Rules, tile Tile) halves
	wants(d *Deal) halves
	// recall works out for the default bot what a view tells.
	recall(r *Rules, view View) knowledge
}

// line referees Draw and Block. Other line games embed it, and replace what differs.
type line struct{ matching }

func (line) options(r *Rules) option.Set {
	var options option.Set
	if !r.game.centre {
		options = append(options, option.Choice("opening", &r.opening, []opening{highestOpens, anyOpens, highestThenAny, lotOpens},
			"The highest tile leads; or the lead moves round; or the highest leads the first deal only; or lots are drawn."))
	}
	if r.draws {
		options = append(options, r.drawOptions()...)
		options = append(options,
			option.Flag("refill", &r.refill, "A player who empties their hand draws one tile, while any can be drawn."))
	}
	return options
}

func (line) handSize(r *Rules) int {
	if r.partners {
		return 7
	}
	return 9 - r.seats
}

func (line) describe(r *Rules) []phrase.Phrase {
	scoring := describePips(true)
	if r.partners {
		scoring = phrase.Of("The side that goes out scores the other side's pips. " +
			"If nobody can move, the side with fewer pips scores them, and a tie scores nothing.")
	}
	return []phrase.Phrase{paragraph(openingWords[r.opening], matchingWords, r.describeDrawing()), scoring}
}

func (line) shuffling(r *Rules, _ Match) Shuffling {
	if r.opening == lowestOpens {
		return Shuffling{Needs: r.set.doubles()}
	}
	return Shuffling{Lot: r.opening == lotOpens}
}

// openLine gives the line its ends, and lays any centre. A bot's picture of a deal starts this way too.
func (d *Deal) openLine() {
	d.addEnds(Line, Left, Right)
	if d.rules.game.centre {
		d.startWith(d.first)
	}
}

// startWith lays a tile that nobody leads.
func (d *Deal) startWith(tile Tile) {
	d.first = tile
	d.started = true
	d.rules.line.place(d, Move{Kind: Lead, Tile: tile})
}

func (line) begin(d *Deal, match Match) {
	r := d.rules
	switch {
	case r.game.centre:
		d.turn = r.nextLeader(match)
	case r.opening == highestOpens || r.opening == highestThenAny && match.Deals == 0:
		d.first, d.turn = d.highestDealt()
		d.mustLead = true
	case r.opening == lowestOpens:
		d.first, d.turn = d.lowestDouble()
		d.mustLead = true
	case r.opening != lotOpens:
		d.turn = r.nextLeader(match)
	}
}

func (l line) appendLegal(moves []Move, d *Deal) []Move {
	if d.laid == 0 {
		return l.appendLeads(moves, d)
	}
	h, before := d.hand(), len(moves)
	moves = d.rules.line.appendPlays(moves, d, h)
	switch limit := d.rules.drawLimit; {
	case len(moves) > before:
		return moves
	case d.drawable() > 0 && (limit == 0 || d.drawn < limit || h.size == 0):
		return append(moves, Move{Kind: Draw})
	}
	return append(moves, Move{Kind: Pass})
}

func (line) appendLeads(moves []Move, d *Deal) []Move {
	r := d.rules
	if d.mustLead {
		return append(moves, r.line.lead(r, d.first))
	}
	for _, tile := range slices.Compact(d.hand().tiles()) {
		moves = append(moves, r.line.lead(r, tile))
	}
	return moves
}

func (line) appendPlays(moves []Move, d *Deal, h *hand) []Move {
	return h.appendMatches(moves, d.ends...)
}

func (line) lead(_ *Rules, tile Tile) Move { return Move{Kind: Lead, Tile: tile} }

func (line) place(d *Deal, m Move) { d.lay(m) }

func (line) apply(d *Deal, m Move) {
	h := d.hand()
	switch m.Kind {
	case Pass:
		d.endTurn()
	case Draw:
		refilling := h.size == 0
		d.draw()
		if refilling {
			d.endTurn()
		}
	default:
		h.remove(m.Tile)
		d.rules.line.place(d, m)
		if h.size > 0 {
			d.endTurn()
		} else if !d.rules.refill || d.drawable() == 0 {
			d.out = d.turn + 1
		}
	}
	if d.out != 0 {
		d.rules.line.score(d)
	}
}

// isBlocked reports whether nobody can draw, or play on the line.
func (d *Deal) isBlocked() bool {
	if d.drawable() > 0 {
		return false
	}
	for seat := range d.hands {
		// The room after the legal moves is free.
		if len(d.rules.line.appendPlays(d.legal[len(d.legal):], d, &d.hands[seat])) > 0 {
			return false
		}
	}
	return true
}

func (l line) score(d *Deal) {
	if d.rules.game.lowestWins {
		d.endWithPenalties(0)
		return
	}
	side, own, others := l.outOrLightest(d)
	if !d.rules.partners {
		others -= own
	}
	d.end(side, others)
}

// outOrLightest returns the side that went out, or else the one with the fewest
// pips, with its pips and those of the others. In a tie the side is −1.
func (line) outOrLightest(d *Deal) (side int, own, others int32) {
	var pips [maxSeats]int32
	var total int32
	sides := d.rules.sides()
	for seat := range d.hands {
		pips[seat%sides] += d.hands[seat].pips
		total += d.hands[seat].pips
	}
	side = (d.out - 1) % sides
	if d.out == 0 {
		side = soleLeast(pips[:sides])
	}
	if side < 0 {
		return side, 0, 0
	}
	return side, pips[side], total - pips[side]
}

func (line) obstacle(d *Deal, m Move) phrase.Phrase {
	if m.Kind == Lead {
		lead := when(d.rules.opening == lowestOpens, phrase.Of("lowest double"), phrase.Of("highest tile"))
		return phrase.Of("the %s dealt must lead, and that is %s", lead, d.first)
	}
	return nothing
}

func (line) offers(_ *Rules, tile Tile) halves { return 1<<tile.Low | 1<<tile.High }

func (line) wants(d *Deal) (wanted halves) {
	for _, e := range d.ends {
		wanted |= 1 << e.shows.Low
	}
	return wanted
}
