package dominoes

import "testing"

func TestInstant(t *testing.T) {
	// After seat 1's turn the ends are 0 and 3.
	const tiles, opening = "0-0 0-3 4-6 / 3-5 5-5 0-2 / 1-2 1-3 0-1 / 2-2 2-4 1-1", "1 0-0, 1 0-3@R, "
	playScripts(t, []script{
		{"a hand goes out in one turn", "instant hand-size=3", "0-0 0-3 4-6 / 3-5 5-5 0-2 / 1-2 2-4 0-1 / 2-2 1-5 1-1",
			opening + "1 end, 2 3-5@R, 2 5-5@R, 2 0-2@L", "out 2, winners [2], pips [10 0 10 12], points [0 32 0 0]"},
		{"a player may stop, but not pass", "instant hand-size=3", tiles,
			opening + "1 pass ! play on or end it, 1 end, 2 pass ! must play, 2 end ! must play, 2 3-5@R, 2 end, 2 5-5@R ! seat 3's turn",
			""},
		{"the lowest double opens", "instant hand-size=1", "6-6 / 0-1 / 2-2 / 3-3",
			"1 6-6 ! seat 3's turn, 3 2-2", "out 3, winners [3], pips [12 1 0 6], points [0 0 19 0]"},
		{"a compulsory run ends by itself", "instant hand-size=3 run=compulsory", tiles, opening + "2 3-5@R, 2 end ! must play", ""},
		{
			"one end a turn", "instant hand-size=3 ends=one", tiles,
			opening + "1 end, 2 3-5@R, 2 0-2@L ! must keep to the 3-5 end, 2 5-5@R, 2 end, 3 0-1@L", "",
		},
		{"an opener who does not run", "instant hand-size=3 opener-runs=no", tiles, "1 0-0, 1 0-3@R ! seat 2's turn, 2 0-2@L, 2 end", ""},
		{
			"a block", "instant hand-size=2", "0-0 1-2 / 3-4 3-5 / 1-3 1-4 / 5-6 4-6", "1 0-0",
			"out 0, winners [1], pips [3 15 9 21], points [42 0 0 0]",
		},
	})
}

func TestInstantHands(t *testing.T) {
	for seats, want := range map[string]int{"4": 7, "5": 5, "6": 4, "7": 4, "8": 3} {
		if got := rulesOf("instant seats=" + seats).handSize; got != want {
			t.Errorf("%s players take %d tiles, want %d", seats, got, want)
		}
	}
}

func TestTheDefaultBotOutscoresRandomAtInstant(t *testing.T) {
	if own, others := againstRandom(t, "instant", 60); own.PointsPerDeal() < 2*others.PointsPerDeal() {
		t.Errorf("default scores %.1f a deal, and random %.1f", own.PointsPerDeal(), others.PointsPerDeal())
	}
}
