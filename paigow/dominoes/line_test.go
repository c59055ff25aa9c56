package dominoes

import (
	"fmt"
	"testing"
)

func TestRecordedBlockDeal(t *testing.T) {
	// Recorded by OpenSpiel.
	d := script{
		table:  "block opening=any",
		tiles:  "0-5 1-4 5-6 3-4 0-0 2-5 0-4 / 3-5 4-5 0-1 6-6 0-6 2-2 5-5",
		steps:  "1 0-0, 2 0-6@L, 1 0-5@R, 2 5-5@R, 1 2-5@R, 2 2-2@R, 1 5-6@L, 2 4-5@L, 1 3-4@L, 2 3-5@L",
		result: "out 0, winners [1], pips [9 13], points [4 0]",
	}.play(t)
	if got, want := drawn(d.View(0)), "the line: 5|3 3|4 4|5 5|6 6|0 [0|0] 0|5 [5|5] 5|2 [2|2], open at left 5 and right 2"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestDrawBlockAndPartnership(t *testing.T) {
	playScripts(t, []script{
		{"the highest double must lead", "draw hand-size=3", "5-6 1-1 2-3 / 2-2 0-0 2-4", `1 1-1 ! seat 2's turn
			5 2-2 ! no seat 5, 2 0-0 ! that is 2-2, 2 2-2@L ! no end to go on, 2 6-6 ! not in your hand, 2 2-2
			1 pass ! you can play 2-3, 1 draw ! must play when you can, 1 2-3 ! must go on an end, 1 2-3@1 ! no such end
			1 5-6@L ! does not fit the left end, 1 2-3@L>2 ! leaving 3 open, 1 end ! must play, 1 2-3@L`, ""},
		{"failing that the heaviest, by its smaller half", "draw hand-size=2", "3-6 0-1 / 4-5 0-2", "2 0-2 ! that is 4-5, 2 4-5", ""},
		{"between twins the earlier seat", "draw seats=3 doubled=true hand-size=2", "0-1 0-2 / 6-6 3-6 / 6-6 0-3",
			"3 6-6 ! seat 2's turn, 2 6-6, 3 6-6@L", ""},
		{"twins are played by their face", "draw doubled=true hand-size=3", "6-6 1-6 1-6 / 2-6 0-0 1-1",
			"1 6-6, 2 2-6@L, 1 1-6@R, 2 1-1@R, 1 1-6@R", "out 1, winners [1], pips [0 0], points [0 0]"},
		{"draw until there is a play", "draw hand-size=2", "6-6 1-6 / 0-1 2-3 / 0-0 4-4 5-6",
			"1 6-6, 2 pass ! you must draw, 2 draw, 2 draw, 2 draw, 2 draw ! must play, 2 5-6@L, 1 1-6@R, 2 pass ! the deal is over",
			"out 1, winners [1], pips [0 14], points [14 0]"},
		{"a draw limit, and passes that are no block", "draw hand-size=2 draw-limit=1", "6-6 1-2 / 0-1 2-3 / 0-0 4-4 5-6",
			"1 6-6, 2 draw, 2 draw ! all that one turn allows, 2 pass, 1 draw, 1 pass, 2 draw, 2 pass ! must play, 2 5-6@L", ""},
		{"a limit of two", "draw hand-size=2 draw-limit=2", "6-6 1-2 / 0-1 2-3 / 0-0 4-4",
			"1 6-6, 2 draw, 2 pass ! must draw, 2 draw, 2 pass", ""},
		{"a reserve cannot be drawn", "draw hand-size=2 reserve=23", "6-6 1-6 / 0-1 2-3 / 0-0",
			"1 6-6, 2 draw, 2 draw ! no tile to draw, 2 pass", ""},
		{"refill", "draw hand-size=1 refill=true reserve=25", "6-6 / 5-6 / 0-1",
			"1 6-6, 1 pass ! must draw, 1 draw, 2 5-6@L", "out 2, winners [2], pips [1 0], points [0 1]"},
		{"blocked hands of 5, 19 and 12 give 26", "block seats=3 hand-size=3", "6-6 0-1 0-4 / 4-5 2-3 0-5 / 0-2 1-3 2-4",
			"1 6-6", "out 0, winners [1], pips [5 19 12], points [26 0 0]"},
		{"a tie for lightest", "block hand-size=2", "6-6 2-3 / 0-1 0-4", "1 6-6", "out 0, winners [], pips [5 5], points [0 0]"},
		{"block has no drawing", "block hand-size=2", "6-6 1-6 / 0-1 0-4", "1 6-6, 2 draw ! no tile to draw, 2 pass", ""},
		{"a side goes out whatever the partner holds", "partnership hand-size=1", "0-1 / 5-6 / 0-2 / 6-6",
			"4 6-6", "out 4, winners [2 4], pips [1 11 2 0], points [0 3 0 3]"},
		{"the lighter side wins a block", "partnership hand-size=2", "6-6 0-0 / 0-1 0-2 / 5-5 4-5 / 0-3 0-4",
			"1 6-6", "out 0, winners [2 4], pips [0 3 19 7], points [0 19 0 19]"},
		{"level sides", "partnership hand-size=2", "6-6 0-0 / 0-1 0-2 / 2-3 1-4 / 0-3 0-4",
			"1 6-6", "out 0, winners [], pips [0 3 10 7], points [0 0 0 0]"},
	})
}

func TestMatador(t *testing.T) {
	playScripts(t, []script{
		{"halves add up to seven, and a blank takes a matador", "matador opening=any hand-size=4",
			"2-6 1-4 3-4 6-6 / 0-5 0-1 0-0 2-2", `1 2-6, 2 2-2@L ! takes a 5 (to make 7), 2 0-5@L
			1 1-4@L ! takes only a matador, 1 3-4@L>5 ! leaving 4 open, 1 3-4@L>3, 2 0-0@R, 1 1-4@L`, ""},
		{"a larger set adds up to more", "matador set=9 opening=any hand-size=3", "2-6 3-4 5-5 / 1-8 0-1 0-2",
			"1 2-6, 2 1-8@L, 1 3-4@L ! takes a 9 (to make 10), 1 5-5@L", ""},
		{"lengthwise, one half is open", "matador opening=any hand-size=3", "6-6 1-3 1-2 / 3-4 0-1 0-2",
			"1 6-6, 2 3-4@L>3, 1 1-3@L ! takes a 4", ""},
		{"crosswise, both are", "matador opening=any hand-size=3 crosswise=true", "6-6 1-3 1-2 / 3-4 0-1 0-2",
			"1 6-6, 2 3-4@L>3 ! play 3-4 crosswise, 2 3-4@L, 1 1-2@L ! takes a 3 or a 4, 1 1-3@L>1", ""},
		{"simple draws one tile", "matador preset=simple opening=any hand-size=2", "6-6 2-2 / 0-2 0-3 / 0-4",
			"1 6-6, 2 draw, 2 draw ! one turn allows, 2 pass", ""},
	})
}

func TestMatadorLotComesBeforeTheDeal(t *testing.T) {
	rules := rulesOf("matador seats=3 hand-size=2")
	for lot, leader := range map[string]int{"5-6 0-0 4-6": 2, "3-6 0-1 4-5": 3} {
		d := must(rules.Deal(Match{}, stacked(rules.tiles, lot, "6-6 0-1 / 0-2 0-3 / 0-4 0-5")))
		if d.Turn() != leader || len(d.Legal()) != 2 || fmt.Sprint(d.View(1).Hand) != "[0-1 6-6]" {
			t.Errorf("after the lot %s, seat %d may %v, and seat 1 holds %v", lot, d.Turn(), d.Legal(), d.View(1).Hand)
		}
	}
}

func TestWhoLeadsLaterDeals(t *testing.T) {
	for table, want := range map[string]string{
		"partnership": "4 with 7", "draw seats=4": "1 with 1", "block seats=4 opening=any": "4 with 5",
	} {
		rules := rulesOf(table)
		match := Match{Deals: 1, Leader: 3, Scores: make([]int, 4), Wins: make([]int, 4)}
		d := must(rules.Deal(match, stacked(rules.tiles, "6-6")))
		if got := fmt.Sprint(d.Turn(), " with ", len(d.Legal())); got != want {
			t.Errorf("%s: seat %s choices leads, want %s", table, got, want)
		}
	}
}
