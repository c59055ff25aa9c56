package load

import (
	"context"
	"errors"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"
	"golang.org/x/time/rate"
)

// A Measure is the rate and the latency of one kind of call.
type Measure struct {
	Calls     int     `json:"calls"`
	PerSecond float64 `json:"per_second"`
	P50       float64 `json:"p50_ms"`
	P99       float64 `json:"p99_ms"`
	Max       float64 `json:"max_ms"`
}

// measure has every player take turns, together at no more than perSecond unless
// that is 0. It returns the latency of each call that ends within the duration, after a fifth of it to warm up.
func (c *crowd) measure(ctx context.Context, duration time.Duration, perSecond float64, turn turn) ([]time.Duration, error) {
	begin := time.Now().Add(duration / 5)
	end := begin.Add(duration)
	group, ctx := errgroup.WithContext(ctx)
	// Calls are left to finish, so that each player knows their view afterwards.
	window, cancel := context.WithDeadline(ctx, end)
	defer cancel()
	pace := rate.NewLimiter(rate.Limit(perSecond), 1)

	latencies := make([][]time.Duration, len(c.players))
	for i, p := range c.players {
		group.Go(func() error {
			for window.Err() == nil {
				call := turn(p, window.Done())
				if call == nil {
					break
				}
				began := time.Now()
				if perSecond > 0 {
					// Latency counts from when the call was due, so a stall here cannot hide one there.
					began = began.Add(pace.ReserveN(began, 1).DelayFrom(began))
					if began.After(end) {
						break
					}
					time.Sleep(time.Until(began))
				}
				if err := call(ctx); err != nil {
					return err
				}
				if now := time.Now(); now.After(begin) && now.Before(end) {
					latencies[i] = append(latencies[i], now.Sub(began))
				}
			}
			return ctx.Err()
		})
	}
	err := group.Wait()
	return slices.Concat(latencies...), err
}

func summarise(all []time.Duration, duration time.Duration) (Measure, error) {
	if len(all) == 0 {
		return Measure{}, errors.New("no call ended in time; give a longer duration")
	}
	slices.Sort(all)
	at := func(share float64) float64 { return all[int(share*float64(len(all)-1))].Seconds() * 1000 }
	return Measure{len(all), float64(len(all)) / duration.Seconds(), at(0.5), at(0.99), at(1)}, nil
}
