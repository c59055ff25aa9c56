package sidebet_test

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/paigow/paigow/paigow"
	"github.com/paigow/paigow/paigow/sidebet"
)

func betOf(t *testing.T, table paigow.PayTable) *sidebet.Bet {
	t.Helper()
	bet, err := sidebet.New(table)
	if err != nil {
		t.Fatal(err)
	}
	return bet
}

// A round stores a shipped bet's lines by name, and is replayed by today's code. These digests are what the names mean.
func TestTheShippedLinesForTilesAreFrozen(t *testing.T) {
	frozen := map[string]string{"pair-fortunes": "e1e02480cb6b9a0449b90c94", "bonanza": "4b6ee2a69308209a40a37b74"}
	for _, table := range sidebet.Shipped("tiles") {
		bet := betOf(t, table)
		digest := sha256.New()
		for holding := range paigow.Holdings() {
			line, _ := bet.OnTiles(holding, paigow.Holding{})
			fmt.Fprintln(digest, line.Name)
		}
		if got := fmt.Sprintf("%.12x", digest.Sum(nil)); got != frozen[table.Bet] {
			t.Errorf("%s has changed (digest %s), and old rounds would fail their audit. Give the change a new name.", table.Bet, got)
		}
	}
}

func TestSideBetCountsAndEdges(t *testing.T) {
	counts := map[string][]int{
		"pair-fortunes": {1, 119, 420, 1680, 4620},
		"bonanza":       {1, 1, 1, 64, 117, 1260, 5460, 2704},
	}
	edges := []string{"0.052976", "0.053003", "0.136123", "0.096051", "0.060734"}
	for i, table := range sidebet.Shipped("tiles") {
		bet := betOf(t, table)
		lines := bet.Lines()
		got := make([]int, len(lines))
		var lost int64
		for holding := range paigow.Holdings() {
			if line, made := bet.OnTiles(holding, paigow.Holding{}); made {
				got[slices.Index(lines, line)]++
				lost -= line.Pays.Win
			} else {
				lost++
			}
		}
		if edge := fmt.Sprintf("%.6f", float64(lost)/paigow.HoldingCount); edge != edges[i] || !slices.Equal(got, counts[table.Bet]) {
			t.Errorf("%s: edge %s, counts %v", table.Name, edge, got)
		}
	}
}

func TestFaultyPayTables(t *testing.T) {
	for want, spoil := range map[string]func(*paigow.PayTable){
		"needs a name":              func(p *paigow.PayTable) { p.Name = " " },
		"not a side bet":            func(p *paigow.PayTable) { p.Bet = "lucky" },
		`no line "wong"`:            func(p *paigow.PayTable) { p.PayLines[1].Name = "wong" },
		"what two-pairs pays":       func(p *paigow.PayTable) { p.PayLines = slices.Delete(p.PayLines, 1, 2) },
		"twice what two-pairs pays": func(p *paigow.PayTable) { p.PayLines = append(p.PayLines, p.PayLines[1]) },
		"two-pairs pays 0":          func(p *paigow.PayTable) { p.PayLines[1].Pays = "0" },
		"two-pairs pays 100001":     func(p *paigow.PayTable) { p.PayLines[1].Pays = fmt.Sprint(paigow.MaxPays + 1) },
	} {
		table := sidebet.Shipped("tiles")[0]
		spoil(&table)
		if _, err := sidebet.New(table); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
