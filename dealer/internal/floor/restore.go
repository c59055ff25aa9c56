package floor

import (
	"context"
	"time"

	"github.com/paigow/paigow/dealer/internal/roundlog"
	"github.com/paigow/paigow/dealer/internal/store"
	"github.com/paigow/paigow/dealer/internal/table"
)

// RenewSeeds replaces the seed of every round not yet dealt, and returns its bets: that seed may be known
// from another copy of the store. Rounds that were dealt go on.
func (f *Floor) RenewSeeds(ctx context.Context) error {
	return f.eachTable(ctx, func(l *live) error { return l.submit(ctx, nil, (*table.State).RenewSeed) })
}

// OpenStakes lists what players have in escrow at every table. It needs no key.
func (f *Floor) OpenStakes(ctx context.Context) (stakes []store.OpenStake, err error) {
	err = f.eachTableWithoutSeed(ctx, func(l *live) error {
		if err := l.load(ctx); err != nil {
			return err
		}
		for _, account := range l.state.Accounts() {
			if cents := l.state.Staked(account); cents > 0 {
				stakes = append(stakes, store.OpenStake{Table: l.id, Round: l.state.Round(), Account: account, Cents: cents})
			}
		}
		return nil
	})
	return stakes, err
}

// GiveUpRounds ends the round and the match at every table of a restored store, as [table.State.GiveUp] says. It needs no key.
// It returns the tables that are too damaged for that.
func (f *Floor) GiveUpRounds(ctx context.Context) (damaged []string, err error) {
	next, err := f.Store.FirstRound(ctx)
	if err != nil {
		return nil, err
	}
	err = f.eachTableWithoutSeed(ctx, func(l *live) error {
		err := l.submit(ctx, nil, func(state *table.State, now time.Time) (table.Step, error) { return state.GiveUp(next, now), nil })
		if err != nil {
			damaged = append(damaged, l.id)
		}
		return err
	})
	return damaged, err
}

func (f *Floor) eachTableWithoutSeed(ctx context.Context, work func(*live) error) error {
	return f.eachTable(ctx, func(l *live) error {
		l.forget()
		l.restoring = true
		defer func() { l.restoring = false }()
		return work(l)
	})
}

// Cosign adds this dealer's signature to each table's latest checkpoint, so that its key vouches for the rounds
// played under earlier ones. A checkpoint that none of those signed is left for an audit to report.
func (f *Floor) Cosign(ctx context.Context, earlier roundlog.Verifier) error {
	return f.Store.EachHead(ctx, func(head *store.Head) error {
		id := head.Listing.GetId()
		seal, err := f.Store.LatestSeal(ctx, id)
		if err != nil || seal == nil {
			return f.skipIfDamaged(ctx, id, err)
		}
		cosigned, err := f.Key.Cosign(seal.Checkpoint, earlier)
		if err != nil {
			return nil
		}
		return f.Store.PutCheckpoint(ctx, id, seal.Round, cosigned)
	})
}
