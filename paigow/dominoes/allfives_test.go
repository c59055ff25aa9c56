package dominoes

import (
	"fmt"
	"slices"
	"testing"
)

// fives deals All Fives with seat 1 to lead any tile, as after going out.
func fives(options, tiles string, scores ...int) *Deal {
	rules := rulesOf("all-fives " + options)
	match := Match{Deals: 1, Leader: 1, Out: 1, Scores: make([]int, rules.seats), Wins: make([]int, rules.seats)}
	copy(match.Scores, scores)
	return dealStacked(rules, match, tiles)
}

func TestTheEndsAreCounted(t *testing.T) {
	for _, c := range []struct{ name, options, tiles, steps, count string }{
		{"a spinner led", "hand-size=4", "5-5 3-5 2-2 0-1 / 2-5 0-5 3-6 0-2",
			"1 5-5 +10, 2 0-5@top-5 ! no such end, 2 2-5@L, 1 3-5@R +5, 2 0-5@top-5 +5, 1 2-2@L, 2 3-6@R +10", "10"},
		{"a late spinner", "hand-size=4", "4-6 2-6 0-4 0-1 / 4-4 3-4 0-3 1-2",
			"1 4-6 +10, 2 4-4@L, 1 2-6@R +10, 2 3-4@top-4 ! no such end, 2 3-4@L +5, 1 0-4@top-4 +5", "5"},
		{"a spinner with one side covered", "hand-size=3", "5-5 0-1 0-2 / 2-5 0-3 0-4", "1 5-5 +10, 2 2-5@L", "12"},
		{"later doubles do not branch", "hand-size=4", "5-5 3-5 2-4 0-1 / 2-5 2-2 1-2 0-2",
			"1 5-5 +10, 2 2-5@L, 1 3-5@R +5, 2 2-2@L, 1 2-4@L, 2 1-2@top-2 ! no such end", "7"},
		{"Muggins has no spinner", "preset=muggins hand-size=3", "5-5 3-5 0-1 / 2-5 0-5 0-2",
			"1 5-5 +10, 2 2-5@L, 1 3-5@R +5, 2 0-5@top-5 ! no such end", "5"},
		{"doubles on three arms", "hand-size=5", "1-1 1-5 1-3 5-5 0-2 / 1-6 1-4 6-6 4-4 0-3",
			"1 1-1, 2 1-6@L, 1 1-5@R, 2 1-4@top-1 +15, 1 1-3@bottom-1, 2 6-6@L, 1 5-5@R, 2 4-4@top-1", "33"},
		{"divided by five", "hand-size=2 divide=true", "5-5 0-1 / 0-5 0-2", "1 5-5 +2, 2 0-5@L +2", "10"},
	} {
		t.Run(c.name, func(t *testing.T) {
			d := fives(c.options, c.tiles)
			follow(t, d, c.steps)
			if d.View(0).Note != "The ends count "+c.count+"." {
				t.Errorf("%s, want %s", d.View(0).Note, c.count)
			}
		})
	}
}

func TestAnArmGrowsFromAnArmInFiveUp(t *testing.T) {
	d := fives("preset=five-up hand-size=5", "5-5 3-5 1-1 1-4 0-2 / 2-5 1-5 1-6 0-3 0-4")
	follow(t, d, "1 5-5 +10, 2 2-5@L, 1 3-5@R +5, 2 1-5@bottom-5, 1 1-1@bottom-5, 2 1-6@bottom-5, 1 1-4@top-1 +15")
	const want = "the line: 2|5 *5|5* 5|3, open at left 2 and right 3\n" +
		"the top arm of 5-5, from tile 1 of the line at 90:, open at top-5 5\n" +
		"the bottom arm of 5-5, from tile 1 of the line at 270: 5|1 *1|1* 1|6, open at bottom-5 6\n" +
		"the top arm of 1-1, from tile 1 of the bottom arm of 5-5 at 90: 1|4, open at top-1 4\n" +
		"the bottom arm of 1-1, from tile 1 of the bottom arm of 5-5 at 270:, open at bottom-1 1"
	if got := drawn(d.View(0)); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestWhatTheEndOfAnAllFivesDealScores(t *testing.T) {
	for _, c := range []struct {
		options string
		out     int
		pips    []int32
		want    string
	}{
		{"seats=3", 0, []int32{12, 14, 22}, "[35 0 0]"},
		{"seats=3 block=less-own", 0, []int32{12, 14, 22}, "[25 0 0]"},
		{"seats=3 rounding=none", 0, []int32{12, 14, 22}, "[36 0 0]"},
		{"seats=3 divide=true", 0, []int32{12, 14, 22}, "[7 0 0]"},
		{"seats=3", 0, []int32{12, 12, 22}, "[0 0 0]"},
		{"", 1, []int32{0, 7}, "[5 0]"},
		{"", 1, []int32{0, 8}, "[10 0]"},
		{"", 1, []int32{0, 2}, "[0 0]"},
		{"seats=4 partners=true block=less-own", 1, []int32{0, 4, 30, 4}, "[10 0 10 0]"},
		{"seats=4 partners=true", 0, []int32{1, 9, 20, 9}, "[0 20 0 20]"},
	} {
		d := newDeal(rulesOf("all-fives " + c.options))
		for seat, pips := range c.pips {
			d.hands[seat].pips = pips
		}
		d.out = c.out
		d.rules.line.score(d)
		if result, _ := d.Result(); fmt.Sprint(result.Points) != c.want {
			t.Errorf("%+v: the points are %v", c, result.Points)
		}
	}
}

func TestALastTileScoresAndSoDoesThePartner(t *testing.T) {
	d := fives("seats=4 partners=true hand-size=1", "5-5 / 0-3 / 6-6 / 0-4", 20, 5, 20, 5)
	follow(t, d, "1 5-5 +10")
	if view := d.View(0); fmt.Sprint(view.Points, view.Scores, d.rules.Partners()) != "[15 0 15 0] [35 5 35 5] [[1 3] [2 4]]" {
		t.Errorf("the points are %v, the scores %v and the partners %v", view.Points, view.Scores, d.rules.Partners())
	}
}

func TestAllFivesStopsAtTheTarget(t *testing.T) {
	d := fives("hand-size=14", "5-5 0-5 1-5 2-5 3-5 4-5 5-6", 240, 245)
	follow(t, d, "1 5-5 +10")
	result, over := d.Result()
	match := must(d.rules.Score(Match{Deals: 1, Leader: 1, Scores: []int{240, 245}, Wins: []int{0, 1}}, result))
	if !over || result.Blocked || result.Out != 0 || fmt.Sprint(result.Points) != "[10 0]" ||
		!slices.Equal(d.rules.Winners(match), []int{1}) {
		t.Errorf("the result is %+v, and the match %+v", result, match)
	}
}

func TestWhoLeadsAllFives(t *testing.T) {
	const lot, hands = "0-1 0-2 6-6", "0-1 0-2 / 0-3 5-5 / 0-4 0-5"
	after := func(out int) Match {
		return must(rulesOf("all-fives seats=3").Score(Match{}, Result{Leader: 1, Out: out, Points: make([]int, 3)}))
	}
	for _, c := range []struct {
		opening       string
		match         Match
		shuffles      []string
		seat, choices int
	}{
		{"lot", Match{}, []string{lot, hands}, 3, 2},
		{"highest", Match{}, []string{hands}, 2, 1},
		{"highest", after(1), []string{hands}, 1, 2},
		{"highest", after(0), []string{lot, hands}, 3, 2},
		{"lot", after(2), []string{hands}, 2, 2},
	} {
		d := dealStacked(rulesOf("all-fives seats=3 hand-size=2 opening="+c.opening), c.match, c.shuffles...)
		if d.Turn() != c.seat || len(d.Legal()) != c.choices || d.Shuffles() != len(c.shuffles) {
			t.Errorf("%+v: after %d shuffles seat %d may %v", c, d.Shuffles(), d.Turn(), d.Legal())
		}
	}
}
