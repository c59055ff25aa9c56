//go:build unix

package poker_test

import (
	"syscall"
	"testing"

	"github.com/paigow/paigow/internal/counting"
	"github.com/paigow/paigow/paigow"
	"github.com/paigow/paigow/paigow/poker"
)

func cpuSeconds(b *testing.B, work func() error) float64 {
	now := func() float64 {
		var used syscall.Rusage
		if err := syscall.Getrusage(syscall.RUSAGE_SELF, &used); err != nil {
			b.Fatal(err)
		}
		return float64(used.Utime.Nano()+used.Stime.Nano()) / 1e9
	}
	before := now()
	if err := work(); err != nil {
		b.Fatal(err)
	}
	return now() - before
}

// BenchmarkExactOdds gives CPU time, on all cores, as a multiple of setting every holding once as released.
// The first count of a process includes compiling both ways and listing the classes.
func BenchmarkExactOdds(b *testing.B) {
	game := counting.Game{Rules: paigow.DefaultRules()}
	for b.Loop() {
		baseline := cpuSeconds(b, func() error {
			poker.SetEveryHoldingAsReleased()
			return nil
		})
		b.ReportMetric(baseline, "baseline-s")
		report := func(name string, times int, work func(*counting.PokerOpponent) error) {
			took := cpuSeconds(b, func() error {
				house, err := counting.AgainstPoker(poker.Foxwoods, poker.Rules{}, game)
				for i := 0; i < times && err == nil; i++ {
					err = work(house)
				}
				return err
			}) / float64(times)
			b.ReportMetric(took, name+"-s")
			b.ReportMetric(took/baseline, name+"/baseline")
		}
		report("odds", 1, func(house *counting.PokerOpponent) error {
			_, err := house.Exact(b.Context(), poker.TrumpPlaza, counting.Work{})
			return err
		})
		report("reply", 1, func(house *counting.PokerOpponent) error {
			_, _, err := house.BestReply(b.Context(), counting.Work{})
			return err
		})
		class := poker.Class(0)
		report("values", 100, func(house *counting.PokerOpponent) error {
			class = (class + 104_729) % poker.ClassCount
			_, err := house.Options(class.Holding(), nil, nil)
			return err
		})
	}
}
