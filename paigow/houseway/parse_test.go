package houseway

import (
	"bytes"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"github.com/paigow/paigow/internal/waylang"
)

func overStandard(rules ...string) string {
	return "extends: standard\nrules:\n  - " + strings.Join(rules, "\n  - ") + "\n"
}

func TestTheLanguage(t *testing.T) {
	for text, plays := range map[string][]string{
		overStandard("{tiles: [12|2, GJ, 5, 6], play: 7/9}"):                      {"TD GJ 5 6 7/9"},
		overStandard("{tiles: 'Teen or day, gee joon, chop ng 3-3', play: 7/9}"):  {"TD GJ 5 H6 7/9", "TD GJ 5 L6 8/8"},
		overStandard("{tiles: 天、至尊雜五 long six, play: ７/９}"):                       {"12 GJ 5 H6 7/9"},
		overStandard("{tiles: [heaven, gee jun, mixed five, high 6], play: 7/9}"): {"12 GJ 5 H6 7/9"},
		overStandard("{play: the largest with the smallest}"):                     {"11 10 5 H4 5/5", "12 2 9 8 4/7"},
		overStandard("{play: small with small making 7|8|9}"): {"11 10 5 H4 1/9", "11 10 5 6 6/6",
			"11 H10 H4 L4 1/8"},
		overStandard("{pair: none, play: [best tile in the rear, best rear]}"): {"H4 11 L10 5 1/9", "H8 L10 11 7 7/9"},
		overStandard("{pair: [GJ, 4], play: split}"): {"GJ GJ 10 11 6/7", "H4 H4 10 11 4/5",
			"H4 H4 11 11 pair/pair"},
		overStandard("{pair: two, tiles: [12], play: split}"):                         {"12 12 9 9 Wong/Wong", "2 2 9 9 pair/pair"},
		overStandard("{tiles: [any, big, 5], play: [not 5 in front, total 10+]}"):     {"11 10 5 H4 4/6"},
		overStandard("{tiles: [H4, 11, 10, 5], play: 0 to 1 / 9+ or gong/wong}"):      {"11 10 5 H4 1/9"},
		"extends: best-front\nthen: [{if: front below 6, play: more points in rear}]": {"11 10 5 H4 4/6", "11 10 5 6 6/6"},
	} {
		checkPlays(t, must(Parse("", []byte(text), nil)), plays...)
	}
}

func TestFaultyRules(t *testing.T) {
	for text, want := range map[string]string{
		"":                                        "line 1: the way is empty",
		"- a\n- b":                                "line 1: a way is written as keys and values",
		"name: a\nrule: []":                       `line 2: unknown key "rule"`,
		"name: a\nname: b":                        "line 2: name is given twice",
		"name: a\nName: b":                        "line 2: a way has the key name twice",
		"name: a\nrules:\n\t- play: keep":         "line 3: found character",
		"extends: standard\n---\nname: b":         "line 2: it holds more than one YAML document",
		"name: a\nextends: nobody":                `line 2: extends nobody: there is no way named "nobody"`,
		"name: a\nrules:\n  play: keep":           "line 2: rules are a list",
		"name: a\nrules:\n  - play: keep":         "line 3: no rule covers 6-6 1-1 4-4 1-3, ",
		"rules: &r\n  - play: keep\n    then: *r": "contains itself",
		"rules: " + strings.Repeat("[{play: keep, then: ", 10) + strings.Repeat("}]", 10): "nested more than 8 deep",
		"name: a: b":        "line 1: mapping values",
		"name: a\nextends:": "line 2: extends needs the name",
		"PK\x03\x04":        "save the way's table as CSV",

		overStandard("play: keep\n    plya: x"):                `line 4: unknown key "plya"`,
		overStandard("play: keep\n    tiles: [H9]"):            `line 4: unknown tile "H9"`,
		overStandard("play: keep\n    tiles: [12, 12, 12]"):    "line 4: no holding has the tiles",
		overStandard("play: keep\n    tiles: [2, 4, 5, 6, 7]"): "line 4: tiles lists one to four tiles, not 5",
		overStandard("play: best frnot"):                       `line 3: unknown play "best frnot"`,
		overStandard("play: 7/13"):                             `line 3: unknown hand "13"`,
		overStandard("play: keep,"):                            "line 3: a comma has nothing",
		overStandard("play: keep or better"):                   `line 3: "or better" goes after points`,
		overStandard("play: same points"):                      "belongs under then",
		overStandard("name: idle"):                             "line 3: a rule needs either play or consider",
		overStandard("consider: not best front"):               "a consider rules out",
		overStandard("tiles: [H8, H10, 11, H7]\n    play: 6/9"): "line 4: the tiles of rule \"tiles H8, H10, 11, H7; play 6/9\" " +
			"cannot make 6/9: 4-4 5-5 5-6 1-6 can make 8/8, 7/9, 1/5",

		overStandard(slices.Repeat([]string{"play: keep"}, 500+1)...): "at most 500 rules",
		overStandard("play: " + strings.Repeat("keep OR\t", 2500+1)):  "at most 2500 tiles and terms",
	} {
		if _, err := Parse("w.yaml", []byte(text), nil); err == nil || !strings.HasPrefix(err.Error(), "w.yaml: ") ||
			!strings.Contains(err.Error(), want) {
			t.Errorf("%.80q:\n got %v\nwant %s", text, err, want)
		}
	}
}

func TestWarnings(t *testing.T) {
	way := must(Parse("w.yaml", []byte(overStandard(
		"{name: Insist, tiles: [12, 12, 2, 2], play: split}",
		"{name: Shadowed, tiles: [12, 12, 2, 2], play: keep}",
		"{name: Unreachable, tiles: [11, 11, any], play: wong/wong}",
	)), nil))
	checkPlays(t, way, "12 12 2 2 4/4")
	want := []string{
		`w.yaml: line 3: rule "Insist" plays a setting that is not worth playing: ` +
			`6-6 1-1 (4) / 6-6 1-1 (4), where 1-1 1-1 (Day pair) / 6-6 6-6 (Teen pair) is better`,
		`w.yaml: line 4: rule "Shadowed" never fires`,
		`w.yaml: line 5: rule "Unreachable" never fires`,
	}
	if !slices.Equal(way.Warnings(), want) {
		t.Errorf("got %q", way.Warnings())
	}
}

func TestLoadFollowsExtends(t *testing.T) {
	files := fstest.MapFS{
		"pit/night.yaml": {Data: []byte("extends: ../day")},
		"day.csv":        {Data: []byte(exported("canberra"))},
		"a.yaml":         {Data: []byte("extends: b.yaml")},
		"b.yaml":         {Data: []byte("name: b\nextends: a")},
	}
	read := func(path string) ([]byte, error) { return fs.ReadFile(files, filepath.ToSlash(path)) }
	loader := waylang.Loader[*Way]{Read: read, Named: Named, Parse: Parse}
	if way := must(loader.Load("pit/night.yaml")); way.Name() != "night" || differences(way, must(Named("canberra"))) != 0 {
		t.Errorf("%s is not the way that it extends", way.Name())
	}
	if _, err := loader.Load("a.yaml"); err == nil ||
		!strings.Contains(err.Error(), "b.yaml: line 2: extends a: a cycle: a.yaml extends b.yaml extends a.yaml") {
		t.Errorf("got %v", err)
	}
}

func exported(name string) string {
	var table strings.Builder
	if err := must(Named(name)).WriteCSV(&table); err != nil {
		panic(err)
	}
	return table.String()
}

func TestFilesAsWindowsAndSpreadsheetsSaveThem(t *testing.T) {
	table, rules := exported("generic"), "# Brennan’s\n"+string(must(shippedFiles.ReadFile("ways/generic.yaml")))
	rows := strings.Split(strings.TrimSpace(table), "\n")
	slices.Reverse(rows[1:])
	utf16 := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder()
	for name, text := range map[string]string{
		"plain":      table,
		"any order":  strings.Join(append(rows, rows[1]), "\r"),
		"excel":      "\ufeff" + strings.ReplaceAll(table, "\n", ",\r\n") + ",,,\r\n",
		"semicolons": "sep=;\nOur way;;\n\n" + strings.ToUpper(strings.ReplaceAll(table, ",", " ; ")),
		"synonyms":   strings.Replace(table, "tiles,front,rear", "Hand,Front Tiles,High hand", 1),
		"glossed":    strings.Replace(table, "tiles,front,rear", "Steine (Tiles),前手（Front）,後手 Rear", 1),
		"pips":       strings.NewReplacer("6-6", "12", "5-6", "11", "1-1", "2", "4-4", "H8").Replace(table),
		"no clue":    strings.NewReplacer("6-6", "12", "5-6", "11", "4-4", "H8").Replace(table),
		"halves":     strings.ReplaceAll(table, "-", ""),
		"swapped":    strings.Replace(table, "front,rear", `"rear","front"`, 1),
		"unicode":    must(utf16.String(strings.ReplaceAll(table, ",", "\t"))),
		"notepad":    must(utf16.String(strings.ReplaceAll(rules, "\n", "\r\n"))),
	} {
		if way, err := Parse("", []byte(text), nil); err != nil || differences(way, must(Named("generic"))) != 0 {
			t.Errorf("%s: %v", name, err)
		}
	}
	ansi := must(charmap.Windows1252.NewEncoder().String(rules))
	if _, err := Parse("", []byte(ansi), nil); err == nil || !strings.Contains(err.Error(), "save the file as UTF-8") {
		t.Errorf("a way in Windows-1252 gave %v", err)
	}
}

func TestFaultyTables(t *testing.T) {
	table := exported("standard")
	const first = "6-6 6-6 1-1 1-1,1-1 1-1,6-6 6-6\n"
	for _, c := range []struct{ old, new, want string }{
		{first, "", "line 3620: the table ends with 1 of the 3620 classes missing: 6-6 6-6 1-1 1-1"},
		{first, first + "1-1 1-1 6-6 6-6,6-6 1-1,6-6 1-1\n", "line 3: 6-6 1-1 (4) / 6-6 1-1 (4) conflicts with line 2"},
		{first, "6-6 6-6 1-1 1-1,1-1 2-2,6-6 6-6\n",
			"line 2: 1-1 2-2 / 6-6 6-6 are not the tiles 6-6 6-6 1-1 1-1, which can make pair/pair, 4/4"},
		{first, "6-6 6-6 1-1 5-7,1-1 1-1,6-6 6-6\n", "line 2: 5-7 is not a Chinese tile"},
		{first, "6-6 6-6 1-1 1-1,1-1 1-1\n", "line 2: a hand is two tiles"},
		{first, "\"" + first, "line 2: a cell opens with a quote"},
		{"rear\n", "other\n", "line 1: a way's table needs a header row"},
		{"rear\n", "rear,front\n", "line 1: there are two columns named front"},
	} {
		if _, err := Parse("w.csv", []byte(strings.Replace(table, c.old, c.new, 1)), nil); err == nil ||
			!strings.Contains(err.Error(), "w.csv: "+c.want) {
			t.Errorf("got %v\nwant %s", err, c.want)
		}
	}
	poor := must(Parse("w.csv", []byte(strings.Replace(table, first, "6-6 6-6 1-1 1-1,6-6 1-1,6-6 1-1\n", 1)), nil))
	if len(poor.Warnings()) != 1 ||
		!strings.HasPrefix(poor.Warnings()[0], "w.csv: line 2: the table plays a setting that is not worth playing") {
		t.Errorf("got %q", poor.Warnings())
	}
}

// Whatever compiles can be stored and read back.
func FuzzParse(f *testing.F) {
	f.Add([]byte(overStandard("{name: x, pair: T/D, tiles: [H6+, small], if: front below chong 3, play: [split, 6/8 or better], then: " +
		"[{play: same points}]}")))
	f.Add([]byte(overStandard("{play: 'largest with best making 7 to 9 in front, prefer not total 3|4+'}")))
	f.Add([]byte("tiles;front;rear\n6-6 6-6 1-1 1-1;1-1 1-1;6-6 6-6\n"))
	f.Fuzz(func(t *testing.T, data []byte) {
		_ = new(Way).UnmarshalBinary(data)
		way, err := Parse("", data, nil)
		if err != nil {
			return
		}
		stored, back := must(way.MarshalBinary()), new(Way)
		if err := back.UnmarshalBinary(stored); err != nil || !bytes.Equal(must(back.MarshalBinary()), stored) {
			t.Fatalf("it does not read back: %v", err)
		}
	})
}

// The costliest file that the limits allow: every term is tried on every class.
func BenchmarkParseAtTheLimits(b *testing.B) {
	rule := "play: " + strings.Repeat("largest with smallest or ", 8) + "keep, wong/0"
	text := []byte(overStandard(slices.Repeat([]string{rule}, 2500/11)...))
	for b.Loop() {
		must(Parse("", text, nil))
	}
}
