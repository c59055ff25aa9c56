package e2e_test

import (
	"fmt"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"google.golang.org/protobuf/proto"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer/internal/crowd"
	dt "github.com/paigow/paigow/dealer/internal/dealertest"
	"github.com/paigow/paigow/dealer/internal/pgtest"
)

// A wrongClock is the time of day, out by an amount that a test can change.
type wrongClock struct{ fast atomic.Int64 }

func (c *wrongClock) now() time.Time         { return time.Now().Round(0).Add(time.Duration(c.fast.Load())) }
func (c *wrongClock) set(fast time.Duration) { c.fast.Store(int64(fast)) }

func TestTimersGoOnAfterAClockThatWasFastIsPutRight(t *testing.T) {
	t.Parallel()
	for _, restart := range []bool{false, true} {
		var clock wrongClock
		var log lockedBuffer
		clock.set(time.Hour)
		config := dt.WithClock(withTables(dt.Table("t", "tiles", "set-timeout=2s alone-timeout=1ms"),
			dt.Table("quiet", "tiles", "alone-timeout=1m")), clock.now)
		config.Log = log.logger()
		house := dt.Start(t, config)
		mei, li := house.Guest("Mei").Sit("t"), house.Guest("Li").Sit("quiet")
		li.Leave()
		mei.Do(dt.Bet(25_00))
		if restart {
			house.Stop()
		}
		clock.set(0)
		if restart {
			house.Restart()
		}

		// Listing rounds loads no table, so the dealer must find this one by itself.
		crowd.Eventually(t, "the round ends", func() bool {
			history, err := mei.Dealer.ListRounds(t.Context(), &pb.ListRoundsRequest{})
			dt.Must(t, err)
			return len(history.GetRounds()) > 0
		})
		if left := time.Until(li.Sit("quiet").Do(dt.Bet(25_00)).GetDeadline().AsTime()); left > time.Minute {
			t.Errorf("a timer of a minute has %v left", left)
		}
		if !strings.Contains(log.String(), "ahead of the clock") {
			t.Errorf("the log has only %s", log.String())
		}
		dt.CheckBooks(t, house.Config)
	}
}

func TestAClockThatJumpsAheadGivesGrace(t *testing.T) {
	t.Parallel()
	const grace = 700 * time.Millisecond
	var clock wrongClock
	var log lockedBuffer
	config := dt.WithClock(withTables(dt.Table("t", "tiles", ""),
		dt.Table("quick", "tiles", "set-timeout=1ms alone-timeout=1ms")), clock.now)
	config.Grace, config.Log = grace, log.logger()
	house := dt.Start(t, config)
	// Once a timer has fired, the grace of starting is over.
	li := house.Guest("Li").Sit("quick")
	li.Do(dt.Bet(25_00))
	li.Await(pastRound(1))

	mei := house.Guest("Mei").Sit("t")
	mei.Do(dt.Bet(25_00))
	jumped := time.Now().Add(time.Hour)
	clock.set(time.Hour)
	mei.Await(pastRound(1))
	entries := journal(t, house, "t", 1)
	timeout := entries[len(entries)-2]
	if timeout.GetTime().AsTime().Before(jumped.Add(grace)) || !strings.Contains(log.String(), "jumped ahead") {
		t.Errorf("the clock jumped to %v, and then came %v, with the log %s", jumped, timeout, log.String())
	}
}

func TestTokensAreStampedAndExpireByTheStoresClock(t *testing.T) {
	t.Parallel()
	var clock wrongClock
	clock.set(-48 * time.Hour)
	house := dt.Start(t, dt.WithClock(withTables(dt.Table("t", "tiles", "")), clock.now))
	mei := house.Launch("Mei")
	session, err := mei.Dealer.GetSession(t.Context(), &pb.GetSessionRequest{})
	dt.Must(t, err)
	if age := session.GetTime().AsTime().Sub(session.GetStartTime().AsTime()); age < 0 || age > time.Hour {
		t.Errorf("a new session began %s ago", age)
	}
	clock.set(-23 * time.Hour)
	if _, err := mei.Dealer.GetSession(t.Context(), &pb.GetSessionRequest{}); !strings.Contains(fmt.Sprint(err), "expired") {
		t.Errorf("after 25 hours a launch's token gets %v", err)
	}
}

func TestADealerWithAWrongClockLeavesTheTimersOfASharedStoreAlone(t *testing.T) {
	t.Parallel()
	config := sharing(t, pgtest.Shared(t), withTables(dt.Table("t", "tiles", "")))
	right := dt.Start(t, config)
	mei, li := right.Guest("Mei").Sit("t"), right.Guest("Li").Sit("t")
	for _, wrong := range []time.Duration{-time.Hour, time.Hour} {
		var clock wrongClock
		var log lockedBuffer
		clock.set(wrong)
		config.Log = log.logger()
		other := dt.Start(t, dt.WithClock(config, clock.now))
		deadline := mei.Do(dt.Bet(25_00)).GetDeadline()
		an := other.Guest("An").Sit("t")
		an.Do(dt.SitOut)
		view := li.View()
		if !proto.Equal(view.GetDeadline(), deadline) || !seatsTaken(3)(view) || !strings.Contains(log.String(), "out of step") {
			t.Errorf("the deadline was %v; a dealer that is out by %s left %v, and logged %s", deadline, wrong, view, log.String())
		}
		an.Leave()
		mei.Do(dt.Withdraw)
		other.Stop()
	}
}
