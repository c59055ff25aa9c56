package rpc

import (
	"context"
	"runtime"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"github.com/paigow/paigow/dealer/internal/refusal"
	"github.com/paigow/paigow/paigow/phrase"
)

// The limits that the configuration cannot change.
const (
	maxHeaders           = 16 << 10
	maxCallsOnConnection = 4096
	maxAudits            = 2
	usualProposals       = 5
	maxProposals         = 20
	// How many calls one caller may have under way, besides streams.
	maxCallsUnderWay      = 32
	maxStaffCallsUnderWay = 1024
)

// Limits are those that the configuration can change. dealer.Limits describes them.
type Limits struct {
	CallsPerSecond int
	Streams        int
	GuestsPerHour  int
	Connections    int
	Silence        time.Duration
}

// A limiter counts what each caller uses.
//
// A few dozen callers at their full rate would use up the processors. So only a modest part of that rate, which
// is more than anyone plays by, is a caller's own. The rest comes from an allowance that all but staff share.
type limiter struct {
	limits Limits
	shared *rate.Limiter

	mu    sync.Mutex
	usage map[string]*usage
	swept time.Time
}

type usage struct {
	// calls is the caller's full rate, and own the part of it that they need not share.
	calls, own, guests *rate.Limiter
	underWay, streams  int
}

const (
	// A caller's own part is a fortieth of their rate, and no less than leastOwnRate. It saves up for ownBurst seconds.
	ownShare     = 40
	leastOwnRate = 15
	ownBurst     = 4
	// sharedPatience is the longest that a call waits for the shared allowance.
	sharedPatience = 250 * time.Millisecond
	// refusalPause keeps a caller who sends again at once from costing as much as one who is served.
	refusalPause = 200 * time.Millisecond
)

func newLimiter(limits Limits) *limiter {
	shared := limits.CallsPerSecond * max(runtime.GOMAXPROCS(0)/2, 1)
	return &limiter{limits: limits, shared: rate.NewLimiter(rate.Limit(shared), shared), usage: map[string]*usage{}, swept: time.Now()}
}

// of returns a caller's usage. The limiter must be locked.
func (l *limiter) of(key string, now time.Time) *usage {
	if now.Sub(l.swept) > time.Minute {
		l.sweep(now)
	}
	u := l.usage[key]
	if u == nil {
		own := max(l.limits.CallsPerSecond/ownShare, leastOwnRate)
		u = &usage{
			calls:  rate.NewLimiter(rate.Limit(l.limits.CallsPerSecond), 2*l.limits.CallsPerSecond),
			own:    rate.NewLimiter(rate.Limit(own), ownBurst*own),
			guests: rate.NewLimiter(rate.Limit(l.limits.GuestsPerHour)/3600, l.limits.GuestsPerHour),
		}
		l.usage[key] = u
	}
	return u
}

// sweep forgets the callers who have all of their allowance back.
func (l *limiter) sweep(now time.Time) {
	full := func(r *rate.Limiter) bool { return r.TokensAt(now) >= float64(r.Burst()) }
	for key, u := range l.usage {
		if u.underWay+u.streams == 0 && full(u.calls) && full(u.own) && full(u.guests) {
			delete(l.usage, key)
		}
	}
	l.swept = now
}

// call counts some calls against a caller's rate. It may wait a moment for the shared allowance, or before it refuses.
func (l *limiter) call(ctx context.Context, who *caller, cost int) error {
	wait, refused := l.take(who, min(cost, l.limits.CallsPerSecond))
	if wait > 0 {
		select {
		case <-time.After(wait):
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	return refused
}

func (l *limiter) take(who *caller, cost int) (wait time.Duration, refused error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	now := time.Now()
	u := l.of(who.key, now)
	if short := shortBy(u.calls, cost, now); short > 0 {
		return refusalPause, refusal.Busy(short-refusalPause, "too many calls: the limit is %d a second", l.limits.CallsPerSecond)
	}
	if !who.isStaff() && !u.own.AllowN(now, cost) {
		// A caller who is in debt for an earlier call has no share until it is paid.
		debt := shortBy(u.own, 0, now)
		wait = shortBy(l.shared, cost, now)
		if wait > sharedPatience || debt > 0 {
			return refusalPause, refusal.Busy(max(debt, min(wait, shortBy(u.own, cost, now)))-refusalPause,
				"the dealer is busy, and for now takes no more than %.0f calls a second from each caller", u.own.Limit())
		}
		l.shared.ReserveN(now, cost)
	}
	u.calls.ReserveN(now, cost)
	return wait, nil
}

// shortBy is how long it will be until an allowance can pay a cost.
func shortBy(allowance *rate.Limiter, cost int, now time.Time) time.Duration {
	seconds := (float64(cost) - allowance.TokensAt(now)) / float64(allowance.Limit())
	return time.Duration(seconds * float64(time.Second))
}

// owe counts a cost that is known only when the work is done. The caller's next calls pay for it.
func (l *limiter) owe(who *caller, cost int) {
	if cost == 0 {
		return
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	now := time.Now()
	u := l.of(who.key, now)
	cost = min(cost, l.limits.CallsPerSecond)
	u.calls.ReserveN(now, cost)
	if who.isStaff() || u.own.AllowN(now, cost) {
		return
	}
	if shortBy(l.shared, cost, now) <= sharedPatience {
		l.shared.ReserveN(now, cost)
	} else {
		u.own.ReserveN(now, min(cost, u.own.Burst()))
	}
}

// pace waits until a caller can afford one more call, for work that cannot be refused.
func (l *limiter) pace(ctx context.Context, who *caller) error {
	for {
		if err := l.call(ctx, who, 1); !refusal.LimitReached.Matches(err) {
			return err
		}
	}
}

func (l *limiter) guest(address string) error {
	l.mu.Lock()
	defer l.mu.Unlock()
	now := time.Now()
	if !l.of(address, now).guests.AllowN(now, 1) {
		return refusal.LimitReached.Errorf("too many guests from this address: the limit is %d an hour", l.limits.GuestsPerHour)
	}
	return nil
}

// begin counts a call among those that its caller has under way, until end is called.
func (l *limiter) begin(who *caller) (end func(), err error) {
	most := maxCallsUnderWay
	if who.isStaff() {
		most = maxStaffCallsUnderWay
	}
	return l.hold(who, func(u *usage) *int { return &u.underWay }, most, phrase.Of("too many calls at once"))
}

// stream counts a stream until end is called.
func (l *limiter) stream(who *caller) (end func(), err error) {
	return l.hold(who, func(u *usage) *int { return &u.streams }, l.limits.Streams, phrase.Of("too many open streams"))
}

func (l *limiter) hold(who *caller, counter func(*usage) *int, most int, tooMany phrase.Phrase) (end func(), err error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	held := counter(l.of(who.key, time.Now()))
	if *held >= most {
		return nil, refusal.Busy(refusal.Shortly, "%s: the limit is %d", tooMany, most)
	}
	*held++
	return func() {
		l.mu.Lock()
		defer l.mu.Unlock()
		*held--
	}, nil
}
