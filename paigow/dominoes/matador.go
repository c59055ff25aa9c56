package dominoes

import "fmt"

var matadorGame = &game{
	name:     "matador",
	referee:  &line{adding{}},
	keys:     []string{"target", "opening", "draw-limit", "reserve", "refill", "crosswise"},
	presets:  map[string]map[string]string{"simple": {"draw-limit": "1", "deals": "1"}},
	defaults: Rules{seats: 2, set: Set{Highest: 6}, target: 100, opening: lotOpens, draws: true},
	minSeats: 2, maxSeats: maxSeats, smallestSet: 6,
	handSize: func(*Rules) int { return 5 },
	complete: func(r *Rules) error {
		if r.seats > 4 && r.set == (Set{Highest: 6}) {
			return fmt.Errorf("the %s set seats at most 4, not %d: choose a larger set", r.set, r.seats)
		}
		return nil
	},
}

// adding joins halves that add up to one more than the highest, and lets a
// matador go anywhere.
type adding struct{}

func (r *Rules) jointTotal() uint8 { return uint8(r.set.Highest + 1) }

func (r *Rules) isMatador(tile Tile) bool {
	return tile.Pips() == 0 || tile.Pips() == int(r.jointTotal())
}

func (r *Rules) liesCrosswise(tile Tile) bool {
	return r.crosswise && r.isMatador(tile) && !tile.IsDouble()
}

func (adding) appendPlays(moves []Move, d *Deal, h *hand) []Move {
	r := d.rules
	total := r.jointTotal()
	for _, at := range d.ends {
		shows := d.shows[at.Train][at.Side]
		moves = appendSums(moves, h, at, shows.Low, total)
		if !shows.IsDouble() {
			moves = appendSums(moves, h, at, shows.High, total)
		}
	}
	for low := uint8(0); low <= total/2; low++ {
		matador := Tile{low, (total - low) % total}
		if !h.has(matador) {
			continue
		}
		for _, at := range d.ends {
			switch {
			case r.liesCrosswise(matador):
				moves = append(moves, Move{Play, matador, at, BothHalves})
			case matador.IsDouble():
				moves = append(moves, Move{Play, matador, at, low})
			default:
				moves = append(moves, Move{Play, matador, at, low}, Move{Play, matador, at, matador.High})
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

func (adding) lead(r *Rules, tile Tile) Move {
	if r.liesCrosswise(tile) {
		return Move{Kind: Lead, Tile: tile, Open: BothHalves}
	}
	return Move{Kind: Lead, Tile: tile}
}

func (adding) misfit(d *Deal, m Move) string {
	total := d.rules.jointTotal()
	switch shows := d.shows[m.At.Train][m.At.Side]; {
	case shows == Tile{}:
		return fmt.Sprintf("%s is blank, and takes only a matador", m.At)
	case shows.IsDouble():
		return fmt.Sprintf("%s shows %d, and takes a %d (to make %d) or a matador", m.At, shows.Low, total-shows.Low, total)
	default:
		return fmt.Sprintf("%s shows %s crosswise, and takes a %d or a %d (to make %d) or a matador", m.At, shows, shows.Low, shows.High, total)
	}
}

// anyMatador stands among the halves for a matador, which every end wants.
const anyMatador halves = 1 << 31

func (adding) offers(r *Rules, tile Tile) halves {
	if r.isMatador(tile) {
		return anyMatador
	}
	return 1<<tile.Low | 1<<tile.High
}

func (adding) wants(d *Deal) halves {
	wanted, total := anyMatador, d.rules.jointTotal()
	for _, at := range d.ends {
		shows := d.shows[at.Train][at.Side]
		wanted |= 1<<(total-shows.Low) | 1<<(total-shows.High)
	}
	return wanted
}
