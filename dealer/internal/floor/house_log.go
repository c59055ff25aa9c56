package floor

import (
	"cmp"
	"context"
	"slices"
	"time"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer/internal/houselog"
	"github.com/paigow/paigow/dealer/internal/refusal"
	"github.com/paigow/paigow/dealer/internal/table"
)

// changeOf is what the house log is told of a step that is about to be applied, or nil.
func (l *live) changeOf(ctx context.Context, step table.Step, request *request) (*houselog.Change, error) {
	c := houselog.OfStep(step.Entry, step.Beside, request.author())
	if c == nil {
		return nil, nil
	}
	switch c.GetAction() {
	case houselog.TableUnseat:
		c.AccountId = l.state.Account(int(max(step.Entry.GetLeft().GetPosition(), step.Entry.GetUnseated().GetPosition())))
	case houselog.TableChange:
		old, err := l.floor.valuesOf(ctx, l.state.Intended())
		if err != nil {
			return nil, err
		}
		next, err := l.floor.valuesOf(ctx, cmp.Or(step.Entry.GetChanged(), step.Entry.GetCalledOff().GetChanged()))
		if err != nil {
			return nil, err
		}
		c.Before, c.After = houselog.Differences(old, next)
		if c.After["way"] != "" || c.After["way-digest"] != "" {
			c.Way = next["way"]
		}
	}
	return c, nil
}

func (f *Floor) valuesOf(ctx context.Context, terms *pb.Changed) (houselog.Values, error) {
	rules, err := f.Archive.Rules(ctx, terms.GetRules())
	if err != nil {
		return nil, err
	}
	values := rules.Values()
	values["status"] = houselog.StatusValue(terms.GetStatus())
	return values, nil
}

func tableOpened(step table.Step, rules *table.Rules, listing *pb.Table) *houselog.Change {
	c := houselog.OfStep(step.Entry, step.Beside, "")
	c.After = rules.Values()
	c.Way = rules.Options["way"]
	c.After["game"] = rules.Message.GetGame()
	if listing.GetCurrency() != "" {
		c.After["currency"] = listing.GetCurrency()
	}
	return c
}

// seatsLeft are the changes for the players who have lost their seats with a step.
func seatsLeft(step table.Step, request *request, was standing, left []string) (changes []*houselog.Change) {
	for _, account := range left {
		author := cmp.Or(houselog.JournalAuthor(step.Beside), houselog.ByDealer)
		if step.Entry.GetLeft() != nil && request != nil && request.player.Account == account {
			author = request.author()
		}
		c := houselog.OfEntry(houselog.SeatLeave, step.Entry, author)
		c.AccountId = account
		c.Before = houselog.SeatValue(slices.Index(was.accounts[:], account))
		changes = append(changes, c)
	}
	return changes
}

// signEvery is how often the house log is told where the tables stand, and is signed.
const signEvery = 2 * time.Second

// keepHouseLog works beside the tables, so that no move waits for it.
func (f *Floor) keepHouseLog(ctx context.Context) {
	var lastLogged time.Time
	for beats := time.Tick(signEvery); ; {
		select {
		case <-ctx.Done():
			return
		case <-beats:
		}
		err := f.SignHouseLog(ctx)
		if err != nil && ctx.Err() == nil && !refusal.Unavailable.Matches(err) && time.Since(lastLogged) > time.Minute {
			lastLogged = time.Now()
			f.Log.Error("the house log cannot be signed", "error", err)
		}
	}
}

// SignHouseLog brings the house log's checkpoint up to date with all that this dealer has stored.
func (f *Floor) SignHouseLog(ctx context.Context) error {
	if err := f.Store.RecordMarks(ctx); err != nil {
		return err
	}
	if err := f.Store.SignLog(ctx); err != nil {
		return err
	}
	f.signedAt.Store(int64(time.Since(f.began)))
	return f.Signed(f.Store.KnownCheckpoint())
}

// UnsignedFor is how long it has been since the house log was brought up to date.
func (f *Floor) UnsignedFor() time.Duration {
	return time.Since(f.began) - time.Duration(f.signedAt.Load())
}
