package dominoes

import (
	"fmt"

	"github.com/paigow/paigow/internal/option"
	"github.com/paigow/paigow/paigow/phrase"
)

var sebastopolGame = &game{
	name: "sebastopol", title: phrase.Term("game", "Sebastopol"),
	summary:  phrase.Of("Cover every side of the top double, then play on any of its arms."),
	referee:  func() referee { return &sebastopol{arms: 4, lessOwn: true} },
	presets:  map[string]map[string]string{"cyprus": {"set": "9", "arms": "8", "draw": "true"}},
	defaults: Rules{seats: 4, set: Set{Highest: 6}, target: 100, opening: highestOpens, drawLimit: 1},
	minSeats: 4, maxSeats: maxSeats, smallestSet: 6,
}

// sebastopol opens with the top double, which must be covered on every side before any arm grows longer.
type sebastopol struct {
	line
	arms    int
	lessOwn bool
}

func (g *sebastopol) options(r *Rules) option.Set {
	return option.Set{
		option.Named("arms", &g.arms, []int{4, 8}, []string{"4", "8"}, "The number of arms on the opening double."),
		option.Flag("draw", &r.draws, "A player with no play draws one tile."),
		lessOwnOption(&g.lessOwn),
	}
}

func (*sebastopol) handSize(r *Rules) int {
	return min([...]int{4: 9, 8, 7, 7, 6, 6, 5}[r.seats], len(r.tiles)/r.seats)
}

func (g *sebastopol) complete(r *Rules, _ map[string]string) error {
	switch others := (r.set.Highest+1)*r.set.copies() - 1; {
	case r.seats > 4 && r.set == Set{Highest: 6}:
		return fmt.Errorf("the %s set seats exactly 4, not %d: choose a larger set, or the preset cyprus", r.set, r.seats)
	case others < g.arms:
		return fmt.Errorf("the %s set has only %d tiles to begin %d arms with: choose a larger set", r.set, others, g.arms)
	}
	return nil
}

func (g *sebastopol) describe(r *Rules) []phrase.Phrase {
	top := r.set.top()
	return []phrase.Phrase{
		paragraph(phrase.Of("Whoever holds %s opens with it.", top),
			onlyIf(r.seats*r.handSize < len(r.tiles), phrase.Of("If nobody does, the tiles are dealt again.")),
			phrase.Of("The next %d tiles must each have a %d, and go one on each side of it.", g.arms, top.Low)),
		paragraph(
			phrase.Of("After that, lay one tile a turn on the end of any arm, so that the touching halves match. "+
				"No other double branches."),
			r.describeDrawing()),
		describePips(g.lessOwn),
	}
}

func (*sebastopol) shuffling(r *Rules, _ Match) Shuffling {
	return Shuffling{Needs: []Tile{r.set.top()}}
}

// sebastopolAngles make a cross with the line, and then a star.
var sebastopolAngles = []int{90, 270, 135, 45, 225, 315}

func (g *sebastopol) place(d *Deal, m Move) {
	d.lay(m)
	if m.Kind == Lead {
		d.spin(m.Tile)
		d.addArms(m.Tile, sebastopolAngles[:g.arms-2]...)
	}
}

// isOpen reports whether a tile may go on an end yet.
func (g *sebastopol) isOpen(d *Deal, e end) bool { return d.laid > g.arms || e.last <= 1 }

func (g *sebastopol) appendPlays(moves []Move, d *Deal, h *hand) []Move {
	for _, e := range d.ends {
		if g.isOpen(d, e) {
			moves = h.appendMatches(moves, e)
		}
	}
	return moves
}

func (g *sebastopol) wants(d *Deal) halves {
	if d.laid <= g.arms {
		return 1 << d.rules.set.Highest
	}
	return g.line.wants(d)
}

func (g *sebastopol) score(d *Deal) {
	side, own, others := g.outOrLightest(d)
	if g.lessOwn {
		others -= own
	}
	d.end(side, others)
}

func (g *sebastopol) obstacle(d *Deal, m Move) phrase.Phrase {
	if m.Kind == Play && !g.isOpen(d, *d.endAt(m.At)) {
		return phrase.Of("every side of %s must be covered first", d.first)
	}
	return g.line.obstacle(d, m)
}

func (g *sebastopol) note(d *Deal) phrase.Phrase {
	if d.laid == 0 || d.laid > g.arms {
		return nothing
	}
	return phrase.Of("%s has %s still to cover.", d.first, phrase.Count(g.arms+1-d.laid, "%d side", "%d sides"))
}
