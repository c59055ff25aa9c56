package sim

import (
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"
	"runtime"

	"github.com/paigow/paigow/internal/workers"
	"github.com/paigow/paigow/paigow"
	"github.com/paigow/paigow/paigow/poker"
	"github.com/paigow/paigow/paigow/sidebet"
)

// A SideBet is a run of one side bet, with a fresh shuffle for each round.
// The other fields mean what they do in a [Simulation].
type SideBet struct {
	Bet    *sidebet.Bet
	Rounds int64
	Seed   uint64
	Wager  paigow.Cents
	// Seats counts the players, whose hands the first is paid envy for. The default is 1.
	Seats int
	// Meter is what a progressive's meter holds in every round.
	Meter    paigow.Cents
	Workers  int
	Progress func(done, rounds int64)
}

// A SideBetResult is what a side bet came to.
type SideBetResult struct {
	// Lines counts the rounds by the name of the line that they made. Losses are under "".
	Lines map[string]int64
	// Envy is all that was paid.
	Envy paigow.Cents
	// HouseEdge counts envy, and is after each win is rounded down to the cent.
	HouseEdge Estimate
}

// Run plays the rounds. If ctx ends first, it returns the result so far along with ctx's error.
func (s SideBet) Run(ctx context.Context) (SideBetResult, error) {
	s.Workers = cmp.Or(s.Workers, runtime.GOMAXPROCS(0))
	if s.Bet == nil || s.Rounds < 1 || s.Rounds > maxRounds || s.Wager < 1 || s.Wager > paigow.MaxWager || s.Workers < 1 ||
		s.Workers > maxWorkers {
		return SideBetResult{}, fmt.Errorf("a run needs a bet, 1 to %d rounds, a wager of 0.01 to %v and 1 to %d workers",
			int64(maxRounds), paigow.MaxWager, maxWorkers)
	}
	s.Seats = cmp.Or(s.Seats, 1)
	if most := s.positions() - 1; s.Seats < 1 || s.Seats > most {
		return SideBetResult{}, fmt.Errorf("a table has 1 to %d seats, not %d", most, s.Seats)
	}
	lineGains := map[string]paigow.Cents{"": -s.Wager}
	for _, line := range s.Bet.Lines() {
		lineGains[line.Name] = line.Pays.On(s.Wager) + line.Pays.OfMeter(s.Meter)
	}

	result := SideBetResult{Lines: map[string]int64{}}
	var gains Tally
	var done int64
	err := workers.Job[map[sideRound]int64]{
		Blocks:  workers.BlocksOf(s.Rounds, blockRounds),
		Workers: s.Workers,
		Do:      func(_ int, block int64) (map[sideRound]int64, error) { return s.playBlock(block), nil },
		Collect: func(played map[sideRound]int64) {
			for round, times := range played {
				result.Lines[round.line] += times
				result.Envy += round.envy * paigow.Cents(times)
				gains.add(int64(lineGains[round.line]+round.envy), times)
				done += times
			}
			if s.Progress != nil {
				s.Progress(done, s.Rounds)
			}
		},
	}.Run(ctx)
	result.HouseEdge = gains.per(-float64(s.Wager))
	return result, err
}

func (s SideBet) positions() int {
	if s.Bet.Game() == "poker" {
		return poker.Positions
	}
	return paigow.Positions
}

// A sideRound is what one round came to: the line that was made, if any, and the envy.
type sideRound struct {
	line string
	envy paigow.Cents
}

func (s SideBet) playBlock(block int64) map[sideRound]int64 {
	var random rand.PCG
	seedBlock(&random, s.Seed, block)
	// Only the hands that bear on the bet are dealt: the players' first, and then the banker's.
	players := 1
	if s.Bet.EarnsEnvy(s.Wager) {
		players = s.Seats
	}
	hands := players
	if s.Bet.OnBanker() {
		hands++
	}
	pile := newShuffler(paigow.TileCount, 4*hands)
	lineAt := func(hand int) (sidebet.Line, bool) {
		return s.Bet.OnTiles(tilesAt(&pile, hand), tilesAt(&pile, hands-1))
	}
	if s.Bet.Game() == "poker" {
		pile = newShuffler(int(poker.Joker)+1, cardsHeld*hands)
		deck := pile.pieces[:pile.size]
		lineAt = func(hand int) (sidebet.Line, bool) {
			return s.Bet.OnCards(holdingAt(deck, hand), holdingAt(deck, hands-1))
		}
	}

	played := map[sideRound]int64{}
	for range min(blockRounds, s.Rounds-block*blockRounds) {
		pile.shuffle(&random)
		own, _ := lineAt(0)
		round := sideRound{line: own.Name}
		for other := 1; other < players; other++ {
			line, _ := lineAt(other)
			round.envy += line.Envy
		}
		played[round]++
	}
	return played
}

// tilesAt is one of the holdings at the end of a shuffled woodpile.
func tilesAt(woodpile *shuffler, hand int) paigow.Holding {
	t := woodpile.pieces[paigow.TileCount-4*(hand+1):]
	holding, _ := paigow.NewHolding(paigow.Tile(t[0]), paigow.Tile(t[1]), paigow.Tile(t[2]), paigow.Tile(t[3])) // four different tiles
	return holding
}
