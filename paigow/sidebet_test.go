package paigow

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

func TestSideBetCountsAndEdges(t *testing.T) {
	counts := map[string][]int{
		PairFortunes: {1, 119, 420, 1680, 4620},
		Bonanza:      {1, 1, 1, 64, 117, 1260, 5460, 2704},
	}
	edges := []string{"0.052976", "0.053003", "0.136123", "0.096051", "0.060734"}
	for i, table := range PayTables() {
		if err := table.Validate(); err != nil {
			t.Error(err)
		}
		lines := table.Lines()
		got, lost := make([]int, len(lines)), int64(0)
		for h := range Holdings() {
			if line, pays := table.Line(h); line == "" {
				lost++
			} else {
				got[slices.Index(lines, line)]++
				lost -= pays
			}
		}
		if edge := fmt.Sprintf("%.6f", float64(lost)/HoldingCount); edge != edges[i] || !slices.Equal(got, counts[table.Bet]) {
			t.Errorf("%s: edge %s, counts %v", table.Name, edge, got)
		}
	}
}

func TestFaultyPayTables(t *testing.T) {
	for want, spoil := range map[string]func(*PayTable){
		"needs a name":          func(p *PayTable) { p.Name = " " },
		"not a side bet":        func(p *PayTable) { p.Bet = "lucky" },
		`no line "wong"`:        func(p *PayTable) { p.Pays["wong"] = 1 },
		"what two-pairs pays":   func(p *PayTable) { delete(p.Pays, "two-pairs") },
		"two-pairs pays 0":      func(p *PayTable) { p.Pays["two-pairs"] = 0 },
		"two-pairs pays 100001": func(p *PayTable) { p.Pays["two-pairs"] = MaxPays + 1 },
	} {
		table := must(PayTableNamed("pair-fortunes-a"))
		spoil(&table)
		if err := table.Validate(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
