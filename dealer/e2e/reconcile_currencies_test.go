package e2e_test

import (
	"encoding/json"
	"errors"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	dt "github.com/paigow/paigow/dealer/internal/dealertest"
	"github.com/paigow/paigow/internal/reconcile"
)

// loseThreeCurrencies restores a store in which Al had bet dollars, Bo Hong Kong dollars and Cy yen. Di bet yen after the backup.
func loseThreeCurrencies(t *testing.T) (house *dt.House, statement string) {
	wallet, config := withWallet(t, inThreeCurrencies()...)
	house = dt.Start(t, config)
	launchIn(t, house, "Al", "USD").Join("usd").Do(dt.Bet(5_00))
	launchIn(t, house, "Bo", "HKD").Join("hkd").Do(dt.Bet(40_00))
	cy := launchIn(t, house, "Cy", "JPY").Join("jpy")
	di := launchIn(t, house, "Di", "JPY").Join("jpy")
	cy.Do(dt.Bet(500_00))
	restore := backUp(t, house, onSQLite)
	di.Do(dt.Bet(700_00))
	house.Stop()
	return restore(), wallet.Statement()
}

func TestAStatementIsReconciledInEachCurrencyApart(t *testing.T) {
	t.Parallel()
	house, whole := loseThreeCurrencies(t)
	replace := func(text, pattern, with string) string {
		return regexp.MustCompile(pattern).ReplaceAllString(text, with)
	}
	bare := func(text string) string { return replace(text, `(?m),(currency|USD|HKD|JPY)$`, "") }
	yen := replace(whole, `(?m)^.*,(USD|HKD)\n`, "")
	compareAs := func(text, currency string) (*reconcile.Result, error) {
		statement, err := reconcile.Read(t.Context(), strings.NewReader(text), reconcile.Format{Currency: currency})
		dt.Must(t, err)
		return reconcile.Compare(t.Context(), house.Client, statement, reconcile.Period{Saved: time.Now()})
	}
	const al, bo, cy, di = "Al in-doubt roll-back", "Bo in-doubt roll-back", "Cy in-doubt roll-back", "Di unknown roll-back"

	differs(t, compared(t, house, whole), al, bo, cy, di)
	signed := strings.NewReplacer(",5.00,", ",$5,", ",40.00,", ",HK$40,", ",500.00,", ",¥500,", ",700.00,", ",¥700,").Replace(bare(whole))
	differs(t, compared(t, house, signed), al, bo, cy, di)
	differs(t, compared(t, house, bare(whole)), al, bo, cy, "Di unknown")
	differs(t, compared(t, house, strings.Replace(signed, "¥700", "$700", 1)), al, bo, cy, "Di unknown")
	differs(t, compared(t, house, strings.Replace(signed, "¥700", "€700", 1)), al, bo, cy, "Di unknown")
	differs(t, compared(t, house, strings.Replace(whole, "HKD", "EUR", 1)), al, "Bo mismatch", cy, di)
	// Yen that are written as if they were cents are only a part of the statement, and still none is booked.
	differs(t, compared(t, house, replace(whole, `(\d)00\.00`, "$1.00")), al, bo, "Cy mismatch", "Di unknown")

	ofYen := compared(t, house, yen)
	differs(t, ofYen, "Al in-doubt", "Bo in-doubt", cy, di)
	if !slices.Equal(ofYen.Uncompared, []string{"HKD", "USD"}) {
		t.Errorf("it did not compare %v", ofYen.Uncompared)
	}
	told, err := compareAs(bare(yen), "jpy")
	dt.Must(t, err)
	differs(t, told, "Al in-doubt", "Bo in-doubt", cy, di)
	if _, err := compareAs(bare(whole), "USD"); !errors.Is(err, reconcile.ErrUnusable) {
		t.Errorf("a statement of three currencies is taken for dollars: %v", err)
	}

	text, err := json.Marshal(applied(t, house, whole))
	dt.Must(t, err)
	for _, want := range []string{
		`"settled":{"booked":0,"rolled_back":4}`, `"rolled_back":1,"returned_cents":4000`, `"rolled_back":2,"returned_cents":120000`,
	} {
		if !strings.Contains(string(text), want) {
			t.Errorf("%s lacks %s", text, want)
		}
	}
	dt.CheckBooks(t, house.Config)
}
