package dominoes

import (
	"slices"
	"testing"
)

func TestBergen(t *testing.T) {
	const blocked = "6-6 0-0 1-2 / 4-5 2-3 0-5"
	playScripts(t, []script{
		// From domino-games.com.
		{"equal ends, and then a double", "bergen hand-size=3", "6-6 4-6 2-2 / 2-6 2-4 0-1",
			"1 6-6 +2, 2 2-6@L, 1 4-6@R, 2 2-4@R +2, 1 2-2@L +3", "out 1, winners [1], pips [0 1], points [6 2]"},
		{"a double at the other end", "bergen hand-size=3", "3-3 1-5 0-1 / 1-3 3-5 0-3",
			"1 1-5 ! that is 3-3, 1 3-3 +2, 2 1-3@R, 1 1-5@R, 2 3-5@R +3", ""},
		{
			"the lowest double", "bergen opening=lowest hand-size=2", "6-6 1-2 / 1-1 5-5",
			"2 5-5 ! lowest double dealt must lead, 2 1-1 +2", "",
		},
		{"drawing", "bergen hand-size=2 draw-limit=1", "6-6 1-2 / 0-1 2-3 / 0-2", "1 6-6 +2, 2 draw, 2 draw ! one turn allows, 2 pass", ""},
		{
			"going out under pagat", "bergen preset=pagat hand-size=1", "6-6 / 4-5", "1 6-6 +2",
			"out 1, winners [1], pips [0 9], points [4 0]",
		},
		{"a block scores no pips", "bergen hand-size=3 reserve=22", blocked, "1 6-6 +2", "out 0, winners [1], pips [3 19], points [3 0]"},
		{"a tied block", "bergen hand-size=2 reserve=24", "6-6 2-3 / 0-1 0-4", "1 6-6 +2", "out 0, winners [], pips [5 5], points [2 0]"},
	})
}

func TestWhoWinsABlockedBergenDeal(t *testing.T) {
	for hands, want := range map[[2]string][4]int{ // under lightest, american, german and old; 0 is a tie
		{"0-0 1-2", "4-5"}:         {1, 2, 2, 2},
		{"0-0 5-5", "1-1 0-2"}:     {2, 1, 2, 1},
		{"0-1 0-2", "4-5"}:         {1, 2, 1, 1},
		{"5-5 0-1", "1-1 2-3"}:     {2, 2, 2, 1},
		{"1-4", "2-3"}:             {0, 0, 0, 0},
		{"0-0 1-1 0-1", "5-5 4-5"}: {1, 1, 2, 1},
	} {
		for i, block := range []string{"lightest", "american", "german", "old"} {
			d := newDeal(rulesOf("bergen block=" + block))
			d.hands[0], d.hands[1] = handOf(tilesOf(hands[0])), handOf(tilesOf(hands[1]))
			d.rules.line.score(d)
			if result, _ := d.Result(); slices.Index(result.Points, 1)+1 != want[i] {
				t.Errorf("%v under %s: the points are %v, and seat %d should have one", hands, block, result.Points, want[i])
			}
		}
	}
}

func TestTheBergenBrake(t *testing.T) {
	for before, want := range map[int]int{11: 14, 12: 14, 13: 14, 14: 15} {
		match := Match{Deals: 1, Leader: 1, Scores: []int{0, before}, Wins: []int{0, 1}}
		d := dealStacked(rulesOf("bergen brake=true hand-size=3"), match, "3-3 1-5 0-1 / 1-3 3-5 0-3")
		follow(t, d, "1 3-3 +2, 2 1-3@R, 1 1-5@R")
		if err := d.Apply(2, moveOf(d, "3-5@R")); err != nil || d.View(0).Scores[1] != want {
			t.Errorf("a play worth 3 took %d to %d, want %d (%v)", before, d.View(0).Scores[1], want, err)
		}
	}
}

func TestBergenDealsAgainWithNoDouble(t *testing.T) {
	d := dealStacked(rulesOf("bergen hand-size=2"), Match{}, "0-1 0-2 / 0-3 0-4 / 6-6", "0-1 0-2 / 1-1 0-4")
	if d.Shuffles() != 2 || d.Turn() != 2 {
		t.Errorf("after %d shuffles, seat %d leads", d.Shuffles(), d.Turn())
	}
}

func TestLevelBergenLeadersPlayOn(t *testing.T) {
	for scores, want := range map[[3]int][]int{{15, 15, 2}: nil, {16, 15, 15}: {1}, {14, 3, 2}: nil} {
		match := Match{Deals: 4, Leader: 1, Scores: scores[:], Wins: []int{1, 3, 0}}
		if got := rulesOf("bergen seats=3").Winners(match); !slices.Equal(got, want) {
			t.Errorf("at %v the winners are %v, want %v", scores, got, want)
		}
	}
}
