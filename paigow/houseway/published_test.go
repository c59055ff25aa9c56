package houseway

import (
	"slices"
	"strings"
	"testing"

	"github.com/paigow/paigow/paigow"
)

// codes stand for one or more kinds, apart from the patterns under test.
var codes = map[string][]string{
	"4": {"H4", "L4"}, "6": {"H6", "L6"}, "7": {"H7", "L7"}, "8": {"H8", "L8"}, "10": {"H10", "L10"}, "TD": {"teen", "day"},
	"12": {"teen"}, "2": {"day"}, "11": {"foo"}, "9": {"chopgow"}, "5": {"chopng"},
}

func expand(tiles []string) []string {
	if len(tiles) == 0 {
		return []string{""}
	}
	choices := codes[tiles[0]]
	if choices == nil {
		choices = tiles[:1]
	}
	var all []string
	for _, choice := range choices {
		for _, rest := range expand(tiles[1:]) {
			all = append(all, choice+" "+rest)
		}
	}
	return all
}

// checkPlays takes lines of tiles, then the play, then any tile that must be in front.
func checkPlays(t *testing.T, way *Way, lines ...string) {
	t.Helper()
	for _, line := range lines {
		words := strings.Fields(line)
		for _, tiles := range expand(words[:4]) {
			holding := must(paigow.ParseHolding(tiles))
			got := way.Set(holding)
			front := kindsOf(got.Front())
			if valueNames[got.Front().Value()]+"/"+valueNames[got.Rear().Value()] != words[4] ||
				len(words) > 5 && !slices.Contains(front[:], must(paigow.ParseTile(words[5])).Kind()) {
				t.Errorf("%s, %s: got %v by %q", way.Name(), line, got, way.Rule(holding))
			}
		}
	}
}

func TestGeneric(t *testing.T) {
	checkPlays(t, must(Named("generic")),
		"H8 H8 H10 L10 8/8", "L8 L8 H10 L10 8/8", "9 9 12 2 Wong/Wong", "L7 L7 12 2 9/9 day",
		"12 12 9 11 3/Wong", "2 2 H4 L6 6/8", "12 12 H10 L4 4/pair", "GJ GJ 6 4 7/9", "H7 H7 H10 L10 0/pair",
		"12 2 6 5 7/8 day", "12 2 GJ 5 7/8 day", "12 2 8 9 Gong/Wong day", "H10 L10 8 9 8/9 ping",
		"H8 H10 11 7 8/8", "TD 6 GJ 5 8/8", "H4 L4 5 9 4/8", "H10 L6 H4 11 5/6")
}

func TestGenericExceptions(t *testing.T) {
	checkPlays(t, must(Named("generic-exceptions")),
		"TD 6 GJ 5 7/9", "GJ 5 H4 L4 7/9", "11 10 H8 7 7/9", "11 H10 H8 6 6/9", "11 H10 H8 GJ 6/9",
		"9 5 H4 L4 3/9 H4", "TD 9 8 L4 3/Gong", "9 H8 L8 7 5/7 H8", "12 2 6 5 7/8 teen", "12 2 GJ 5 7/8 teen",
		"H7 H7 H10 L10 7/7", "L7 L7 H10 L10 7/7", "H7 H7 11 10 7/8", "L7 L7 11 10 7/8",
		"H10 L10 7 9 7/9 ping")
}

func TestCanberra(t *testing.T) {
	checkPlays(t, must(Named("canberra")),
		"12 12 9 11 3/Wong", "H8 H10 11 7 7/9", "GJ 6 5 TD 7/9", "GJ H4 L4 5 7/9 H4", "GJ 4 5 10 6/9", "GJ 4 5 7 3/9",
		"H8 L8 9 L10 7/8 H8", "H6 L6 GJ 7 3/9 H6", "TD 8 9 L4 3/Gong", "H6 L6 11 5 1/7 L6", "H8 L8 9 L4 2/7 L8",
		"2 2 9 11 0/pair", "GJ GJ 6 4 0/pair", "H7 H7 TD 10 7/9", "12 2 7 9 9/Wong teen", "TD 7 8 6 4/9")
}

func TestNewZealand(t *testing.T) {
	checkPlays(t, must(Named("new-zealand")),
		"GJ GJ 6 4 7/9", "GJ GJ 6 5 8/9", "GJ GJ H6 L6 9/9", "12 12 9 11 3/Wong", "2 2 9 11 3/Wong", "12 12 6 4 6/8",
		"9 9 H10 L10 9/9", "9 9 TD 10 9/Wong", "H7 H7 10 11 7/8", "L8 L8 9 11 7/9", "H8 H8 10 11 8/9", "H6 H6 12 2 4/pair",
		"TD 7 8 6 4/9", "TD 8 9 H4 3/Gong", "TD 8 9 L4 2/Wong")
}

func TestJBEasy(t *testing.T) {
	checkPlays(t, must(Named("jb-easy")),
		"GJ GJ 6 4 7/9", "GJ GJ 6 5 8/9", "12 12 9 11 3/Wong", "5 5 12 2 7/7", "H6 H6 TD 11 7/8", "L6 L6 12 2 8/8",
		"H7 H7 H10 L10 7/7", "H8 H8 9 11 7/9", "9 9 H10 L10 9/9", "H4 H4 12 2 4/pair",
		"TD 9 6 4 0/Wong", "TD L8 7 5 2/Gong", "TD 7 6 4 0/9", "TD 7 10 5 7/7")
}
