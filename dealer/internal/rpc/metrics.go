package rpc

import (
	"context"
	"time"

	grpcprom "github.com/grpc-ecosystem/go-grpc-middleware/providers/prometheus"
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer/internal/games"
	"github.com/paigow/paigow/dealer/internal/store"
	"github.com/paigow/paigow/dealer/internal/table"
)

// Metrics are one dealer's. No label grows with the number of players or of copies.
type Metrics struct {
	// health has only what anyone may know, and registry has that and the rest.
	registry, health *prometheus.Registry
	calls            *grpcprom.ServerMetrics

	rounds, wagered, paid, commission, timeouts *prometheus.CounterVec
	botFailures                                 *prometheus.CounterVec
	commitWrites, commitSeconds                 prometheus.Histogram
	watchers                                    prometheus.Gauge
	walletCalls                                 *prometheus.HistogramVec
}

// NewMetrics returns metrics in a registry of their own.
func NewMetrics() *Metrics {
	registry := prometheus.NewRegistry()
	with := promauto.With(registry)
	byGame := func(name, help string) *prometheus.CounterVec {
		counter := with.NewCounterVec(prometheus.CounterOpts{Name: name, Help: help}, []string{"game"})
		for _, game := range games.Names() {
			counter.WithLabelValues(game)
		}
		return counter
	}
	byGameAndCurrency := func(name, help string) *prometheus.CounterVec {
		return with.NewCounterVec(prometheus.CounterOpts{Name: name, Help: help}, []string{"game", "currency"})
	}
	seconds := prometheus.ExponentialBuckets(0.0005, 2, 14)
	m := &Metrics{
		registry:    registry,
		health:      prometheus.NewRegistry(),
		calls:       grpcprom.NewServerMetrics(grpcprom.WithServerHandlingTimeHistogram(grpcprom.WithHistogramBuckets(seconds))),
		rounds:      byGame("paigow_rounds_total", "Rounds finished, other than demos."),
		wagered:     byGameAndCurrency("paigow_wagered_cents_total", "Stakes settled: bets, side bets, fees, players' banks and pots."),
		paid:        byGameAndCurrency("paigow_paid_cents_total", "Paid to players at settlement, their own stakes included."),
		commission:  byGameAndCurrency("paigow_commission_cents_total", "Commission and fees taken."),
		timeouts:    byGame("paigow_timeouts_total", "Deadlines that ran out."),
		botFailures: byGame("paigow_bot_failures_total", "Moves that a bot failed to make, for which the dealer made a plain one."),
		commitWrites: with.NewHistogram(prometheus.HistogramOpts{
			Name: "paigow_commit_writes", Help: "Writes in one commit.", Buckets: prometheus.ExponentialBuckets(1, 2, 10),
		}),
		commitSeconds: with.NewHistogram(prometheus.HistogramOpts{
			Name: "paigow_commit_seconds", Help: "Time from the start of a transaction until it is durable.", Buckets: seconds,
		}),
		watchers: with.NewGauge(prometheus.GaugeOpts{Name: "paigow_watchers", Help: "Open Watch streams."}),
		walletCalls: with.NewHistogramVec(prometheus.HistogramOpts{
			Name: "paigow_wallet_call_seconds", Help: "Calls to the wallet, which end as ok, refused or failed.", Buckets: seconds,
		}, []string{"call", "outcome"}),
	}
	for _, call := range []string{"balance", "debit", "credit", "rollback"} {
		m.walletCalls.WithLabelValues(call, "failed")
	}
	registry.MustRegister(m.calls, collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	return m
}

// Follow adds the gauges that are read when they are scraped.
func (m *Metrics) Follow(storeUp func() bool, stoppedTables func() int) {
	with := promauto.With(m.registry)
	up := with.NewGaugeFunc(prometheus.GaugeOpts{Name: "paigow_store_up", Help: "1 while the store works."}, func() float64 {
		if storeUp() {
			return 1
		}
		return 0
	})
	m.health.MustRegister(up)
	with.NewGaugeFunc(prometheus.GaugeOpts{Name: "paigow_tables_stopped", Help: "Tables stopped by a fault."}, func() float64 {
		return float64(stoppedTables())
	})
}

// WalletCalled counts a call to the wallet.
func (m *Metrics) WalletCalled(name, outcome string, took time.Duration) {
	m.walletCalls.WithLabelValues(name, outcome).Observe(took.Seconds())
}

// FollowStore adds what is owed to the wallet, which is read when it is scraped. It starts the counters of the store's own currency.
func (m *Metrics) FollowStore(s *store.Store) {
	for _, game := range games.Names() {
		for _, counter := range []*prometheus.CounterVec{m.wagered, m.paid, m.commission} {
			counter.WithLabelValues(game, string(s.Currency()))
		}
	}
	m.registry.MustRegister(arrears{s})
}

type arrears struct{ store *store.Store }

var (
	owedCount = prometheus.NewDesc("paigow_wallet_owed",
		"Credits and rollbacks that the wallet has not yet taken, by all dealers.", nil, nil)
	owedCents  = prometheus.NewDesc("paigow_wallet_owed_cents", "What they come to.", []string{"currency"}, nil)
	owedOldest = prometheus.NewDesc("paigow_wallet_owed_oldest_seconds", "How long the oldest has been owed.", nil, nil)
	doubtCount = prometheus.NewDesc("paigow_wallet_in_doubt", "Debits that a restore left in doubt, until they are reconciled.", nil, nil)
	doubtCents = prometheus.NewDesc("paigow_wallet_in_doubt_cents", "What their stakes come to.", []string{"currency"}, nil)
	paidTwice  = prometheus.NewDesc("paigow_wallet_paid_twice",
		"Those that the wallet took in the last day, after they were settled by hand.", nil, nil)
)

func (arrears) Describe(to chan<- *prometheus.Desc) {
	to <- owedCount
	to <- owedCents
	to <- owedOldest
	to <- doubtCount
	to <- doubtCents
	to <- paidTwice
}

func (a arrears) Collect(to chan<- prometheus.Metric) {
	ctx, cancel := context.WithTimeout(context.Background(), scrapePatience)
	defer cancel()
	_ = a.collectOwed(ctx, to) // the store has logged a failure
	if twice, err := a.store.PaidTwice(ctx); err == nil {
		to <- prometheus.MustNewConstMetric(paidTwice, prometheus.GaugeValue, float64(twice))
	}
}

func (a arrears) collectOwed(ctx context.Context, to chan<- prometheus.Metric) error {
	currencies, err := a.store.Currencies(ctx)
	if err != nil {
		return err
	}
	all, err := a.store.Arrears(ctx)
	if err != nil {
		return err
	}
	gauge := func(name *prometheus.Desc, value float64, labels ...string) {
		to <- prometheus.MustNewConstMetric(name, prometheus.GaugeValue, value, labels...)
	}
	var owed, inDoubt int64
	var oldest time.Duration
	for _, currency := range currencies {
		in := all[currency]
		gauge(owedCents, float64(in.Credits.Cents+in.Rollbacks.Cents), string(currency))
		gauge(doubtCents, float64(in.InDoubt.Cents), string(currency))
		owed += in.Credits.Count + in.Rollbacks.Count
		inDoubt += in.InDoubt.Count
		oldest = max(oldest, in.Oldest)
	}
	gauge(owedCount, float64(owed))
	gauge(doubtCount, float64(inDoubt))
	gauge(owedOldest, oldest.Seconds())
	return nil
}

// BotFailed counts a move that a bot failed to make.
func (m *Metrics) BotFailed(game string) { m.botFailures.WithLabelValues(game).Inc() }

// Committed counts a commit.
func (m *Metrics) Committed(writes int, took time.Duration) {
	m.commitWrites.Observe(float64(writes))
	m.commitSeconds.Observe(took.Seconds())
}

// Stored counts a durable entry at a table. Money is counted only when a round ends, so that nothing hidden shows.
func (m *Metrics) Stored(at *pb.Table, rules *table.Rules, entry *pb.Entry) {
	game, currency := at.GetGame(), at.GetCurrency()
	if entry.GetTimedOut() != nil {
		m.timeouts.WithLabelValues(game).Inc()
	}
	if entry.GetResult() == nil || at.GetDemo() {
		return
	}
	m.rounds.WithLabelValues(game).Inc()
	var gains [pb.Purse_PURSE_COMMISSION + 1]int64
	for _, movement := range entry.GetMovements() {
		gains[movement.GetPurse()] += movement.GetCents()
		if movement.GetPurse() == pb.Purse_PURSE_PLAYER {
			gains[pb.Purse_PURSE_PLAYER] -= rules.Game.Unplayed(entry.GetResult(), int(movement.GetPosition()))
		}
	}
	wagered := -gains[pb.Purse_PURSE_ESCROW]
	for position := 1; position <= table.MaxSeats; position++ {
		wagered -= rules.Game.Unplayed(entry.GetResult(), position)
	}
	m.wagered.WithLabelValues(game, currency).Add(float64(max(wagered, 0)))
	m.paid.WithLabelValues(game, currency).Add(float64(max(gains[pb.Purse_PURSE_PLAYER], 0)))
	m.commission.WithLabelValues(game, currency).Add(float64(gains[pb.Purse_PURSE_COMMISSION]))
}
