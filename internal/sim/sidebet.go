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
	Bet      *sidebet.Bet
	Rounds   int64
	Seed     uint64
	Wager    paigow.Cents
	Workers  int
	Progress func(done, rounds int64)
}

// A SideBetResult is what a side bet came to.
type SideBetResult struct {
	// Lines counts the rounds by the name of the line that they made. Losses are under "".
	Lines map[string]int64
	// HouseEdge is after each win is rounded down to the cent.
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
	result := SideBetResult{Lines: map[string]int64{}}
	var done int64
	err := workers.Job[map[string]int64]{
		Blocks:  workers.BlocksOf(s.Rounds, blockRounds),
		Workers: s.Workers,
		Do:      func(_ int, block int64) (map[string]int64, error) { return s.playBlock(block), nil },
		Collect: func(lines map[string]int64) {
			for name, rounds := range lines {
				result.Lines[name] += rounds
				done += rounds
			}
			if s.Progress != nil {
				s.Progress(done, s.Rounds)
			}
		},
	}.Run(ctx)
	var gains Tally
	gains.add(-int64(s.Wager), result.Lines[""])
	for _, line := range s.Bet.Lines() {
		gains.add(int64(line.Pays.On(s.Wager)), result.Lines[line.Name])
	}
	result.HouseEdge = gains.per(-float64(s.Wager))
	return result, err
}

func (s SideBet) playBlock(block int64) map[string]int64 {
	var random rand.PCG
	seedBlock(&random, s.Seed, block)
	lines, rounds := map[string]int64{}, min(blockRounds, s.Rounds-block*blockRounds)
	if s.Bet.Game() == "poker" {
		deck := newShuffler(int(poker.Joker)+1, cardsHeld)
		for range rounds {
			deck.shuffle(&random)
			line, _ := s.Bet.OnCards(holdingAt(deck.pieces[:deck.size], 0))
			lines[line.Name]++
		}
		return lines
	}
	woodpile := newShuffler(paigow.TileCount, 4)
	for range rounds {
		woodpile.shuffle(&random)
		t := woodpile.pieces[paigow.TileCount-4:]
		holding, _ := paigow.NewHolding(paigow.Tile(t[0]), paigow.Tile(t[1]), paigow.Tile(t[2]), paigow.Tile(t[3])) // four different tiles
		line, _ := s.Bet.OnTiles(holding)
		lines[line.Name]++
	}
	return lines
}
