package e2e_test

import (
	"fmt"
	"log/slog"
	"path/filepath"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	pb "github.com/paigow/paigow/api/paigowv1"
	dt "github.com/paigow/paigow/dealer/internal/dealertest"
	"github.com/paigow/paigow/dealer/internal/pgtest"
	wt "github.com/paigow/paigow/dealer/internal/wallettest"
)

// BenchmarkWalletBacklog has 3,000 credits owed to a wallet that serves 66 calls a second, while a bet comes each second.
// The baseline is the time that the wallet needs for those calls.
func BenchmarkWalletBacklog(b *testing.B) {
	for _, dealers := range []int{1, 3} {
		b.Run(fmt.Sprint("dealers=", dealers), func(b *testing.B) {
			for b.Loop() {
				drainBacklog(b, dealers)
			}
		})
	}
}

func drainBacklog(b *testing.B, dealers int) {
	const backlog, each = 3000, time.Second / 66
	wallet, config := withWallet(b, dt.Table("t", "tiles", "bet-timeout=1h"))
	config.Log = slog.New(slog.DiscardHandler)
	if dealers > 1 {
		config.DB, config.SigningKey = pgtest.Shared(b).Database(b), filepath.Join(b.TempDir(), "signing.key")
	}
	var houses []*dt.House
	for range dealers {
		houses = append(houses, dt.Start(b, config))
	}
	mei := houses[0].Launch("Mei").Sit("t")
	houses[0].Launch("Li").Sit("t") // so that nothing is dealt
	wallet.Fail(wt.Before, "credit")
	for range backlog / 100 {
		for range 100 {
			mei.Do(dt.Bet(5_00))
			mei.Do(dt.Withdraw)
		}
		// The stakes have not come back, and she would run out.
		wallet.Give("Mei", 100*5_00)
	}

	var queue sync.Mutex
	var free time.Time
	var calls atomic.Int64
	wallet.Fail(wt.Once(func() {
		calls.Add(1)
		queue.Lock()
		turn := time.Now().Add(max(0, time.Until(free)) + each)
		free = turn
		queue.Unlock()
		time.Sleep(time.Until(turn))
	}), "debit", "credit", "rollback")
	began := time.Now()
	dt.Must(b, errorOf(houses[0].Operator.RetryOwed(b.Context(), &pb.RetryOwedRequest{})))

	var bets, refused int
	var slowest time.Duration
	for seconds := time.Tick(time.Second); houses[0].Balance(mei.Account) > 5_00; <-seconds {
		if time.Since(began) > 3*time.Minute {
			b.Fatalf("%d cents are still owed, and %d of %d bets were refused", houses[0].Balance(mei.Account), refused, bets)
		}
		player, asked := mei.Via(houses[bets%dealers].Client), time.Now()
		_, err := player.Try(dt.Bet(5_00))
		slowest = max(slowest, time.Since(asked))
		bets++
		if err != nil {
			refused++
			continue
		}
		player.Do(dt.Withdraw)
	}
	took := time.Since(began)
	b.ReportMetric(took.Seconds(), "drain-s")
	b.ReportMetric(float64(took)/float64(time.Duration(backlog+2*bets)*each), "x-wallet")
	b.ReportMetric(float64(calls.Load()), "calls")
	b.ReportMetric(float64(bets), "bets")
	b.ReportMetric(float64(refused), "refused")
	b.ReportMetric(slowest.Seconds(), "slowest-bet-s")
}
