package counting

import (
	"testing"

	"github.com/sourcegraph/conc/panics"

	"github.com/paigow/paigow/internal/counting/internal/overlap"
)

func TestAWorkersPanicReachesTheCaller(t *testing.T) {
	t.Parallel()
	const fault = "a fault"
	groups := []overlap.Group{{Holdings: 1}}
	// Both run under the count's lock, which the other workers need in order to finish.
	for name, c := range map[string]struct {
		progress func(float64)
		add      func(int, overlap.Tally)
	}{
		"in telling of progress": {func(float64) { panic(fault) }, func(int, overlap.Tally) {}},
		"in adding a tally":      {func(float64) {}, func(int, overlap.Tally) { panic(fault) }},
	} {
		run := &countRun{ctx: t.Context(), Work: Work{Workers: 3, Progress: c.progress}}
		caught := panics.Try(func() { run.pass(1, overlap.NewSuits(overlap.NoSuit, overlap.NoSuit), groups, groups, c.add) })
		if caught == nil {
			t.Errorf("%s: the panic was lost", name)
		} else if passedOn, ok := caught.Value.(*panics.Recovered); !ok || passedOn.Value != fault {
			t.Errorf("%s: got %v; want the worker's panic", name, caught.Value)
		}
	}
}
