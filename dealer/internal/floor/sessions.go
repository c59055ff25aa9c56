package floor

import (
	"context"
	"slices"
	"time"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer/internal/refusal"
	"github.com/paigow/paigow/dealer/internal/store"
	"github.com/paigow/paigow/dealer/internal/table"
	"github.com/paigow/paigow/paigow/phrase"
)

// UnseatEverywhere takes away every seat that an account has.
func (f *Floor) UnseatEverywhere(ctx context.Context, account, author string) error {
	return f.getUp(ctx, account, func(l *live) error { return l.unseat(ctx, 0, account, author) })
}

// LeaveEverywhere gives up every seat that a player has.
func (f *Floor) LeaveEverywhere(ctx context.Context, account string) error {
	return f.getUp(ctx, account, func(l *live) error { return l.leave(ctx, account) })
}

// Held returns a player's views of the tables where to leave now would be to leave a stake in play.
func (f *Floor) Held(ctx context.Context, account string) (views []*pb.View, err error) {
	err = f.getUp(ctx, account, func(l *live) error {
		if err := l.catchUp(ctx); err != nil {
			return err
		}
		if view := l.state.View(account, phrase.English); view.GetHeld() && !l.state.HasLeft(account) {
			views = append(views, view)
		}
		return nil
	})
	return views, err
}

// leave gives up a player's seat, unless they have already.
func (l *live) leave(ctx context.Context, account string) error {
	return l.submit(ctx, nil, func(state *table.State, now time.Time) (table.Step, error) {
		if state.HasLeft(account) {
			return table.Step{}, table.ErrNothing
		}
		return state.Leave(account, now)
	})
}

// getUp works wherever an account sits. A seat that has just been freed, or whose table has stopped, is passed over.
func (f *Floor) getUp(ctx context.Context, account string, work func(*live) error) error {
	err := f.atSeats(ctx, account, func(l *live) error {
		if err := work(l); !refusal.NotSeated.Matches(err) {
			return err
		}
		return nil
	})
	if refusal.TableStopped.Matches(err) {
		return nil
	}
	return err
}

// endingPatience is how long a caller waits for the last hand, which at tiles or poker is often enough.
const endingPatience = time.Second

// EndSession shuts a person out, has the dealer play out their hands, and pays out each account's balance when its last is over.
// It returns how that stands for each, with the account that was named first. Any dealer sees it through.
func (f *Floor) EndSession(ctx context.Context, ending store.Ending, allCurrencies bool) ([]store.Ending, error) {
	if err := f.Store.BeginEnding(ctx, ending, allCurrencies); err != nil {
		return nil, err
	}
	for began, tries := time.Now(), 0; ; tries++ {
		endings, err := f.Store.EndingsOfPerson(ctx, ending.AccountID, ending.RequestID)
		if err != nil {
			return nil, err
		}
		if endings[0].Reference != ending.Reference {
			return nil, store.Reused(ending.RequestID)
		}
		waiting := slices.DeleteFunc(slices.Clone(endings), store.Ending.IsOver)
		if len(waiting) == 0 || time.Since(began) > endingPatience {
			return endings, nil
		}
		time.Sleep(time.Duration(tries) * 20 * time.Millisecond)
		for _, one := range waiting {
			// The stored author is not vouched for here, so a payout goes under the caller's name.
			one.Author = ending.Author
			if err := f.pressEnding(ctx, one); err != nil {
				return nil, err
			}
		}
	}
}

func (f *Floor) pressEnding(ctx context.Context, ending store.Ending) error {
	err := f.getUp(ctx, ending.AccountID, func(l *live) error {
		if err := l.leave(ctx, ending.AccountID); err != nil {
			return err
		}
		return l.playOut(ctx, ending.AccountID)
	})
	if err != nil {
		return err
	}
	if seats, err := f.Store.SeatsOf(ctx, ending.AccountID); err != nil || len(seats) > 0 {
		return err
	}
	return f.Store.FinishEnding(ctx, ending)
}

// followEndings pays out the sessions whose last match has ended.
func (f *Floor) followEndings(ctx context.Context) {
	for beats := time.Tick(beat); ; {
		select {
		case <-ctx.Done():
			return
		case <-beats:
		}
		endings, _ := f.Store.Endings(ctx) // the store has logged a failure
		for _, ending := range endings {
			if err := f.pressEnding(ctx, ending); err != nil && ctx.Err() == nil && !refusal.Unavailable.Matches(err) {
				f.Log.Error("a session cannot be paid out", "account", ending.AccountID, "error", err)
			}
		}
	}
}
