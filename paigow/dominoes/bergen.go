package dominoes

import (
	"slices"

	"github.com/paigow/paigow/internal/option"
	"github.com/paigow/paigow/paigow/phrase"
)

var bergenGame = &game{
	name: "bergen", title: phrase.Term("game", "Bergen"),
	summary: phrase.Of("Score by making both ends of the line the same, and more with a double."),
	referee: func() referee { return &bergen{dealPoints: 1, block: lightestWins} },
	presets: map[string]map[string]string{
		"pagat": {"opening": "lowest", "reserve": "2", "deal-points": "2", "brake": "true", "block": "american"},
	},
	defaults: Rules{seats: 2, set: Set{Highest: 6}, target: 15, opening: highestOpens, draws: true},
	minSeats: 2, maxSeats: 4, smallestSet: 6,
	scoresInPlay: true,
	playsOnLevel: true,
}

// bergen scores for making both ends the same.
type bergen struct {
	line
	dealPoints int
	brake      bool
	block      bergenBlock
}

// A bergenBlock says who wins a blocked deal.
type bergenBlock string

const (
	lightestWins  bergenBlock = "lightest"
	americanBlock bergenBlock = "american"
	germanBlock   bergenBlock = "german"
	oldBlock      bergenBlock = "old"
)

var bergenBlockWords = map[bergenBlock]phrase.Phrase{
	lightestWins:  phrase.Of("the lightest hand"),
	americanBlock: phrase.Of("the hand with no double, or else with the lowest double, then the fewest tiles, then the fewest pips"),
	germanBlock:   phrase.Of("the hand with the fewest doubles, then the fewest pips"),
	oldBlock:      phrase.Of("the lightest hand with no double, or if all have one, the lightest without its doubles"),
}

func (g *bergen) options(r *Rules) option.Set {
	return append(r.drawOptions(),
		option.Choice("opening", &r.opening, []opening{highestOpens, lowestOpens}, "Which double dealt must open."),
		option.Number("deal-points", &g.dealPoints, 0, 100, "The points for going out, or for winning a blocked deal."),
		option.Flag("brake", &g.brake, "Equal ends score less within 3 points of the target."),
		option.Choice("block", &g.block, []bergenBlock{lightestWins, americanBlock, germanBlock, oldBlock},
			"Who wins a blocked deal: the lightest hand, or by one of three rules that count doubles against a hand."))
}

func (*bergen) handSize(r *Rules) int { return [...]int{2: 6, 6, 5}[r.seats] }

func (*bergen) complete(r *Rules, given map[string]string) error {
	// A preset's own options cannot depend on the seats.
	if given["preset"] == "pagat" && given["target"] == "" && r.target > 0 && r.seats > 2 {
		r.target = 10
	}
	return nil
}

func (g *bergen) describe(r *Rules) []phrase.Phrase {
	double := when(r.opening == lowestOpens, phrase.Of("lowest double"), phrase.Of("highest double"))
	return []phrase.Phrase{
		paragraph(phrase.Of("The %s dealt must be led, and scores 2. If nobody has a double, the tiles are dealt again.", double),
			matchingWords, r.describeDrawing()),
		paragraph(phrase.Of("A play that leaves both ends showing the same number scores 2, or 3 if the tile at either end is a double."),
			onlyIf(g.brake && r.target > 0,
				phrase.Of("If you need 3 more points to reach the target it scores 2, and if you need fewer it scores 1."))),
		paragraph(phrase.Of("Going out scores %d. If nobody can move, that goes to %s, and in a tie to nobody. Pips are never scored.",
			g.dealPoints, bergenBlockWords[g.block]),
			onlyIf(r.target > 0,
				phrase.Of("A deal is always played out, and if the leaders are then level at the target or above, they play another."))),
	}
}

func (*bergen) shuffling(r *Rules, _ Match) Shuffling { return Shuffling{Needs: r.set.doubles()} }

func (g *bergen) place(d *Deal, m Move) {
	d.lay(m)
	left, right := d.ends[0], d.ends[1]
	if left.shows != right.shows {
		return
	}
	points := 2
	if d.laid > 1 && (left.double || right.double) {
		points = 3
	}
	if g.brake && d.rules.target > 0 {
		needed := d.rules.target - d.total(d.turn)
		points = min(points, max(needed-1, 1))
	}
	d.award(points)
}

func (g *bergen) score(d *Deal) {
	winner := d.out - 1
	if d.out == 0 {
		burdens := make([]int32, len(d.hands))
		for seat := range d.hands {
			burdens[seat] = g.burden(&d.hands[seat])
		}
		winner = soleLeast(burdens)
	}
	d.end(winner, int32(g.dealPoints))
}

// burden is least for the hand that wins a blocked deal.
func (g *bergen) burden(h *hand) int32 {
	doubles := slices.DeleteFunc(h.tiles(), func(tile Tile) bool { return !tile.IsDouble() })
	var first, second int32 // what counts before the pips
	pips := h.pips
	switch g.block {
	case americanBlock:
		second = h.size
		if len(doubles) > 0 {
			first = 1 + int32(doubles[0].Low)
		}
	case germanBlock:
		first = int32(len(doubles))
	case oldBlock:
		first, pips = int32(min(len(doubles), 1)), pips-handOf(doubles).pips
	}
	return first<<24 | second<<14 | pips
}
