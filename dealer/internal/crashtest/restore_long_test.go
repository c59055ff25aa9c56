//go:build linux && long

package crashtest

import (
	"cmp"
	"encoding/json"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/paigow/paigow/dealer"
	"github.com/paigow/paigow/dealer/internal/crowd"
	dt "github.com/paigow/paigow/dealer/internal/dealertest"
	"github.com/paigow/paigow/dealer/internal/pgtest"
	"github.com/paigow/paigow/dealer/internal/wallettest"
	"github.com/paigow/paigow/internal/reconcile"
)

var restores = flag.Int("restores", 20, "how many times to restore each store from a backup")

// A backUp copies a store that is in play. It returns a function that restores the copy to a new store.
type backUp func(config dealer.Config) (restore func() dealer.Config)

func TestLongRestoredAndReconciledOnSQLite(t *testing.T) {
	t.Parallel()
	restoreUnderTheCrowd(t, dealer.Config{Data: t.TempDir()}, func(config dealer.Config) func() dealer.Config {
		backup, key := filepath.Join(t.TempDir(), "backup"), filepath.Join(config.Data, "signing.key")
		paigow(t, 0, "backup", "--data", config.Data, backup)
		return func() dealer.Config {
			config.Data = t.TempDir()
			paigow(t, 0, "restore", backup, "--data", config.Data, "--signing-key", key)
			return config
		}
	})
}

func TestLongRestoredAndReconciledOnPostgreSQL(t *testing.T) {
	t.Parallel()
	postgres := pgtest.Start(t)
	restoreUnderTheCrowd(t, twoDealers(t, postgres)[0], func(config dealer.Config) func() dealer.Config {
		dump := postgres.Dump(t, config.DB)
		return func() dealer.Config {
			config.DB = postgres.Database(t)
			postgres.Load(t, config.DB, dump)
			paigow(t, 0, "restore", "--db", config.DB, "--data", config.Data, "--signing-key", config.SigningKey)
			return config
		}
	})
}

func restoreUnderTheCrowd(t *testing.T, config dealer.Config, backUp backUp) {
	wallet, random := unreliableWallet(t), rand.New(rand.NewPCG(*seed, 0))
	config.Wallet = wallet.Config
	s := serve(t, config)
	players := crowd.StartWithWallet(t, *seed, wallet, s.Client)
	playOn := func() {
		players.Await(1 + random.IntN(60))
		time.Sleep(time.Duration(random.Int64N(int64(100 * time.Millisecond))))
	}

	var restore func() dealer.Config
	kinds := map[string]int{}
	for n := range *restores {
		// Every fifth restore is of the same backup again.
		if n%5 != 4 {
			playOn()
			restore = backUp(config)
		}
		betAtANewTable(t, s, fmt.Sprint("late-", n))
		playOn()
		s.kill(t)
		players.Abandon()
		crowd.Eventually(t, "the wallet has ended the dead dealer's calls", wallet.Idle)

		config = restore()
		s = serve(t, config)
		switch {
		case n%7 == 2 && n < *restores-1:
			// The doubt is left, to be backed up.
			players.Resume(s.Client)
		case n%4 == 0:
			// Beside play, which takes far longer.
			players.Resume(s.Client)
			players.Await(1 + random.IntN(20))
			runReconcile(t, s, config.Data, wallet, 0, "--apply")
		default:
			for _, difference := range runReconcile(t, s, config.Data, wallet, 1).Differences {
				kinds[difference.Kind+" "+cmp.Or(difference.Remedy, difference.Message)]++
			}
			runReconcile(t, s, config.Data, wallet, 0, "--apply")
			players.Resume(s.Client)
		}
	}

	tally := players.Check(config)
	runReconcile(t, s, config.Data, wallet, 0)
	t.Log(kinds)
	if len(kinds) != 4 || tally.Reconciled == 0 {
		t.Errorf("the run did not just book and roll back both in doubt and unknown debits: %v", kinds)
	}
}

// betAtANewTable leaves a stake open, of a player and at a table that no backup has.
func betAtANewTable(t *testing.T, s *server, name string) {
	s.openTable(t, dt.Table(name, "tiles", "set-timeout=1h alone-timeout=1h"))
	player := dt.Launch(t, s.Client, name).Sit(name)
	crowd.Eventually(t, "the wallet takes a bet", func() bool {
		_, err := player.Try(dt.Bet(25_00))
		return err == nil
	})
}

func runReconcile(t *testing.T, s *server, data string, wallet *wallettest.Wallet, status int, flags ...string) (r reconcile.Result) {
	t.Helper()
	file := filepath.Join(t.TempDir(), "statement.csv")
	dt.Must(t, os.WriteFile(file, []byte(wallet.Statement()), 0o600))
	output := paigow(t, status, append([]string{"reconcile", file, "--server", s.address, "--data", data, "--json"}, flags...)...)
	dt.Must(t, json.Unmarshal([]byte(output), &r))
	return r
}
