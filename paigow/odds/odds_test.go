package odds

import (
	"fmt"
	"testing"

	"github.com/paigow/paigow/paigow"
	"github.com/paigow/paigow/paigow/sidebet"
)

func TestPrices(t *testing.T) {
	want := []string{"0.052976", "0.053003", "0.136123", "0.096051", "0.060734", "0.077656", "0.077656", "0.073457", "0.047905",
		"0.100222"}
	for i, table := range sidebet.Shipped("") {
		price, err := Price(table)
		if got := fmt.Sprintf("%.6f", price.HouseEdge); got != want[i] || err != nil {
			t.Errorf("%s: got %s, %v; want %s", table.Name, got, err, want[i])
		}
		table.PayLines = append(table.PayLines, paigow.PayLine{Name: "nonsense", Pays: "1"})
		if _, err := Price(table); err == nil {
			t.Errorf("%s was priced with an unknown line", table.Name)
		}
	}
}
