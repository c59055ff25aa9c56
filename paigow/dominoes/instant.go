package dominoes

import (
	"github.com/paigow/paigow/internal/option"
	"github.com/paigow/paigow/paigow/phrase"
)

var instantGame = &game{
	name: "instant", title: phrase.Term("game", "Instant"),
	summary:  phrase.Of("Lay as many tiles in a turn as fit, and you may go out at a stroke."),
	referee:  func() referee { return &instant{openerRuns: true} },
	defaults: Rules{seats: 4, set: Set{Highest: 6}, target: 100, opening: lowestOpens},
	minSeats: 4, maxSeats: 8, smallestSet: 6,
}

// instant is Block in which a turn may lay several tiles.
type instant struct {
	line
	compulsory bool
	oneEnd     bool
	openerRuns bool
}

func (g *instant) options(*Rules) option.Set {
	either := []bool{false, true}
	return option.Set{
		option.Named("run", &g.compulsory, either, []string{"optional", "compulsory"},
			"After one tile a player may stop, or must lay tiles for as long as any fits."),
		option.Named("ends", &g.oneEnd, either, []string{"both", "one"}, "A turn may use both ends, or keeps to the one it began on."),
		option.Flag("opener-runs", &g.openerRuns, "The opener may go on after the opening double."),
	}
}

func (*instant) handSize(r *Rules) int { return [...]int{4: 7, 5, 4, 4, 3}[r.seats] }

func (g *instant) describe(r *Rules) []phrase.Phrase {
	where := when(g.oneEnd, phrase.Of("keeping to the same end"), phrase.Of("on either end"))
	return []phrase.Phrase{
		paragraph(openingWords[r.opening], matchingWords, r.describeDrawing()),
		paragraph(
			when(g.compulsory,
				phrase.Of("After that tile you must go on for as long as any tile fits, %s.", where),
				phrase.Of("After that tile you may lay as many more as fit, or stop, %s.", where)),
			when(g.openerRuns, phrase.Of("That goes for the opener too."), phrase.Of("The opening double is a whole turn."))),
		describePips(true),
	}
}

// running returns the tile that the seat in turn has just laid, if it has.
func (*instant) running(d *Deal) (Move, bool) {
	if len(d.history) == 0 {
		return Move{}, false
	}
	last := d.history[len(d.history)-1]
	return last.move, int(last.seat) == d.turn
}

// appendRun adds the plays that can follow one in the same turn.
func (g *instant) appendRun(moves []Move, d *Deal, last Move) []Move {
	if g.oneEnd && last.Kind == Play {
		return d.hand().appendMatches(moves, *d.endAt(last.At))
	}
	return g.appendPlays(moves, d, d.hand())
}

func (g *instant) appendLegal(moves []Move, d *Deal) []Move {
	last, running := g.running(d)
	switch {
	case !running:
		return g.line.appendLegal(moves, d)
	case g.compulsory:
		return g.appendRun(moves, d, last)
	}
	// Ending the turn unasked would show that nothing else in the hand fits.
	return append(g.appendRun(moves, d, last), Move{Kind: EndTurn})
}

func (g *instant) apply(d *Deal, m Move) {
	if !m.lays() {
		d.endTurn()
		return
	}
	d.hand().remove(m.Tile)
	d.lay(m)
	switch {
	case d.hand().size == 0:
		d.out = d.turn + 1
		g.score(d)
	case d.isBlocked():
		g.score(d)
	case m.Kind == Lead && !g.openerRuns, g.compulsory && len(g.appendRun(nil, d, m)) == 0:
		d.endTurn()
	}
}

func (g *instant) obstacle(d *Deal, m Move) phrase.Phrase {
	if last, running := g.running(d); running && g.oneEnd && last.Kind == Play && last.At != m.At {
		return phrase.Of("this turn must keep to %s, where it began", d.SayEnd(last.At))
	}
	return g.line.obstacle(d, m)
}
