package e2e_test

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/paigow/paigow/dealer"
	"github.com/paigow/paigow/dealer/internal/crowd"
	dt "github.com/paigow/paigow/dealer/internal/dealertest"
	wt "github.com/paigow/paigow/dealer/internal/wallettest"
)

// The fixture was left by the release with format 2. Mei's 25.00 is dealt and Bo's 15.00 is not.
// Li is owed a credit of 10.00 and has had one of 9.00, and Wu is owed a rollback.
func TestTheDebitsOfFormat2CarryOver(t *testing.T) {
	t.Parallel()
	for name, wanted := range map[string][]string{
		"upgraded": {"credit Bo 1500", "credit Li 1000", "rollback Wu 0"},
		"restored": {"credit Li 1000", "rollback Wu 0"},
	} {
		wallet, config := withWallet(t)
		// The time to set Mei's hand is long past.
		config.Data, config.Grace = t.TempDir(), time.Hour
		dt.Must(t, os.CopyFS(config.Data, os.DirFS(filepath.Join("testdata", "wallet-format-2"))))
		dt.CheckBooks(t, config)
		inDoubt := 0
		if name == "restored" {
			backup := config.Data
			config.Data, inDoubt = t.TempDir(), 2
			dt.Must(t, errorOf(dealer.Restore(t.Context(), config, backup)))
		}
		calls := make(chan string, 100)
		wallet.Follow(func(call wt.Call) wt.Mishap {
			calls <- fmt.Sprint(call.Name, " ", call.Player, " ", call.AmountCents)
			return wt.Answering(http.StatusOK, `{"balanceCents": 0}`)
		})
		house := dt.Start(t, config)
		var got []string
		for range wanted {
			got = append(got, <-calls)
		}
		crowd.Eventually(t, "the rest is taken", func() bool { return len(owed(t, house)) == inDoubt })
		dt.CheckBooks(t, house.Config)
		slices.Sort(got)
		if !slices.Equal(got, wanted) {
			t.Errorf("%s, it sends %q", name, got)
		}
	}
}
