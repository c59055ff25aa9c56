package dominoes

import (
	"cmp"

	"github.com/paigow/paigow/paigow/phrase"
)

// maxSteps is the default bot's budget in a train game: the tiles that it may
// try, over all the legal moves, while looking for chains.
const maxSteps = 40_000

// trainGame is what the referees of the train games share.
type trainGame struct{ matching }

func (trainGame) howChosen() phrase.Phrase {
	return phrase.Of("No other move does more to shed tiles and keep a run for your own train.")
}

// tileWorth is what a planner gains by shedding any tile.
const tileWorth = 40

// A planner is the default bot in a train game.
type planner struct {
	// pipWorth is what it gains by shedding a pip, and doubleBlank how many pips 0-0 counts as.
	pipWorth, doubleBlank int
	// depth is the longest chain that it looks for.
	depth int
	// chaining says that this turn may lay a whole chain, and coversDoubles that a double must be covered.
	chaining, coversDoubles bool

	hand  hand
	steps int
}

// choose sheds the tile that is worth most, counting too the best chain
// that the rest of the hand could then lay on the bot's own train. So the chain
// is saved for last, while the tiles outside it go elsewhere.
func (p *planner) choose(view View) Move {
	own := view.Trains[view.Seat-1]
	p.hand = handOf(view.Hand)
	best, most := view.Legal[0], -1<<31
	for _, m := range view.Legal {
		if !m.lays() {
			continue // another tile laid is always better than ending the turn
		}
		p.hand.remove(m.Tile)
		p.steps = maxSteps / len(view.Legal)
		chain, answers := p.prospects(own, m)
		worth := p.worth(m.Tile) + chain*3/4 + answers*tileWorth/8
		if p.chaining {
			worth = p.worth(m.Tile) + chain
		}
		if m.At.Train == own.ID && own.Marked {
			worth += tileWorth
		}
		if p.coversDoubles && m.Tile.IsDouble() {
			// A double that can be covered sheds two tiles; any other costs a draw.
			worth += tileWorth * (2*min(p.hand.suit(m.Open), 1) - 1)
		}
		p.hand.add(m.Tile)
		if worth > most {
			best, most = m, worth
		}
	}
	return best
}

func isFirstTurn(view View) bool {
	waiting := false // others have moved since this seat last did
	for i := len(view.History) - 1; i >= 0; i-- {
		if view.History[i].Seat != view.Seat {
			waiting = true
		} else if waiting {
			return false
		}
	}
	return true
}

func (p *planner) worth(tile Tile) int {
	return tileWorth + p.pipWorth*cmp.Or(tile.Pips(), p.doubleBlank)
}

// prospects returns, for the bot's own train after a move, the worth of the
// best chain and the number of tiles that fit.
func (p *planner) prospects(own Train, m Move) (chain, answers int) {
	open := halves(0)
	if m.Kind == Lead {
		open = 1 << m.Tile.Low
	}
	for _, end := range own.Ends {
		if end.At == m.At {
			open |= 1 << m.Open
		} else {
			open |= 1 << end.Shows[0]
		}
	}
	for ; open != 0; open = open.rest() {
		chain = max(chain, p.bestChain(open.first(), p.depth))
		answers += p.hand.suit(open.first())
	}
	return chain, answers
}

func (p *planner) bestChain(from uint8, depth int) (best int) {
	if depth == 0 {
		return 0
	}
	next := p.hand.partners(from)
	if next&(1<<from) != 0 {
		next = 1 << from // a double never shortens a chain
	}
	for ; next != 0 && p.steps > 0; next = next.rest() {
		p.steps--
		tile := tileOf(from, next.first())
		p.hand.remove(tile)
		best = max(best, p.worth(tile)+p.bestChain(next.first(), depth-1))
		p.hand.add(tile)
	}
	return best
}
