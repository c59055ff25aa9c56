package tiengow

import (
	"maps"
	"strings"
	"testing"

	"github.com/paigow/paigow/paigow"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func tilesOf(text string) []paigow.Tile { return must(paigow.ParseTiles(text)) }

func rulesOf(options string) Rules {
	given := map[string]string{}
	for option := range strings.FieldsSeq(options) {
		key, value, _ := strings.Cut(option, "=")
		given[key] = value
	}
	return must(ParseRules(given))
}

// eachSet visits every set of some size.
func eachSet(size int, visit func(paigow.TileSet)) {
	for set := uint64(1)<<size - 1; set < 1<<paigow.TileCount; {
		visit(paigow.TileSet(set))
		low := set & -set
		set = set + low | (set^(set+low))/low>>2
	}
}

func TestThereAre84LeadsAnd61ByFace(t *testing.T) {
	counts, seen := map[Kind][2]int{}, map[string]bool{}
	for size := 1; size <= 5; size++ {
		eachSet(size, func(set paigow.TileSet) {
			c, err := Combine(listed(set)...)
			if (err == nil) != (combinationOf(set) != nil) {
				t.Fatalf("%s by its faces: %v", spaced(set), err)
			}
			if err == nil {
				n := counts[c.Kind()]
				n[0]++
				if !seen[spaced(set)] {
					n[1]++
				}
				counts[c.Kind()], seen[spaced(set)] = n, true
			}
		})
	}
	want := map[Kind][2]int{
		CivilSingle: {22, 11}, MilitarySingle: {10, 10}, CivilPair: {11, 11}, MilitaryPair: {4, 4}, MixedPair: {16, 8},
		GeeJoon: {1, 1}, CivilTriple: {8, 8}, MilitaryTriple: {8, 4}, Quartet: {4, 4},
	}
	if !maps.Equal(counts, want) || len(combinations) != 84 || len(seen) != 61 {
		t.Errorf("%d leads, %d by face: %v", len(combinations), len(seen), counts)
	}
	for _, text := range []string{"6-6 2-6", "1-1 3-6", "2-4 3-3", "5-5 5-5 3-3 3-3"} {
		if _, err := Combine(tilesOf(text)...); err == nil || !strings.Contains(err.Error(), "cannot be led") {
			t.Errorf("%s: %v", text, err)
		}
	}
}

func TestDealtWinsAmongAllHands(t *testing.T) {
	counts, hands := map[Sweep]int{}, 0
	eachSet(HandSize, func(hand paigow.TileSet) {
		hands++
		if win := dealtWinOf(hand); win != "" {
			counts[win]++
		}
	})
	want := (map[Sweep]int{OneRedPip: 45_045, SevenMilitary: 2_640, NoRedPip: 6_435, EightMilitary: 45})
	if hands != 10_518_300 || !maps.Equal(counts, want) {
		t.Errorf("of %d hands: %v", hands, counts)
	}
}

func TestWhatBeatsWhat(t *testing.T) {
	for _, c := range []struct{ options, best, beaten, notBeaten string }{
		{"", "1-5", "1-6", "1-5; 3-6"},
		{"", "2-3", "2-4", "1-4; 6-6"},
		{"", "2-6 3-5", "3-6 4-5", "6-6 6-6; 6-6 3-6; 1-2 2-4"},
		{"", "1-1 2-6", "6-6 4-5", "1-1 3-5; 6-6 6-6; 3-6 4-5"},
		{"", "1-3 1-4 2-3", "4-4 2-5 3-4", "6-6 6-6 3-6"},
		{"", "1-5 1-5", "6-6 6-6", "1-2 2-4"},
		{"civil-supreme=on", "1-5 1-5", "1-6 1-6", "6-6 6-6; 4-6 4-6; 1-2 2-4"},
	} {
		rules, best := rulesOf(c.options), must(Combine(tilesOf(c.best)...))
		for play := range strings.SplitSeq(c.beaten+"; "+c.notBeaten, "; ") {
			if got := rules.Beats(must(Combine(tilesOf(play)...)), best); got != (play == c.beaten) {
				t.Errorf("%s over %s: %v", play, c.best, got)
			}
		}
	}
	for _, suit := range []string{"6-6 1-1 4-4 1-3 5-5 3-3 2-2 5-6 4-6 1-6 1-5", "4-5 3-5 3-4 2-4 1-4 1-2"} {
		for i, play := range tilesOf(suit) {
			for j, best := range tilesOf(suit) {
				if DefaultRules().Beats(must(Combine(play)), must(Combine(best))) != (i < j) {
					t.Errorf("%s and %s are out of order", play, best)
				}
			}
		}
	}
	geeJoon := ofKind[GeeJoon][0]
	for _, c := range combinations {
		if DefaultRules().Beats(c, geeJoon) || DefaultRules().Beats(geeJoon, c) {
			t.Errorf("Gee Joon and %s are ranked", c)
		}
	}
}
