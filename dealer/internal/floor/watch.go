package floor

import (
	"context"

	pb "github.com/paigow/paigow/api/paigowv1"
)

// Watch sends an account's view now, and the latest one whenever it changes,
// until ctx ends. Send is called without the table's lock, so a slow reader
// only skips views.
func (f *Floor) Watch(ctx context.Context, tableID, account string, send func(*pb.View) error) error {
	l := f.use(tableID)
	defer f.release(l)
	changed := l.subscribe()
	defer l.unsubscribe(changed)

	for sent, refresh := int64(0), l.catchUp; ; refresh = l.load {
		var view *pb.View
		err := l.locked(ctx, func() (err error) {
			if err = refresh(ctx); err == nil && l.state.Sequence() != sent {
				view, err = l.view(ctx, account)
			}
			return err
		})
		if err == nil && view != nil {
			sent, err = view.GetSequence(), send(view)
		}
		if err != nil {
			return err
		}
		select {
		case <-changed:
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

func (l *live) subscribe() chan struct{} {
	changed := make(chan struct{}, 1)
	l.watchMu.Lock()
	defer l.watchMu.Unlock()
	if l.watchers == nil {
		l.watchers = map[chan struct{}]struct{}{}
	}
	l.watchers[changed] = struct{}{}
	return changed
}

func (l *live) unsubscribe(changed chan struct{}) {
	l.watchMu.Lock()
	defer l.watchMu.Unlock()
	delete(l.watchers, changed)
}

func (l *live) wakeWatchers() {
	l.watchMu.Lock()
	defer l.watchMu.Unlock()
	for changed := range l.watchers {
		select {
		case changed <- struct{}{}:
		default:
		}
	}
}

// hear notes that the store has an entry, and wakes the watchers if that is news.
func (l *live) hear(sequence int64) {
	for heard := l.heard.Load(); sequence > heard; heard = l.heard.Load() {
		if l.heard.CompareAndSwap(heard, sequence) {
			l.wakeWatchers()
		}
	}
}

// hearOf passes on another dealer's news of a table, if the table is in memory.
func (f *Floor) hearOf(tableID string, sequence int64) {
	f.mu.Lock()
	l := f.tables[tableID]
	f.mu.Unlock()
	if l != nil {
		l.hear(sequence)
	}
}

// poll asks the store about tables in use, in case news of them was lost.
func (f *Floor) poll(ctx context.Context, tables []*live) {
	for _, l := range tables {
		sequence, err := f.Store.Sequence(ctx, l.id)
		if err != nil {
			return
		}
		l.hear(sequence)
	}
}
