// Package sim simulates a Pai Gow table, tiles or poker: several seats dealt
// from one shuffle, a bank that may rotate, and a bankroll over many sessions.
//
// A run is cut into blocks of rounds. A block's deals depend on the seed and
// its own number alone, and results are whole-number tallies, so the same seed
// gives the same [Result] on any number of workers or shards. Every round is
// settled by [paigow.Rules.Settle], through tables built from it.
package sim

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"

	"github.com/paigow/paigow/internal/workers"
	"github.com/paigow/paigow/paigow"
)

// A Bank says who banks.
type Bank string

const (
	// House banks every round. It is the default.
	House Bank = "house"
	// Rotate gives every other round to the next seat, and each takes its turn.
	Rotate Bank = "rotate"
	// Always has seat 1 bank every round. The result is then that seat's.
	Always Bank = "always"
)

// A Plan is the size and the stakes of a run.
type Plan struct {
	Rounds int64  `json:"rounds"`
	Seed   uint64 `json:"seed"`
	// Seats counts the players. Each bets Wager, and so does the house against a player who banks.
	Seats int          `json:"seats"`
	Wager paigow.Cents `json:"wager_cents"`

	Bank Bank `json:"bank"`
	// Stake is what a player who banks puts up: by default, enough to cover
	// every bet. Less needs the rules of a short bank, and for a co-bank those of a short co-bank.
	Stake paigow.Cents `json:"stake_cents"`
	// CoBank has the house take half of a player's bank.
	CoBank bool `json:"co_bank"`

	// Bankroll, if any, is what seat 1 brings to each session of Hands rounds.
	// Rounds is then rounded up to whole sessions.
	Bankroll paigow.Cents `json:"bankroll_cents"`
	Hands    int64        `json:"hands"`

	// Shards is how many parts the run is cut into. The default is one.
	Shards int `json:"shards"`
}

// A Simulation is a run, or one shard of it.
type Simulation struct {
	Plan
	Game Game
	// Rules settle the bets, and rank tiles.
	Rules paigow.Rules
	// Shard is the part to run, from 1 to Shards.
	Shard int
	// Workers is one for each processor by default.
	Workers int
	// Progress, if set, is told how far the shard has come, one call at a time.
	Progress func(done, rounds int64)
}

const (
	blockRounds = 4096
	maxRounds   = 1e15
	maxHands    = 1_000_000
	maxShards   = 1_000_000
	maxWorkers  = 1024
)

// Run plays the rounds. If ctx ends first, it returns the result so far along
// with ctx's error. Any other error is a fault in the Simulation.
func (s Simulation) Run(ctx context.Context) (Result, error) {
	if err := s.prepare(); err != nil {
		return Result{}, err
	}
	newDealer, game, err := s.Game.prepare(&s)
	if err != nil {
		return Result{}, err
	}
	payouts := s.housePayouts()
	size := s.blockSize()
	planned := s.shardRounds()
	tables := make([]*table, s.Workers)
	var done int64
	err = workers.Job[int64]{
		Blocks:  workers.BlocksOf(planned, size),
		Workers: s.Workers,
		Do: func(worker int, nth int64) (int64, error) {
			if tables[worker] == nil {
				tables[worker] = newTable(&s, newDealer(), payouts)
			}
			block := nth*int64(s.Shards) + int64(s.Shard-1)
			rounds := min(size, s.Rounds-block*size)
			tables[worker].playBlock(block, block*size, rounds)
			return rounds, nil
		},
		Collect: func(rounds int64) {
			done += rounds
			if s.Progress != nil {
				s.Progress(done, planned)
			}
		},
	}.Run(ctx)

	result := Result{Plan: s.Plan, Game: game, Options: s.Rules.Options(), ShardsRun: []int{s.Shard}}
	for _, t := range tables {
		if t != nil {
			result.add(t.finish())
		}
	}
	return result, err
}

// blockSize keeps each session within one block.
func (p *Plan) blockSize() int64 {
	if p.Hands == 0 {
		return blockRounds
	}
	return max(1, blockRounds/p.Hands) * p.Hands
}

// shardRounds counts the rounds of this shard, which takes one block in every lap of the shards.
func (s *Simulation) shardRounds() int64 {
	size := s.blockSize()
	lap := size * int64(s.Shards)
	return s.Rounds/lap*size + min(size, max(0, s.Rounds%lap-int64(s.Shard-1)*size))
}

// betsAgainstPlayer counts the other seats' bets and, unless it co-banks, the house's.
func (p *Plan) betsAgainstPlayer() int {
	if p.CoBank {
		return p.Seats - 1
	}
	return p.Seats
}

// fullStake is what a player must put up to cover every bet.
func (p *Plan) fullStake() paigow.Cents {
	bets := paigow.Cents(p.betsAgainstPlayer()) * p.Wager
	if p.CoBank {
		return (bets + 1) / 2
	}
	return bets
}

// prepare fills in the defaults and checks the rest.
func (s *Simulation) prepare() error {
	s.Bank = cmp.Or(s.Bank, House)
	s.Shards = cmp.Or(s.Shards, 1)
	s.Shard = cmp.Or(s.Shard, 1)
	s.Workers = cmp.Or(s.Workers, runtime.GOMAXPROCS(0))
	switch {
	case s.Game == nil:
		return errors.New("a simulation needs a game")
	case s.Rounds < 1 || s.Rounds > maxRounds:
		return fmt.Errorf("rounds must be from 1 to %d, not %d", int64(maxRounds), s.Rounds)
	case s.Seats < 1 || s.Seats >= s.Game.positions():
		return fmt.Errorf("this game has 1 to %d seats, not %d", s.Game.positions()-1, s.Seats)
	case s.Wager < 1 || s.Wager > paigow.MaxWager:
		return fmt.Errorf("the wager must be from 0.01 to %v, not %v", paigow.MaxWager, s.Wager)
	case s.Workers < 1 || s.Workers > maxWorkers:
		return fmt.Errorf("workers must be from 1 to %d, not %d", maxWorkers, s.Workers)
	case s.Shards > maxShards || s.Shard < 1 || s.Shard > s.Shards:
		return fmt.Errorf("there is no shard %d/%d: shards run from 1/n to n/n, and n is at most %d", s.Shard, s.Shards, maxShards)
	}
	if err := s.Rules.CheckWhole("the wager", s.Wager); err != nil {
		return err
	}
	if err := s.prepareBank(); err != nil {
		return err
	}
	switch {
	case s.Bankroll == 0 && s.Hands == 0:
	case s.Hands < 1 || s.Hands > maxHands:
		return fmt.Errorf("a bankroll needs a session of 1 to %d hands, not %d", maxHands, s.Hands)
	case s.Bankroll < s.leastToPlay() || s.Bankroll > paigow.MaxWager:
		return fmt.Errorf("the bankroll must be from %v, which one round needs, to %v, not %v", s.leastToPlay(), paigow.MaxWager,
			s.Bankroll)
	default:
		s.Rounds = (s.Rounds + s.Hands - 1) / s.Hands * s.Hands
	}
	return nil
}

func (s *Simulation) prepareBank() error {
	cover := s.fullStake()
	switch {
	case !slices.Contains([]Bank{House, Rotate, Always}, s.Bank):
		return fmt.Errorf("bank %.40q is not one of %s, %s, %s", s.Bank, House, Rotate, Always)
	case s.Bank == House && (s.Stake != 0 || s.CoBank):
		return errors.New("a stake or a co-bank needs a player who banks")
	case s.Bank == House:
	case cover == 0:
		return errors.New("a co-bank needs a second seat to bet against it")
	case s.Stake == 0:
		s.Stake = (cover + s.Rules.Unit() - 1).Truncate(s.Rules.Unit())
	case s.Stake < 0 || s.Stake > paigow.MaxWager:
		return fmt.Errorf("the stake must be from 0.01 to %v, not %v", paigow.MaxWager, s.Stake)
	case s.Stake < cover && s.Rules.Banking != paigow.ShortBank:
		return fmt.Errorf("a stake of %v does not cover the bets: put up %v, or set the option banking to short", s.Stake, cover)
	case s.Stake < cover && s.CoBank && !s.Rules.ShortCoBank:
		return fmt.Errorf("a co-bank of %v does not cover the bets, and a table would refuse them: put up %v, or set the "+
			"option short-co-bank", s.Stake, cover)
	}
	return s.Rules.CheckWhole("the stake", s.Stake)
}

// leastToPlay is the bankroll below which seat 1 is ruined.
func (s *Simulation) leastToPlay() paigow.Cents {
	if s.Bank == Always {
		return s.Stake + s.Rules.Fee
	}
	return s.Wager + s.Rules.Fee
}
