package store

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/paigow/paigow/dealer/internal/refusal"
)

// inOneGroup holds the writer until all the writes have queued up, and returns their errors.
func (s *fixture) inOneGroup(writes ...func() error) []error {
	errs, release := make([]error, len(writes)), make(chan struct{})
	go func() {
		_ = s.backend.Write(context.Background(), func(context.Context, Querier) error {
			<-release
			return nil
		})
	}()
	for i, write := range writes {
		synctest.Wait()
		go func() { errs[i] = write() }()
	}
	synctest.Wait()
	close(release)
	synctest.Wait()
	return errs
}

func (s *fixture) appending(a *Append) func() error {
	return func() error { return s.Append(s.t.Context(), a) }
}

func TestARefusalFailsAloneInItsGroupAndAFailureTakesAll(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var group atomic.Int64
		s := newSQLite(t).open(t, Options{Committed: func(writes int, _ time.Duration) { group.Store(int64(writes)) }})
		s.player("p-1", 30)
		s.add(entry("a", 1), entry("b", 1), entry("c", 1))
		errs := s.inOneGroup(s.appending(stake("a", 2, "p-1", 10)), s.appending(stake("b", 2, "p-1", 25)),
			s.appending(stake("c", 2, "p-1", 15)))
		refused(t, errs[1], refusal.InsufficientFunds)
		if errs[0] != nil || errs[2] != nil || group.Load() != 4 {
			t.Errorf("a group of %d gave %v", group.Load(), errs)
		}
		s.hasBalance("p-1", 5)
		s.hasBalance("escrow.b", 0)
		s.hasRecent("b", 0, "1")

		// The second is short of money only because of the first, which is then lost.
		time.Sleep(longestGather)
		for _, err := range s.inOneGroup(s.appending(stake("a", 3, "p-1", 5)), s.appending(stake("b", 2, "p-1", 5)), func() error {
			return s.write(t.Context(), func(context.Context, Querier) error { return errors.New("disk I/O error") })
		}) {
			refused(t, err, refusal.Unavailable)
		}
		s.hasBalance("p-1", 5)
		s.hasRecent("a", 0, "1 2")
	})
}

func TestAFullDatabaseIsDownUntilThereIsRoom(t *testing.T) {
	s, ctx := newSQLite(t).open(t, Options{}), t.Context()
	s.player("p-1", 1000)
	s.add(entry("t", 1))
	s.sql(`PRAGMA max_page_count = 1`) // which keeps the pages that it has
	var err error
	sequence := int64(1)
	for err == nil && sequence < 900 {
		sequence++
		err = s.Append(ctx, stake("t", sequence, "p-1", 1))
	}
	refused(t, err, refusal.Unavailable)
	if !strings.Contains(fmt.Sprint(err), "disk is full") {
		t.Fatalf("entry %d gave %v", sequence, err)
	}
	s.Probe(ctx)
	if s.Up() {
		t.Error("a full store is up")
	}
	s.hasBalance("escrow.t", sequence-2)

	since := s.UpSince()
	s.sql(`PRAGMA max_page_count = 100000`)
	s.Probe(ctx)
	if !s.Up() || !s.UpSince().After(since) {
		t.Error("the store did not come back")
	}
	s.add(stake("t", sequence, "p-1", 1))
	s.hasBalance("p-1", 1000-(sequence-1))
}
