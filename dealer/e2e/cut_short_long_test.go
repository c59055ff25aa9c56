//go:build long

package e2e_test

import (
	"log/slog"
	"os"
	"path/filepath"
	"reflect"
	"testing"

	"github.com/paigow/paigow/dealer"
	dt "github.com/paigow/paigow/dealer/internal/dealertest"
)

func TestLongARestoreThatIsCutShortAtAnyWriteCanBeRunAgain(t *testing.T) {
	t.Parallel()
	house := dt.Start(t, backupTables)
	state := stakeEverywhere(house)
	backup := copyOf(t, house.Config)
	config, from := backup()
	wanted, err := dealer.Restore(t.Context(), config, from)
	dt.Must(t, err)

	for name, fault := range bothWays {
		for write, cut := 1, true; cut; write++ {
			faults := &saboteur{}
			faults.follow(func(this int) mishap {
				switch {
				case this < write:
					return nil
				case this == write:
					return fault
				default:
					return lost
				}
			})
			// With no key there is more to do, and a copy that was cut short has left its file.
			config := dealer.Config{Data: t.TempDir(), Log: slog.New(slog.DiscardHandler)}
			dt.Must(t, os.WriteFile(filepath.Join(config.Data, "paigow.db.partial"), []byte("half"), 0o600))
			_, err := dealer.Restore(t.Context(), dt.WithBackend(config, faults.wrap), from)
			cut = err != nil
			got, err := dealer.Restore(t.Context(), config, from)
			dt.Must(t, err)
			if !reflect.DeepEqual(got.Stakes, wanted.Stakes) || !got.BackupTime.Equal(wanted.BackupTime) {
				t.Fatalf("with write %d %s, it gives %+v, not %+v", write, name, got, wanted)
			}
			restored := dt.Start(t, dealer.Config{Data: config.Data, Tables: backupTables.Tables})
			state.checkBalances(t, restored)
			dt.CheckBooks(t, config)
			restored.Stop()
		}
	}
}

func TestLongARotationThatIsCutShortIsFinishedByTheNextStart(t *testing.T) {
	t.Parallel()
	for failing, finished := 1, false; !finished; failing++ {
		b := readyToRotate(t, "")
		earlier := b.PublicKey()
		b.Stop()
		faults := &saboteur{plan: func(write int) mishap {
			if write < failing {
				return nil
			}
			return lost
		}}
		_, err := dealer.RotateKey(t.Context(), dt.WithBackend(b.Config, faults.wrap))
		finished = err == nil
		b.Restart()
		b.carriesOnUnder(t, b.PublicKey(), earlier)
		if _, err := os.Stat(filepath.Join(b.Data(), "signing.key.new")); err == nil {
			t.Errorf("with write %d lost, the new key's file was left", failing)
		}
		b.Stop()
	}
}
