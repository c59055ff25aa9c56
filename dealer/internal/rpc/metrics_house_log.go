package rpc

import (
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"

	"github.com/paigow/paigow/dealer/internal/witness"
)

// FollowHouseLog adds the gauges of the house log and its witnesses.
func (m *Metrics) FollowHouseLog(unsignedFor func() time.Duration, witnesses []*witness.Feed) {
	with := promauto.With(m.registry)
	with.NewGaugeFunc(prometheus.GaugeOpts{
		Name: "paigow_house_log_unsigned_seconds", Help: "Since the house log was last brought up to date.",
	},
		func() float64 { return unsignedFor().Seconds() })
	for _, feed := range witnesses {
		labels := prometheus.Labels{"witness": feed.Name()}
		silent := prometheus.GaugeOpts{Name: "paigow_witness_silent_seconds", Help: "Since the witness last cosigned.", ConstLabels: labels}
		with.NewGaugeFunc(silent, func() float64 { return time.Since(feed.Status().Heard).Seconds() })
		disagrees := prometheus.GaugeOpts{
			Name: "paigow_witness_disagrees", Help: "1 if it has cosigned changes that the store lacks.", ConstLabels: labels,
		}
		with.NewGaugeFunc(disagrees, func() float64 {
			if feed.Status().Disagrees {
				return 1
			}
			return 0
		})
	}
}
