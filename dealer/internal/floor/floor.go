// Package floor runs the tables: it loads them on demand, puts their commands
// in the store one at a time, does their chores and wakes their watchers.
//
// The store is the truth and memory a cache. A command that the store declines is taken back.
// If nobody knows what became of it, the table is forgotten, and loads again from its latest opening.
package floor

import (
	"context"
	"fmt"
	"log/slog"
	"regexp"
	"runtime"
	"runtime/debug"
	"sync"
	"sync/atomic"
	"time"

	"github.com/sourcegraph/conc/panics"
	"golang.org/x/time/rate"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer/fair"
	"github.com/paigow/paigow/dealer/internal/archive"
	"github.com/paigow/paigow/dealer/internal/budget"
	"github.com/paigow/paigow/dealer/internal/refusal"
	"github.com/paigow/paigow/dealer/internal/roundlog"
	"github.com/paigow/paigow/dealer/internal/secret"
	"github.com/paigow/paigow/dealer/internal/store"
	"github.com/paigow/paigow/dealer/internal/table"
	"github.com/paigow/paigow/dealer/internal/wallet"
)

// Config is what a floor works with.
type Config struct {
	Store   *store.Store
	Archive *archive.Archive
	Wallet  *wallet.Wallet
	Key     roundlog.Key
	Secrets secret.Key
	Log     *slog.Logger
	// Grace is how long players have to come back after an outage.
	Grace time.Duration
	// MostCopies bounds the copies of one table, and apart from those its demos. MostSeats bounds the seats that one account holds.
	MostCopies, MostSeats int
	// Budget is what bots and hints think on.
	Budget *budget.Budget
	// NewSeed draws each round's secret.
	NewSeed func() fair.Seed
	// Stored is told of each entry that this dealer stores, other than openings.
	Stored func(at *pb.Table, rules *table.Rules, entry *pb.Entry)
	// BotFailed is told of each move that a bot failed to make.
	BotFailed func(game string)
	// ReplaceBot, which only tests set, gives every move that a bot would.
	ReplaceBot func() *pb.Move
	// Signed is told of the house log's latest checkpoint, again and again.
	Signed func(checkpoint string) error
}

// Floor is all the tables of one dealer.
type Floor struct {
	Config
	clock         *clock
	schedule      schedule
	stoppedTables atomic.Int32
	// stoppedIDs has the id of each, to be looked up without waiting for the table.
	stoppedIDs sync.Map
	// signedAt is when the house log was last brought up to date, in nanoseconds from began.
	signedAt atomic.Int64
	began    time.Time
	// loggingCopies keeps a copy that is damaged from filling the log.
	loggingCopies rate.Sometimes

	mu     sync.Mutex
	tables map[string]*live
	// queues has those who wait to join a table, for as long as anybody is being seated there.
	queues map[group][]*arrival
}

// New returns a floor. Its deadlines fire once [Floor.Run] is called.
func New(config Config) *Floor {
	return &Floor{
		Config: config, clock: newClock(config.Store.Now, config.Log), schedule: newSchedule(), tables: map[string]*live{},
		queues: map[group][]*arrival{}, began: time.Now(), loggingCopies: rate.Sometimes{Interval: time.Minute},
	}
}

// keepFor is how long a table that nobody uses stays in memory.
const keepFor = 30 * time.Second

// use returns a table, which stays in memory until it is released.
func (f *Floor) use(id string) *live {
	f.mu.Lock()
	defer f.mu.Unlock()
	l := f.tables[id]
	if l == nil {
		l = newLive(f, id)
		f.tables[id] = l
	}
	l.users++
	return l
}

// release ends a use of a table, and keeps it in memory for a while longer.
func (f *Floor) release(l *live, keep time.Duration) {
	f.mu.Lock()
	defer f.mu.Unlock()
	now := time.Now()
	l.users--
	if now.Add(keep).After(l.keepUntil) {
		l.keepUntil = now.Add(keep)
	}
	// Asking for tables that do not exist, or making thousands, must not fill memory.
	if l.users == 0 && !l.stopped && (l.state == nil || !l.keepUntil.After(now)) {
		delete(f.tables, l.id)
	}
}

// sweep drops the tables that nobody has used for a while, and returns those that are watched.
func (f *Floor) sweep(now time.Time) (watched []string) {
	f.mu.Lock()
	defer f.mu.Unlock()
	for id, l := range f.tables {
		if l.watched() {
			watched = append(watched, id)
		} else if l.users == 0 && !l.stopped && now.After(l.keepUntil) {
			delete(f.tables, id)
		}
	}
	return watched
}

// with runs work on a table, alone.
func (f *Floor) with(ctx context.Context, id string, work func(*live) error) error {
	l := f.use(id)
	defer f.release(l, keepFor)
	return l.locked(ctx, func() error { return work(l) })
}

// locked runs work while holding the table. A panic stops this table only.
func (l *live) locked(ctx context.Context, work func() error) (err error) {
	select {
	case l.lock <- struct{}{}:
	case <-ctx.Done():
		return ctx.Err()
	}
	defer func() {
		if cause := recover(); cause != nil {
			l.stop(DescribePanic(cause))
		}
		if l.stopped {
			err = refusal.TableStopped.Errorf("table %s has stopped after a fault; its stakes are safe in escrow", l.id)
		}
		<-l.lock
	}()
	if l.stopped {
		return nil
	}
	return work()
}

// stop takes a table out of service until the dealer restarts. Its round is still in the store.
func (l *live) stop(panicked []any) {
	l.floor.Log.Error("a table has stopped", append([]any{"table", l.id}, panicked...)...)
	l.floor.stoppedTables.Add(1)
	l.floor.stoppedIDs.Store(l.id, true)
	l.stopped, l.state = true, nil
	l.wakeWatchers(true)
}

// StoppedTables counts the tables that a fault has stopped.
func (f *Floor) StoppedTables() int { return int(f.stoppedTables.Load()) }

var stackArguments = regexp.MustCompile(`(?m)\([^()]*\)$`)

// DescribePanic gives log attributes for the panic being recovered. They leave
// out its value and the arguments on the stack, which could hold hidden pieces.
func DescribePanic(cause any) []any {
	stack := debug.Stack()
	if passedOn, ok := cause.(*panics.Recovered); ok {
		cause, stack = passedOn.Value, passedOn.Stack
	}
	if _, safe := cause.(runtime.Error); !safe {
		cause = fmt.Sprintf("a panic with a %T", cause)
	}
	return []any{"cause", cause, "stack", stackArguments.ReplaceAllString(string(stack), "")}
}
