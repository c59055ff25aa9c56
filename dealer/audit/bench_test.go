package audit_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/paigow/paigow/dealer/audit"
	"github.com/paigow/paigow/dealer/internal/dealertest"
)

func seatOneEach(house *dealertest.House, tables int) (players []*dealertest.Player) {
	for i := range tables {
		players = append(players, house.Guest("Ada").Sit(fmt.Sprint("t", i)))
	}
	return players
}

// BenchmarkReplay deals at 64 tables at once, on SQLite, and then audits what was dealt.
func BenchmarkReplay(b *testing.B) {
	const tables, rounds = 64, 200
	var dealing, replaying time.Duration
	for b.Loop() {
		house := start(b, tileTables(tables)...)
		players := seatOneEach(house, tables)
		began := time.Now()
		dealertest.Must(b, dealertest.DealAll(b.Context(), players, rounds))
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
