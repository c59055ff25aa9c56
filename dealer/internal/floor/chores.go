package floor

import (
	"context"
	"errors"
	"sync"
	"time"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer/internal/refusal"
	"github.com/paigow/paigow/dealer/internal/table"
)

// beat is the longest that the floor goes without looking at the store. That
// is how it finds the deadlines of a dealer that is gone, and a store that is down or back.
const beat = time.Second

// maxTending bounds the tables that are tended at once. After an outage every table with a player may be due.
const maxTending = 256

// Run does the tables' chores and follows other dealers, until ctx ends.
func (f *Floor) Run(ctx context.Context) {
	var running sync.WaitGroup
	defer running.Wait()
	running.Go(func() { f.Store.Follow(ctx, f.hearOf) })
	running.Go(func() { f.keepHouse(ctx) })
	running.Go(func() { f.clock.watch(ctx) })
	running.Go(func() { f.keepHouseLog(ctx) })
	running.Go(func() { f.followEndings(ctx) })
	running.Go(func() { f.keepCopies(ctx) })
	running.Go(func() { f.Wallet.Run(ctx) })

	places := make(chan struct{}, maxTending)
	for ctx.Err() == nil {
		now := time.Now()
		if wait := f.schedule.untilLook(now, beat); wait > 0 {
			select {
			case <-time.After(wait):
			case <-f.schedule.sooner:
			case <-ctx.Done():
			}
			continue
		}
		due, next, err := f.Store.Due(ctx, f.clock.now())
		if err != nil {
			continue // the store has logged it
		}
		f.schedule.expect("", f.clock.when(next))
		for _, id := range append(due, f.schedule.takeUrged()...) {
			if ctx.Err() == nil && f.schedule.claim(id, now) {
				places <- struct{}{}
				running.Go(func() {
					defer func() { <-places }()
					f.tend(ctx, id)
				})
			}
		}
	}
}

func (f *Floor) keepHouse(ctx context.Context) {
	ticker := time.NewTicker(beat)
	defer ticker.Stop()
	// The clock may have gone back since the last dealer ran, too.
	for suspect := true; ; {
		if suspect {
			waiting, err := f.Store.Waiting(ctx)
			f.schedule.urge(waiting...)
			suspect = err != nil
		}
		select {
		case <-ctx.Done():
			return
		case <-f.clock.wentBack:
			suspect = true
		case now := <-ticker.C:
			f.Store.Probe(ctx)
			_ = f.Store.CheckTime(ctx) // if this fails, the store has logged it
			if watched := f.sweep(now); f.Store.Shared() && len(watched) > 0 {
				f.Store.Want(watched...)
				// News of these may have been lost. If this fails, the store has logged it.
				_ = f.Store.Poll(ctx, watched, func(id string, sequence int64) { f.hearOf(id, sequence, true) })
			}
		}
	}
}

// tend does a table's chores until none is due.
func (f *Floor) tend(ctx context.Context, id string) {
	l := f.use(id)
	defer f.release(l, 0) // only people keep a table in memory
	for {
		chore, sequence, think, err := l.nextChore(ctx)
		// In this order, so that a freeze or a jump which makes the chore due is noticed.
		due := !chore.Due.IsZero() && !chore.Due.After(f.clock.now())
		graceEnd, now := f.graceEnd(), time.Now()
		switch {
		case err != nil:
		case !due:
			f.schedule.release(id, f.clock.when(chore.Due))
			return
		case chore.Costly && now.Before(graceEnd):
			f.schedule.rest(id, graceEnd)
			return
		default:
			err = l.doChore(ctx, chore, sequence, think)
		}
		if err != nil {
			f.schedule.rest(id, now.Add(f.pauseAfter(ctx, id, err)))
			return
		}
	}
}

// graceEnd is when players will have had time to come back after the last outage, freeze or jump of the clock.
func (f *Floor) graceEnd() time.Time {
	if !f.Store.Up() {
		return time.Now().Add(beat)
	}
	since := f.Store.UpSince()
	if steady := f.clock.steady(); steady.After(since) {
		since = steady
	}
	return since.Add(f.Grace)
}

func (f *Floor) pauseAfter(ctx context.Context, id string, err error) time.Duration {
	if ctx.Err() != nil || refusal.Unavailable.Matches(err) {
		return beat / 4
	}
	f.Log.Error("a table cannot go on", "table", id, "error", err)
	return time.Minute
}

func (l *live) nextChore(ctx context.Context) (chore table.Chore, sequence int64, think func() *pb.Move, err error) {
	err = l.locked(ctx, func() error {
		err := l.catchUp(ctx)
		if err == nil {
			err = l.setClock(ctx)
		}
		if err == nil {
			chore, sequence = l.state.Chore(), l.state.Sequence()
			think = l.state.Prepare(chore)
		}
		return err
	})
	return chore, sequence, think, err
}

// doChore thinks without the lock, and then acts only if the table has not moved on.
// If the bot panics, or gives a move that is refused or none, the table goes on with a plain move.
func (l *live) doChore(ctx context.Context, chore table.Chore, sequence int64, think func() *pb.Move) error {
	move, panicked := l.floor.safely(chore, think)
	return l.locked(ctx, func() error {
		do := func(choose func(*table.State) *pb.Move) error {
			return l.submit(ctx, nil, func(state *table.State, now time.Time) (table.Step, error) {
				// The clock may have gone back meanwhile.
				if state.Sequence() != sequence || chore.Due.After(now) {
					return table.Step{}, table.ErrNothing
				}
				return state.Do(chore, choose(state), now), nil
			})
		}
		err := do(func(*table.State) *pb.Move { return move })
		if isBadMove(err) {
			l.reportBot(move, panicked)
			err = do(func(state *table.State) *pb.Move { return state.PlainMove(chore) })
		}
		if isBadMove(err) || refusal.Is(err) && !refusal.Unavailable.Matches(err) {
			// Its reason, which would be logged, could name a hidden piece.
			return errors.New("the dealer's own move was refused")
		}
		return err
	})
}

func isBadMove(err error) bool { return errors.As(err, new(table.BadMove)) }

// reportBot logs and counts a bot's failure. It leaves out the move, which could name a hidden piece.
func (l *live) reportBot(move *pb.Move, panicked []any) {
	cause := panicked
	switch {
	case panicked != nil:
	case move.GetKind() == nil:
		cause = []any{"cause", "it gave no move"}
	default:
		cause = []any{"cause", "its move was refused"}
	}
	game := l.rules.Message.GetGame()
	l.floor.Log.Error("a bot failed, so the dealer makes a plain move", append([]any{"table", l.id, "game", game}, cause...)...)
	l.floor.BotFailed(game)
}

// safely gives a chore's move. After a panic it gives none, and log attributes that describe the panic.
func (f *Floor) safely(chore table.Chore, think func() *pb.Move) (move *pb.Move, panicked []any) {
	if !chore.Moves() {
		return nil, nil
	}
	if chore.Heavy {
		defer f.Budget.ForBot()()
	}
	defer func() {
		if cause := recover(); cause != nil {
			panicked = DescribePanic(cause)
		}
	}()
	return f.think(think), nil
}

func (f *Floor) think(bot func() *pb.Move) *pb.Move {
	if f.ReplaceBot != nil {
		return f.ReplaceBot()
	}
	return bot()
}
