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
	"github.com/paigow/paigow/dealer/internal/refusal"
)

// sharedStore are the tests of what only PostgreSQL does.
var sharedStore = storeTests{
	"dealers migrate at once":          dealersMigrateAtOnce,
	"news and polls reach others":      newsAndPollsReachOthers,
	"refusals fail alone in a group":   refusalsFailAloneInAGroup,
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
	if identities[0].PublicKey != identities[1].PublicKey || identities[1].PublicKey != identities[2].PublicKey {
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
	one := d.open(t, Options{})
	other := d.open(t, Options{})
	news := make(chan int64, 10_000)
	follow(t, other.Store, func(id string, sequence int64) {
		if id != "t" {
			t.Errorf("news came of table %s", id)
		}
		news <- sequence
	})
	follow(t, one.Store, nil)
	sequence := int64(0)
	// Nothing says when the listening starts, so append until some news comes.
	appendUntilHeard := func() {
		for from := sequence; sequence < from+1000; {
			sequence++
			other.Want("t")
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
	sequence++
	one.add(entry("u", 2), entry("t", sequence))
	// Nobody has asked about u, and news comes in order.
	for heard := int64(0); heard != sequence; heard = <-news {
		continue
	}
	polled := map[string]int64{}
	must(t, other.Poll(t.Context(), []string{"t", "u", "none"}, func(id string, sequence int64) { polled[id] = sequence }))
	if !maps.Equal(polled, map[string]int64{"t": sequence, "u": 2}) {
		t.Errorf("a poll gave %v", polled)
	}
}

func synchronousCommit(t *testing.T, s *fixture) (setting string) {
	must(t, s.write(t.Context(), func(ctx context.Context, q Querier) (err error) {
		setting, err = first(ctx, q, scanValue[string], `SHOW synchronous_commit`)
		return err
	}))
	return setting
}

func commitsAreSyncedRegardless(t *testing.T, d database) {
	for given, wanted := range map[database]string{"off": "on", "local": "on", "remote_write": "on", "remote_apply": "remote_apply"} {
		if setting := synchronousCommit(t, (d+"&synchronous_commit="+given).open(t, Options{})); setting != wanted {
			t.Errorf("with %s, a write has synchronous_commit=%s", given, setting)
		}
	}
}

func TestAReloadCannotStopCommitsFromWaitingForTheStandby(t *testing.T) {
	t.Parallel()
	primary := pgtest.Start(t)
	address := primary.Database(t)
	s := database(address).open(t, Options{})
	s.add(entry("t", 1))
	primary.Standby().Crash()
	for i, setting := range []string{"local", "off"} {
		pgtest.Exec(t, address, `ALTER SYSTEM SET synchronous_commit = `+setting)
		pgtest.Exec(t, address, `SELECT pg_reload_conf()`)
		primary.Await(`SELECT WHERE current_setting('synchronous_commit') = '` + setting + `'`)
		for _, write := range []func() error{s.appending(entry("t", int64(2+i))), func() error {
			return s.SetMark(t.Context(), Restored, true)
		}} {
			failed := make(chan error)
			go func() { failed <- write() }()
			primary.Await(`SELECT pg_cancel_backend(pid) FROM pg_stat_activity WHERE wait_event = 'SyncRep'`)
			if err := <-failed; !refusal.Unavailable.Matches(err) {
				t.Errorf("with %s and no standby, a write gave %v", setting, err)
			}
		}
	}
}

type deaf struct {
	Backend
	tries chan struct{}
}

func (d deaf) Listen(ctx context.Context, _ func(), _ func(string)) error {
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
	<-tries
	if !s.Up() {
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

// A commit that is told to stop waiting succeeds, with a warning.
func TestACommitThatStoppedWaitingForTheStandbyIsNotAcknowledged(t *testing.T) {
	primary := pgtest.Start(t)
	s := database(primary.Database(t)).open(t, Options{})
	s.add(entry("t", 1))
	primary.Standby().Crash()
	for _, write := range []func() error{s.appending(entry("t", 2)), func() error { return s.SetMark(t.Context(), Restored, false) }} {
		failed := make(chan error)
		go func() { failed <- write() }()
		primary.Await(`SELECT pg_cancel_backend(pid) FROM pg_stat_activity WHERE wait_event = 'SyncRep'`)
		if err := <-failed; !refusal.Unavailable.Matches(err) || !strings.Contains(err.Error(), "synchronous replication") {
			t.Errorf("got %v", err)
		}
	}
}

func refusalsFailAloneInAGroup(t *testing.T, d database) {
	s := d.open(t, Options{})
	s.player("p-1", 100)
	s.player("p-2", 0)
	const tables = 40
	for i := range tables {
		s.add(entry(fmt.Sprint("t", i), 1))
	}
	s.sql(`UPDATE accounts SET balance = 9223372036854775807 WHERE id IN ('escrow.t3', 'escrow.t7')`)
	errs := together(tables, func(i int) error {
		table := fmt.Sprint("t", i)
		return s.Append(t.Context(),
			[]*Append{stake(table, 2, "p-1", 1), stake(table, 2, "p-2", 1), stake(table, 3, "p-1", 1), stake(table, 2, "p-1", 1)}[i%4])
	})
	for i, err := range errs {
		right := []bool{err == nil, refusal.InsufficientFunds.Matches(err), errors.Is(err, ErrBehind), (err != nil) == (i <= 7)}[i%4]
		if !right || !s.Up() {
			t.Errorf("append %d gave %v", i, err)
		}
	}
	s.hasBalance("p-1", 100-tables/2+2)
}
