// Package returns watches what each table pays back to its players, and holds that to the exact odds.
// docs/manager/returns.md explains the band.
//
// Rounds are counted into the store, by the hour, and only while somebody is asking. Any dealer carries on from where another got to.
package returns

import (
	"context"
	"log/slog"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer/internal/archive"
	"github.com/paigow/paigow/dealer/internal/budget"
	"github.com/paigow/paigow/dealer/internal/games/banked"
	"github.com/paigow/paigow/dealer/internal/refusal"
	"github.com/paigow/paigow/dealer/internal/store"
)

// periods are the days that returns are given over, the longest last.
var periods = []int32{1, 30}

// A Watch gives the returns of one store.
type Watch struct {
	store   *store.Store
	archive *archive.Archive
	budget  *budget.Budget
	log     *slog.Logger
	// odds are by the digest of the rules.
	odds *lru.Cache[string, banked.Expectations]
	// asked wakes the count.
	asked chan struct{}

	mu sync.Mutex
	// next is the count that will start when the one under way has ended.
	next *count
}

// A count takes in every round that had ended when it began.
type count struct {
	done chan struct{}
	err  error
}

// New returns a watch. It counts nothing until [Watch.Run] is called.
func New(s *store.Store, a *archive.Archive, b *budget.Budget, log *slog.Logger) *Watch {
	odds, _ := lru.New[string, banked.Expectations](256) // it refuses only a size below 1
	return &Watch{store: s, archive: a, budget: b, log: log, odds: odds, asked: make(chan struct{}, 1), next: newCount()}
}

func newCount() *count { return &count{done: make(chan struct{})} }

// Run counts whenever it is asked to, until ctx ends.
func (w *Watch) Run(ctx context.Context) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-w.asked:
		}
		w.mu.Lock()
		c := w.next
		w.next = newCount()
		w.mu.Unlock()
		c.err = w.countAll(ctx)
		close(c.done)
		if c.err != nil && ctx.Err() == nil && !refusal.Unavailable.Matches(c.err) {
			w.log.Error("the return to player cannot be counted", "error", c.err)
		}
	}
}

// Read waits a while for the latest rounds to be counted, and gives the returns as they then stand.
func (w *Watch) Read(ctx context.Context, patience time.Duration) (*pb.GetReturnsResponse, error) {
	w.mu.Lock()
	c := w.next
	w.mu.Unlock()
	select {
	case w.asked <- struct{}{}:
	default:
	}

	response := &pb.GetReturnsResponse{}
	select {
	case <-c.done:
		if c.err != nil {
			return nil, c.err
		}
	case <-time.After(patience):
		response.Counting = true
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	var err error
	response.Tables, err = w.tables(ctx)
	return response, err
}

// firstHour is the earliest of a period that ends now. The hour in progress is its last.
func (w *Watch) firstHour(days int32) int64 { return hourOf(w.store.Now()) - 24*int64(days) + 1 }

func hourOf(t time.Time) int64 { return t.Unix() / 3600 }

func (w *Watch) tables(ctx context.Context) ([]*pb.TableReturn, error) {
	tables := map[string]*pb.TableReturn{}
	for _, days := range periods {
		all, err := w.store.Returns(ctx, w.firstHour(days))
		if err != nil {
			return nil, err
		}
		byTable := map[string][]store.BetReturn{}
		for _, r := range all {
			byTable[r.TableID] = append(byTable[r.TableID], r)
		}
		for id, bets := range byTable {
			if tables[id] == nil {
				if tables[id], err = w.describe(ctx, id); err != nil {
					return nil, err
				}
			}
			tables[id].Periods = append(tables[id].Periods, judgePeriod(days, bets))
		}
	}
	byID := func(a, b *pb.TableReturn) int { return strings.Compare(a.GetTableId(), b.GetTableId()) }
	return slices.SortedFunc(maps.Values(tables), byID), nil
}

func (w *Watch) describe(ctx context.Context, id string) (*pb.TableReturn, error) {
	head, err := w.store.Head(ctx, id)
	if err != nil {
		return nil, err
	}
	listing := head.Listing
	return &pb.TableReturn{TableId: id, Game: listing.GetGame(), Currency: listing.GetCurrency(), UnitCents: listing.GetUnitCents()}, nil
}
