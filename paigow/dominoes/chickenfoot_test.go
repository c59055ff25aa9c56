package dominoes

import (
	"github.com/paigow/paigow/internal/option"
	"github.com/paigow/paigow/paigow/phrase"
)

// This file is a whole game, written by docs/developer/adding-a-domino-game.md. It is not shipped.
// recipe_test.go adds it to the games, and holds it to the names that the page gives.

var chickenFootGame = &game{
	name: "chicken-foot", title: phrase.Term("game", "Chicken Foot"),
	summary:  phrase.Of("Every double must grow three toes before play goes on. Lowest score wins."),
	referee:  func() referee { return &chickenFoot{doubleBlank: 50} },
	defaults: Rules{seats: 4, set: Set{Highest: 9}, draws: true, drawLimit: 1},
	minSeats: 2, maxSeats: 8, smallestSet: 6,
	centre:     true,
	lowestWins: true,
}

// chickenFoot has six tiles cover the centre, and three each later double, before any other tile is laid.
type chickenFoot struct {
	line
	keeps[foot]
	doubleBlank int
}

// A foot is the double that was laid last.
type foot struct {
	double Tile
	number uint16 // among the tiles laid
	toes   int    // still to cover
}

func (g *chickenFoot) options(*Rules) option.Set {
	return option.Set{option.Number("double-blank", &g.doubleBlank, 0, 100, "What 0-0 counts when it is left in a hand.")}
}

func (*chickenFoot) handSize(r *Rules) int { return min(7, (len(r.tiles)-1)/r.seats) }

func (g *chickenFoot) describe(r *Rules) []phrase.Phrase {
	return []phrase.Phrase{
		phrase.Of("The highest double is the centre of the first deal, and one lower of each after it. " +
			"The first six tiles must go on it."),
		paragraph(phrase.Of("Then lay one tile a turn on any end, so that the touching halves match."),
			phrase.Of("After a double, the next three tiles must go on it, as the toes of a foot."), r.describeDrawing()),
		phrase.Of("When someone goes out or nobody can move, everyone adds the pips they hold to their score. 0-0 counts %d.",
			g.doubleBlank),
	}
}

func (g *chickenFoot) place(d *Deal, m Move) {
	d.lay(m)
	f := g.own(d)
	switch {
	case f.toes > 0:
		f.toes--
	case !m.Tile.IsDouble() || !d.spin(m.Tile):
	case m.Kind == Lead:
		*f = foot{double: m.Tile, number: uint16(d.laid), toes: 6}
		d.addArms(m.Tile, 60, 120, 240, 300)
	case m.At.Side == Left:
		*f = foot{double: m.Tile, number: uint16(d.laid), toes: 3}
		d.addArms(m.Tile, 135, 225)
	default:
		*f = foot{double: m.Tile, number: uint16(d.laid), toes: 3}
		d.addArms(m.Tile, 45, 315)
	}
}

// isOpen reports whether a tile may go on an end now.
func (g *chickenFoot) isOpen(d *Deal, e end) bool {
	f := g.own(d)
	return f.toes == 0 || e.last == 0 || e.last == f.number
}

func (g *chickenFoot) appendPlays(moves []Move, d *Deal, h *hand) []Move {
	for _, e := range d.ends {
		if g.isOpen(d, e) {
			moves = h.appendMatches(moves, e)
		}
	}
	return moves
}

func (g *chickenFoot) wants(d *Deal) halves {
	if f := g.own(d); f.toes > 0 {
		return 1 << f.double.Low
	}
	return g.line.wants(d)
}

func (g *chickenFoot) obstacle(d *Deal, m Move) phrase.Phrase {
	if !g.isOpen(d, *d.endAt(m.At)) {
		return phrase.Of("%s must be covered first", g.own(d).double)
	}
	return nothing
}

func (g *chickenFoot) note(d *Deal) phrase.Phrase {
	f := g.own(d)
	if f.toes == 0 {
		return nothing
	}
	return phrase.Of("%s needs %s more.", f.double, countTiles(f.toes))
}

func (g *chickenFoot) score(d *Deal) { d.endWithPenalties(g.doubleBlank) }
