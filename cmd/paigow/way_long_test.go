//go:build long

package main

import (
	"math"
	"strings"
	"testing"
)

func TestLongASolvedWayHoldsWhatItClaims(t *testing.T) {
	solved := invoke(t, "", "way", "solve")
	if solved.status != exitDone || !strings.Contains(solved.stderr, "holds at least 2.374") {
		t.Fatalf("status %d: %s", solved.status, solved.stderr)
	}
	got := jsonLines(t, succeed(t, "", "odds --json --player optimal --way", scratchFile(t, "solved.csv", solved.stdout)))[0]
	if got["house_edge"].(float64) < 0.02374 {
		t.Errorf("got %v", got)
	}
}

func TestLongTenRulesTakeStandardPastTwoPointTwo(t *testing.T) {
	t.Parallel()
	_, after := holdsAsSaid(t, "standard", "--rules 10", func(saved string) map[string]any { return object(t, "odds --player optimal --way", saved) })
	if after < 0.022 {
		t.Errorf("it holds %v", after)
	}
}

func TestLongSimulatedPokerAgreesWithTheExactOdds(t *testing.T) {
	t.Parallel()
	const terms = " --game poker --way testdata/harbour.yaml --player trump-plaza --option variant=ez --option wheel=lowest"
	exact, run := object(t, "odds"+terms), object(t, "simulate --rounds 1e7 --seed 1"+terms)
	if math.Abs(run["house_edge"].(float64)-exact["house_edge"].(float64)) > 4*run["standard_error"].(float64) {
		t.Errorf("%v is far from %v", run, exact)
	}
}
