package floor

import (
	"context"
	"errors"
	"maps"
	"slices"
	"time"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer/internal/refusal"
	"github.com/paigow/paigow/dealer/internal/store"
	"github.com/paigow/paigow/dealer/internal/table"
)

// Upgrade brings up to date the tables that format 1 left. It notes who sits at each, has renew say what its
// rules mean now, and calls off the matches that [table.State.Lingering] describes.
func (f *Floor) Upgrade(ctx context.Context, renew func(*table.Rules) (*table.Rules, error), author string) error {
	return f.Store.EachHead(ctx, func(head *store.Head) error {
		id := head.Listing.GetId()
		_, err := f.Change(ctx, id, renew, pb.TableStatus_TABLE_STATUS_UNSPECIFIED, author)
		if err == nil {
			err = f.with(ctx, id, func(l *live) error { return l.upgrade(ctx, author) })
		}
		return f.skipIfDamaged(ctx, id, err)
	})
}

// Mend gives each table that is not closed the rules that mend makes of its own. One whose rules are refused is paused.
func (f *Floor) Mend(ctx context.Context, mend func(*table.Rules) (*table.Rules, error), author string) error {
	return f.Store.EachHead(ctx, func(head *store.Head) error {
		id := head.Listing.GetId()
		return f.skipIfDamaged(ctx, id, f.mend(ctx, id, mend, author))
	})
}

func (f *Floor) mend(ctx context.Context, id string, mend func(*table.Rules) (*table.Rules, error), author string) error {
	old, status, err := f.Intended(ctx, id)
	if err != nil || status == pb.TableStatus_TABLE_STATUS_CLOSED {
		return err
	}
	rules, fault := mend(old)
	switch {
	case refusal.Invalid.Matches(fault):
		_, err = f.change(ctx, id, old, old, pb.TableStatus_TABLE_STATUS_PAUSED, author)
		f.Log.Warn("the table is paused, since its rules are now refused; change them, and open it again", "table", id, "cause", fault)
		return err
	case fault != nil || rules.SameAs(old):
		return fault
	}
	_, err = f.change(ctx, id, old, rules, pb.TableStatus_TABLE_STATUS_UNSPECIFIED, author)
	for _, key := range slices.Sorted(maps.Keys(rules.Options)) {
		// An amount may be shown in another way and be stored as it was.
		stored, wasStored := old.Message.GetOptions()[key]
		if !wasStored {
			stored = old.Options[key]
		}
		if stored != rules.Message.GetOptions()[key] {
			f.Log.Warn("from its next round the table has another rule, since the old one is now refused",
				"table", id, "option", key, "was", old.Options[key], "now", rules.Options[key])
		}
	}
	return err
}

// eachTable works on every table in turn, and keeps none in memory.
func (f *Floor) eachTable(ctx context.Context, work func(*live) error) error {
	return f.Store.EachHead(ctx, func(head *store.Head) error {
		id := head.Listing.GetId()
		return f.skipIfDamaged(ctx, id, f.with(ctx, id, func(l *live) error {
			defer l.forget()
			return work(l)
		}))
	})
}

// skipIfDamaged logs the failure of a table that is damaged. It takes no stakes, and must not keep the others from opening.
func (f *Floor) skipIfDamaged(ctx context.Context, id string, err error) error {
	if err != nil && ctx.Err() == nil && !refusal.Unavailable.Matches(err) {
		f.Log.Error("a table cannot go on", "table", id, "error", err)
		return nil
	}
	return err
}

func (l *live) upgrade(ctx context.Context, author string) error {
	defer l.forget()
	if err := l.noteSeats(ctx); err != nil {
		return err
	}
	return l.submit(ctx, nil, func(state *table.State, now time.Time) (table.Step, error) {
		if !state.Lingering(l.floor.isPlayMoney(state)) {
			return table.Step{}, table.ErrNothing
		}
		return state.Change(state.Intended(), author, now), nil
	})
}

func (l *live) noteSeats(ctx context.Context) error {
	for {
		if err := l.catchUp(ctx); err != nil {
			return err
		}
		accounts := l.state.Accounts()
		seated := without(accounts[:], nil)
		if seated == nil {
			return nil
		}
		if err := l.floor.Store.NoteSeats(ctx, l.id, l.state.Sequence(), seated); !errors.Is(err, store.ErrBehind) {
			return err
		}
	}
}
