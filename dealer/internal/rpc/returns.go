package rpc

import (
	"context"
	"fmt"
	"time"

	"github.com/prometheus/client_golang/prometheus"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer/internal/returns"
)

func (s operatorService) GetReturns(ctx context.Context, _ *pb.GetReturnsRequest) (*pb.GetReturnsResponse, error) {
	return s.Returns.Read(ctx, 2*time.Second)
}

// FollowReturns adds the return to player, which is brought up to date when it is scraped.
func (m *Metrics) FollowReturns(watch *returns.Watch) { m.registry.MustRegister(returnMetrics{watch}) }

type returnMetrics struct{ watch *returns.Watch }

func returnMetric(name, help string) *prometheus.Desc {
	return prometheus.NewDesc(name, help, []string{"table", "days"}, nil)
}

var (
	actualReturn  = returnMetric("paigow_return_actual_ratio", "What a table and its copies paid back, as a share of the wagers.")
	exactReturn   = returnMetric("paigow_return_exact_ratio", "What they pay back on average, by the exact odds.")
	lowReturn     = returnMetric("paigow_return_low_ratio", "The least that chance and the players' own play explain.")
	highReturn    = returnMetric("paigow_return_high_ratio", "The most that they explain.")
	outsideReturn = returnMetric("paigow_return_outside_band",
		"1 while any of the table's bets is above its band, -1 below, and otherwise 0.")
)

func (returnMetrics) Describe(to chan<- *prometheus.Desc) {
	for _, metric := range []*prometheus.Desc{actualReturn, exactReturn, lowReturn, highReturn, outsideReturn} {
		to <- metric
	}
}

// Collect waits only briefly for the latest rounds. The next scrape has any that it misses.
func (r returnMetrics) Collect(to chan<- prometheus.Metric) {
	ctx, cancel := context.WithTimeout(context.Background(), scrapePatience)
	defer cancel()
	read, _ := r.watch.Read(ctx, scrapePatience/4) // a failure has been logged
	for _, table := range read.GetTables() {
		for _, period := range table.GetPeriods() {
			gauge := func(name *prometheus.Desc, value float64) {
				to <- prometheus.MustNewConstMetric(name, prometheus.GaugeValue, value, table.GetTableId(), fmt.Sprint(period.GetDays()))
			}
			gauge(actualReturn, period.GetTotal().GetActual())
			if expected := period.GetTotal().GetExpected(); expected != nil {
				gauge(exactReturn, expected.GetExact())
				gauge(lowReturn, expected.GetLow())
				gauge(highReturn, expected.GetHigh())
				gauge(outsideReturn, map[pb.Band]float64{pb.Band_BAND_BELOW: -1, pb.Band_BAND_ABOVE: 1}[expected.GetBand()])
			}
		}
	}
}
