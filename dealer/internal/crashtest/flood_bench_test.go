//go:build linux && long

package crashtest

import (
	"flag"
	"fmt"
	"regexp"
	"testing"
	"time"

	pb "github.com/paigow/paigow/api/paigowv1"
)

var onlyFloods = flag.String("floods", "", "a pattern for the floods to benchmark")

// BenchmarkFloods times a player's rounds during each flood that players, or callers with no token, can make.
// The callers share the machine with the dealer. It is one long measurement, so run it with -benchtime 1x.
func BenchmarkFloods(b *testing.B) {
	s := besiege(b, func(caller int) (string, int) {
		switch {
		case caller < 3:
			return "tiles", 5000
		case caller < 9:
			return "draw", 50
		}
		return "tiles", 50
	})
	// Six rounds a second are within a player's own part of the rate.
	aRound := func(rounds int) float64 {
		var times []float64
		for pace := time.Tick(time.Second / 6); len(times) < rounds; {
			<-pace
			times = append(times, s.playRound(b).Seconds()*1000)
		}
		return median(times)
	}
	quiet, worst := aRound(31), 0.0
	for _, method := range allMethods() {
		role, largest := s.probe(b, method)
		if role != pb.Role_ROLE_UNSPECIFIED && role != pb.Role_ROLE_PLAYER {
			continue
		}
		tokens := s.tokens(b, role)
		for _, f := range s.floods(b, method, largest) {
			if regexp.MustCompile(*onlyFloods).MatchString(f.name) {
				during(b, []flood{f, f}, tokens, func() {
					ratio := aRound(9) / quiet
					worst = max(worst, ratio)
					fmt.Printf("%-28s %5.1f x quiet %4.0f MB\n", f.name, ratio, s.megabytes(b, "VmRSS"))
				})
			}
		}
	}
	b.ReportMetric(quiet, "ms-quiet")
	b.ReportMetric(worst, "x-quiet-at-worst")
	b.ReportMetric(s.megabytes(b, "VmHWM"), "MB-peak")
	b.ReportMetric(0, "ns/op")
}
