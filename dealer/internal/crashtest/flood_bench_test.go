//go:build linux && long

package crashtest

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"google.golang.org/protobuf/reflect/protoreflect"

	"github.com/paigow/paigow/api"
	"github.com/paigow/paigow/dealer/internal/child"
	dt "github.com/paigow/paigow/dealer/internal/dealertest"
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
	aRound := s.timeRoundsApart(b)
	quiet, worst := aRound(31), 0.0
	forStaff := func(method protoreflect.MethodDescriptor) bool { return method.Parent().Name() == "OperatorService" }
	costly, large := s.waves(b, slices.DeleteFunc(allMethods(), forStaff))
	for _, w := range append(costly, large...) {
		for _, f := range w.floods {
			if !regexp.MustCompile(*onlyFloods).MatchString(f.name) {
				continue
			}
			during(b, []flood{f, f}, s.tokens(b, w.role), func(served *atomic.Int64) {
				ratio := aRound(7) / quiet
				worst = max(worst, ratio)
				fmt.Printf("%-28s %5.1f x quiet %4.0f MB at most so far %6d served\n", f.name, ratio, s.megabytes(b, "VmHWM"),
					served.Load())
			})
		}
	}
	b.ReportMetric(quiet, "ms-quiet")
	b.ReportMetric(worst, "x-quiet-at-worst")
	b.ReportMetric(s.megabytes(b, "VmHWM"), "MB-peak")
	b.ReportMetric(0, "ns/op")
}

// timeRoundsApart has the bystander play in a process of their own, so that the time is not spent queueing
// behind the callers' goroutines. Its function gives the median milliseconds of some rounds.
func (s *siege) timeRoundsApart(b *testing.B) func(rounds int) float64 {
	cmd := exec.Command(os.Args[0], "-test.run=^$", "-test.bench=^BenchmarkBystander$", "-test.benchtime=1x")
	cmd.Env = []string{"BYSTANDER_SERVER=" + s.address, "BYSTANDER_TOKEN=" + s.bystander.Token}
	orders, ordersErr := cmd.StdinPipe()
	answers, answering, answersErr := os.Pipe()
	dt.Must(b, errors.Join(ordersErr, answersErr))
	cmd.Stdout, cmd.ExtraFiles = os.Stdout, []*os.File{answering}
	child.Start(b, cmd, syscall.SIGKILL)
	dt.Must(b, answering.Close())
	return func(rounds int) (milliseconds float64) {
		fmt.Fprintln(orders, rounds)
		_, err := fmt.Fscanln(answers, &milliseconds)
		dt.Must(b, err)
		return milliseconds
	}
}

// BenchmarkBystander is that process.
func BenchmarkBystander(b *testing.B) {
	if os.Getenv("BYSTANDER_SERVER") == "" {
		b.Skip("BenchmarkFloods runs this")
	}
	client, err := api.Dial(os.Getenv("BYSTANDER_SERVER"), api.Options{Patience: -1})
	dt.Must(b, err)
	player, answers := dt.Join(b, client, os.Getenv("BYSTANDER_TOKEN"), "quiet"), os.NewFile(3, "answers")
	for {
		var rounds int
		if _, err := fmt.Scanln(&rounds); err != nil {
			return
		}
		var times []float64
		// This pace is within a player's own part of the rate.
		for pace := time.Tick(350 * time.Millisecond); len(times) < rounds; {
			<-pace
			times = append(times, playRound(b, player).Seconds()*1000)
		}
		fmt.Fprintln(answers, median(times))
	}
}
