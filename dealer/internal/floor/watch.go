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
// only skips views. After a heartbeat with no change the view is sent again,
// since a proxy closes a stream that is silent, and every client can read a view.
func (f *Floor) Watch(
	ctx context.Context, request *pb.WatchRequest, account string, heartbeat time.Duration, send func(*pb.View) error,
) error {
	l := f.use(request.GetTableId())
	defer f.release(l, keepFor)
	w := l.subscribe()
	defer l.unsubscribe(w)
	timer := time.NewTimer(0)
	defer timer.Stop()

	var sent, hadRound int64
	var sentAt time.Time
	for refresh := l.catchUp; ; refresh = l.load {
		var view *pb.View
		err := l.locked(ctx, func() (err error) {
			w.drain()
			if err = refresh(ctx); err == nil && (l.state.Sequence() != sent || time.Since(sentAt) >= heartbeat) {
				view, err = l.view(ctx, account, hadRound)
			}
			return err
		})
		if err != nil {
			return err
		}
		if sent == 0 {
			f.Store.Want(l.id)
		}
		if view != nil {
			if err := send(view); err != nil {
				return err
			}
			sent, sentAt = view.GetSequence(), time.Now()
			if request.GetBrief() {
				hadRound = view.GetRound()
			}
		}
		if err := w.wait(ctx, timer, sentAt.Add(heartbeat)); err != nil {
			return err
		}
	}
}

// wait returns at urgent news, at other news once the pace allows, or at the latest at a time.
func (w *watcher) wait(ctx context.Context, timer *time.Timer, latest time.Time) error {
	timer.Reset(watchPace)
	for changed := (chan struct{})(nil); ; changed = w.changed {
		select {
		case <-timer.C:
			if changed != nil {
				return nil
			}
			timer.Reset(time.Until(latest))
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

func (l *live) watched() bool {
	l.watchMu.Lock()
	defer l.watchMu.Unlock()
	return len(l.watchers) > 0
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
