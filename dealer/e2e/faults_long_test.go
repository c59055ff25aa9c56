//go:build long

package e2e_test

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/paigow/paigow/api"
	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer/internal/crowd"
	dt "github.com/paigow/paigow/dealer/internal/dealertest"
	"github.com/paigow/paigow/dealer/internal/pgtest"
	"github.com/paigow/paigow/dealer/internal/store"
)

// The house log is numbered by the clock, so a run may make a few writes more or fewer than the last.
func TestLongEachWriteOfTheScriptFailsBothWaysInTurn(t *testing.T) {
	t.Parallel()
	wanted, writes := runScript(t, "", nil)
	onBothStores(t, func(t *testing.T, newDB func(testing.TB) string) {
		for name, way := range bothWays {
			t.Run(name, func(t *testing.T) {
				t.Parallel()
				victim := 1
				for strike(t, wanted, newDB(t), victim, way) {
					victim++
				}
				if victim < writes*3/4 {
					t.Errorf("write %d never came, though the script made %d with no fault", victim, writes)
				}
			})
		}
	})
}

// strike checks a run in which one write has a mishap, and reports whether the run got as far as that write.
func strike(t *testing.T, wanted, db string, victim int, way mishap) (struck bool) {
	t.Run(fmt.Sprint("write ", victim), func(t *testing.T) {
		scriptEndsAs(t, wanted, db, func(write int) mishap {
			if write != victim {
				return nil
			}
			struck = true
			return way
		})
	})
	return struck
}

func TestLongACrowdLosesNothingToWritesThatFail(t *testing.T) {
	t.Parallel()
	onBothStores(t, func(t *testing.T, newDB func(testing.TB) string) {
		config := noTables()
		config.DB = newDB(t)
		players, config := crowdUnder(t, config, 3000, oneIn(40, lost, storedButFailed))
		players.Check(config)
	})
}

// skipping passes over the statements that begin in a certain way, as if each had changed a row.
type skipping struct {
	store.Querier
	prefix string
}

func (s skipping) ExecContext(ctx context.Context, query string, args ...any) (sql.Result, error) {
	if strings.HasPrefix(query, s.prefix) {
		return driver.RowsAffected(1), nil
	}
	return s.Querier.ExecContext(ctx, query, args...)
}

func skip(prefix string) mishap {
	return func(ctx context.Context, backend store.Backend, change store.Change) error {
		return backend.Write(ctx, func(ctx context.Context, q store.Querier) error { return change(ctx, skipping{q, prefix}) })
	}
}

func TestLongTheCrowdCatchesABrokenDealer(t *testing.T) {
	t.Parallel()
	claimsToStore := func(context.Context, store.Backend, store.Change) error { return nil }
	for name, broken := range map[string]struct {
		plan   func(int) mishap
		faults []string
	}{
		"it acknowledges what it never stores": {oneIn(10, claimsToStore), []string{"lost: {", "void:"}},
		"it forgets request ids":               {oneIn(1, skip("INSERT INTO requests")), []string{"unasked: {"}},
		"it leaves balances as they were":      {oneIn(10, skip("UPDATE accounts")), []string{"money:", "audit:"}},
	} {
		t.Run(name, func(t *testing.T) {
			players, config := crowdUnder(t, noTables(), 1500, broken.plan)
			_, faults := players.Finish(config)
			for _, kind := range broken.faults {
				if !slices.ContainsFunc(faults, func(fault string) bool { return strings.HasPrefix(fault, kind) }) {
					t.Errorf("none of %d faults is %q", len(faults), kind)
				}
			}
		})
	}
}

func TestLongARevocationReachesADealerThatGetsNoNews(t *testing.T) {
	t.Parallel()
	one, deaf := dealerPair(t, pgtest.Shared(t), withTables(dt.Table("t", "tiles", "")), func(b store.Backend) store.Backend {
		return deafBackend{b}
	})
	mei := one.Guest("Mei").Via(deaf.Client).Sit("t")
	revokeTokens(t, one, mei)
	crowd.Eventually(t, "the token stops working", func() bool {
		return api.ReasonOf(errorOf(mei.Dealer.GetBalance(t.Context(), &pb.GetBalanceRequest{}))) == pb.Reason_REASON_TOKEN_INVALID
	})
}
