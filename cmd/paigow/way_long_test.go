//go:build long

package main

import (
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
