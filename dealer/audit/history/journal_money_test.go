package history

import (
	"fmt"
	"testing"

	"github.com/paigow/paigow/dealer/audit"
)

func TestWhatAStoreMispaidIsAddedUpByCurrencyAndWithoutItsDemos(t *testing.T) {
	j := &journal{currency: "USD", otherCurrencies: []string{"HKD", "JPY"}}
	r := &JournalReport{}
	for _, table := range []string{"yen", "yen.2", "yen.3", "yen.demo.1"} {
		r.Findings = append(r.Findings, audit.Finding{Kind: audit.Overpaid, Table: table, DifferenceCents: 500_00, Currency: "JPY"})
	}
	r.Findings = append(r.Findings, audit.Finding{Kind: audit.Underpaid, Table: "tiles", DifferenceCents: 25, Currency: "USD"})
	j.sumUpFindings(r)
	j.sumUpMoney(r, nil)

	var got string
	for _, total := range r.Totals() {
		got += fmt.Sprintln(total.Currency, total.OverpaidCents, total.UnderpaidCents)
	}
	if got != "USD 0 25\nHKD 0 0\nJPY 150000 0\n" || r.OverpaidCents != 0 || r.UnderpaidCents != 0 {
		t.Errorf("the totals are %s", got)
	}
	if c := r.Causes; len(c) != 1 || c[0].Table != "yen" || c[0].Currency != "JPY" || c[0].Cents != 1500_00 {
		t.Errorf("the causes are %+v", c)
	}
}
