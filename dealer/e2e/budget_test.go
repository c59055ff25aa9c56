package e2e_test

import (
	"context"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/paigow/paigow/api"
	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer"
	"github.com/paigow/paigow/dealer/internal/crowd"
	dt "github.com/paigow/paigow/dealer/internal/dealertest"
)

var optimalOdds = &pb.GetOddsRequest{Player: wayNamed("optimal")}

// pester has guests ask for the best reply's odds as fast as their limits allow, until ctx ends.
func pester(ctx context.Context, tb testing.TB, house *dt.House, guests int, answered func(error)) (wait func()) {
	var asking sync.WaitGroup
	for range guests {
		impatient, err := api.Dial(house.GRPCAddress(), api.Options{Token: house.Guest("Pest").Token, Patience: -1})
		dt.Must(tb, err)
		asking.Go(func() {
			defer func() { _ = impatient.Close() }()
			for pace := time.Tick(105 * time.Millisecond); ctx.Err() == nil; <-pace {
				answered(errorOf(impatient.Advisor.GetOdds(ctx, optimalOdds)))
			}
		})
	}
	return asking.Wait
}

func TestAdvicePastTheBudgetIsRefusedAndBotsPlayOn(t *testing.T) {
	t.Parallel()
	house := dt.Start(t, withTables(dt.Table("t", "block", "deals=1")))
	ctx, stop := context.WithCancel(t.Context())
	var served, busy atomic.Int64
	wait := pester(ctx, t, house, 30*runtime.GOMAXPROCS(0), func(err error) {
		if err == nil {
			served.Add(1)
		} else if status.Code(err) == codes.ResourceExhausted && strings.Contains(err.Error(), "busy") {
			busy.Add(1)
		}
	})
	crowd.Eventually(t, "some are served and some refused", func() bool { return served.Load() > 0 && busy.Load() > 0 })
	dt.Play(house.Guest("Mei").Sit("t"))
	stop()
	wait()
	dt.Must(t, errorOf(house.Advisor.GetOdds(t.Context(), optimalOdds)))
}

// BenchmarkPlayBesideAdvice times a player's rounds while twenty guests ask for odds, against the same on a quiet dealer.
func BenchmarkPlayBesideAdvice(b *testing.B) {
	for _, game := range []string{"tiles", "draw"} {
		b.Run(game, func(b *testing.B) {
			house := dt.Start(b, dealer.Config{Limits: dealer.Limits{CallsPerSecond: 100_000}})
			mei := house.Guest("Mei").Sit(game)
			aRound := func() time.Duration {
				began, rounds := time.Now(), time.Duration(0)
				for ; time.Since(began) < 3*time.Second; rounds++ {
					dt.Play(mei)
				}
				return time.Since(began) / rounds
			}
			var quiet, busy time.Duration
			for b.Loop() {
				quiet += aRound()
				ctx, stop := context.WithCancel(b.Context())
				wait := pester(ctx, b, house, 20, func(error) {})
				busy += aRound()
				stop()
				wait()
			}
			b.ReportMetric(float64(busy)/float64(quiet), "x-quiet")
		})
	}
}
