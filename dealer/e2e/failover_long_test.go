//go:build long

package e2e_test

import (
	"strings"
	"testing"
	"time"

	"google.golang.org/grpc/health/grpc_health_v1"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer"
	"github.com/paigow/paigow/dealer/internal/crowd"
	dt "github.com/paigow/paigow/dealer/internal/dealertest"
	"github.com/paigow/paigow/dealer/internal/pgtest"
)

func TestLongAnAddressThatLeadsToAReplicaForAWhile(t *testing.T) {
	t.Parallel()
	var log lockedBuffer
	primary := pgtest.Start(t)
	config := sharing(t, primary, dealer.Config{Log: log.logger()})
	replica := primary.Standby()
	var relay *pgtest.Relay
	relay, config.DB = primary.Relay(config.DB)
	house := dt.Start(t, config)
	mei := house.Guest("Mei").Sit("tiles")

	relay.LeadTo(replica)
	primary.Crash()
	awaitHealth(t, house, grpc_health_v1.HealthCheckResponse_NOT_SERVING)
	crowd.Eventually(t, "the dealer cannot be started there either", func() bool {
		_, err := dealer.Start(t.Context(), dealer.Config{Data: t.TempDir(), DB: config.DB, SigningKey: config.SigningKey})
		return err != nil && strings.Contains(err.Error(), "it is a replica")
	})
	<-time.After(3 * time.Second) // for the dealer to try the replica, which shows nowhere

	primary.Resume()
	relay.LeadTo(primary)
	dt.Play(mei)
	dt.CheckBooks(t, config)
}

// failOverInSilence promotes a standby whose primary has gone silent, and gives the time until a round is played there.
func failOverInSilence(tb testing.TB) time.Duration {
	var log lockedBuffer
	primary := pgtest.Start(tb)
	config := dealer.Config{DB: primary.Database(tb), Log: log.logger()}
	standby := primary.Standby()
	var relay *pgtest.Relay
	relay, config.DB = primary.Relay(config.DB)
	house := dt.Start(tb, config)
	mei := house.Guest("Mei").Sit("tiles")
	dt.Play(mei)

	began := time.Now()
	relay.Silence()
	standby.Promote()
	relay.LeadTo(standby)
	dt.Must(tb, errorOf(house.Operator.CreateTransfer(tb.Context(),
		&pb.CreateTransferRequest{AccountId: mei.Account, Kind: deposit, AmountCents: 1})))
	dt.Play(mei)
	took := time.Since(began)
	if rounds := dt.CheckBooks(tb, house.Config); rounds != 2 || !strings.Contains(log.String(), "has not answered") {
		tb.Errorf("%d rounds were kept, and the log has:\n%s", rounds, log.String())
	}
	return took
}

func TestLongAPrimaryThatGoesSilent(t *testing.T) {
	t.Parallel()
	failOverInSilence(t)
}

func BenchmarkSilentFailover(b *testing.B) {
	for b.Loop() {
		b.ReportMetric(failOverInSilence(b).Seconds(), "s-to-play")
	}
}
