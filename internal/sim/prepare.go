package sim

import (
	"cmp"
	"context"

	"github.com/paigow/paigow/internal/counting"
	"github.com/paigow/paigow/paigow/advice"
	"github.com/paigow/paigow/paigow/houseway"
	"github.com/paigow/paigow/paigow/poker"
)

// A Prepared simulation is ready to run.
type Prepared struct {
	Simulation
	// Player is the name of the seats' way, and Terms are those of a seat that bets.
	Player string
	Terms  advice.Terms
	// Exact is for the rounds that the house banks, or else for one seat that always banks.
	// It is nil for any other run, and where it would take a long count of its own.
	Exact *advice.Odds
}

// Prepare sets up a run against a way, in which every seat is one player. The plan says who banks, and the terms give the wager.
// With no number of rounds, it has as many as take a moment.
func Prepare(ctx context.Context, terms advice.Terms, way advice.Way, p advice.Player, plan Plan, work advice.Work) (Prepared, error) {
	terms.Wager = cmp.Or(terms.Wager, advice.UsualWager)
	plan.Wager = terms.Wager
	plan.Bank = cmp.Or(plan.Bank, House)
	s, err := newSeats(terms, way, p, plan)
	if err != nil {
		return Prepared{}, err
	}

	run := Prepared{Simulation: Simulation{Plan: plan, Rules: terms.Money}, Player: s.player.Name(), Terms: s.betting.Terms()}
	switch way := s.betting.Way().(type) {
	case *houseway.Way:
		run.Rounds = cmp.Or(plan.Rounds, 10_000_000)
		run.Game = Tiles{Way: way, Player: s.tileStrategy(way, false), Banker: s.tileStrategy(way, true)}
	case *poker.Way:
		run.Rounds = cmp.Or(plan.Rounds, 1_000_000)
		if run.Game, err = s.poker(ctx, way, work); err != nil {
			return Prepared{}, err
		}
	}
	run.Exact, err = s.exact(ctx)
	return run, err
}

// seats are the players of a run. They have an adviser for banking only if the plan lets them bank.
type seats struct {
	player           advice.Player
	plan             Plan
	betting, banking *advice.Adviser
}

func newSeats(terms advice.Terms, way advice.Way, p advice.Player, plan Plan) (s seats, err error) {
	s.plan = plan
	terms.Banking = false
	if s.betting, err = advice.New(terms, way); err != nil {
		return s, err
	}
	if plan.Bank != House {
		terms.Banking = true
		if s.banking, err = advice.New(terms, way); err != nil {
			return s, err
		}
	}
	s.player, err = s.betting.Player(p)
	return s, err
}

// tileStrategy is not a way for an expert, who may tell the two Gee Joon tiles apart.
func (s seats) tileStrategy(house *houseway.Way, banking bool) Strategy {
	if !s.player.Optimal {
		return s.player.Way.(*houseway.Way)
	}
	terms := s.betting.Terms()
	return counting.Against(house, counting.Game{Rules: terms.Money, Wager: terms.Wager, Banking: banking}).BestReply()
}

// poker works out only the best replies that the plan has a use for, since each takes seconds.
func (s seats) poker(ctx context.Context, house *poker.Way, work advice.Work) (Poker, error) {
	game := Poker{Rules: s.betting.Terms().Cards, Way: house}
	if !s.player.Optimal {
		game.Player = s.player.Way.(*poker.Way)
		return game, nil
	}
	if game.Rules.Variant == poker.FaceUp {
		game.Optimal = true
		return game, nil
	}
	if s.plan.Bank != Always || s.plan.Seats > 1 {
		reply, err := s.betting.BestReply(ctx, work)
		if err != nil {
			return game, err
		}
		game.Player = reply.(*poker.Way)
	}
	if s.banking != nil {
		reply, err := s.banking.BestReply(ctx, work)
		if err != nil {
			return game, err
		}
		game.Banker = reply.(*poker.Way)
	}
	return game, nil
}

func (s seats) exact(ctx context.Context) (*advice.Odds, error) {
	adviser := s.betting
	if s.plan.Bank == Always {
		if s.plan.Seats != 1 || cmp.Or(s.plan.Stake, s.plan.Wager) != s.plan.Wager {
			return nil, nil
		}
		adviser = s.banking
	}
	if adviser.OddsEffort(s.player) != advice.Quick {
		return nil, nil
	}
	odds, err := adviser.Odds(ctx, s.player, advice.Work{})
	return &odds, err
}
