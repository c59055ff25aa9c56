package paigow

import (
	"slices"
	"strings"
	"testing"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestEveryWayOfTypingTiles(t *testing.T) {
	for text, want := range map[string]string{
		"6-6 5-4 4:6 [2|6] 53":                   "6-6 4-5 4-6 2-6 3-5",
		" teen,DAY , Gee\tmooy\u00a0H8":          "6-6 1-1 1-2 5-5 4-4",
		"l7 L7 h10 gj":                           "2-5 3-4 5-5 1-2",
		"gee 1-2":                                "2-4 1-2",
		"Gee Joon gee-joon":                      "1-2 2-4",
		"chop gow ChopGow chop_ng gee 1-1":       "3-6 4-5 1-4 1-2 1-1",
		"[ 4 | 5 ][6|6] 1–3 21":                  "4-5 6-6 1-3 1-2",
		"天 地 人 和 鵝 梅 長三 板凳":                      "6-6 1-1 4-4 1-3 1-3 5-5 3-3 2-2",
		"天牌地牌、长三斧头，至尊 杂九牌":                       "6-6 1-1 3-3 5-6 1-2 3-6",
		"二四丁三 短十一短十 梅花 铜锤六":                      "2-4 1-2 5-6 4-6 5-5 1-5",
		"tian dei ren ngor heaven goose":         "6-6 1-1 4-4 1-3 6-6 1-3",
		"gee jun teen day bot ng":                "1-2 6-6 1-1 2-6 1-4",
		"H2 L2 H0 L0 high 8, low 8":              "6-6 1-1 5-5 4-6 4-4 2-6",
		"high eight mixed nine long six low ten": "4-4 3-6 3-3 4-6",
		"６-６，４－５ 2/6 5/6":                        "6-6 4-5 2-6 5-6",
		"🂓🁫 🂃\ufe0f 🁡":                           "6-6 1-1 4-4 6-6",
		"12 11 9 H8":                             "6-6 5-6 3-6 4-4",
		"12 11 45 H8":                            "1-2 1-1 4-5 4-4",
		"":                                       "",
	} {
		tiles, err := ParseTiles(text)
		if got := joinFaces(tiles...); err != nil || got != want {
			t.Errorf("%q: got %q, %v; want %q", text, got, err, want)
		}
	}
}

func TestBadTilesNameTheCause(t *testing.T) {
	for text, want := range map[string]string{
		"5-7 6-6 1-1 2-2":     "5-7 is not a Chinese tile",
		"0-1 6-6 1-1 2-2":     "0-1 is not a Chinese tile",
		"6-6 6-6 6-6 1-1":     "only two 6-6",
		"4-5 5-4 6-6 1-1":     "only one 4-5 tile; it pairs with 3-6",
		"teen teen 6-6 1-1":   "only two Teen",
		"8 6-6 1-1 2-2":       "write H8 or L8",
		"H8 11 H10 L8":        "could be halves or pips",
		"6-6 4-5 12 5-6":      "write 1-1 or 5-6",
		"9 45 11 2-2":         "could be halves or pips",
		"天 地 人 龍":             `"龍" is not a tile`,
		"🀱 6-6 1-1 2-2":       "0-0 is not a Chinese tile",
		"chop 6-6 1-1 2-2":    `"chop" is not a tile`,
		"[4|5 6-6":            "is not a tile",
		"6-6 1-1 2-2":         "a holding is four tiles, but \"6-6 1-1 2-2\" has 3",
		"6-6 1-1 2-2 3-3 4-4": "has 5",
	} {
		if _, err := ParseHolding(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

func TestANotationSettlesElevenAndTwelve(t *testing.T) {
	const text = "H8 11，12 1-1 [11]"
	var clues Clues
	if clues.Add(text); clues != (Clues{Codes: 1, Doubtful: 2}) || clues.Notation() != 0 {
		t.Errorf("got %+v", clues)
	}
	for notation, want := range map[Notation]string{0: text, InPips: "H8 5-6 6-6 1-1 [11]", InHalves: "H8 1-1 1-2 1-1 [11]"} {
		if got := notation.Rewrite(text); got != want {
			t.Errorf("%v: got %q, want %q", notation, got, want)
		}
	}
}

func TestSplitMatchesByFace(t *testing.T) {
	holding := must(NewHolding(1, 23, 31, 30)) // the second 6-6, and 4-5
	for text, want := range map[string]string{
		"6-6 4-5":       "6-6 4-5 (Teen Wong) / 1-2 2-4 (Gee Joon pair)",
		"gee gee":       "6-6 4-5 (Teen Wong) / 1-2 2-4 (Gee Joon pair)",
		"gee 1-2":       "6-6 4-5 (Teen Wong) / 1-2 2-4 (Gee Joon pair)",
		"chop gow, 2-4": "4-5 2-4 (5) / 6-6 1-2 (8)",
		"3-6 6-6":       "3-6 is not in the holding 6-6 4-5 1-2 2-4",
		"6-6 6-6":       "there is only one 6-6 in the holding 6-6 4-5 1-2 2-4",
	} {
		setting, err := holding.ParseSplit(text)
		got := setting.String()
		if err != nil {
			got = err.Error()
		} else if setting.Holding() != holding {
			t.Errorf("%q changed the tiles", text)
		}
		if got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
	if _, err := holding.Split(200, 1); err == nil {
		t.Error("tile 200 was accepted")
	}
}

func TestASettingNeedsOneSetOfTiles(t *testing.T) {
	wong, gong := must(ParseHand("6-6 4-5")), must(ParseHand("6-6 4-4"))
	if a, b := must(NewSetting(wong, gong)), must(NewSetting(gong, wong)); a.String() != b.String() || a.Rear().Value() != Wong {
		t.Errorf("got %v and %v", a, b)
	}
	if _, err := NewSetting(wong, wong); err == nil {
		t.Error("two 4-5 tiles were accepted")
	}
}

func TestParsingDoesNotAllocate(t *testing.T) {
	if n := testing.AllocsPerRun(10, func() { must(ParseSetting("6-6 [4|5]", "Chop Bot, h10")) }); n != 0 {
		t.Errorf("%v allocations", n)
	}
}

func FuzzParseTiles(f *testing.F) {
	for _, seed := range []string{"6-6 4:5 [2|6] 56", "gee joon,L7 chop gow", "[", "[]", "1–3 \xff"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		tiles, err := ParseTiles(text)
		if err != nil {
			return
		}
		if len(slices.Compact(slices.Sorted(slices.Values(tiles)))) != len(tiles) {
			t.Fatalf("%q gave a tile twice", text)
		}
		if again, err := ParseTiles(joinFaces(tiles...)); err != nil || joinFaces(again...) != joinFaces(tiles...) {
			t.Fatalf("%q does not read back: %v", text, err)
		}
	})
}

func BenchmarkParseSetting(b *testing.B) {
	for b.Loop() {
		must(ParseSetting("5-6 2-6", "6-6 4-5"))
	}
}
