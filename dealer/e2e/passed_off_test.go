package e2e_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/paigow/paigow/dealer"
	"github.com/paigow/paigow/dealer/audit"
	dt "github.com/paigow/paigow/dealer/internal/dealertest"
)

const (
	markAsBackup = `INSERT INTO settings (name, value) VALUES ('restored', 'true')`
	dropHouseLog = `DELETE FROM changes; DELETE FROM signed_notes; UPDATE tables SET mark = NULL`
)

// Serving it would return the stakes of hands that are losing.
func TestAStoreCannotBePassedOffAsABackup(t *testing.T) {
	t.Parallel()
	onBothStores(t, func(t *testing.T, newDB func(testing.TB) string) {
		config := inDollars(dt.Table("t", "tiles", ""))
		config.DB = newDB(t)
		house := dt.Start(t, config)
		house.Customer("Mei").Sit("t").Do(dt.Bet(10_00))
		house.Stop()
		execSQL(t, house.Config, markAsBackup)
		_ = failsToStart(t, house.Config, "says that it is a backup")
		// With no log, every row would be taken on trust as well.
		execSQL(t, house.Config, dropHouseLog)
		_ = failsToStart(t, house.Config, "says that it is a backup")

		var log lockedBuffer
		house.Config.Log = log.logger()
		backup := ""
		if config.DB == "" {
			backup = t.TempDir()
			dt.Must(t, dealer.BackUp(t.Context(), house.Config, backup))
			for _, suffix := range []string{"", "-wal", "-shm"} {
				dt.Must(t, os.RemoveAll(filepath.Join(house.Data(), "paigow.db"+suffix)))
			}
		}
		dt.Must(t, errorOf(dealer.Restore(t.Context(), house.Config, backup)))
		if !strings.Contains(log.String(), "taken on trust") {
			t.Errorf("the restore logs %s", log.String())
		}
		house.Restart()
		dt.CheckBooks(t, house.Config)
	})
}

func TestNewStoreExcusesOnlyAStoreThatIsNew(t *testing.T) {
	t.Parallel()
	house := dt.Start(t, withTables(dt.Table("t", "tiles", "")))
	house.Customer("Mei")
	house.Stop()
	house.Config.NewStore = true
	house.Restart()
	house.Stop()
	execSQL(t, house.Config, dropHouseLog)
	_ = failsToStart(t, house.Config, "has lost changes")
}

func TestAnEditCannotKeepTheAuditFromTheWitnesses(t *testing.T) {
	t.Parallel()
	house := dt.Start(t, withTables())
	house.Stop()
	// Nothing answers there, which is enough to tell whether it is asked.
	house.Config.Witnesses = []audit.Witness{{URL: "http://" + dt.FreeAddress(t), Key: "w+00000000+AQ" + strings.Repeat("A", 42)}}
	house.Restart()
	house.Stop()
	backup := dealer.Config{Data: t.TempDir()}
	dt.Must(t, dealer.BackUp(t.Context(), house.Config, backup.Data))
	isWitnessed(t, backup, "is a backup, so no witness was asked")

	for _, edit := range []string{
		`UPDATE changes SET id = 1000 WHERE id = (SELECT MIN(id) FROM changes WHERE action = 'config.change')`,
		markAsBackup,
	} {
		execSQL(t, house.Config, edit)
		if notes := fmt.Sprint(witnessedAudit(t, house.Config).Notes); !strings.Contains(notes, "could not be asked") {
			t.Errorf("after %s the audit notes %s", edit, notes)
		}
	}
}
