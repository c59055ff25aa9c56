package audit_test

import (
	"context"
	"fmt"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/paigow/paigow/api"
	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer/audit"
	"github.com/paigow/paigow/dealer/internal/dealertest"
)

func seatOneEach(house *dealertest.House, tables int) (players []*dealertest.Player) {
	for i := range tables {
		players = append(players, house.Guest("Ada").Sit(fmt.Sprint("t", i)))
	}
	return players
}

// dealAll has each player play so many rounds at once, in the least number of calls: two a round.
func dealAll(ctx context.Context, players []*dealertest.Player, rounds int) error {
	var group errgroup.Group
	for _, player := range players {
		group.Go(func() error {
			first, err := player.Dealer.GetView(ctx, &pb.GetViewRequest{TableId: player.Table})
			for view, i := first.GetView(), 0; err == nil && i < 2*rounds; i++ {
				var reply *pb.ActResponse
				reply, err = player.Dealer.Act(ctx, api.NewAct(view, []*pb.Move{dealertest.Bet(5_00), dealertest.HouseWay}[i%2]))
				view = reply.GetView()
			}
			return err
		})
	}
	return group.Wait()
}

// BenchmarkReplay deals at 64 tables at once, on SQLite, and then audits what was dealt.
func BenchmarkReplay(b *testing.B) {
	const tables, rounds = 64, 200
	var dealing, replaying time.Duration
	for b.Loop() {
		house := start(b, tileTables(tables)...)
		players := seatOneEach(house, tables)
		began := time.Now()
		dealertest.Must(b, dealAll(b.Context(), players, rounds))
		dealing += time.Since(began)
		house.Stop()

		began = time.Now()
		if report := auditOf(b, house.Data(), audit.Options{}); report.Rounds != tables*rounds || len(report.Findings) > 0 {
			b.Fatalf("got %+v", report)
		}
		replaying += time.Since(began)
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(float64(b.N*tables*rounds)/dealing.Seconds(), "dealt/s")
	b.ReportMetric(float64(b.N*tables*rounds)/replaying.Seconds(), "replayed/s")
	b.ReportMetric(float64(dealing)/float64(replaying), "x-dealer")
}
