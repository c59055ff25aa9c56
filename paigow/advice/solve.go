package advice

import (
	"context"

	"github.com/paigow/paigow/internal/counting"
	"github.com/paigow/paigow/paigow"
)

// A Solution is the way for tiles that is hardest to beat, with the proof.
type Solution struct {
	Way Way
	// Holds is the way's exact house edge against its best reply, and so the least that it earns from any player.
	Holds float64
	// Bound is an edge that no way, even one with randomness, can be sure of passing.
	Bound float64
}

// Solve finds that way, for a house that banks and ranks Gee Joon as usual. It takes some seconds.
func Solve(ctx context.Context, commission paigow.Rate, work Work) (Solution, error) {
	solved, err := counting.Solve(ctx, commission, func(done, steps int) {
		if work.Progress != nil {
			work.Progress(float64(done) / float64(steps))
		}
	})
	if err != nil {
		return Solution{}, err
	}
	return Solution{Way: solved.Way, Holds: solved.Holds, Bound: solved.Bound}, nil
}
