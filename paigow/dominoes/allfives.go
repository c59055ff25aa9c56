package dominoes

import (
	"errors"
	"fmt"
	"slices"

	"github.com/paigow/paigow/internal/option"
	"github.com/paigow/paigow/paigow/phrase"
)

var allFivesGame = &game{
	name: "all-fives", title: phrase.Term("game", "All Fives"),
	summary: phrase.Of("Score whenever the open ends add up to a multiple of five."),
	referee: func() referee { return &allFives{spinner: firstSpins, rounds: true} },
	presets: map[string]map[string]string{
		"muggins": {"spinner": "none", "hands": "7-5-5"},
		"five-up": {"spinner": "every"},
	},
	defaults: Rules{seats: 2, set: Set{Highest: 6}, target: 250, opening: lotOpens, draws: true},
	minSeats: 2, maxSeats: 4, smallestSet: 6,
	scoresInPlay: true,
	outLeads:     true,
}

// allFives scores for making the ends add up to a multiple of five.
type allFives struct {
	line
	spinner    spinning
	shortHands bool
	lessOwn    bool
	rounds     bool
	divides    bool
}

// A spinning says which doubles branch.
type spinning string

const (
	firstSpins spinning = "first"
	noneSpins  spinning = "none"
	everySpins spinning = "every"
)

func (g *allFives) options(r *Rules) option.Set {
	return option.Set{
		option.Flag("partners", &r.partners, "Four play as two pairs."),
		option.Choice("spinner", &g.spinner, []spinning{firstSpins, noneSpins, everySpins}, "Which doubles branch."),
		option.Named("hands", &g.shortHands, []bool{false, true}, []string{"9-7-5", "7-5-5"},
			"The hands of 2, 3 and 4 players, unless hand-size is given."),
		option.Choice("opening", &r.opening, []opening{lotOpens, highestOpens},
			"The first deal is led by lot with any tile, or by the highest double."),
		lessOwnOption(&g.lessOwn),
		option.Named("rounding", &g.rounds, []bool{true, false}, []string{"sum", "none"},
			"The pips won at the end of a deal are rounded to the nearest 5, or are not."),
		option.Flag("divide", &g.divides, "Every score is divided by 5, and the usual target is 61."),
	}
}

func (g *allFives) handSize(r *Rules) int {
	if g.shortHands {
		return [...]int{2: 7, 5, 5}[r.seats]
	}
	return [...]int{2: 9, 7, 5}[r.seats]
}

func (g *allFives) complete(r *Rules, given map[string]string) error {
	switch {
	case r.partners && r.seats != 4:
		return fmt.Errorf("partners need seats=4, not %d", r.seats)
	case g.divides && !g.rounds:
		return errors.New("only rounded scores can be divided by 5: leave out divide or rounding")
	case given["target"] != "" || r.target == 0:
	case g.divides:
		r.target = 61
	case r.seats > 2:
		r.target = 200
	}
	return nil
}

func (g *allFives) describe(r *Rules) []phrase.Phrase {
	spinner := map[spinning]phrase.Phrase{
		firstSpins: phrase.Of("The first double laid is the spinner. Once it has a tile on each long side, " +
			"its two short ends open too. Later doubles do not branch."),
		everySpins: phrase.Of("Every double is a spinner. Once it has a tile on each long side, its two short ends open too."),
		noneSpins:  phrase.Of("Doubles lie crosswise, and do not branch."),
	}[g.spinner]
	lightest := when(r.partners, phrase.Of("the side with fewer pips"), phrase.Of("the lightest hand"))
	return []phrase.Phrase{
		paragraph(
			when(r.opening == lotOpens,
				phrase.Of("Lots are drawn for the first lead, and any tile may open."),
				phrase.Of("The highest double dealt, or failing a double the heaviest tile, opens the first deal.")),
			phrase.Of("Whoever went out leads the next deal with any tile, and after a blocked deal lots are drawn.")),
		paragraph(phrase.Of("In turn, lay one tile on an open end, so that the touching halves match."), r.describeDrawing(), spinner),
		paragraph(phrase.Of("After each play, add up the ends. A double at an end counts both halves."),
			onlyIf(g.spinner != noneSpins, phrase.Of("A spinner's short end counts only once a tile is on it.")),
			phrase.Of("If the count is a multiple of five, you score it.")),
		paragraph(
			when(g.rounds,
				phrase.Of("Going out scores your opponents' pips, added up and rounded to the nearest 5."),
				phrase.Of("Going out scores your opponents' pips.")),
			when(g.lessOwn,
				phrase.Of("If nobody can move, %s scores in the same way, less its own pips, and a tie scores nothing.", lightest),
				phrase.Of("If nobody can move, %s scores in the same way, and a tie scores nothing.", lightest)),
			onlyIf(g.divides, phrase.Of("Every score is divided by 5.")),
			onlyIf(r.target > 0, phrase.Of("Play stops the moment that someone reaches the target."))),
	}
}

func (*allFives) shuffling(r *Rules, match Match) Shuffling {
	if match.Deals == 0 {
		return Shuffling{Lot: r.opening == lotOpens}
	}
	return Shuffling{Lot: match.Out == 0}
}

func (g *allFives) begin(d *Deal, match Match) {
	if match.Deals == 0 {
		g.line.begin(d, match)
	} else if match.Out != 0 {
		d.turn = match.Out - 1
	}
}

func (g *allFives) apply(d *Deal, m Move) {
	seat := d.turn
	g.line.apply(d, m)
	if target := d.rules.target; !d.over && target > 0 && d.total(seat) >= target {
		d.stopped = true
		d.end(seat%d.rules.sides(), 0)
	}
}

func (g *allFives) place(d *Deal, m Move) {
	var covered end
	if m.Kind == Play {
		covered = *d.endAt(m.At)
	}
	d.lay(m)
	if m.Tile.IsDouble() && (g.spinner == everySpins || g.spinner == firstSpins && slices.Max(d.spinners[:]) == 0) {
		d.spin(m.Tile)
	}
	wasSpinner := covered.double && d.spinners[covered.shows.Low] == covered.last
	if wasSpinner && !slices.ContainsFunc(d.ends, func(e end) bool { return e.last == covered.last }) {
		d.addArms(covered.shows, 90, 270)
	}
	if count := g.count(d); count%5 == 0 {
		d.award(g.scaled(count))
	}
}

// count adds up the ends.
func (*allFives) count(d *Deal) (count int) {
	for _, e := range d.ends {
		switch half := int(e.shows.Low); {
		case e.last == 0: // a spinner's short end, with no tile on it
		case e.double && d.laid > 1: // a lone double is both ends, and so counts once for each
			count += 2 * half
		default:
			count += half
		}
	}
	return count
}

func (g *allFives) scaled(points int) int {
	if g.divides {
		return points / 5
	}
	return points
}

func (g *allFives) score(d *Deal) {
	side, own, pips := g.outOrLightest(d)
	if g.lessOwn && d.out == 0 {
		pips -= own
	}
	if g.rounds {
		pips = (pips + 2) / 5 * 5
	}
	d.end(side, int32(g.scaled(int(pips))))
}

func (g *allFives) note(d *Deal) phrase.Phrase {
	if d.laid == 0 {
		return nothing
	}
	return phrase.Of("The ends count %d.", g.count(d))
}
