package e2e_test

import (
	"errors"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/health/grpc_health_v1"

	"github.com/paigow/paigow/api"
	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer"
	dt "github.com/paigow/paigow/dealer/internal/dealertest"
)

var losses = map[string]func(database string) error{
	"deleted": os.Remove,
	"emptied": func(database string) error { return os.Truncate(database, 0) },
}

func TestAKeyWhoseStoreIsGoneStopsStartUp(t *testing.T) {
	t.Parallel()
	for name, lose := range losses {
		house := dt.Start(t, dealer.Config{})
		house.Stop()
		dt.Must(t, lose(filepath.Join(house.Data(), "paigow.db")))
		for range 2 { // refusing must leave nothing that would pass the next time
			if err := failsToStart(t, house.Config, "paigow restore"); !errors.Is(err, dealer.ErrConfig) {
				t.Errorf("%s: %v is not ErrConfig", name, err)
			}
		}
		house.Config.NewStore = true
		if key := house.PublicKey(); dt.Start(t, house.Config).PublicKey() != key {
			t.Errorf("%s: starting afresh changed the key", name)
		}
	}

	onBothStores(t, func(t *testing.T, newDB func(testing.TB) string) {
		house := dt.Start(t, dealer.Config{DB: newDB(t)})
		house.Stop()
		execSQL(t, house.Config, `DELETE FROM settings`)
		_ = failsToStart(t, house.Config, "the database is empty")
		_ = failsToStart(t, dealer.Config{DB: newDB(t), SigningKey: filepath.Join(house.Data(), "signing.key")}, "--new-store")
	})
}

func TestADealerWhoseFilesAreRemovedAcknowledgesNothingMore(t *testing.T) {
	t.Parallel()
	if runtime.GOOS == "windows" {
		t.Skip("Windows does not let an open file be removed")
	}
	running := map[string]func(string) error{
		"with no log":    func(database string) error { return os.Remove(database + "-wal") },
		"with a cut log": func(database string) error { return os.Truncate(database+"-wal", 0) },
		"with no folder": func(database string) error { return os.RemoveAll(filepath.Dir(database)) },
		"replaced": func(database string) error {
			return errors.Join(os.WriteFile(database+".new", make([]byte, 1<<20), 0o600), os.Rename(database+".new", database))
		},
	}
	maps.Copy(running, losses)
	for name, lose := range running {
		t.Run(name, func(t *testing.T) {
			var log lockedBuffer
			house := dt.Start(t, dealer.Config{Log: log.logger()})
			mei := house.Guest("Mei").Sit("tiles")
			plain, bet := pb.NewDealerServiceClient(plainConnection(t, house)), api.NewAct(mei.View(), dt.Bet(25_00))
			bet.RequestId = "bet"
			dt.Must(t, lose(filepath.Join(house.Data(), "paigow.db")))

			for range 2 { // the second must not be answered from what the first wrote
				refused(t, errorOf(plain.Act(bearing(t.Context(), mei.Token), bet)), codes.Unavailable, "UNAVAILABLE", "store")
			}
			awaitHealth(t, house, grpc_health_v1.HealthCheckResponse_NOT_SERVING)
			if !strings.Contains(log.String(), "restore a backup") {
				t.Errorf("the log has only %s", log.String())
			}
		})
	}
}

func TestACheckpointFromOutsideIsNoLoss(t *testing.T) {
	t.Parallel()
	var log lockedBuffer
	house := dt.Start(t, dealer.Config{Log: log.logger()})
	mei := house.Guest("Mei").Sit("tiles")
	for range 3 {
		dt.Play(mei)
		execSQL(t, house.Config, `PRAGMA busy_timeout(10000); PRAGMA wal_checkpoint(TRUNCATE)`)
		if file, err := os.Stat(filepath.Join(house.Data(), "paigow.db-wal")); err != nil || file.Size() > 1<<20 {
			t.Fatalf("the checkpoint left %v, %v", file, err)
		}
	}
	dt.Play(mei)
	if rounds := dt.CheckBooks(t, house.Config); rounds != 4 || strings.Contains(log.String(), "the store is down") {
		t.Errorf("%d rounds were kept, and the log has %s", rounds, log.String())
	}
}

func TestAStoreWithACurrencyOpensNoTableUnasked(t *testing.T) {
	t.Parallel()
	house := dt.Start(t, inDollars(dt.Table("tiles", "tiles", "")))
	house.Config.Tables = nil
	house.Restart()
	if listed, err := house.Client.Dealer.ListTables(t.Context(), &pb.ListTablesRequest{}); err != nil || len(listed.GetTables()) != 1 {
		t.Errorf("the tables are %v, %v", listed, err)
	}
}
