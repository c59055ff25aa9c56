package workers_test

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/sourcegraph/conc/panics"

	"github.com/paigow/paigow/internal/workers"
)

func TestASeedGivesOneTotalOnAnyWorkers(t *testing.T) {
	total := func(seed uint64, count int) (sum uint64) {
		sources := make([]rand.PCG, workers.Count(count))
		err := workers.Job[uint64]{
			Blocks: 1000, Workers: count,
			Do: func(worker int, block int64) (uint64, error) {
				workers.Seed(&sources[worker], seed, block)
				return sources[worker].Uint64(), nil
			},
			Collect: func(drawn uint64) { sum += drawn },
		}.Run(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		return sum
	}
	want := total(1, 1)
	for _, count := range []int{0, 2, 7, 2000} {
		if got := total(1, count); got != want {
			t.Errorf("%d workers give %d, and one gives %d", count, got, want)
		}
	}
	if total(2, 1) == want {
		t.Error("another seed gives the same total")
	}
}

// endless is a job that only its hundredth block can stop.
func endless(hundredth func() error) workers.Job[int] {
	return workers.Job[int]{
		Blocks: math.MaxInt64, Workers: 4,
		Do: func(_ int, block int64) (int, error) {
			if block == 100 {
				return 0, hundredth()
			}
			return 0, nil
		},
		Collect: func(int) {},
	}
}

func TestWorkersStopAtAnErrorACancelOrAPanic(t *testing.T) {
	fault := errors.New("a fault")
	if err := endless(func() error { return fault }).Run(t.Context()); !errors.Is(err, fault) {
		t.Errorf("a block's error became %v", err)
	}

	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	cancelled := endless(func() error {
		cancel()
		return nil
	})
	if err := cancelled.Run(ctx); !errors.Is(err, context.Canceled) {
		t.Errorf("a cancelled job gave %v", err)
	}

	if caught := panics.Try(func() { _ = endless(func() error { panic(fault) }).Run(t.Context()) }); caught == nil {
		t.Error("a worker's panic was lost")
	}
}

func TestWorkersThatFinishIgnoreALateCancel(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	job := workers.Job[int]{Blocks: 1, Do: func(int, int64) (int, error) { return 0, nil }, Collect: func(int) { cancel() }}
	if err := job.Run(ctx); err != nil {
		t.Errorf("a job that did every block gave %v", err)
	}
}

func TestBlocksOf(t *testing.T) {
	for items, want := range map[int64]int64{-1: 0, 0: 0, 1: 1, 10: 1, 11: 2, math.MaxInt64: math.MaxInt64/10 + 1} {
		if got := workers.BlocksOf(items, 10); got != want {
			t.Errorf("%d items fill %d blocks of 10, want %d", items, got, want)
		}
	}
}
