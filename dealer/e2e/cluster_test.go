package e2e_test

import (
	"context"
	"errors"
	"strings"
	"sync"
	"testing"
	"time"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/health/grpc_health_v1"
	"google.golang.org/grpc/status"

	"github.com/paigow/paigow/api"
	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer"
	dt "github.com/paigow/paigow/dealer/internal/dealertest"
	"github.com/paigow/paigow/dealer/internal/pgtest"
)

// unanswered fails the test if a call is answered with anything but "send it again".
func unanswered(t *testing.T, what string, call func(context.Context) error) {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), time.Second)
	defer cancel()
	if err := call(ctx); status.Code(err) != codes.Unavailable && status.Code(err) != codes.DeadlineExceeded {
		t.Errorf("%s gave %v", what, err)
	}
}

func TestNothingIsAcknowledgedOrShownUntilTheStandbyHasIt(t *testing.T) {
	t.Parallel()
	const waiting = ` FROM pg_stat_activity WHERE wait_event = 'SyncRep'`
	// Each of these makes a commit that is waiting for the standby show on the primary.
	for name, giveUp := range map[string]func(*pgtest.Server){
		"the wait is cancelled":   func(s *pgtest.Server) { s.Await(`SELECT pg_cancel_backend(pid)` + waiting) },
		"the connection is ended": func(s *pgtest.Server) { s.Await(`SELECT pg_terminate_backend(pid)` + waiting) },
		"the primary restarts": func(s *pgtest.Server) {
			s.Crash()
			s.Resume()
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			primary := pgtest.Start(t)
			config := sharing(t, primary, withTables(dt.Table("t", "tiles", "")))
			standby := primary.Standby()
			direct := config.DB
			config.DB = primary.Either(direct, standby)
			one, other := dt.Start(t, config), dt.Start(t, config)
			mei, li := one.Guest("Mei").Sit("t"), one.Guest("Li")
			deposit := &pb.CreateTransferRequest{RequestId: "slip", AccountId: li.Account, Kind: deposit, AmountCents: 1_00}
			bet := api.NewAct(mei.View(), dt.Bet(25_00))
			for _, house := range []*dt.House{one, other} { // so that each dealer knows the tokens
				house.Balance(li.Account)
				mei.Via(house.Client).View()
			}

			standby.Crash()
			var sent sync.WaitGroup
			sent.Go(func() {
				unanswered(t, "a deposit", func(ctx context.Context) error { return errorOf(one.Operator.CreateTransfer(ctx, deposit)) })
			})
			unanswered(t, "a bet", func(ctx context.Context) error { return errorOf(mei.Dealer.Act(ctx, bet)) })
			sent.Wait()
			giveUp(primary)
			// Whatever the dealers were doing, these are now on the primary alone.
			pgtest.Exec(t, direct, `SET synchronous_commit = local; UPDATE accounts SET name = 'Lost' WHERE kind = 1`)

			for _, house := range []*dt.House{one, other} {
				for what, call := range map[string]func(context.Context) error{
					"the deposit again": func(ctx context.Context) error { return errorOf(house.Operator.CreateTransfer(ctx, deposit)) },
					"the bet again":     func(ctx context.Context) error { return errorOf(mei.Via(house.Client).Dealer.Act(ctx, bet)) },
					"an account": func(ctx context.Context) error {
						return errorOf(house.Operator.GetAccount(ctx, &pb.GetAccountRequest{AccountId: li.Account}))
					},
					"a change that seems made": func(ctx context.Context) error {
						return errorOf(house.Operator.UpdateAccount(ctx,
							&pb.UpdateAccountRequest{AccountId: li.Account, Name: new("Lost")}))
					},
					"an audit": func(ctx context.Context) error { return errorOf(house.Operator.Audit(ctx, &pb.AuditRequest{})) },
				} {
					sent.Go(func() { unanswered(t, what, call) })
				}
			}
			sent.Wait()

			primary.Crash()
			standby.Resume()
			standby.Promote()
			for _, house := range []*dt.House{other, one} {
				dt.Must(t, errorOf(house.Operator.CreateTransfer(t.Context(), deposit)))
				dt.Must(t, errorOf(mei.Via(house.Client).Dealer.Act(t.Context(), bet)))
			}
			if one.Balance(li.Account) != 10001_00 || one.Balance(mei.Account) != 9975_00 {
				t.Errorf("after the failover the balances are %d and %d", one.Balance(li.Account), one.Balance(mei.Account))
			}
			mei.Do(dt.HouseWay)
			dt.CheckBooks(t, config)
		})
	}
}

func TestADealerAndAnAuditWorkThroughPgBouncer(t *testing.T) {
	t.Parallel()
	postgres := pgtest.Shared(t)
	config := sharing(t, postgres, dealer.Config{})
	config.DB = postgres.Pooled(dt.NeedProgram(t, "pgbouncer"), "session", config.DB) + "&target_session_attrs=read-write"
	house := dt.Start(t, config)
	dt.Play(house.Guest("Mei").Sit("tiles"))
	house.Stop()

	records, err := dealer.OpenRecords(t.Context(), config)
	dt.Must(t, err)
	exported := 0
	dt.Must(t, errors.Join(records.Export(t.Context(), &pb.ExportRequest{}, func(*pb.ExportResponse) error {
		exported++
		return nil
	}), records.Close()))
	if audited := dt.CheckBooks(t, config); audited != 1 || exported != 1 {
		t.Errorf("%d rounds were audited and %d exported", audited, exported)
	}
}

func TestAnAddressThatCannotBeUsedIsRefusedWithTheCause(t *testing.T) {
	t.Parallel()
	_ = failsToStart(t, dealer.Config{DB: "postgres://paigow:secret@127.0.0.1:1/paigow?sslrootcert=missing-ca.pem"}, "missing-ca.pem")
	postgres := pgtest.Shared(t)
	_ = failsToStart(t, dealer.Config{DB: postgres.Pooled(dt.NeedProgram(t, "pgbouncer"), "transaction", postgres.Database(t))},
		"use session mode")
}

func TestWaitingForTheStandbyLocksNoRow(t *testing.T) {
	t.Parallel()
	primary := pgtest.Start(t)
	config := sharing(t, primary, withTables())
	primary.Standby()
	house := dt.Start(t, config)
	house.Balance(house.Guest("Mei").Account)
	pgtest.Exec(t, config.DB, `DO $$ BEGIN ASSERT NOT EXISTS (SELECT FROM goose_db_version WHERE xmax <> 0); END $$`)
}

func TestMetricsSayThatTheStoreIsDownWithoutIt(t *testing.T) {
	t.Parallel()
	postgres := pgtest.Start(t)
	house := dt.Start(t, sharing(t, postgres, dealer.Config{BehindProxy: true}))
	auditor := headers{"Authorization": "Bearer " + staffToken(t, house, pb.Role_ROLE_AUDITOR)}
	postgres.Crash()
	awaitHealth(t, house, grpc_health_v1.HealthCheckResponse_NOT_SERVING)
	get(t, house.URL()+"/metrics", auditor).is(t, 200, "paigow_store_up 0")
	if shown := get(t, house.URL()+"/metrics", headers{"Authorization": "Bearer wrong"}); strings.Contains(shown.body, "cents") {
		t.Errorf("a token that could not be checked was shown %s", shown.body)
	}
}

func TestADatabaseThatIsNotUTF8(t *testing.T) {
	t.Parallel()
	postgres := pgtest.Shared(t)
	_ = failsToStart(t, dealer.Config{DB: postgres.DatabaseIn(t, "EUC_JP")}, "ENCODING 'UTF8'")

	// One that an earlier release was given still opens.
	config := sharing(t, postgres, withTables())
	dt.Start(t, config).Stop()
	dump := postgres.Dump(t, config.DB)
	var log lockedBuffer
	config.DB, config.Log = postgres.DatabaseIn(t, "EUC_JP"), log.logger()
	postgres.Load(t, config.DB, dump)
	house := dt.Start(t, config)
	refused(t, errorOf(house.Client.Dealer.CreateGuest(t.Context(), &pb.CreateGuestRequest{Name: "Mei 🀄"})), codes.InvalidArgument,
		"INVALID_ARGUMENT", "not UTF-8")
	house.Guest("Mei")
	if said := log.String(); !strings.Contains(said, "EUC_JP") || strings.Contains(said, "the store is down") {
		t.Errorf("the log has %s", said)
	}
}
