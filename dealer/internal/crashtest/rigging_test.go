//go:build linux

package crashtest

import (
	"database/sql"
	"os"
	"path/filepath"
	"testing"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer"
	"github.com/paigow/paigow/dealer/fair"
	dt "github.com/paigow/paigow/dealer/internal/dealertest"
	"github.com/paigow/paigow/dealer/internal/roundlog"
	"github.com/paigow/paigow/dealer/internal/secret"
)

// openSeed reads the seed of the round in play at table t, as someone with the data folder could.
func openSeed(t *testing.T, data string) fair.Seed {
	text, err := os.ReadFile(filepath.Join(data, "signing.key"))
	dt.Must(t, err)
	key, err := roundlog.ParseKey(string(text))
	dt.Must(t, err)
	secrets, err := secret.Derive(key.Private())
	dt.Must(t, err)
	db, err := sql.Open("sqlite", "file:"+filepath.Join(data, "paigow.db")+"?mode=ro")
	dt.Must(t, err)
	defer func() { dt.Must(t, db.Close()) }()
	var opening, encrypted []byte
	const query = `SELECT body, encrypted FROM tables t JOIN entries e ON table_id = id AND e.sequence = opened WHERE id = 't'`
	dt.Must(t, db.QueryRowContext(t.Context(), query).Scan(&opening, &encrypted))
	seed, err := secrets.Decrypt(encrypted, opening)
	dt.Must(t, err)
	return fair.Seed(seed)
}

func TestAPlayerWithTheKeyMakesTheAuditExitWith1(t *testing.T) {
	t.Parallel()
	config := dealer.Config{Data: t.TempDir()}
	s := serve(t, config)
	s.openTable(t, dt.Table("t", "tiles", "side-bets=pair-fortunes-a"))
	eve := s.guest(t, "t")
	for range 4 {
		eve.PlayKnowing(openSeed(t, config.Data), dt.Bet(25_00, &pb.SideBet{PayTable: "pair-fortunes-a", WagerCents: 25_00}),
			dt.GeeJoonAndTeen)
	}
	file := filepath.Join(t.TempDir(), "history.csv")
	dt.Must(t, os.WriteFile(file, []byte(paigow(t, 0, "export", "--data", config.Data)), 0o600))

	const why, what = "less than once in a million audits", "pays 300 to 1 or more in 4 of 4 side bets on pair-fortunes-a"
	for _, source := range []string{"--data=" + config.Data, file} {
		says(t, paigow(t, 1, "audit", source), "no findings", why, what)
		says(t, paigow(t, 1, "audit", source, "--html"), why, what)
		says(t, paigow(t, 1, "audit", source, "--json"), `"kind":"chosen"`, `"fails_audit":true`, what)
	}
}
