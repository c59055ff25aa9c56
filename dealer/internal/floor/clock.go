package floor

import (
	"context"
	"log/slog"
	"sync"
	"time"
)

const (
	// heartbeat is how often the clock is looked at.
	heartbeat = 250 * time.Millisecond
	// leastJump is the least stall or step of the clock that is not ordinary delay or drift.
	leastJump = 2 * time.Second
)

// A clock tells the journal's time, and notices when the dealer has been frozen or that time has jumped.
// The journal goes by the wall clock, which can jump. Waiting goes by the monotonic one, which cannot.
type clock struct {
	wall func() time.Time
	log  *slog.Logger
	// wentBack signals that deadlines in the store may now be too far off.
	wentBack chan struct{}

	mu               sync.Mutex
	looked, lookedAt time.Time // by the monotonic clock, and by the wall
	steadySince      time.Time
}

func newClock(wall func() time.Time, log *slog.Logger) *clock {
	return &clock{wall: wall, log: log, wentBack: make(chan struct{}, 1)}
}

// now is as fine as the store keeps times.
func (c *clock) now() time.Time { return c.wall().Truncate(time.Microsecond) }

// when is the moment that the wall clock will show a time, if it does not jump. Zero stays zero.
func (c *clock) when(due time.Time) time.Time {
	if due.IsZero() {
		return due
	}
	return time.Now().Add(due.Sub(c.now()))
}

func (c *clock) watch(ctx context.Context) {
	for beats := time.Tick(heartbeat); ; {
		c.steady()
		select {
		case <-beats:
		case <-ctx.Done():
			return
		}
	}
}

// steady is since when time has run smoothly. It looks afresh, since after a freeze a deadline may wake first.
func (c *clock) steady() time.Time {
	c.mu.Lock()
	defer c.mu.Unlock()
	looked, lookedAt := time.Now(), c.now()
	if !c.looked.IsZero() {
		passed := looked.Sub(c.looked)
		if c.notice(passed, lookedAt.Sub(c.lookedAt)-passed) {
			c.steadySince = looked
		}
	}
	c.looked, c.lookedAt = looked, lookedAt
	return c.steadySince
}

func (c *clock) notice(passed, jumped time.Duration) (upsetting bool) {
	switch {
	case jumped < -leastJump:
		c.log.Warn("the clock went back; timers go on with the time that they had left", "by", (-jumped).Round(time.Second))
		select {
		case c.wentBack <- struct{}{}:
		default:
		}
	case jumped > leastJump:
		c.log.Warn("the clock jumped ahead, or the machine slept; players have the grace period to come back", "by",
			jumped.Round(time.Second))
	case passed > leastJump:
		c.log.Warn("the dealer was frozen; players have the grace period to come back", "for", passed.Round(time.Second))
	default:
		return false
	}
	return true
}
