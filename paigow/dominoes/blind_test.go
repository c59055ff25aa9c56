package dominoes

import (
	"fmt"
	"strings"
	"testing"
)

// blindDeal deals a later deal, which has no lot, with seat 1 to lead.
func blindDeal(options, tiles string) *Deal {
	rules := rulesOf("blind " + options)
	return dealStacked(rules, Match{Deals: 1, Leader: rules.seats, Scores: make([]int, rules.seats), Wins: make([]int, rules.seats)}, tiles)
}

func shownRow(d *Deal, seat int) string {
	return strings.ReplaceAll(fmt.Sprint(d.View(seat).Rows[seat-1]), "<nil>", "?")
}

func TestABlindTurnRunsUntilATileMisses(t *testing.T) {
	d := blindDeal("hand-size=4", "3-6 0-1 0-2 0-0 / 3-4 4-4 1-2 5-6")
	follow(t, d, `1 3-6 ! not face up, 1 6-6 ! not face up, 1 pass ! turn up the first tile, 1 draw ! turn up the first tile
		1 up, 1 up ! you can lead 3-6, 1 3-6, 1 up
		2 up, 2 pass ! must play, 2 3-4@R ! does not fit, 2 3-4@L, 2 up, 2 4-4@L, 2 up, 2 up ! seat 1's turn`)
	view := d.View(2)
	if got := fmt.Sprint(view.Hand, shownRow(d, 2), view.History[len(view.History)-1].Shown, d.rows[1][0].tile); got != "[][? ?]1-2 5-6" {
		t.Errorf("the hand, the row, the tile missed and the next are %s", got)
	}
	if got := drawn(view); got != "the line: [4|4] 4|3 3|6, open at left 4 and right 6" {
		t.Error(got)
	}
}

func TestACircleOfMissesIsNoBlock(t *testing.T) {
	d := blindDeal("hand-size=2 run=one", "4-6 0-1 / 1-2 5-6")
	follow(t, d, "1 up, 1 4-6, 2 up, 1 up, 2 up, 2 5-6@R")
	if result, _ := d.Result(); !result.Blocked || fmt.Sprint(result.Points) != "[2 0]" {
		t.Errorf("once no tile fits, the result is %+v", result)
	}
}

func TestHowABlindDealScores(t *testing.T) {
	for _, c := range []struct{ options, tiles, steps, want string }{
		{"seats=3 hand-size=2", "6-6 0-4 / 0-1 5-5 / 1-5 4-5", "1 up, 1 6-6", "[22 0 0]"},
		{"seats=3 hand-size=2 block=tiles", "6-6 4-5 / 0-1 0-2 / 5-5 1-2", "1 up, 1 6-6", "[4 0 0]"},
		{"hand-size=2", "6-6 0-4 / 0-1 0-3", "1 up, 1 6-6", "[0 0]"},
		{"hand-size=2", "6-6 4-6 / 0-1 0-3", "1 up, 1 6-6, 1 up, 1 4-6@R", "[4 0]"},
	} {
		d := blindDeal(c.options, c.tiles)
		follow(t, d, c.steps)
		if result, over := d.Result(); !over || fmt.Sprint(result.Points) != c.want {
			t.Errorf("%+v: the result is %+v", c, result)
		}
	}
}

func TestADoubleThatMisses(t *testing.T) {
	for doubles, want := range map[string]string{
		"up":       "[? ? 1-1][turn up the first tile of the row]",
		"down":     "[? ? ?][turn up the first tile of the row]",
		"playable": "[? ? 1-1][turn up the first tile of the row play 1-1 on the right end, leaving 1 open]",
	} {
		d := blindDeal("hand-size=3 run=one doubles="+doubles, "5-6 1-6 0-5 / 1-1 2-3 2-4")
		follow(t, d, "1 up, 1 5-6, 2 up, 1 up, 1 1-6@R")
		if got := fmt.Sprint(shownRow(d, 2), d.Legal()); got != want {
			t.Errorf("doubles=%s: got %s, want %s", doubles, got, want)
		}
	}
}

func TestAFaceUpDoubleWaitsItsTurn(t *testing.T) {
	d := blindDeal("hand-size=3 run=one", "5-6 0-1 2-6 / 2-2 1-3 1-4")
	follow(t, d, "1 up, 1 5-6, 2 up, 1 up, 2 up, 1 up, 1 2-6@R, 2 2-2@R ! first tile of your row comes before it, 2 up, "+
		"1 up, 2 up ! must play, 2 2-2@R")
	// Seat 2 runs its row down to the double, which still does not fit.
	d = blindDeal("hand-size=4", "5-6 0-1 0-2 1-5 / 2-2 4-6 3-4 3-3")
	follow(t, d, "1 up, 1 5-6, 1 up, 2 up, 1 up, 2 up, 2 4-6@R, 2 up, 2 3-4@R, 2 up, 2 3-3@R, 2 up ! you must pass, 2 pass")
	if got := shownRow(d, 2); got != "[2-2]" || d.Turn() != 1 {
		t.Errorf("after a pass, the row is %s and it is seat %d's turn", got, d.Turn())
	}
}

func TestTheSpareTileStartsTheLine(t *testing.T) {
	d := blindDeal("seats=3", "2-6 0-1")
	hands, rest := d.Dealt()
	got := fmt.Sprint(drawn(d.View(0)), d.View(0).Boneyard, hands[0][:3], rest)
	if got != "the line: [6|6], open at left 6 and right 60 [2-6 0-1 0-0] [6-6]" {
		t.Error(got)
	}
}

func TestTheBlindBotRemembersTheRows(t *testing.T) {
	d := blindDeal("seats=3", "2-6 0-1 0-2 0-3 0-4 0-5 1-2 1-3 1-4 / 3-4")
	follow(t, d, "1 up, 1 2-6@L, 1 up, 2 up")
	known := d.rules.line.recall(d.rules, d.View(3))
	random := seeded(1)
	firsts := map[Tile]bool{}
	for range 200 {
		known.guess(random)
		rows := known.deal.rows
		if got := fmt.Sprint(rows[0][7].tile, rows[1][8].tile); got != "0-1 3-4" {
			t.Fatalf("the tiles that missed are taken for %s", got)
		}
		firsts[rows[2][0].tile] = true
	}
	if len(firsts) != 24 {
		t.Errorf("the bot's own first tile could be any of 24, and it guesses at %d", len(firsts))
	}
}
