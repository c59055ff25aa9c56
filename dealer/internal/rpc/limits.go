package rpc

import (
	"sync"
	"time"

	"golang.org/x/time/rate"

	"github.com/paigow/paigow/dealer/internal/refusal"
)

// The limits that the configuration cannot change.
const (
	maxMessage           = 1 << 20
	maxHeaders           = 16 << 10
	maxCallsOnConnection = 4096
	maxAudits            = 2
	usualProposals       = 5
	maxProposals         = 20
	// heavyCall is what a call that works out odds, compiles a way, tells a round, searches or makes a statement counts as.
	heavyCall = 50
	// hintCall is what a bot's thinking counts as.
	hintCall = 2
	// walletCall is what asking the operator's wallet for a balance counts as.
	walletCall = 20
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
type limiter struct {
	limits Limits
	mu     sync.Mutex
	usage  map[string]*usage
	swept  time.Time
}

type usage struct {
	calls, guests *rate.Limiter
	streams       int
}

func newLimiter(limits Limits) *limiter {
	return &limiter{limits: limits, usage: map[string]*usage{}, swept: time.Now()}
}

// of returns a caller's usage, with the limiter locked.
func (l *limiter) of(key string, now time.Time) *usage {
	l.mu.Lock()
	if now.Sub(l.swept) > time.Minute {
		l.sweep(now)
	}
	u := l.usage[key]
	if u == nil {
		u = &usage{
			calls:  rate.NewLimiter(rate.Limit(l.limits.CallsPerSecond), 2*l.limits.CallsPerSecond),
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
		if u.streams == 0 && full(u.calls) && full(u.guests) {
			delete(l.usage, key)
		}
	}
	l.swept = now
}

func (l *limiter) call(key string, cost int) error {
	now := time.Now()
	u := l.of(key, now)
	defer l.mu.Unlock()
	cost = min(cost, l.limits.CallsPerSecond)
	if !u.calls.AllowN(now, cost) {
		seconds := (float64(cost) - u.calls.TokensAt(now)) / float64(l.limits.CallsPerSecond)
		return refusal.Busy(time.Duration(seconds*float64(time.Second)), "too many calls: the limit is %d a second", l.limits.CallsPerSecond)
	}
	return nil
}

func (l *limiter) guest(key string) error {
	now := time.Now()
	u := l.of(key, now)
	defer l.mu.Unlock()
	if !u.guests.AllowN(now, 1) {
		return refusal.LimitReached.Errorf("too many guests from this address: the limit is %d an hour", l.limits.GuestsPerHour)
	}
	return nil
}

// stream counts a stream until the function that it returns is called.
func (l *limiter) stream(key string) (func(), error) {
	u := l.of(key, time.Now())
	defer l.mu.Unlock()
	if u.streams >= l.limits.Streams {
		return nil, refusal.Busy(refusal.Shortly, "too many open streams: the limit is %d", l.limits.Streams)
	}
	u.streams++
	return func() {
		l.mu.Lock()
		defer l.mu.Unlock()
		u.streams--
	}, nil
}
