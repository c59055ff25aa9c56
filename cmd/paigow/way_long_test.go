//go:build long

package main

import (
	"math"
	"strings"
	"testing"

	"github.com/paigow/paigow/cmd/paigow/internal/cli"
)

func TestLongASolvedWayHoldsWhatItClaims(t *testing.T) {
	solved := invoke(t, "", "way", "solve")
	if solved.status != cli.ExitDone || !strings.Contains(solved.stderr, "holds at least 2.374") {
		t.Fatalf("status %d: %s", solved.status, solved.stderr)
	}
	got := jsonLines(t, succeed(t, "", "odds --json --player optimal --way", scratchFile(t, "solved.csv", solved.stdout)))[0]
	if got["house_edge"].(float64) < 0.02374 {
		t.Errorf("got %v", got)
	}
}

func TestLongTenRulesTakeStandardPastTwoPointTwo(t *testing.T) {
	t.Parallel()
	_, after := holdsAsSaid(t, "standard", "--rules 10", func(saved string) map[string]any {
		return object(t, "odds --player optimal --way", saved)
	})
	if after < 0.022 {
		t.Errorf("it holds %v", after)
	}
}

func TestLongSimulatedPokerAgreesWithTheExactOdds(t *testing.T) {
	t.Parallel()
	const terms = " --game poker --way testdata/harbour.yaml --player trump-plaza --option variant=ez --option wheel=lowest"
	exact, run := object(t, "odds"+terms), object(t, "simulate --rounds 4e6 --seed 1"+terms)
	if math.Abs(run["house_edge"].(float64)-exact["house_edge"].(float64)) > 4*run["standard_error"].(float64) {
		t.Errorf("%v is far from %v", run, exact)
	}
}

// holdsAsSaid improves a way, saves the result elsewhere, and prices that.
func holdsAsSaid(t *testing.T, way, flags string, price func(saved string) map[string]any) (before, after float64) {
	a := object(t, "way improve "+flags, way)
	for _, rule := range a["rules"].([]any) {
		var alternatives int
		for _, tile := range rule.(map[string]any)["tiles"].([]any) {
			alternatives += 1 + strings.Count(tile.(string), "|")
		}
		if alternatives > 10 {
			t.Errorf("%v has too many alternatives", rule)
		}
	}
	before, after = a["house_edge_before"].(float64), a["house_edge"].(float64)
	if priced := price(scratchFile(t, "saved.yaml", a["yaml"].(string)))["house_edge"]; priced != after {
		t.Errorf("it was said to hold %v, and holds %v", after, priced)
	}
	return before, after
}

func TestLongAPlayersCardIsWorthWhatItSays(t *testing.T) {
	house := "testdata/high-seven.yaml"
	before, after := holdsAsSaid(t, house, "--as player --rules 1", func(saved string) map[string]any {
		return object(t, "odds --way", house, "--player", saved)
	})
	if after > before-0.001 {
		t.Errorf("the edge went from %v to %v", before, after)
	}
}
