package witness

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"sync"
	"time"

	"golang.org/x/mod/sumdb/tlog"

	"github.com/paigow/paigow/dealer/internal/houselog"
)

// A Log is the house log, as a witness is shown it.
type Log interface {
	HouseCheckpoint(ctx context.Context) (signed string, err error)
	ProveLog(ctx context.Context, size, earlier int64) (tlog.TreeProof, error)
	PutCosigned(ctx context.Context, witness, cosigned string) error
}

// A Feed keeps one witness up to date. Nothing else waits for it.
type Feed struct {
	*Witness
	log    Log
	logger *slog.Logger
	wake   chan struct{}
	// last is the checkpoint that the witness is taken to have.
	last houselog.Checkpoint

	mu     sync.Mutex
	status Status
}

// Status is how a witness stands.
type Status struct {
	// Heard is when it last cosigned, or else when the dealer started.
	Heard time.Time
	// Disagrees says that it has cosigned changes which the store does not have.
	Disagrees bool
}

// NewFeed returns a feed that does nothing until it is run.
func NewFeed(w *Witness, log Log, logger *slog.Logger) *Feed {
	return &Feed{Witness: w, log: log, logger: logger, wake: make(chan struct{}, 1), status: Status{Heard: time.Now()}}
}

// Status returns it.
func (f *Feed) Status() Status {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.status
}

// Wake says that there may be a new checkpoint.
func (f *Feed) Wake() {
	select {
	case f.wake <- struct{}{}:
	default:
	}
}

// askAgain is how often a checkpoint that has not changed is sent again, so that a witness that is down is noticed.
const askAgain = time.Minute

// Run sends each new checkpoint until ctx ends.
func (f *Feed) Run(ctx context.Context) {
	var warned time.Time
	for {
		err := f.Send(ctx)
		if err != nil && ctx.Err() == nil && time.Since(warned) > time.Minute {
			warned = time.Now()
			f.logger.Error("a witness has not cosigned the house log", "witness", f.Name(), "error", err)
		}
		select {
		case <-ctx.Done():
			return
		case <-f.wake:
		}
	}
}

// Send has the latest checkpoint cosigned. It must not be called during [Feed.Run].
func (f *Feed) Send(ctx context.Context) error {
	err := f.send(ctx)
	// The witness is further on than this dealer knew, or another dealer has just been there.
	for range 3 {
		size, behind := errors.AsType[SizeError](err)
		if !behind {
			break
		}
		f.last.Size, f.last.Root = int64(size), tlog.Hash{}
		err = f.send(ctx)
	}
	if errors.Is(err, ErrFork) {
		f.mu.Lock()
		defer f.mu.Unlock()
		f.status.Disagrees = true
	}
	return err
}

func (f *Feed) send(ctx context.Context) error {
	signed, err := f.log.HouseCheckpoint(ctx)
	if err != nil {
		return err
	}
	latest, err := houselog.ReadCheckpoint(signed)
	if err != nil {
		return err
	}
	if latest == f.last && time.Since(f.Status().Heard) < askAgain {
		return nil
	}
	if latest.Origin != f.last.Origin {
		f.last = houselog.Checkpoint{Origin: latest.Origin}
	}
	if f.last.Size > latest.Size {
		return fmt.Errorf("%w: it has %d changes, and the store has %d", ErrFork, f.last.Size, latest.Size)
	}

	var proof tlog.TreeProof
	if f.last.Size > 0 {
		if proof, err = f.log.ProveLog(ctx, latest.Size, f.last.Size); err != nil {
			return err
		}
	}
	cosigned, err := f.Add(ctx, signed, f.last.Size, proof)
	if errors.Is(err, ErrUnknown) {
		return fmt.Errorf("%w; have it add the origin %s, with the dealer's public key", err, latest.Origin)
	} else if err != nil {
		return err
	}
	if err := f.log.PutCosigned(ctx, f.Name(), cosigned); err != nil {
		return err
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	f.last, f.status = latest, Status{Heard: time.Now()}
	return nil
}
