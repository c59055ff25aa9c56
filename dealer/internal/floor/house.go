package floor

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer/internal/houselog"
	"github.com/paigow/paigow/dealer/internal/ledger"
	"github.com/paigow/paigow/dealer/internal/refusal"
	"github.com/paigow/paigow/dealer/internal/store"
	"github.com/paigow/paigow/dealer/internal/table"
	"github.com/paigow/paigow/internal/tableid"
	"github.com/paigow/paigow/paigow/phrase"
)

// Create opens a new table, in a currency that the store may have.
func (f *Floor) Create(ctx context.Context, id string, currency ledger.Currency, rules *table.Rules, author string) (*pb.Table, error) {
	if err := table.CheckName("table id", id); err != nil {
		return nil, err
	}
	book := ledger.BookIn(f.Store.Currency(), currency, false)
	return f.create(ctx, table.Plan{ID: id, Currency: string(book.Other), Rules: rules, Author: author})
}

func (f *Floor) create(ctx context.Context, plan table.Plan) (*pb.Table, error) {
	id, rules := plan.ID, plan.Rules
	// The append would refuse it too, but only after the rules were written.
	if _, err := f.Store.Head(ctx, id); err == nil {
		return nil, store.TableTaken(id)
	}
	if err := f.Store.PutRules(ctx, rules.Digest, rules.Stored); err != nil {
		return nil, err
	}
	round, err := f.Store.FirstRound(ctx)
	if err != nil {
		return nil, err
	}
	seed, created := f.NewSeed(), f.clock.now()
	step := table.First(plan, round, seed, created)
	stored, err := encode(step)
	if err != nil {
		return nil, err
	}
	stored.Encrypted = f.encryptSeed(seed[:], stored.Body)
	head := headOf(table.Open(step, rules, seed).InStoreOf(string(f.Store.Currency())))
	digest := houselog.Chain(nil, houselog.EntryDigest(stored.Body, stored.Encrypted, step.Beside))
	err = f.Store.Append(ctx, &store.Append{
		TableID: id, Entries: []store.Entry{stored}, Round: round, Time: created, Head: head,
		Mark:    &pb.TableMark{TableId: id, Sequence: stored.Sequence, Time: created.UnixNano(), Digest: digest},
		Changes: []*houselog.Change{tableOpened(step, rules, head.Listing)},
	})
	return rules.Detail(head.Listing, phrase.English), err
}

// A Revision gives a table's new rules from its latest.
type Revision func(*table.Rules) (*table.Rules, error)

// Change sets the rules and the status of a table and its copies: at once, unless a match is under way there. A status that is
// unspecified stays as it is. The revision may take long, so play goes on meanwhile, and it is asked again if they change.
func (f *Floor) Change(ctx context.Context, id string, revise Revision, status pb.TableStatus, author string) (*pb.Table, error) {
	if tableid.IsCopy(id) {
		return nil, refusal.Invalid.Errorf("a copy follows its table; change table %s", tableid.Original(id))
	}
	for {
		latest, _, err := f.Intended(ctx, id)
		if err != nil {
			return nil, err
		}
		rules, err := revise(latest)
		if err != nil {
			return nil, err
		}
		changed, err := f.change(ctx, id, latest, rules, status, author)
		switch {
		case err == nil:
			return changed, f.updateCopies(ctx)
		case !errors.Is(err, errRulesChanged):
			return nil, err
		}
	}
}

var errRulesChanged = refusal.StaleMove.Errorf("the table's rules have changed meanwhile")

func (f *Floor) change(ctx context.Context, id string, from, to *table.Rules, status pb.TableStatus, author string) (*pb.Table, error) {
	return f.manage(ctx, id, func(l *live) error {
		return l.submit(ctx, nil, func(state *table.State, now time.Time) (table.Step, error) {
			intended := state.Intended()
			if !bytes.Equal(intended.GetRules(), from.Digest) {
				return table.Step{}, errRulesChanged
			}
			rules := keepStored(to, from, state.Rules())
			change := &pb.Changed{Rules: rules.Digest, Status: cmp.Or(status, intended.GetStatus())}
			if bytes.Equal(rules.Digest, from.Digest) && change.GetStatus() == intended.GetStatus() {
				return table.Step{}, table.ErrNothing
			}
			return state.Change(change, author, now), f.Store.PutRules(ctx, rules.Digest, rules.Stored)
		})
	})
}

// keepStored gives the stored rules that are the same as the wanted ones, if any are.
// Rules that only spell out a new option must not return a table's bets, or start it afresh.
func keepStored(wanted *table.Rules, stored ...*table.Rules) *table.Rules {
	if i := slices.IndexFunc(stored, wanted.SameAs); i >= 0 {
		return stored[i]
	}
	return wanted
}

// manage runs work on a table, and describes the table as that leaves it.
func (f *Floor) manage(ctx context.Context, id string, work func(*live) error) (*pb.Table, error) {
	var managed *pb.Table
	err := f.with(ctx, id, func(l *live) error {
		if err := work(l); err != nil {
			return err
		}
		managed = l.state.Rules().Detail(l.state.Listing(), phrase.English)
		return nil
	})
	return managed, err
}

// Intended is the rules and the status that a table has, or will have when its match is over.
func (f *Floor) Intended(ctx context.Context, id string) (*table.Rules, pb.TableStatus, error) {
	var intended *pb.Changed
	err := f.with(ctx, id, func(l *live) error {
		err := l.catchUp(ctx)
		if err == nil {
			intended = l.state.Intended()
		}
		return err
	})
	if err != nil {
		return nil, 0, err
	}
	rules, err := f.Archive.Rules(ctx, intended.GetRules())
	return rules, intended.GetStatus(), err
}

// Warn logs the ways in which a table's rules lose the house money.
func (f *Floor) Warn(id string, warnings []string) {
	for _, warning := range warnings {
		f.Log.Warn(warning, "table", id)
	}
}

// Unseat takes a seat away: the one at a position, or an account's, which may be at a copy of the table.
func (f *Floor) Unseat(ctx context.Context, id string, position int, account, author string) (*pb.Table, error) {
	if account != "" && !tableid.IsCopy(id) {
		seats, err := f.Store.SeatsOf(ctx, account)
		if err != nil {
			return nil, err
		}
		id = cmp.Or(store.SeatAmong(seats, id), id)
	}
	return f.manage(ctx, id, func(l *live) error { return l.unseat(ctx, position, account, author) })
}

func (l *live) unseat(ctx context.Context, position int, account, author string) (err error) {
	for calledOff := true; calledOff && err == nil; {
		err = l.submit(ctx, nil, func(state *table.State, now time.Time) (table.Step, error) {
			step, err := state.Unseat(position, account, author, now)
			calledOff = step.Entry.GetCalledOff() != nil
			return step, err
		})
	}
	return err
}
