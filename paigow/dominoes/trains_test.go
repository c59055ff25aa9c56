package dominoes

import (
	"fmt"
	"math"
	"slices"
	"testing"
)

func TestBasicTrains(t *testing.T) {
	playScripts(t, []script{
		{"found, add to your own, then to others", "basic-trains seats=2 hand-size=4", "1-1 1-2 5-7 7-8 / 5-5 3-3 0-4 0-6 / 9-9",
			`1 1-1 ! seat 2's turn, 2 0-4 ! only a double, 2 5-5, 1 1-1, 2 pass ! must draw, 2 draw
			1 5-7@2L ! your own train before, 1 end ! must play, 1 1-2@1R, 1 7-8@1L ! already added, 1 draw ! play on or end it, 1 5-7@2L
			2 draw`, ""},
		{"others' trains are optional", "basic-trains seats=2 hand-size=3", "5-5 2-5 1-7 / 1-1 0-4 0-6",
			"1 5-5, 2 1-1, 1 2-5@1L, 1 end, 2 draw", ""},
		{"a tile from the stock ends the turn", "basic-trains seats=2 hand-size=2", "5-5 0-1 / 1-1 0-4 / 5-6",
			"1 5-5, 2 1-1, 1 draw, 1 5-6@1L ! seat 2's turn", ""},
		{"going out", "basic-trains seats=2 hand-size=3", "5-5 2-5 1-7 / 1-1 0-4 0-6",
			"1 5-5, 2 1-1, 1 2-5@1L, 1 1-7@2R", "out 1, winners [1], pips [0 10], points [130 0]"},
		{"celko has no stock or bonus", "basic-trains preset=celko seats=2 hand-size=2", "5-5 0-1 / 1-1 1-4",
			"1 5-5, 2 1-1, 1 draw ! no tile to draw, 1 pass, 2 1-4@2L", "out 2, winners [2], pips [1 0], points [0 5]"},
		{"blocked, fewest tiles", "basic-trains stock=false seats=2 hand-size=3", "5-5 2-5 8-9 / 1-1 0-2 0-3",
			"1 5-5, 2 1-1, 1 2-5@1L, 1 end", "out 0, winners [1], pips [17 5], points [10 0]"},
		{"then fewest pips", "basic-trains stock=false seats=2 hand-size=2", "5-5 8-9 / 1-1 0-2",
			"1 5-5, 2 1-1", "out 0, winners [2], pips [17 2], points [0 5]"},
		{"then a tie", "basic-trains stock=false seats=2 hand-size=2", "5-5 2-3 / 1-1 0-5",
			"1 5-5, 2 1-1", "out 0, winners [], pips [5 5], points [0 0]"},
	})
}

func TestBasicTrainsDealsUntilEveryoneHasADouble(t *testing.T) {
	rules := rulesOf("basic-trains seats=2 hand-size=2")
	d := must(rules.Deal(Match{}, stacked(rules.tiles, "6-6 5-5 / 0-1 0-2", "1-1 0-3 / 2-2 0-4")))
	if got := fmt.Sprint(d.View(2).Hand, d.Legal()); got != "[0-4 2-2] [found seat 2's train with 2-2]" {
		t.Errorf("got %s", got)
	}
	if got := rulesOf("basic-trains preset=celko").chanceOfStarting(); math.Abs(got-0.9198) > 0.00005 {
		t.Errorf("%.5f of Celko's deals can start, want 0.9198", got)
	}
}

func TestMexicanTrain(t *testing.T) {
	const table = "mexican-train set=9 seats=2 hand-size="
	playScripts(t, []script{
		{"a first turn is a chain on one's own train", table + "5", "1-9 1-2 2-3 4-9 0-5 / 5-9 6-9 3-7 0-7 0-8",
			`1 4-9@S ! own train only, 1 end ! must play, 1 1-9@1, 1 1-2@1, 1 end, 2 5-9@2, 2 end
			1 0-5@2 ! seat 2's train is not marked, 1 2-3@1, 1 4-9@S ! seat 2's turn, 2 6-9@S`, ""},
		{
			"a drawn tile starts no chain", table + "2", "1-2 0-5 / 5-9 6-9 / 1-9",
			"1 draw, 1 pass ! must play, 1 1-9@1, 1 1-2@1 ! seat 2's turn", "",
		},
		{"a mark opens a train until its owner plays on it", table + "4", "1-2 0-5 3-4 0-3 / 5-9 1-9 2-6 7-8 / 0-0",
			`1 draw, 1 draw ! one turn allows, 1 pass, 2 1-9@1 ! own train only, 2 5-9@2, 2 end
			1 draw, 1 pass, 2 1-9@1, 1 1-2@1, 2 2-6@1 ! not marked`, ""},
		{"a covered double keeps the chain going", table + "5", "1-9 1-1 1-2 2-3 0-5 / 5-9 6-9 3-7 0-7 0-8",
			"1 1-9@1, 1 1-1@1, 1 end ! must play, 1 1-2@1, 1 2-3@1, 1 end", ""},
		{"an open double comes first, even in a first turn", table + "3", "1-9 1-1 0-5 / 5-9 1-7 7-8 / 0-0",
			"1 1-9@1, 1 1-1@1, 1 end ! must draw, 1 draw, 1 pass, 2 5-9@2 ! 1-1 on seat 1's train must be covered, 2 1-7@1, " +
				"2 7-8@1 ! seat 1's turn", ""},
		{"a drawn double has a draw of its own", table + "2", "1-9 0-5 / 5-9 7-8 / 1-1 1-4",
			"1 1-9@1, 1 end, 2 5-9@2, 2 end, 1 0-5@2 ! not marked, 1 draw, 1 1-1@1, 1 draw, 1 1-4@1, 2 draw", ""},
		{
			"a last tile needs no cover", table + "2", "1-9 1-1 / 5-9 7-8", "1 1-9@1, 1 1-1@1",
			"out 1, winners [1], pips [0 29], points [0 29]",
		},
		{"nor does a double that nothing is left for", table + "17",
			"0-9 0-1 1-2 0-2 0-3 3-4 0-4 0-5 5-6 0-6 0-7 7-8 0-8 0-0 1-3 1-4 1-5 / 5-9",
			`1 0-9@1, 1 0-1@1, 1 1-2@1, 1 0-2@1, 1 0-3@1, 1 3-4@1, 1 0-4@1, 1 0-5@1, 1 5-6@1, 1 0-6@1
			1 0-7@1, 1 7-8@1, 1 0-8@1, 1 0-0@1, 1 end, 2 5-9@2`, ""},
	})
}

func TestMexicanTrainViewShowsMarksAndCover(t *testing.T) {
	view := script{
		table: "mexican-train set=9 seats=2 hand-size=3", tiles: "1-9 1-1 0-5 / 5-9 1-7 7-8 / 0-0",
		steps: "1 1-9@1, 1 1-1@1, 1 draw, 1 pass",
	}.play(t).View(2)
	const want = "seat 1's train: 9|1 [1|1], open at seat-1 1\nseat 2's train:, open at seat-2 9\nthe shared train:, open at shared 9" +
		"9-9 [2 3] 47 [play 1-7 on seat 1's train, leaving 7 open] 1"
	if got := drawn(view) + fmt.Sprint(view.Centre, view.HandSizes, view.Boneyard, view.Legal, view.History[2].Seat); got != want {
		t.Errorf("got %s", got)
	}
	for i, train := range view.Trains {
		if train.Owner != (i+1)%3 || train.Marked != (i == 0) || train.Cover != (i == 0) {
			t.Errorf("got %+v", train)
		}
	}
	if view.History[2].Move != (Move{Kind: Draw}) {
		t.Errorf("a draw shows %#v", view.History[2].Move)
	}
}

// A blocked deal ends with a full round of passes by seats already marked, and
// no sooner.
func TestMexicanTrainBlocks(t *testing.T) {
	rules := rulesOf("mexican-train set=9 seats=3 hand-size=17")
	random := seeded(1)
	blocked := 0
	for range 100 {
		d, idle := must(rules.Deal(Match{}, random.IntN)), 0
		for !d.Over() {
			m := d.legal[0]
			idle++
			if view := d.View(0); m.Kind != Pass || view.Boneyard > 0 || !view.Trains[d.turn].Marked {
				idle = 0
			}
			d.apply(m)
			if (d.Over() && d.out == 0) != (idle == 3) {
				t.Fatalf("over is %t after %d idle passes", d.Over(), idle)
			}
		}
		blocked += idle / 3
	}
	if blocked == 0 {
		t.Error("no deal was blocked")
	}
}

func TestMexicanTrainStepsDownAndMovesTheLead(t *testing.T) {
	rules, random := rulesOf("mexican-train seats=3"), seeded(1)
	var match Match
	for n := range 13 {
		d := must(rules.Deal(match, random.IntN))
		if centre := d.View(0).Centre; int(centre.Low) != 12-n || d.Turn() != n%3+1 {
			t.Errorf("deal %d runs from %s, and seat %d leads", n+1, centre, d.Turn())
		}
		for !d.Over() {
			d.apply(d.legal[0])
		}
		match = must(rules.Score(match, *d.View(0).Result))
	}
	if rules.Winners(match) == nil {
		t.Errorf("the match goes on after %+v", match)
	}
}

func TestTheDoubleBlankMayCount(t *testing.T) {
	const tiles = "1-9 / 0-0 / 0-3"
	playScripts(t, []script{
		{"nothing", "mexican-train set=9 seats=3 hand-size=1", tiles, "1 1-9@1", "out 1, winners [1], pips [0 0 3], points [0 0 3]"},
		{
			"25", "mexican-train set=9 seats=3 hand-size=1 double-blank=25", tiles, "1 1-9@1",
			"out 1, winners [1], pips [0 0 3], points [0 25 3]",
		},
	})
	d := newDeal(rulesOf("mexican-train seats=2 doubled=true double-blank=50"))
	d.hands[0], d.hands[1] = handOf(tilesOf("0-0 0-0 0-1")), handOf(tilesOf("11-12"))
	d.rules.referee.(*mexicanTrain).score(d)
	if result, _ := d.Result(); !slices.Equal(result.Points, []int{101, 23}) || !slices.Equal(result.Winners, []int{2}) {
		t.Errorf("a block with both double blanks gives %+v", result)
	}
}
