package dominoes

import (
	"fmt"

	"slices"

	"github.com/paigow/paigow/internal/option"
	"github.com/paigow/paigow/paigow/phrase"
)

var matadorGame = &game{
	name: "matador", title: phrase.Term("game", "Matador"),
	summary:  phrase.Of("Touching halves add up instead of matching, and a matador goes anywhere."),
	referee:  func() referee { return &matador{} },
	presets:  map[string]map[string]string{"simple": {"draw-limit": "1", "deals": "1"}},
	defaults: Rules{seats: 2, set: Set{Highest: 6}, target: 100, opening: lotOpens, draws: true},
	minSeats: 2, maxSeats: maxSeats, smallestSet: 6,
}

// matador joins halves that add up to one more than the highest, and lets a
// matador go anywhere.
type matador struct {
	line
	crosswise bool
}

func (g *matador) options(r *Rules) option.Set {
	return append(g.line.options(r),
		option.Flag("crosswise", &g.crosswise, "Matadors lie crosswise, and the next tile may add up with either half."))
}

func (*matador) handSize(*Rules) int { return 5 }

func (*matador) complete(r *Rules, _ map[string]string) error {
	if r.seats > 4 && r.set == (Set{Highest: 6}) {
		return fmt.Errorf("the %s set seats at most 4, not %d: choose a larger set", r.set, r.seats)
	}
	return nil
}

func (g *matador) describe(r *Rules) []phrase.Phrase {
	return []phrase.Phrase{
		paragraph(openingWords[r.opening],
			phrase.Of("In turn, lay one tile on either end of the line, so that the touching halves add up to %d.", r.jointTotal()),
			r.describeDrawing()),
		paragraph(
			phrase.Of("The matadors are 0-0 and the tiles that total %d. A matador goes on any end, and a blank end takes nothing else.",
				r.jointTotal()),
			when(g.crosswise,
				phrase.Of("It lies crosswise, and the next tile may add up with either half."),
				phrase.Of("You choose which half it leaves open."))),
		describePips(true),
	}
}

func (r *Rules) jointTotal() uint8 { return uint8(r.set.Highest + 1) }

func (r *Rules) isMatador(tile Tile) bool {
	return tile.Pips() == 0 || tile.Pips() == int(r.jointTotal())
}

func (*matador) wild() phrase.Phrase             { return phrase.Of("a matador") }
func (*matador) isWild(r *Rules, tile Tile) bool { return r.isMatador(tile) }

func (*matador) needs(r *Rules, shows Tile) (needs []int) {
	for _, half := range slices.Compact([]uint8{shows.High, shows.Low}) {
		if half > 0 {
			needs = append(needs, int(r.jointTotal()-half))
		}
	}
	return needs
}

func (g *matador) liesCrosswise(r *Rules, tile Tile) bool {
	return g.crosswise && r.isMatador(tile) && !tile.IsDouble()
}

func (g *matador) appendPlays(moves []Move, d *Deal, h *hand) []Move {
	r := d.rules
	total := r.jointTotal()
	for _, e := range d.ends {
		at, shows := e.at, e.shows
		moves = appendSums(moves, h, at, shows.Low, total)
		if !shows.IsDouble() {
			moves = appendSums(moves, h, at, shows.High, total)
		}
	}
	for low := uint8(0); low <= total/2; low++ {
		tile := Tile{low, (total - low) % total}
		if !h.has(tile) {
			continue
		}
		for _, e := range d.ends {
			switch {
			case g.liesCrosswise(r, tile):
				moves = append(moves, Move{Play, tile, e.at, BothHalves})
			case tile.IsDouble():
				moves = append(moves, Move{Play, tile, e.at, low})
			default:
				moves = append(moves, Move{Play, tile, e.at, low}, Move{Play, tile, e.at, tile.High})
			}
		}
	}
	return moves
}

// appendSums adds the plays against one half, matadors apart. No half adds up
// with a blank.
func appendSums(moves []Move, h *hand, at End, shows, total uint8) []Move {
	touching := total - shows
	for rest := h.partners(touching) &^ (1 << shows); rest != 0; rest = rest.rest() {
		open := rest.first()
		moves = append(moves, Move{Play, tileOf(touching, open), at, open})
	}
	return moves
}

func (g *matador) lead(r *Rules, tile Tile) Move {
	if g.liesCrosswise(r, tile) {
		return Move{Kind: Lead, Tile: tile, Open: BothHalves}
	}
	return Move{Kind: Lead, Tile: tile}
}

func (g *matador) obstacle(d *Deal, m Move) phrase.Phrase {
	if m.Kind == Lead {
		return g.line.obstacle(d, m)
	}
	total := d.rules.jointTotal()
	end := d.SayEnd(m.At)
	switch shows := d.endAt(m.At).shows; {
	case shows == Tile{}:
		return phrase.Of("%s is blank, and takes only a matador", end)
	case shows.IsDouble():
		return phrase.Of("%s shows %d, and takes a %d (to make %d) or a matador", end, shows.Low, total-shows.Low, total)
	default:
		return phrase.Of("%s shows %s crosswise, and takes a %d or a %d (to make %d) or a matador",
			end, shows, shows.Low, shows.High, total)
	}
}

// anyMatador stands among the halves for a matador, which every end wants.
const anyMatador halves = 1 << 31

func (*matador) offers(r *Rules, tile Tile) halves {
	if r.isMatador(tile) {
		return anyMatador
	}
	return 1<<tile.Low | 1<<tile.High
}

func (*matador) wants(d *Deal) halves {
	wanted, total := anyMatador, d.rules.jointTotal()
	for _, e := range d.ends {
		wanted |= 1<<(total-e.shows.Low) | 1<<(total-e.shows.High)
	}
	return wanted
}
