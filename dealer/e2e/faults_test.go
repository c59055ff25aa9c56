package e2e_test

import (
	"context"
	"errors"
	"math/rand/v2"
	"net/http"
	"sync"
	"sync/atomic"
	"testing"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/health/grpc_health_v1"

	"github.com/paigow/paigow/api"
	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer"
	"github.com/paigow/paigow/dealer/internal/crowd"
	dt "github.com/paigow/paigow/dealer/internal/dealertest"
	"github.com/paigow/paigow/dealer/internal/store"
)

// A mishap is what becomes of one write.
type mishap func(ctx context.Context, backend store.Backend, change store.Change) error

var errInjected = errors.New("an injected fault")

// lost gets as far as the commit.
func lost(ctx context.Context, backend store.Backend, change store.Change) error {
	return backend.Write(ctx, func(ctx context.Context, q store.Querier) error {
		_ = change(ctx, q)
		return errInjected
	})
}

func storedButFailed(ctx context.Context, backend store.Backend, change store.Change) error {
	_ = backend.Write(ctx, change)
	return errInjected
}

var bothWays = map[string]mishap{"lost": lost, "stored but reported failed": storedButFailed}

// A saboteur numbers a dealer's writes from 1, and asks its plan what becomes of each.
type saboteur struct {
	mu     sync.Mutex
	writes int
	plan   func(write int) mishap
}

func (s *saboteur) follow(plan func(write int) mishap) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.plan = plan
}

func (s *saboteur) next() mishap {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.writes++
	if s.plan == nil {
		return nil
	}
	return s.plan(s.writes)
}

func (s *saboteur) wrap(backend store.Backend) store.Backend { return sabotaged{backend, s} }

type sabotaged struct {
	store.Backend
	by *saboteur
}

func (s sabotaged) Write(ctx context.Context, change store.Change) error {
	if mishap := s.by.next(); mishap != nil {
		return mishap(ctx, s.Backend, change)
	}
	return s.Backend.Write(ctx, change)
}

func (s sabotaged) WriteScript(ctx context.Context, script *store.Script) error {
	if mishap := s.by.next(); mishap != nil {
		return mishap(ctx, s.Backend, script.Run)
	}
	return s.Backend.WriteScript(ctx, script)
}

// oneIn is a plan that picks writes, and mishaps for them, at random.
func oneIn(n int, mishaps ...mishap) func(int) mishap {
	random := rand.New(rand.NewPCG(1, 0))
	return func(int) mishap {
		if random.IntN(n) != 0 {
			return nil
		}
		return mishaps[random.IntN(len(mishaps))]
	}
}

func noTables() dealer.Config { return dealer.Config{Tables: []dealer.TableConfig{}} }

// crowdUnder has a crowd make so many requests of a dealer whose writes follow a plan.
func crowdUnder(t *testing.T, config dealer.Config, requests int, plan func(int) mishap) (*crowd.Crowd, dealer.Config) {
	faults := &saboteur{}
	house := dt.Start(t, dt.WithBackend(config, faults.wrap))
	players := crowd.Start(t, 1, crowd.Dial(t, house.GRPCAddress(), house.Data()))
	faults.follow(plan)
	players.Await(requests)
	faults.follow(nil)
	return players, house.Config
}

func TestACrowdLosesNothingToWritesThatFail(t *testing.T) {
	t.Parallel()
	players, config := crowdUnder(t, noTables(), 250, oneIn(15, lost, storedButFailed))
	if tally := players.Check(config); tally.Rounds == 0 {
		t.Error("no round was played")
	}
}

func awaitHealth(t *testing.T, house *dt.House, wanted grpc_health_v1.HealthCheckResponse_ServingStatus) {
	t.Helper()
	crowd.Eventually(t, "health is "+wanted.String(), func() bool {
		response, err := house.Health.Check(t.Context(), &grpc_health_v1.HealthCheckRequest{})
		dt.Must(t, err)
		return response.GetStatus() == wanted
	})
}

func TestWhileTheStoreIsDownCallsAndHealthSaySoAndItComesBackByItself(t *testing.T) {
	t.Parallel()
	faults, config := &saboteur{}, withTables(dt.Table("t", "tiles", "set-timeout=1ms alone-timeout=1ms"))
	house := dt.Start(t, dt.WithBackend(config, faults.wrap))
	mei := house.Guest("Mei").Sit("t")
	impatient, err := api.Dial(house.GRPCAddress(), api.Options{Token: mei.Token, Patience: -1})
	dt.Must(t, err)
	defer func() { dt.Must(t, impatient.Close()) }()

	// The bet is the last write to be stored, so the deadline passes during the outage.
	var betStored atomic.Bool
	faults.follow(func(int) mishap {
		if betStored.Swap(true) {
			return lost
		}
		return nil
	})
	view := mei.Do(dt.Bet(25_00))
	set := api.NewAct(view, dt.HouseWay)
	refused(t, errorOf(impatient.Dealer.Act(t.Context(), set)), codes.Unavailable, "UNAVAILABLE", "send the same request again")
	refused(t, errorOf(impatient.Dealer.CreateGuest(t.Context(), &pb.CreateGuestRequest{})), codes.Unavailable, "UNAVAILABLE", "store")
	awaitHealth(t, house, grpc_health_v1.HealthCheckResponse_NOT_SERVING)
	get(t, house.URL()+"/healthz", nil).is(t, http.StatusServiceUnavailable, "down")
	if now := mei.View(); now.GetSequence() != view.GetSequence() || len(now.GetChoices()) == 0 {
		t.Errorf("a write that was lost shows in %v", now)
	}

	faults.follow(nil)
	awaitHealth(t, house, grpc_health_v1.HealthCheckResponse_SERVING)
	net := mei.Await(pastRound(1)).GetLastResult().GetBanked().GetBets()[0].GetNetCents()
	if dt.CheckBooks(t, house.Config) != 1 || house.Balance(mei.Account) != 10000_00+net {
		t.Errorf("a gain of %d left %d", net, house.Balance(mei.Account))
	}
}
