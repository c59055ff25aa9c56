package paigow

import (
	"encoding/csv"
	"os"
	"strconv"
	"strings"
	"testing"
)

func allHands() (hands []Hand) {
	for a := range Tile(TileCount) {
		for b := range a {
			hands = append(hands, handOf(a, b))
		}
	}
	return hands
}

func TestHandVectors(t *testing.T) {
	rows := must(csv.NewReader(strings.NewReader(string(must(os.ReadFile("testdata/tile-hands.csv"))))).ReadAll())
	seen := map[string]bool{}
	for _, row := range rows[1:] {
		hand := must(ParseHand(row[0]))
		seen[hand.Faces()] = true
		if !strings.HasSuffix(strings.ToLower(hand.Name()), row[1]) || strconv.Itoa(GeeLast.Level(hand)) != row[2] {
			t.Errorf("%v: got %v at level %d", row, hand, GeeLast.Level(hand))
		}
	}
	for _, hand := range allHands() {
		if !seen[hand.Faces()] || GeeLast.Compare(hand, must(ParseHand(hand.Faces()))) != 0 {
			t.Errorf("%v is not in the vectors, or differs from its twin", hand)
		}
	}
}

func TestGeeByFaceChangesOneMatchUp(t *testing.T) {
	changed := 0
	for _, a := range allHands() {
		for _, b := range allHands() {
			if GeeByFace.Compare(a, b) <= GeeLast.Compare(a, b) {
				continue
			}
			changed++
			if a.high.Kind() != ChopNg || b.high.Kind() != ChopNg || a.low.String() != "2-4" || b.low.String() != "1-2" {
				t.Errorf("%v against %v changed", a, b)
			}
		}
	}
	if changed != 4 {
		t.Errorf("%d pairs of hands changed, want 4", changed)
	}
}

func TestOutcomes(t *testing.T) {
	banker := must(ParseSetting("4-6 5-5", "6-6 1-6"))
	for hands, want := range map[[2]string]Outcome{
		{"5-6 4-6", "1-1 4-4"}: Win,
		{"1-1 4-4", "5-6 4-5"}: Push, // zero copies zero
		{"5-6 4-6", "6-6 2-5"}: Push,
		{"5-6 4-5", "6-6 2-5"}: Lose, // two copies
	} {
		if got := GeeLast.Outcome(must(ParseSetting(hands[0], hands[1])), banker); got != want {
			t.Errorf("%v: got %v, want %v", hands, got, want)
		}
	}
}

func TestReasons(t *testing.T) {
	for _, c := range [][3]string{
		{"1-1 4-5", "6-6 3-6", "Teen Wong beats Day Wong"},
		{"1-2 2-4", "4-4 2-6", "Gee Joon pair beats 6"},
		{"6-6 4-4", "6-6 2-6", "both are Teen Gong: a copy"},
		{"6-6 1-6", "6-6 2-5", "both are 9 with Teen as the best tile: a copy"},
		{"5-5 4-6", "5-6 4-5", "zero against zero is always a copy"},
		{"2-4 1-4", "1-2 2-3", "both are 8, and Gee Joon (2-4) outranks Chop Ng (2-3)"},
	} {
		a, b := must(ParseHand(c[0])), must(ParseHand(c[1]))
		if got := GeeByFace.Reason(a, b); got != c[2] || GeeByFace.Reason(b, a) != got {
			t.Errorf("%v: got %q", c, got)
		}
	}
}

func TestClasses(t *testing.T) {
	var sizes [ClassCount]int
	holdings := 0
	for h := range Holdings() {
		holdings++
		sizes[h.Class()]++
		for i, s := range h.Settings() {
			if s.Holding() != h || !GeeLast.Equal(s, h.Class().Holding().Setting(i)) || GeeByFace.Compare(s.front, s.rear) > 0 {
				t.Fatalf("%v: setting %d is %v", h, i, s)
			}
		}
	}
	for c, size := range sizes {
		if size != Class(c).Size() {
			t.Errorf("class %d has %d holdings, but Size is %d", c, size, Class(c).Size())
		}
	}
	if holdings != HoldingCount {
		t.Errorf("%d holdings", holdings)
	}
}
