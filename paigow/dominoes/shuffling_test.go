package dominoes

import (
	"fmt"
	"testing"
)

func TestADealShufflesAsAnnounced(t *testing.T) {
	for _, c := range []struct {
		table    string
		plan     string
		shuffles []string
	}{
		{"block", "double-6 7 <nil> false [] false", []string{"0-1"}},
		{"matador", "double-6 5 <nil> true [] false", []string{"0-1", "0-2"}},
		{"basic-trains set=9 seats=2 hand-size=2", "double-9 2 <nil> false [0-0 1-1 2-2 3-3 4-4 5-5 6-6 7-7 8-8 9-9] true",
			[]string{"0-1 0-2 / 0-3 0-4", "0-0 1-1 / 0-3 0-4", "0-1 1-1 / 2-2 0-4"}},
	} {
		rules := rulesOf(c.table)
		s := rules.Shuffling(Match{})
		if got := fmt.Sprint(s.Set, s.HandSize, s.Aside, s.Lot, s.Needs, s.InEveryHand); got != c.plan {
			t.Errorf("%s announces %s, want %s", c.table, got, c.plan)
		}
		if got := must(rules.Deal(Match{}, stacked(rules.tiles, c.shuffles...))).Shuffles(); got != len(c.shuffles) {
			t.Errorf("%s shuffled %d times, want %d", c.table, got, len(c.shuffles))
		}
	}
	if aside := rulesOf("mexican-train").Shuffling(Match{Deals: 2}).Aside; *aside != (Tile{10, 10}) {
		t.Errorf("the third deal sets %s aside", aside)
	}
}
