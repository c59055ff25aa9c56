package floor

import (
	"bytes"
	"context"
	"time"

	"golang.org/x/sync/errgroup"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer/internal/houselog"
	"github.com/paigow/paigow/dealer/internal/refusal"
	"github.com/paigow/paigow/dealer/internal/table"
	"github.com/paigow/paigow/internal/tableid"
)

// A copy is a table like any other, with its own journal, log and accounts. It differs only in who opens and changes it:
// the dealer gives it whatever rules and status its original is meant to have.
//
// A change reaches the copies before it is acknowledged. If its dealer dies first, any other finds them lagging.

// openCopy opens a copy, unless another dealer just has.
func (f *Floor) openCopy(ctx context.Context, id string) error {
	original := tableid.Original(id)
	plan := table.Plan{ID: id, Author: houselog.ByDealer}
	var intended *pb.Changed
	err := f.with(ctx, original, func(l *live) error {
		if err := l.catchUp(ctx); err != nil {
			return err
		}
		intended = l.state.Intended()
		plan.Currency = string(l.state.Book().Other)
		return nil
	})
	if err != nil {
		return err
	}
	if intended.GetStatus() == pb.TableStatus_TABLE_STATUS_CLOSED {
		return errClosed(original)
	}
	plan.Paused = intended.GetStatus() == pb.TableStatus_TABLE_STATUS_PAUSED
	if plan.Rules, err = f.Archive.Rules(ctx, intended.GetRules()); err != nil {
		return err
	}
	if _, err := f.create(ctx, plan); err != nil && !refusal.AlreadyExists.Matches(err) {
		return err
	}
	// A change that was made meanwhile may have looked for copies before this one was stored.
	return f.updateCopy(ctx, id)
}

func errClosed(id string) error { return refusal.TableNotOpen.Errorf("table %s is closed", id) }

// updateCopy gives a copy its original's rules and status. It reads those while it holds the copy, so none can be out of date.
func (f *Floor) updateCopy(ctx context.Context, id string) error {
	return f.with(ctx, id, func(l *live) error {
		return l.submit(ctx, nil, func(state *table.State, now time.Time) (table.Step, error) {
			rules, status, err := f.Intended(ctx, tableid.Original(id))
			if err != nil {
				return table.Step{}, err
			}
			if own := state.Intended(); bytes.Equal(own.GetRules(), rules.Digest) && own.GetStatus() == status {
				return table.Step{}, table.ErrNothing
			}
			return state.Change(&pb.Changed{Rules: rules.Digest, Status: status}, houselog.ByDealer, now), nil
		})
	})
}

// updateCopies updates every copy that lags, many at once so that they share commits. One that is damaged is passed over.
func (f *Floor) updateCopies(ctx context.Context) error {
	lagging, err := f.Store.Lagging(ctx)
	if err != nil {
		return err
	}
	var updates errgroup.Group
	updates.SetLimit(maxTending)
	for _, id := range lagging {
		updates.Go(func() error {
			err := f.updateCopy(ctx, id)
			if err == nil || ctx.Err() != nil || refusal.Unavailable.Matches(err) {
				return err
			}
			f.loggingCopies.Do(func() { f.Log.Error("a copy cannot follow its table", "table", id, "error", err) })
			return nil
		})
	}
	return updates.Wait()
}

// keepCopies finishes the changes that were cut short.
func (f *Floor) keepCopies(ctx context.Context) {
	for beats := time.Tick(beat); ; {
		_ = f.updateCopies(ctx) // the store has logged a failure
		select {
		case <-ctx.Done():
			return
		case <-beats:
		}
	}
}
