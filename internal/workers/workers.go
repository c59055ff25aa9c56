// Package workers shares a long job among goroutines.
//
// A job is cut into numbered blocks. If each block takes its chance from the job's seed and its own
// number alone, as with [Seed], and the results add up in any order, any number of workers gives the same total.
package workers

import (
	"context"
	"math/rand/v2"
	"runtime"
	"sync"
	"sync/atomic"

	"github.com/sourcegraph/conc"
)

// A Job is work in blocks, each of which gives a T.
type Job[T any] struct {
	// Blocks is how many there are. They are numbered from 0.
	Blocks int64
	// Workers is the most that run at once: see [Count].
	Workers int
	// Do does one block. Workers are numbered from 0, so that each can keep memory of its own.
	Do func(worker int, block int64) (T, error)
	// Collect takes a block's result, one call at a time, before that worker begins another.
	Collect func(T)
}

// Count is the number of workers that were asked for, where 0 means one for each processor.
func Count(asked int) int {
	if asked < 1 {
		return runtime.GOMAXPROCS(0)
	}
	return asked
}

// BlocksOf counts the blocks of a size that some items fill. The last may be short.
func BlocksOf(items, size int64) int64 {
	if items < 1 {
		return 0
	}
	return (items-1)/size + 1
}

// Run does every block. After a block fails or ctx ends, it finishes those that have begun and returns the
// cause. A worker's panic stops the others likewise, and reaches the caller.
func (j Job[T]) Run(ctx context.Context) error {
	r := &run[T]{Job: j}
	var group conc.WaitGroup
	for worker := range int(min(int64(Count(j.Workers)), j.Blocks)) {
		group.Go(func() { r.work(ctx, worker) })
	}
	group.Wait()
	return r.err
}

type run[T any] struct {
	Job[T]
	taken   atomic.Int64
	stopped atomic.Bool

	lock sync.Mutex
	err  error // the first
}

func (r *run[T]) work(ctx context.Context, worker int) {
	// Whatever ends one worker, no other should begin a block.
	defer r.stopped.Store(true)
	for !r.stopped.Load() {
		block := r.taken.Add(1) - 1
		if block >= r.Blocks {
			return
		}
		if err := ctx.Err(); err != nil {
			r.fail(err)
			return
		}
		result, err := r.Do(worker, block)
		if err != nil {
			r.fail(err)
			return
		}
		r.collect(result)
	}
}

func (r *run[T]) collect(result T) {
	r.lock.Lock()
	defer r.lock.Unlock()
	r.Collect(result)
}

func (r *run[T]) fail(err error) {
	r.lock.Lock()
	defer r.lock.Unlock()
	if r.err == nil {
		r.err = err
	}
}

// Seed starts a source on the stream that a job's seed and a number decide.
func Seed(source *rand.PCG, seed uint64, number int64) {
	// Neighbouring seeds give PCG related streams, so it is seeded again from its own output.
	source.Seed(seed, uint64(number))
	source.Seed(source.Uint64(), source.Uint64())
}
