package dominoes

import (
	"fmt"
	"testing"
)

func TestTheCrossComesFirst(t *testing.T) {
	d := script{table: "sebastopol hand-size=3", tiles: "6-6 0-6 0-2 / 1-6 5-6 2-2 / 3-6 0-3 2-3 / 1-4 4-4 2-4",
		steps: `1 0-6 ! that is 6-6, 1 6-6, 2 1-6@L, 3 3-6@top-6
			4 1-4@L ! every side of 6-6 must be covered first, 4 pass, 1 0-6@R`}.play(t)
	if got, want := fmt.Sprint(d.View(0).Note,
		d.Legal()), "6-6 has 1 side still to cover.[play 5-6 on the bottom arm of 6-6, leaving 5 open]"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	follow(t, d, "2 5-6@bottom-6, 3 0-3@top-6, 4 1-4@L, 1 0-2@top-6")
	const want = "the line: 4|1 1|6 *6|6* 6|0, open at left 4 and right 0\n" +
		"the top arm of 6-6, from tile 2 of the line at 90: 6|3 3|0 0|2, open at top-6 2\n" +
		"the bottom arm of 6-6, from tile 2 of the line at 270: 6|5, open at bottom-6 5"
	if got := drawn(d.View(0)); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestSebastopol(t *testing.T) {
	const blocked = "6-6 0-1 0-4 / 0-2 0-3 1-3 / 1-2 1-4 1-5 / 2-3 2-5 3-5"
	playScripts(t, []script{
		{
			"a block less the winner's pips", "sebastopol hand-size=3", blocked, "1 6-6",
			"out 0, winners [1], pips [5 9 14 20], points [38 0 0 0]",
		},
		{
			"or the others' whole", "sebastopol hand-size=3 block=others", blocked, "1 6-6",
			"out 0, winners [1], pips [5 9 14 20], points [43 0 0 0]",
		},
		{
			"a tie", "sebastopol hand-size=3", "6-6 0-1 0-4 / 0-0 0-2 0-3 / 1-2 1-4 1-5 / 2-3 2-5 3-5", "1 6-6",
			"out 0, winners [], pips [5 5 14 20], points [0 0 0 0]",
		},
		{"going out", "sebastopol hand-size=2", "6-6 0-6 / 5-5 1-1 / 0-3 0-4 / 4-5 5-6",
			"1 6-6, 2 pass, 3 pass, 4 5-6@L, 1 0-6@R", "out 1, winners [1], pips [0 12 7 9], points [28 0 0 0]"},
		{
			"going out against 12, 7 and 20", "sebastopol set=12 hand-size=1", "12-12 / 6-6 / 3-4 / 10-10", "1 12-12",
			"out 1, winners [1], pips [0 12 7 20], points [39 0 0 0]",
		},
		{"Cyprus draws one tile", "sebastopol preset=cyprus hand-size=2", "9-9 0-1 / 0-2 0-3 / 0-4 0-5 / 0-6 0-7 / 0-8 1-9",
			"1 9-9, 2 pass ! must draw, 2 draw, 2 draw ! one turn allows, 2 pass, 3 draw, 3 1-9@bottom-right-9", ""},
	})
}

func TestCyprusHasEightArmsOnTheDoubleNine(t *testing.T) {
	d := dealStacked(rulesOf("sebastopol preset=cyprus hand-size=2"), Match{}, "8-8", "9-9 0-1 / 0-9 0-2")
	follow(t, d, "1 9-9")
	if d.Shuffles() != 2 || len(d.Legal()) != 8 {
		t.Errorf("after %d shuffles, seat 2 may %v", d.Shuffles(), d.Legal())
	}
}
