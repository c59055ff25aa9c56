// Package risk finds how the house's result is spread: first over one round at a table, by dealing, and then over
// a period of many rounds, by arithmetic. Package advice asks it, and docs/developer/mathematics.md has the method.
package risk

import (
	"math/rand/v2"
	"slices"

	"github.com/paigow/paigow/internal/counting"
	"github.com/paigow/paigow/paigow"
	"github.com/paigow/paigow/paigow/poker"
	"github.com/paigow/paigow/paigow/sidebet"
)

// A Table is one at which the house banks, and every seat bets in every round.
type Table struct {
	Game  Game
	Rules paigow.Rules
	Seats int
	// Wagers are those that each main bet is drawn from, evenly.
	Wagers   []paigow.Cents
	SideBets []SideBet
	// OneSeat counts only what the house wins from the first seat.
	OneSeat bool
}

// A SideBet is one that every seat makes.
type SideBet struct {
	Bet   *sidebet.Bet
	Wager paigow.Cents
	Lines []Line
	// Examples is called only if a line is rare.
	Examples func() *sidebet.Examples
}

// A Line is one of a side bet's, in its order.
type Line struct {
	Name string
	// Chance is the exact chance that one seat makes it.
	Chance float64
	// Win is what that seat gains, and Envy is what each of the others does.
	Win, Envy paigow.Cents
}

// A Game is [Tiles] or [Poker].
type Game struct {
	pieces, held int
	// judge fills in a round from the pieces that were dealt: the banker's first, and then each seat's.
	judge func(pieces []uint8, t *Table, r *round)
}

const (
	mostSeats = paigow.Positions - 1
	tilesHeld = 4
	cardsHeld = 7
	noLine    = -1
)

// A round is how each seat's bets fared.
type round struct {
	outcomes [mostSeats]paigow.Outcome
	// lines has, for each side bet, the index of the line that each seat made, or noLine.
	lines [][mostSeats]int
}

// Tiles is the tile game, between the house's way and the players'.
func Tiles(ranking paigow.Ranking, house, player counting.Strategy) Game {
	holdingAt := func(pieces []uint8, position int) paigow.Holding {
		t := pieces[tilesHeld*position:]
		holding, _ := paigow.NewHolding(paigow.Tile(t[0]), paigow.Tile(t[1]), paigow.Tile(t[2]), paigow.Tile(t[3])) // four different tiles
		return holding
	}
	judge := func(pieces []uint8, t *Table, r *round) {
		bankers := holdingAt(pieces, paigow.House)
		bank := house.Set(bankers)
		for seat := range t.Seats {
			own := holdingAt(pieces, seat+1)
			r.outcomes[seat] = ranking.Outcome(player.Set(own), bank)
			for i := range t.SideBets {
				r.lines[i][seat] = t.SideBets[i].indexOf(t.SideBets[i].Bet.OnTiles(own, bankers))
			}
		}
	}
	return Game{pieces: paigow.TileCount, held: tilesHeld, judge: judge}
}

// Poker is Pai Gow Poker. Players with no way make their best setting against the house's, as they can in Face Up.
func Poker(rules poker.Rules, house, player *poker.Way) Game {
	outcome := rules.Outcome
	if player == nil {
		player = house
		outcome = rules.BestOutcome
	}
	holdingAt := func(pieces []uint8, position int) poker.Holding {
		var cards [cardsHeld]poker.Card
		for i := range cards {
			cards[i] = poker.Card(pieces[cardsHeld*position+i])
		}
		holding, _ := poker.NewHolding(cards[:]...) // seven different cards
		return holding
	}
	judge := func(pieces []uint8, t *Table, r *round) {
		bankers := holdingAt(pieces, paigow.House)
		bank, _ := house.Set(bankers, rules)
		for seat := range t.Seats {
			own := holdingAt(pieces, seat+1)
			setting, _ := player.Set(own, rules)
			r.outcomes[seat] = outcome(setting, bank)
			for i := range t.SideBets {
				r.lines[i][seat] = t.SideBets[i].indexOf(t.SideBets[i].Bet.OnCards(own, bankers))
			}
		}
	}
	return Game{pieces: int(poker.Joker) + 1, held: cardsHeld, judge: judge}
}

func (b *SideBet) indexOf(line sidebet.Line, made bool) int {
	if !made {
		return noLine
	}
	return slices.IndexFunc(b.Lines, func(own Line) bool { return own.Name == line.Name })
}

// settle gives what the house wins in a round, with commission and fees. It draws the wagers.
func (t *Table) settle(r *round, random *rand.Rand) (won paigow.Cents) {
	counted := t.Seats
	if t.OneSeat {
		counted = 1
	}
	for _, outcome := range r.outcomes[:counted] {
		gain := t.Wagers[random.IntN(len(t.Wagers))] * paigow.Cents(outcome)
		won += t.Rules.Charge(gain) - gain
	}
	for i, bet := range t.SideBets {
		for seat, line := range r.lines[i][:t.Seats] {
			envious := counted
			switch {
			case seat >= counted:
			case line == noLine:
				won += bet.Wager
			default:
				won -= bet.Lines[line].Win
				envious--
			}
			if line != noLine {
				won -= bet.Lines[line].Envy * paigow.Cents(envious)
			}
		}
	}
	return won
}
