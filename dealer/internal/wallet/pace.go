package wallet

import (
	"errors"
	"net/http"
	"sync"
	"time"
)

const (
	// fewestSending and maxSending bound the limit on the credits and rollbacks that one dealer has in flight.
	fewestSending = 2
	maxSending    = 256
	// busyPause is how long none is sent after the wallet has said that it is busy.
	busyPause = 500 * time.Millisecond
	// usualFor is how long the wallet's best time is remembered.
	usualFor = time.Minute
)

// A pace decides how many credits and rollbacks may be in flight: enough to keep the wallet busy, and too
// few to make a queue there that a debit would time out in. Dealers that share a wallet all see its
// queue in their own calls, so they need not tell each other anything.
//
// The limit is judged once for each batch of as many calls as it allows. If even the quickest of them was slow,
// there is a queue, and the limit is halved. Otherwise it grows by half, provided that it held anything back.
type pace struct {
	timeout time.Duration

	mu              sync.Mutex
	limit           int
	sending, debits int
	pausedUntil     time.Time
	batch           *batch
	// usual is the wallet's best time of late. It tells a wallet that is always slow from one that has a queue.
	usual     time.Duration
	usualTime time.Time
}

// A batch is the calls that were sent under one limit.
type batch struct {
	ended, taken int
	quickest     time.Duration
	heldBack     bool
}

func newPace(timeout time.Duration) *pace {
	return &pace{timeout: timeout, limit: fewestSending, batch: &batch{}}
}

// room is how many more may be sent now. Debits never wait, and take the places of all but one.
func (p *pace) room(now time.Time) int {
	p.mu.Lock()
	defer p.mu.Unlock()
	if now.Before(p.pausedUntil) {
		return 0
	}
	return p.free()
}

func (p *pace) free() int { return max(0, max(1, p.limit-p.debits)-p.sending) }

// begin counts a credit or a rollback as in flight, and returns its batch.
func (p *pace) begin() *batch {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.sending++
	if p.free() == 0 {
		p.batch.heldBack = true
	}
	return p.batch
}

// end takes in how a credit or a rollback went.
func (p *pace) end(b *batch, now time.Time, took time.Duration, err error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.sending--
	p.yieldIfOverloaded(b, now, err)
	if b != p.batch {
		return
	}
	if err == nil {
		if b.taken == 0 || took < b.quickest {
			b.quickest = took
		}
		b.taken++
	}
	b.ended++
	if b.ended >= p.limit {
		p.judge(b, now)
	}
}

// beginDebit counts a debit as in flight, and returns the batch that it goes beside.
func (p *pace) beginDebit() *batch {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.debits++
	return p.batch
}

// endDebit takes in how a debit went.
func (p *pace) endDebit(b *batch, now time.Time, err error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.debits--
	p.yieldIfOverloaded(b, now, err)
}

// yieldIfOverloaded does not wait for the batch to end. A call from an earlier batch says nothing of the present limit.
func (p *pace) yieldIfOverloaded(b *batch, now time.Time, err error) {
	busy := errors.Is(err, badStatus(http.StatusTooManyRequests)) || errors.Is(err, badStatus(http.StatusServiceUnavailable))
	if busy {
		p.pausedUntil = now.Add(busyPause)
	}
	switch {
	case b != p.batch:
	case busy:
		p.setLimit(p.limit / 2)
	case errors.Is(err, errNoAnswer):
		p.setLimit(fewestSending)
	}
}

func (p *pace) judge(b *batch, now time.Time) {
	if b.taken == 0 {
		p.setLimit(p.limit / 2)
		return
	}
	if b.quickest < p.usual || now.Sub(p.usualTime) > usualFor {
		p.usual, p.usualTime = b.quickest, now
	}
	switch slow := max(p.timeout/10, p.usual+p.usual/4); {
	case b.quickest > slow:
		p.setLimit(p.limit / 2)
	case b.heldBack:
		p.setLimit(p.limit + p.limit/2)
	default:
		p.setLimit(p.limit)
	}
}

// setLimit begins a new batch.
func (p *pace) setLimit(limit int) {
	p.limit = min(max(limit, fewestSending), maxSending)
	p.batch = &batch{}
}
