package dominoes

import (
	"math/rand/v2"
	"slices"

	"github.com/paigow/paigow/internal/option"
	"github.com/paigow/paigow/paigow/phrase"
)

var blindGame = &game{
	name: "blind", title: phrase.Term("game", "Blind"),
	summary:  phrase.Of("Your tiles lie face down in a row. Turn up the first, and lay it if it fits."),
	referee:  func() referee { return &blind{doubles: doublesUp} },
	defaults: Rules{seats: 2, set: Set{Highest: 6}, target: 100},
	minSeats: 2, maxSeats: 4, smallestSet: 6,
}

// blind plays each hand from the front of a face-down row.
type blind struct {
	line
	oneATurn    bool
	shortRows   bool
	doubles     missedDoubles
	fewestTiles bool
}

// missedDoubles says what becomes of a double that does not fit.
type missedDoubles string

const (
	doublesUp       missedDoubles = "up"
	doublesDown     missedDoubles = "down"
	doublesPlayable missedDoubles = "playable"
)

var turnUpFirst = Move{Kind: TurnUp, Open: 1}

func (g *blind) options(*Rules) option.Set {
	either := []bool{false, true}
	return option.Set{
		option.Named("run", &g.oneATurn, either, []string{"until-miss", "one"},
			"A turn goes on until a tile does not fit, or is one tile."),
		option.Named("hands", &g.shortRows, either, []string{"all", "8-7-6"},
			"The whole set is shared out, or 2, 3 and 4 players take 8, 7 and 6 tiles, unless hand-size is given."),
		option.Choice("doubles", &g.doubles, []missedDoubles{doublesUp, doublesDown, doublesPlayable},
			"A double that does not fit stays face up, goes face down, or stays face up and may be played out of order."),
		option.Named("block", &g.fewestTiles, either, []string{"pips", "tiles"},
			"A blocked deal goes to the row with the fewest pips, or the fewest tiles."),
	}
}

func (g *blind) handSize(r *Rules) int {
	if g.shortRows {
		return 10 - r.seats
	}
	return len(r.tiles) / r.seats
}

func hasSpare(r *Rules) bool { return len(r.tiles)-r.seats*r.handSize == 1 }

func (g *blind) describe(r *Rules) []phrase.Phrase {
	doubles := map[missedDoubles]phrase.Phrase{
		doublesUp:       phrase.Of("A double stays face up there."),
		doublesPlayable: phrase.Of("A double stays face up there, and when it fits you may lay it instead of turning up a tile."),
	}[g.doubles]
	blocked := when(g.fewestTiles,
		phrase.Of("the row with the fewest tiles scores the difference in pips from each heavier row"),
		phrase.Of("the lightest row scores the others' pips less its own"))
	return []phrase.Phrase{
		paragraph(phrase.Of("Your tiles lie face down in a row, and not even you may look at them."),
			onlyIf(hasSpare(r), phrase.Of("The one tile left over starts the line.")),
			phrase.Of("Lots are drawn for the first lead, and then the lead moves round.")),
		paragraph(
			phrase.Of("In your turn, turn up the first tile of your row. "+
				"If it matches an end of the line you must lay it, choosing the end if both fit, and %s.",
				when(g.oneATurn, phrase.Of("your turn is over"), phrase.Of("you turn up the next"))),
			phrase.Of("If it does not, it goes face down to the back of your row, and your turn is over."), doubles),
		phrase.Of("Going out scores all the pips in the other rows. If no tile in any row fits, %s, and a tie scores nothing.", blocked),
	}
}

func (*blind) shuffling(_ *Rules, match Match) Shuffling {
	return Shuffling{Lot: match.Deals == 0, Rows: true}
}

func (*blind) begin(d *Deal, match Match) {
	d.layRows()
	if match.Deals > 0 {
		d.turn = d.rules.nextLeader(match)
	}
	if hasSpare(d.rules) {
		d.startWith(d.tiles[d.next])
		d.next++
	}
}

func (*blind) fits(d *Deal, tile Tile) bool {
	return d.laid == 0 || slices.ContainsFunc(d.ends, func(e end) bool { return e.shows.Low == tile.Low || e.shows.Low == tile.High })
}

func (g *blind) appendLegal(moves []Move, d *Deal) []Move {
	own, before := d.rows[d.turn], len(moves)
	var playable hand
	switch first := own[0]; {
	case first.faceUp && d.laid == 0:
		return append(moves, Move{Kind: Lead, Tile: first.tile})
	case first.faceUp && g.fits(d, first.tile):
		playable.add(first.tile)
		return playable.appendMatches(moves, d.ends...)
	case !first.faceUp:
		moves = append(moves, turnUpFirst)
	}
	if g.doubles == doublesPlayable {
		for _, t := range own {
			if t.faceUp {
				playable.add(t.tile)
			}
		}
		moves = playable.appendMatches(moves, d.ends...)
	}
	if len(moves) == before {
		return append(moves, Move{Kind: Pass})
	}
	return moves
}

func (g *blind) apply(d *Deal, m Move) {
	if m.Kind == TurnUp {
		d.remark(remark{shown: new(d.rows[d.turn][0].tile)})
	}
	missed := g.move(d, m)
	if m.lays() {
		d.hand().remove(m.Tile)
	}
	switch {
	case d.hand().size == 0:
		d.out = d.turn + 1
		g.score(d)
	case m.lays() && d.isBlocked():
		g.score(d)
	case missed || m.lays() && g.oneATurn:
		d.endTurn()
	}
}

// move does what everyone sees of a move, and reports whether a tile went to the back.
func (g *blind) move(d *Deal, m Move) (missed bool) {
	own := d.rows[d.turn]
	if m.lays() {
		i := own.findFaceUp(m.Tile)
		d.rows[d.turn] = slices.Delete(own, i, i+1)
		d.lay(m)
		return false
	}
	own[0].faceUp = true
	own[0].seen = true
	if g.fits(d, own[0].tile) {
		return false
	}
	own.sendBack(own[0].tile.IsDouble() && g.doubles != doublesDown)
	return true
}

func (g *blind) score(d *Deal) {
	if d.out != 0 || !g.fewestTiles {
		g.line.score(d)
		return
	}
	sizes := make([]int32, len(d.hands))
	for seat := range d.hands {
		sizes[seat] = d.hands[seat].size
	}
	winner, points := soleLeast(sizes), int32(0)
	for seat := 0; winner >= 0 && seat < len(d.hands); seat++ {
		points += max(d.hands[seat].pips-d.hands[winner].pips, 0)
	}
	d.end(winner, points)
}

func (g *blind) obstacle(d *Deal, m Move) phrase.Phrase {
	switch first := d.rows[d.turn][0]; {
	case !g.fits(d, m.Tile) || first.faceUp && first.tile == m.Tile:
		return nothing
	case g.doubles != doublesPlayable || first.faceUp && g.fits(d, first.tile):
		return phrase.Of("the first tile of your row comes before it")
	}
	return nothing
}

// recall remembers where each tile that has been turned up lies now, and guesses at the others.
func (g *blind) recall(r *Rules, view View) knowledge {
	d, unseen := newDeal(r), handOf(r.tiles)
	d.openLine()
	for range r.seats {
		d.rows = append(d.rows, make(row, r.handSize))
	}
	if hasSpare(r) {
		spare := startingTile(view)
		unseen.remove(spare)
		d.startWith(spare)
	}
	for _, e := range view.History {
		d.turn = e.Seat - 1
		if first := &d.rows[d.turn][0]; e.Shown != nil && !first.seen {
			first.tile = *e.Shown
			unseen.remove(first.tile)
		}
		g.move(d, e.Move)
	}
	d.turn = view.Seat - 1
	pool := unseen.tiles()
	return knowledge{deal: d, guess: func(random *rand.Rand) int {
		shuffle(pool, random.IntN)
		rest := pool
		clear(d.hands)
		for seat, tiles := range d.rows {
			for i := range tiles {
				if !tiles[i].seen {
					tiles[i].tile, rest = rest[0], rest[1:]
				}
				d.hands[seat].add(tiles[i].tile)
			}
		}
		return len(r.tiles)
	}}
}
