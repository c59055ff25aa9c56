package floor

import (
	"context"
	"errors"
	"time"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer/internal/refusal"
	"github.com/paigow/paigow/dealer/internal/store"
	"github.com/paigow/paigow/dealer/internal/table"
)

// Upgrade brings up to date the tables that format 1 left. It notes who sits at each, has renew say what its
// rules mean now, calls off the matches that [table.State.Lingering] describes, and warns as if it were new.
func (f *Floor) Upgrade(ctx context.Context, renew func(*table.Rules) (*table.Rules, error), author string) error {
	return f.Store.EachHead(ctx, func(head *store.Head) error {
		id := head.Listing.GetId()
		_, err := f.Change(ctx, id, renew, pb.TableStatus_TABLE_STATUS_UNSPECIFIED, author)
		if err == nil {
			err = f.with(ctx, id, func(l *live) error { return l.upgrade(ctx, author) })
		}
		// A table that is damaged takes no stakes, and must not keep the others from opening.
		if err != nil && ctx.Err() == nil && !refusal.Unavailable.Matches(err) {
			f.Log.Error("a table cannot go on", "table", id, "error", err)
			return nil
		}
		return err
	})
}

func (l *live) upgrade(ctx context.Context, author string) error {
	defer l.forget()
	if err := l.noteSeats(ctx); err != nil {
		return err
	}
	if l.state.Intended().GetStatus() != pb.TableStatus_TABLE_STATUS_CLOSED {
		l.floor.Warn(l.id, l.state.Rules())
	}
	return l.submit(ctx, nil, func(state *table.State, now time.Time) (table.Step, error) {
		if !state.Lingering(l.floor.PlayMoney) {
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
