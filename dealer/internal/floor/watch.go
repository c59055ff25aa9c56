package floor

import (
	"context"
	"time"

	pb "github.com/paigow/paigow/api/paigowv1"
)

// watchPace is the least time between two views that bring a watcher nothing
// to act on, such as another player's bet. Without it, a table's traffic grows
// with the square of its seats.
const watchPace = 300 * time.Millisecond

// A watcher is woken through channels that never block the table.
type watcher struct{ changed, urgent chan struct{} }

// Watch sends an account's view now, and the latest one whenever it changes,
// until ctx ends. Send is called without the table's lock, so a slow reader
// only skips views.
func (f *Floor) Watch(ctx context.Context, request *pb.WatchRequest, account string, send func(*pb.View) error) error {
	l := f.use(request.GetTableId())
	defer f.release(l, keepFor)
	w := l.subscribe()
	defer l.unsubscribe(w)
	pace := time.NewTimer(0)
	defer pace.Stop()

	var sent, hadRound int64
	for refresh := l.catchUp; ; refresh = l.load {
		var view *pb.View
		err := l.locked(ctx, func() (err error) {
			w.drain()
			if err = refresh(ctx); err == nil && l.state.Sequence() != sent {
				view, err = l.view(ctx, account, hadRound)
			}
			return err
		})
		if err == nil && view != nil {
			if sent, err = view.GetSequence(), send(view); request.GetBrief() {
				hadRound = view.GetRound()
			}
		}
		if pace.Reset(watchPace); err == nil {
			err = w.wait(ctx, pace.C)
		}
		if err != nil {
			return err
		}
	}
}

func (w *watcher) wait(ctx context.Context, paced <-chan time.Time) error {
	for changed := (chan struct{})(nil); ; changed = w.changed {
		select {
		case <-paced:
		case <-changed:
			return nil
		case <-w.urgent:
			return nil
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

// drain drops the news that the view about to be taken will cover.
func (w *watcher) drain() {
	for {
		select {
		case <-w.changed:
		case <-w.urgent:
		default:
			return
		}
	}
}

func (l *live) subscribe() *watcher {
	w := &watcher{make(chan struct{}, 1), make(chan struct{}, 1)}
	l.watchMu.Lock()
	defer l.watchMu.Unlock()
	if l.watchers == nil {
		l.watchers = map[*watcher]struct{}{}
	}
	l.watchers[w] = struct{}{}
	return w
}

func (l *live) unsubscribe(w *watcher) {
	l.watchMu.Lock()
	defer l.watchMu.Unlock()
	delete(l.watchers, w)
}

func (l *live) wakeWatchers(urgent bool) {
	l.watchMu.Lock()
	defer l.watchMu.Unlock()
	for w := range l.watchers {
		wake := w.changed
		if urgent {
			wake = w.urgent
		}
		select {
		case wake <- struct{}{}:
		default:
		}
	}
}

// hear notes that the store has an entry, and wakes the watchers if that is news.
func (l *live) hear(sequence int64, urgent bool) {
	for heard := l.heard.Load(); sequence > heard; heard = l.heard.Load() {
		if l.heard.CompareAndSwap(heard, sequence) {
			l.wakeWatchers(urgent)
		}
	}
}

// hearOf passes on another dealer's news of a table, if the table is in memory.
func (f *Floor) hearOf(tableID string, sequence int64, urgent bool) {
	f.mu.Lock()
	l := f.tables[tableID]
	f.mu.Unlock()
	if l != nil {
		l.hear(sequence, urgent)
	}
}
