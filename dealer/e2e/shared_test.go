package e2e_test

import (
	"context"
	"errors"
	"path/filepath"
	"sync/atomic"
	"testing"
	"time"

	"google.golang.org/grpc/codes"
	"google.golang.org/protobuf/proto"

	"github.com/paigow/paigow/api"
	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer"
	"github.com/paigow/paigow/dealer/internal/crowd"
	dt "github.com/paigow/paigow/dealer/internal/dealertest"
	"github.com/paigow/paigow/dealer/internal/pgtest"
	"github.com/paigow/paigow/dealer/internal/store"
)

// sharing is a configuration that any number of dealers can start from, on one new database.
func sharing(t *testing.T, postgres *pgtest.Server, config dealer.Config) dealer.Config {
	config.DB, config.SigningKey = postgres.Database(t), filepath.Join(t.TempDir(), "signing.key")
	return config
}

// dealerPair starts two dealers, and wraps the backend of the second.
func dealerPair(
	t *testing.T, postgres *pgtest.Server, config dealer.Config, wrap func(store.Backend) store.Backend,
) (one, other *dt.House) {
	config = sharing(t, postgres, config)
	return dt.Start(t, config), dt.Start(t, dt.WithBackend(config, wrap))
}

func TestSeveralDealers(t *testing.T) {
	t.Parallel()
	postgres := pgtest.Shared(t)
	for name, test := range map[string]func(*testing.T, *pgtest.Server){
		"either serves any table":                     eitherServesAnyTable,
		"they can start at once":                      dealersStartAtOnce,
		"news reaches watchers, and revokes tokens":   newsReachesWatchersAndRevokesTokens,
		"watchers follow with no news":                watchersFollowWithNoNews,
		"a deadline outlives its dealer, and is once": aDeadlineOutlivesItsDealer,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(t, postgres)
		})
	}
}

func eitherServesAnyTable(t *testing.T, postgres *pgtest.Server) {
	// With no news, only the sequence check and catching up keep the second dealer right.
	tables := withTables(dt.Table("t", "tiles", ""), dt.Table("block", "block", "deals=1 stake=10"))
	one, other := dealerPair(t, postgres, tables, func(b store.Backend) store.Backend { return deafBackend{b} })
	mei, li := one.Guest("Mei").Sit("t"), other.Guest("Li").Sit("t")
	bet := api.NewAct(mei.View(), dt.Bet(25_00))
	for _, house := range []*dt.House{one, other} {
		dt.Must(t, errorOf(mei.Via(house.Client).Dealer.Act(t.Context(), bet)))
	}
	if balance := other.Balance(mei.Account); balance != 9975_00 {
		t.Errorf("a bet sent to both dealers left %d", balance)
	}
	li.Via(one.Client).Do(dt.Bet(10_00))
	// The second dealer last saw the bets open, and must not refuse this.
	dt.Must(t, errorOf(li.Dealer.Act(t.Context(), api.NewAct(li.Via(one.Client).View(), dt.HouseWay))))
	mei.Do(dt.HouseWay)
	for range 3 {
		mei, li = mei.Via(li.Client), li.Via(mei.Client)
		dt.Play(mei, li)
	}
	dt.Play(mei.Sit("block"), li.Sit("block"))
	if a, b := mei.Via(one.Client).View(), mei.Via(other.Client).View(); !proto.Equal(a, b) {
		t.Errorf("one dealer shows %v, and the other %v", a, b)
	}
	if rounds := dt.CheckBooks(t, one.Config); rounds != 5 {
		t.Errorf("%d rounds were played", rounds)
	}
}

func dealersStartAtOnce(t *testing.T, postgres *pgtest.Server) {
	config := sharing(t, postgres, dealer.Config{GRPC: "127.0.0.1:0", HTTP: "off"})
	errs := make(chan error)
	for range 3 {
		config.Data = t.TempDir()
		go func(config dealer.Config) {
			started, err := dealer.Start(t.Context(), config)
			if err == nil {
				err = started.Close()
			}
			errs <- err
		}(config)
	}
	dt.Must(t, errors.Join(<-errs, <-errs, <-errs))
	dt.CheckBooks(t, config)

	config.SigningKey = ""
	_ = failsToStart(t, config, "this database needs the file of the key")
}

type deafBackend struct{ store.Backend }

func (deafBackend) Listen(ctx context.Context, _ func(), _ func(string)) error {
	<-ctx.Done()
	return ctx.Err()
}

// An overheard backend keeps the last news that its dealer has acted on.
type overheard struct {
	store.Backend
	last *atomic.Value
}

func (o overheard) Listen(ctx context.Context, begun func(), hear func(string)) error {
	return o.Backend.Listen(ctx, begun, func(news string) {
		hear(news)
		o.last.Store(news)
	})
}

// watchThrough has a watcher at one dealer see a bet that is made at another, on a stream that is already open.
func watchThrough(t *testing.T, watcher, bettor *dt.Player) {
	bet := false
	view := watcher.Await(func(view *pb.View) bool {
		if !bet {
			bettor.Do(dt.Bet(25_00))
			bet = true
		}
		return view.GetDealt()
	})
	if len(view.GetBanked().GetHolding()) != 0 || view.GetBanked().GetSpots()[0].GetWagerCents() != 25_00 {
		t.Errorf("the watcher sees %v", view)
	}
}

func revokeTokens(t *testing.T, house *dt.House, player *dt.Player) {
	tokens, err := house.Operator.ListTokens(t.Context(), &pb.ListTokensRequest{AccountId: player.Account})
	dt.Must(t, err)
	dt.Must(t, errorOf(house.Operator.RevokeToken(t.Context(), &pb.RevokeTokenRequest{TokenId: tokens.GetTokens()[0].GetId()})))
}

func newsReachesWatchersAndRevokesTokens(t *testing.T, postgres *pgtest.Server) {
	var last atomic.Value
	one, other := dealerPair(t, postgres, withTables(dt.Table("t", "tiles", "")), func(b store.Backend) store.Backend {
		return overheard{b, &last}
	})
	mei, li := one.Guest("Mei"), other.Guest("Li")
	crowd.Eventually(t, "the other dealer listens", func() bool { return last.Load() != nil })
	mei.Sit("t")
	li.Table = "t"
	watchThrough(t, li, mei)

	revokeTokens(t, one, li)
	crowd.Eventually(t, "the news comes", func() bool { return last.Load() == "access" })
	refused(t, errorOf(li.Dealer.GetBalance(t.Context(), &pb.GetBalanceRequest{})), codes.Unauthenticated, "TOKEN_INVALID", "revoked")
}

func watchersFollowWithNoNews(t *testing.T, postgres *pgtest.Server) {
	one, deaf := dealerPair(t, postgres, withTables(dt.Table("t", "tiles", "")), func(b store.Backend) store.Backend {
		return deafBackend{b}
	})
	li := deaf.Guest("Li")
	li.Table = "t"
	watchThrough(t, li, one.Guest("Mei").Sit("t"))
}

func aDeadlineOutlivesItsDealer(t *testing.T, postgres *pgtest.Server) {
	config := sharing(t, postgres, withTables(dt.Table("t", "tiles", "set-timeout=1200ms alone-timeout=1ms")))
	others := []*dt.House{dt.Start(t, config), dt.Start(t, config)}
	config.Grace = time.Hour // so that this one cannot be the one to fire it
	first := dt.Start(t, config)
	mei := first.Guest("Mei").Sit("t")
	mei.Do(dt.Bet(25_00))
	first.Stop()

	// Listing rounds loads no table, so only the due time in the store can bring the others to it.
	crowd.Eventually(t, "the round ends", func() bool {
		history, err := mei.Via(others[0].Client).Dealer.ListRounds(t.Context(), &pb.ListRoundsRequest{})
		dt.Must(t, err)
		return len(history.GetRounds()) > 0
	})
	entries := journal(t, others[1], "t", 1)
	if len(entries) != 5 || entries[3].GetTimedOut() == nil || entries[4].GetPlayed().GetPlay().GetMover() != pb.Mover_MOVER_DEALER {
		t.Errorf("the round went %v", entries)
	}
	dt.CheckBooks(t, config)
}

// onBothStores gives a test a source of values for Config.DB.
func onBothStores(t *testing.T, test func(t *testing.T, newDB func(testing.TB) string)) {
	t.Run("SQLite", func(t *testing.T) { test(t, func(testing.TB) string { return "" }) })
	t.Run("PostgreSQL", func(t *testing.T) { test(t, pgtest.Shared(t).Database) })
}
