package floor

import (
	"cmp"
	"context"
	"time"

	"google.golang.org/protobuf/proto"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer/internal/store"
	"github.com/paigow/paigow/dealer/internal/table"
)

// Create opens a new table.
func (f *Floor) Create(ctx context.Context, id string, rules *table.Rules, author string) (*pb.Table, error) {
	if err := table.CheckName("table id", id); err != nil {
		return nil, err
	}
	if err := f.Store.PutRules(ctx, rules.Digest, rules.Stored); err != nil {
		return nil, err
	}
	seed, created := f.NewSeed(), now()
	step := table.First(id, rules, seed, author, created)
	stored, err := encode(step)
	if err != nil {
		return nil, err
	}
	stored.Seed = seed[:]
	head := headOf(table.Open(step, rules, seed))
	err = f.Store.Append(ctx, &store.Append{TableID: id, Entries: []store.Entry{stored}, Round: 1, Time: created, Head: head})
	return rules.Detail(head.Listing), err
}

// Change sets the rules and the status that a table takes between matches.
// Revise gives the new rules from the latest. A status that is unspecified stays as it is.
func (f *Floor) Change(ctx context.Context, id string, revise func(*table.Rules) (*table.Rules, error), status pb.TableStatus, author string) (changed *pb.Table, err error) {
	err = f.with(ctx, id, func(l *live) error {
		err := l.submit(ctx, nil, func(state *table.State, now time.Time) (table.Step, error) {
			intended := state.Intended()
			rules, err := f.Archive.Rules(ctx, intended.GetRules())
			if err == nil {
				rules, err = revise(rules)
			}
			if err != nil {
				return table.Step{}, err
			}
			change := &pb.Changed{Rules: rules.Digest, Status: cmp.Or(status, intended.GetStatus())}
			if proto.Equal(change, intended) {
				return table.Step{}, errNothing
			}
			return state.Change(change, author, now), f.Store.PutRules(ctx, rules.Digest, rules.Stored)
		})
		if err == nil {
			changed = l.state.Rules().Detail(l.state.Listing())
		}
		return err
	})
	return changed, err
}

// RenewSeeds replaces the seed of every round not yet dealt, and returns its
// bets. A store that comes from a backup may hold seeds that were revealed since.
func (f *Floor) RenewSeeds(ctx context.Context) error {
	return f.Store.EachHead(ctx, func(head *store.Head) error {
		return f.with(ctx, head.Listing.GetId(), func(l *live) error {
			defer l.forget()
			return l.submit(ctx, nil, func(state *table.State, now time.Time) (table.Step, error) {
				if state.Dealt() {
					return table.Step{}, errNothing
				}
				return state.Restore(now), nil
			})
		})
	})
}
