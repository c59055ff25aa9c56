// Package budget shares out the processor time that a dealer can spare for heavy
// work (advice, statements, bots and audits), so that play stays quick whatever else is asked for.
package budget

import (
	"context"
	"runtime"
	"time"

	"golang.org/x/time/rate"

	"github.com/paigow/paigow/dealer/internal/refusal"
)

const (
	// share is the part of the processors' time that heavy work may take in the long run.
	share = 1.0 / 3
	// span is how much of that share can be saved up, or owed.
	span = time.Second
	// patience is how long a caller waits for a turn before being refused.
	patience = 250 * time.Millisecond
	// slice is how long an audit runs between looks at the budget.
	slice = 10 * time.Millisecond
)

// A Budget is one dealer's. Bots come first, since a table waits for them, and the rest get what is left.
type Budget struct {
	// saved is in microseconds of work.
	saved *rate.Limiter
	// Bots and callers queue apart, so that a bot never waits behind advice.
	bots, callers chan struct{}
}

// New returns a budget for the processors that this program may use.
func New() *Budget {
	cores := runtime.GOMAXPROCS(0)
	perSecond, places := share*float64(cores)*1e6, max(cores/2, 1)
	return &Budget{
		saved: rate.NewLimiter(rate.Limit(perSecond), int(perSecond*span.Seconds())),
		bots:  make(chan struct{}, places), callers: make(chan struct{}, places),
	}
}

// ForBot waits for a bot's turn to think, which is never refused. Call done after the work.
func (b *Budget) ForBot() (done func()) {
	b.bots <- struct{}{}
	return b.begin(b.bots)
}

// ForCaller waits a short time for a turn, or refuses. Call done after the work.
func (b *Budget) ForCaller(ctx context.Context) (done func(), err error) {
	bounded, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	select {
	case b.callers <- struct{}{}:
		if b.repay(bounded) == nil {
			return b.begin(b.callers), nil
		}
		<-b.callers
	case <-bounded.Done():
	}
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	return nil, refusal.Busy(refusal.Shortly, "the dealer is busy with advice and statements; ask again shortly")
}

// Pace returns a function for long work to call between its steps. It waits while the budget is spent.
func (b *Budget) Pace(ctx context.Context) func() error {
	// A step that took far longer was waiting for its reader, not working.
	return b.pace(ctx, 2*slice)
}

// PaceLongSteps is Pace for work that waits for nothing, and whose steps may take a second.
func (b *Budget) PaceLongSteps(ctx context.Context) func() error { return b.pace(ctx, 2*span) }

func (b *Budget) pace(ctx context.Context, longest time.Duration) func() error {
	began := time.Now()
	return func() error {
		took := time.Since(began)
		if took < slice {
			return nil
		}
		b.spend(min(took, longest))
		err := b.repay(context.WithoutCancel(ctx))
		began = time.Now()
		if ctx.Err() != nil {
			return ctx.Err()
		}
		return err
	}
}

func (b *Budget) begin(places chan struct{}) (done func()) {
	began := time.Now()
	return func() {
		b.spend(time.Since(began))
		<-places
	}
}

// spend forgives a debt past the span, so that advice comes back soon after a rush of bots.
func (b *Budget) spend(took time.Duration) {
	if most := b.saved.Burst(); b.saved.Tokens() > -float64(most) {
		b.saved.ReserveN(time.Now(), min(int(took.Microseconds()), most))
	}
}

// repay waits until nothing is owed. It fails at once if that would be after the context's deadline.
func (b *Budget) repay(ctx context.Context) error { return b.saved.Wait(ctx) }
