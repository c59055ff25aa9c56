package store

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"strings"
	"testing"
	"time"

	"github.com/paigow/paigow/dealer/internal/pgtest"
)

// sharedStore are the tests of what only PostgreSQL does.
var sharedStore = storeTests{
	"dealers migrate at once":          dealersMigrateAtOnce,
	"news and polls reach others":      newsAndPollsReachOthers,
	"commits are synced regardless":    commitsAreSyncedRegardless,
	"a store with no news is not down": aStoreWithNoNewsIsNotDown,
	"an error repeats no password":     anErrorRepeatsNoPassword,
}

func dealersMigrateAtOnce(t *testing.T, d database) {
	identities := make([]Identity, 3)
	must(t, errors.Join(together(len(identities), func(i int) error {
		s, err := d.tryOpen(t, Options{})
		if err == nil {
			identities[i], err = s.Establish(t.Context(), Identity{PublicKey: fmt.Sprint("key ", i)})
		}
		return err
	})...))
	if identities[0] != identities[1] || identities[1] != identities[2] {
		t.Errorf("one store has the identities %v", identities)
	}
}

func follow(t *testing.T, s *Store, appended func(string, int64)) {
	ended := make(chan struct{})
	go func() {
		defer close(ended)
		s.Follow(t.Context(), func(id string, sequence int64, _ bool) { appended(id, sequence) })
	}()
	t.Cleanup(func() { <-ended })
}

func newsAndPollsReachOthers(t *testing.T, d database) {
	one, other, news := d.open(t, Options{}), d.open(t, Options{}), make(chan int64, 10_000)
	follow(t, other.Store, func(_ string, sequence int64) { news <- sequence })
	sequence := int64(0)
	// Nothing says when the listening starts, so append until some news comes.
	appendUntilHeard := func() {
		for from := sequence; sequence < from+1000; {
			sequence++
			one.add(entry("t", sequence))
			select {
			case heard := <-news:
				if heard > from {
					return
				}
			case <-time.After(20 * time.Millisecond):
			}
		}
		t.Fatal("no news came")
	}
	appendUntilHeard()
	pgtest.Exec(t, string(d), `SELECT pg_terminate_backend(pid, 10000) FROM pg_stat_activity WHERE query LIKE 'LISTEN%'`)
	appendUntilHeard()

	one.add(entry("u", 1), entry("v", 1))
	polled := map[string]int64{}
	must(t, other.Poll(t.Context(), []string{"t", "u", "none"}, func(id string, sequence int64) { polled[id] = sequence }))
	if !maps.Equal(polled, map[string]int64{"t": sequence, "u": 1}) {
		t.Errorf("a poll gave %v", polled)
	}
}

func commitsAreSyncedRegardless(t *testing.T, d database) {
	s := (d + "&synchronous_commit=off").open(t, Options{})
	must(t, s.write(t.Context(), func(ctx context.Context, q Querier) error {
		setting, err := first(ctx, q, scanValue[string], `SHOW synchronous_commit`)
		if setting != "on" {
			t.Errorf("synchronous_commit is %s", setting)
		}
		return err
	}))
}

type deaf struct {
	Backend
	tries chan struct{}
}

func (d deaf) Listen(ctx context.Context, _ func(string)) error {
	select {
	case d.tries <- struct{}{}:
	case <-ctx.Done():
	}
	return errors.New("too many connections")
}

// A store that is down fires no deadline.
func aStoreWithNoNewsIsNotDown(t *testing.T, d database) {
	s, tries := d.open(t, Options{}), make(chan struct{})
	s.backend = deaf{s.backend, tries}
	follow(t, s.Store, nil)
	<-tries
	if <-tries; !s.Up() {
		t.Error("the store is down")
	}
}

func anErrorRepeatsNoPassword(t *testing.T, d database) {
	for _, fault := range []string{"&dbname=missing", "&connect_timeout=odd"} {
		_, err := (d + database("&password=sesame"+fault)).tryOpen(t, Options{})
		if err == nil || strings.Contains(err.Error(), "sesame") || strings.Contains(err.Error(), "\n") {
			t.Errorf("with %s the error is %q", fault, err)
		}
	}
}
