package advice

import (
	"cmp"
	"context"

	"github.com/paigow/paigow/paigow/sim"
)

// A Simulation is a run that is ready to start.
type Simulation struct {
	sim.Simulation
	// Player is the name of the seats' way, or [Optimal].
	Player string
	// Terms are those of a seat that bets.
	Terms Terms
	// Exact is for the rounds that the house banks, or else for one seat that always banks.
	// It is nil for any other run, and where it would take a long count of its own.
	Exact *Odds
}

// Simulation prepares a run in which every seat is this player. The plan says who banks, and the terms give the wager.
// With no number of rounds, it has as many as take a moment.
func (a *Adviser) Simulation(ctx context.Context, p Player, plan sim.Plan, work Work) (Simulation, error) {
	p, err := a.player(p)
	if err != nil {
		return Simulation{}, err
	}
	terms := a.terms.withBanking(false)
	terms.Wager = cmp.Or(terms.Wager, UsualWager)
	plan.Wager = terms.Wager
	plan.Rounds = cmp.Or(plan.Rounds, terms.Game.kit().usualRounds())
	if err := terms.withBanking(cmp.Or(plan.Bank, sim.House) != sim.House).checkBanking(); err != nil {
		return Simulation{}, err
	}
	game, err := a.cache.adviser(terms, a.way).counter.simulated(ctx, p, plan, work)
	if err != nil {
		return Simulation{}, err
	}
	s := Simulation{Simulation: sim.Simulation{Plan: plan, Game: game, Rules: terms.Money}, Player: p.Name(), Terms: terms}

	exact := a.cache.adviser(terms.withBanking(plan.Bank == sim.Always), a.way)
	oneOnOne := plan.Seats == 1 && cmp.Or(plan.Stake, plan.Wager) == plan.Wager
	if (plan.Bank != sim.Always || oneOnOne) && exact.OddsEffort(p) == Quick {
		counted, err := exact.Odds(ctx, p, Work{})
		s.Exact = &counted
		return s, err
	}
	return s, nil
}
