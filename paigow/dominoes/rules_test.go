package dominoes

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/paigow/paigow/internal/option"
	"github.com/paigow/paigow/paigow/phrase"
)

func TestSets(t *testing.T) {
	for set, want := range map[Set][2]int{{6, false}: {28, 168}, {9, false}: {55, 495}, {12, false}: {91, 1092}, {18, true}: {380, 6840}} {
		if h := handOf(set.Tiles()); [2]int{len(h.tiles()), int(h.pips)} != want {
			t.Errorf("%s has %d tiles and %d pips, want %v", set, len(h.tiles()), h.pips, want)
		}
	}
	if got := fmt.Sprint(Set{2, true}.Tiles()); got != "[0-0 0-1 0-2 1-1 1-2 2-2 0-0 0-1 0-2 1-1 1-2 2-2]" {
		t.Errorf("start order: %s", got)
	}
}

func TestParseTile(t *testing.T) {
	for _, text := range []string{"3-12", "12-3", " 3:12", "[12|3]"} {
		var tile Tile
		if err := tile.UnmarshalText([]byte(text)); err != nil || string(must(tile.MarshalText())) != "3-12" {
			t.Errorf("%q is %s, %v", text, tile, err)
		}
	}
	for _, text := range []string{"", "35", "3-", "3-19", "-1-2", "a-b", "1-2-3"} {
		_, err := ParseTile(text)
		refused(t, err, "is not a tile")
	}
}

// With below(n) always 0, step 6 of the fair shuffle moves the first tile to the
// end and every other tile up one place.
func TestTheShuffleIsTheFairOne(t *testing.T) {
	var asked []int
	d := must(rulesOf("draw").Deal(Match{}, func(n int) int {
		asked = append(asked, n)
		return 0
	}))
	_, boneyard := d.Dealt()
	got := fmt.Sprint(d.View(1).Hand, d.View(2).Hand, boneyard[0], boneyard[13])
	if got != "[0-1 0-2 0-3 0-4 0-5 0-6 1-1] [1-2 1-3 1-4 1-5 1-6 2-2 2-3] 2-4 0-0" {
		t.Errorf("dealt %s", got)
	}
	slices.Reverse(asked)
	if len(asked) != 27 || asked[0] != 2 || asked[26] != 28 || !slices.IsSorted(asked) {
		t.Errorf("asked for %v", asked)
	}
}

func TestOptionsAreSpelledOut(t *testing.T) {
	for table, want := range map[string]string{
		"draw": "deals:none doubled:false draw-limit:none hand-size:7 opening:highest " +
			"refill:false reserve:0 seats:2 set:6 target:100",
		"block seats=4 deals=3": "deals:3 doubled:false hand-size:5 opening:highest seats:4 set:6 target:none",
		"partnership": "deals:none doubled:false hand-size:7 opening:highest-then-any seats:4 " +
			"set:6 target:100",
		"matador preset=simple": "crosswise:false deals:1 doubled:false draw-limit:1 hand-size:5 opening:lot " +
			"refill:false reserve:0 seats:2 set:6 target:none",
		"basic-trains seats=2": "bonus:120 deals:1 doubled:false hand-size:20 seats:2 set:12 stock:true target:none",
		"basic-trains preset=celko": "bonus:0 deals:none doubled:false hand-size:22 seats:4 set:12 " +
			"stock:false target:120",
		"mexican-train":                               "deals:13 double-blank:0 doubled:false hand-size:15 seats:4 set:12",
		"mexican-train double-blank=0":                "deals:13 double-blank:0 doubled:false hand-size:15 seats:4 set:12",
		"mexican-train double-blank=50 set=9 seats=2": "deals:10 double-blank:50 doubled:false hand-size:15 seats:2 set:9",
		"bergen": "block:lightest brake:false deal-points:1 deals:none doubled:false " +
			"draw-limit:none hand-size:6 opening:highest reserve:0 seats:2 set:6 target:15",
		"bergen preset=pagat seats=4": "block:american brake:true deal-points:2 deals:none doubled:false " +
			"draw-limit:none hand-size:5 opening:lowest reserve:2 seats:4 set:6 target:10",
		"sebastopol": "arms:4 block:less-own deals:none doubled:false draw:false hand-size:7 seats:4 " +
			"set:6 target:100",
		"sebastopol preset=cyprus seats=10": "arms:8 block:less-own deals:none doubled:false draw:true hand-size:5 seats:10 " +
			"set:9 target:100",
		"blind seats=3": "block:pips deals:none doubled:false doubles:up hand-size:9 hands:all " +
			"run:until-miss seats:3 set:6 target:100",
		"all-fives": "block:others deals:none divide:false doubled:false hand-size:9 hands:9-7-5 " +
			"opening:lot partners:false rounding:sum seats:2 set:6 spinner:first target:250",
		"all-fives preset=muggins seats=3": "block:others deals:none divide:false doubled:false hand-size:5 hands:7-5-5 " +
			"opening:lot partners:false rounding:sum seats:3 set:6 spinner:none target:200",
	} {
		if got := fmt.Sprint(rulesOf(table).Options()); got != "map["+want+"]" {
			t.Errorf("%s: got %s", table, got)
		}
	}
	for table, want := range map[string]int{
		"draw seats=3": 6, "basic-trains seats=10": 8, "basic-trains preset=quick": 4, "basic-trains preset=quick hand-size=6": 6,
		"mexican-train seats=5": 12, "mexican-train seats=8": 10, "mexican-train seats=9": 8, "mexican-train set=double-18": 15,
		"sebastopol preset=cyprus": 9, "blind": 14, "blind hands=8-7-6 seats=4": 6,
	} {
		if got := rulesOf(table).handSize; got != want {
			t.Errorf("%s deals %d each, want %d", table, got, want)
		}
	}
}

func TestImpossibleOptionsAreRefused(t *testing.T) {
	for table, want := range map[string]string{
		"chickenfoot":                         "choose from draw, block",
		"draw seats=5":                        "from 2 to 4",
		"draw seats=":                         "from 2 to 4",
		"partnership seats=2":                 "can only be 4",
		"draw set=10":                         "6, 7, 8, 9, 12, 15, 18",
		"draw doubled=maybe":                  "true or false",
		"draw opening=lowest":                 "highest, any",
		"draw hand-size=15":                   "need 30 tiles, and the double-6 set has 28",
		"draw hand-size=0":                    "from 1",
		"draw reserve=15":                     "reserve of 15 is larger than the boneyard of 14",
		"draw target=none":                    "a match needs an end",
		"draw target=0":                       "or none",
		"draw crosswise=true":                 `no option "crosswise"`,
		"block reserve=2":                     `no option "reserve"`,
		"draw preset=celko":                   "this game has none",
		"matador preset=celko":                "not one of simple",
		"matador seats=5":                     "at most 4",
		"basic-trains set=6":                  "one of 9, 12",
		"basic-trains hand-size=1":            "at least 2",
		"basic-trains set=9 seats=10":         "fewer than 1 deal in 10,000",
		"mexican-train set=9":                 "hand-size can be at most 13",
		"mexican-train deals=14":              "for 13 deals",
		"mexican-train target=100":            `no option "target"`,
		"mexican-train double-blank=10":       "one of 0, 25, 50",
		"sebastopol seats=5":                  "seats exactly 4",
		"sebastopol arms=8":                   "only 6 tiles to begin 8 arms",
		"all-fives partners=true":             "need seats=4",
		"all-fives divide=true rounding=none": "only rounded scores",
	} {
		_, err := parseTable(table)
		refused(t, err, want)
	}
}

func TestTheUsualTargetGivesWayToOneAskedFor(t *testing.T) {
	for table, want := range map[string]int{
		"bergen preset=pagat": 15, "bergen preset=PAGAT seats=3": 10, "bergen preset=pagat seats=3 target=15": 15,
		"bergen preset=pagat seats=3 deals=2": 0,
		"all-fives divide=true":               61, "all-fives seats=4 target=250": 250, "all-fives seats=4 deals=2": 0,
	} {
		if got := rulesOf(table).Target(); got != want {
			t.Errorf("%s goes to %d, want %d", table, got, want)
		}
	}
}

func TestASheetTakesATablesOwnOptionsAndWordsTheRules(t *testing.T) {
	rules, sheet, _ := NewSheet("draw")
	bots := true
	sheet.Options = append(sheet.Options, option.Flag("bots", &bots, ""))
	err := sheet.Read(map[string]string{"bots": "no", "seats": "3", "draw-limit": "1", "deals": "2"})
	if err != nil || bots || len(rules.Options()) != 10 {
		t.Fatalf("got %v, with bots %v and the rules %v", err, bots, rules.Options())
	}
	for _, want := range []string{"3 players each take 6 tiles", "draw up to 1 tile,", "ends after 2 deals,"} {
		if words := strings.Join(phrase.English.All(sheet.Describe()), "\n"); !strings.Contains(words, want) {
			t.Errorf("the rules do not say %q:\n%s", want, words)
		}
	}
}

func TestMatchWinners(t *testing.T) {
	for _, c := range []struct {
		table        string
		deals        int
		scores, wins []int
		want         []int
	}{
		{"draw", 5, []int{99, 20}, []int{4, 1}, nil},
		{"draw", 5, []int{20, 100}, []int{4, 1}, []int{2}},
		{"draw", maxDeals, []int{0, 0}, []int{0, 0}, []int{1, 2}},
		{"partnership target=50", 2, []int{9, 50, 9, 50}, []int{1, 1, 1, 1}, []int{2, 4}},
		{"matador preset=simple", 1, []int{0, 0}, []int{0, 1}, []int{2}},
		{"matador preset=simple", 1, []int{0, 0}, []int{0, 0}, []int{1, 2}},
		{"basic-trains seats=2", 1, []int{0, 0}, []int{0, 0}, nil},
		{"basic-trains seats=2", 2, []int{5, 0}, []int{1, 0}, []int{1}},
		{"basic-trains seats=2 preset=celko", 2, []int{115, 0}, []int{2, 0}, nil},
		{"mexican-train seats=3 deals=2", 2, []int{30, 40, 30}, []int{2, 0, 0}, []int{1, 3}},
	} {
		if got := rulesOf(c.table).Winners(Match{Deals: c.deals, Leader: 1, Scores: c.scores, Wins: c.wins}); !slices.Equal(got, c.want) {
			t.Errorf("%+v: the winners are %v", c, got)
		}
	}
}

func TestAMatchOrResultFromElsewhereIsRefused(t *testing.T) {
	rules := rulesOf("draw")
	_, err := rules.Deal(Match{Deals: 1, Leader: 1, Scores: []int{0, 0, 0}}, seeded(1).IntN)
	refused(t, err, "not one for 2 seats")
	_, err = rules.Score(Match{}, Result{})
	refused(t, err, "not that of a finished deal")
}
