package main

import (
	"encoding/json"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/paigow/paigow/cmd/paigow/internal/cli"
	"github.com/paigow/paigow/paigow/advice"
)

// succeed runs a command line that must work, and returns its output.
func succeed(t *testing.T, stdin, line string, more ...string) string {
	t.Helper()
	got := invoke(t, stdin, append(strings.Fields(line), more...)...)
	if got.status != cli.ExitDone {
		t.Fatalf("%s: %+v", line, got)
	}
	return got.stdout
}

func jsonLines(t *testing.T, text string) (objects []map[string]any) {
	t.Helper()
	for line := range strings.Lines(text) {
		var object map[string]any
		if err := json.Unmarshal([]byte(line), &object); err != nil {
			t.Fatalf("%q: %v", line, err)
		}
		objects = append(objects, object)
	}
	return objects
}

func scratchFile(t *testing.T, name, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestAdviceInWords(t *testing.T) {
	for line, want := range map[string]string{
		"set 6-6 4-5 2-6 5-6":                                     "5-6 2-6 (9) / 6-6 4-5 (Teen Wong): Only one setting is worth playing\n",
		"set teen,gee,H6,14 --way canberra":                       "6-6 1-4 (7) / 3-3 1-2 (9): 7/9 with Gee Joon",
		"set teen gee H6 1-4 --player optimal --banking":          "1-4 1-2 (8) / 6-6 3-3 (8)  44.87%  40.62%  14.51%  +0.2813",
		"set --game poker --way trump-plaza 8c 8d 4h 4s Kc Jd 2h": "Kc Jd (",
		"compare 6-6,4-5 1-1,3-6":                                 "first wins (Teen Wong beats Day Wong)",
		"compare 1-2 1-4 / 2-4 2-3":                               "the banker takes it",
		"compare 1-2 1-4 2-4 2-3 --option gee-by-face=true":       "second wins",
		"compare --game poker As 2c 3d 4h 5s / 2h 3h 4c 5c 6d":    "first wins",
		"odds":                                                        "wins    216,236,280   29.3687%",
		"odds --player optimal --banking":                             "-0.2494% of the wager",
		"odds --option preset=california":                             "a fee of 1.00 on a wager of 25.00, Gee Joon by face",
		"odds --pay-table fortune":                                    "7.7656% of the wager",
		"way list":                                                    "\nunexploitable ",
		"way show generic-exceptions":                                 "From generic:",
		"way show canberra --html":                                    `<use href="#tile-6-6"`,
		"way diff standard standard":                                  "agree on every holding",
		"way diff standard canberra --top 1":                          "* ",
		"simulate --rounds 1e4 --seed 1":                              "2.4162%",
		"simulate --rounds 9 --seats 7 --bank rotate":                 "A round as banker, with a stake of 175.00",
		"simulate --rounds 1,000 --bankroll 100 --hands 50":           "20 sessions of 50 rounds",
		"simulate --rounds 9 --game poker --option variant=ez":        "no commission, variant ez",
		"simulate --rounds 9 --game block --bot random,random,random": "block: 3 seats",
	} {
		if got := succeed(t, "", line); !strings.Contains(got, want) {
			t.Errorf("%s: want %q in\n%.2000s", line, want, got)
		}
	}
}

func TestAdviceRefusesBadInput(t *testing.T) {
	for line, want := range map[string]string{
		"set":                                "give a holding",
		"set 6-6 4-5 2-6 5-7":                "5-7 is not a Chinese tile",
		"set - --way nowhere":                "neither a file nor a shipped way",
		"set - --game draw":                  "not one of tiles, poker",
		"set - --game poker --option whel=x": "foul, preset, short-co-bank, variant, wheel",
		"compare 6-6":                        "give two hands",
		"odds --commission 5":                "not a rate",
		"odds --commission 4% --option commission=3%":               "commission is given twice",
		"odds --option banking":                                     "KEY=VALUE",
		"odds --pay-table lucky":                                    "neither a file nor a shipped pay table",
		"way solve --commission 200%":                               "not between 0% and 100%",
		"way export .":                                              "directory",
		"simulate --rounds 0":                                       "above zero",
		"simulate --rounds 1.5":                                     "whole number",
		"simulate --seats 0":                                        "1 to 7 seats",
		"simulate --shard 0/2 --seed 1":                             "from 1/n to n/n",
		"simulate --shard 1/2":                                      "needs --seed",
		"simulate --game draw --way standard":                       "--way has no meaning for draw",
		"simulate --game draw --bot clever":                         "clever",
		"simulate --game poker --option variant=ez --commission 5%": "takes no commission",
		"simulate merge -":                                          "not the whole output",
	} {
		if got := invoke(t, "", strings.Fields(line)...); got.status != cli.ExitBadInput || !strings.Contains(got.stderr, want) ||
			got.stdout != "" {
			t.Errorf("%s: got %+v, want %q", line, got, want)
		}
	}
}

func TestABadLineDoesNotStopTheRest(t *testing.T) {
	got := invoke(t, "\ufeff6-6 4-5 2-6 5-6\r\n\r\n6-6 9\r\nday day H7 L7", "set", "-", "--json")
	lines := jsonLines(t, got.stdout)
	if got.status != cli.ExitBadInput || len(lines) != 3 || !strings.Contains(got.stderr, "line 3:") {
		t.Fatalf("got %+v", got)
	}
	if !reflect.DeepEqual(lines[0]["front"], []any{"5-6", "2-6"}) || lines[1]["line"] != 3.0 ||
		lines[2]["rule"] != "Split Teens or Days for 6/8 or 3/Wong" {
		t.Errorf("got %v", lines)
	}
	for i, line := range jsonLines(t, succeed(t, "6-6 4-5 / 1-1 3-6\n5-5 4-6 / 5-6 4-5\n1-1 3-6/gee gee\n", "compare - --json")) {
		if line["winner"] != []string{"first", "copy", "second"}[i] {
			t.Errorf("line %d: %v", i+1, line)
		}
	}
}

func TestOddsOfWaysAndPayTablesInFiles(t *testing.T) {
	table := scratchFile(t, "ours.csv", succeed(t, "", "way export best-rear"))
	got := jsonLines(t, succeed(t, "", "odds --json --way", table))[0]
	if got["wins"] != 221_111_048.0 || got["deals"] != 736_281_000.0 || math.Abs(got["house_edge"].(float64)-0.028192) > 5e-7 {
		t.Errorf("got %v", got)
	}

	idle := invoke(t, "", "odds", "--way", scratchFile(t, "idle.yaml", "extends: standard\nrules:\n  - play: wong/0\n"))
	if idle.status != cli.ExitDone || !strings.Contains(idle.stderr, "idle.yaml: line 3: rule \"play wong/0\" never fires") {
		t.Errorf("got %+v", idle)
	}

	const pays = "name: ours\nbet: pair-fortunes\n" +
		"pays: {gee-joon-and-teen: 299, two-pairs: 25, gee-joon: 8, mixed-pair: 4, identical-pair: 3}\n"
	if got := succeed(t, "", "odds --pay-table", scratchFile(t, "ours.yaml", pays)); !strings.Contains(got, "5.3003%") {
		t.Errorf("got %s", got)
	}
	if got := invoke(t, "", "odds", "--pay-table",
		scratchFile(t, "half.yaml", strings.Replace(pays, ": 3", ": 2.500", 1))); got.status != cli.ExitBadInput {
		t.Errorf("2.500 to 1 gave %+v", got)
	}
}

func TestMergedShardsAreTheWholeRun(t *testing.T) {
	const line = "simulate --rounds 20000 --seed 5 --seats 3 --bank rotate --bankroll 200 --hands 40"
	first, second := succeed(t, "", line+" --shard 1/2"), succeed(t, "", line+" --shard 2/2")
	whole := jsonLines(t, succeed(t, "", line+" --json"))[0]
	merged := jsonLines(t, succeed(t, second, "simulate merge --json -", scratchFile(t, "1.json", first)))[0]
	whole["seconds"] = merged["seconds"]
	if !reflect.DeepEqual(whole, merged) || whole["rounds"] != 20000.0 {
		t.Errorf("whole  %v\nmerged %v", whole, merged)
	}
	for input, want := range map[string]string{first: "shard 2/2 is missing", first + first: "shard 1/2 is given twice"} {
		if got := invoke(t, input, "simulate", "merge", "-"); got.status != cli.ExitBadInput || !strings.Contains(got.stderr, want) {
			t.Errorf("got %+v, want %q", got, want)
		}
	}
}

func TestEveryGameSimulates(t *testing.T) {
	for _, game := range []string{"tiles", "poker", "draw", "block", "partnership", "matador", "basic-trains", "mexican-train"} {
		line, key := "simulate --json --rounds 50 --game "+game, "house_edge"
		if game != string(advice.Tiles) && game != string(advice.Poker) {
			line, key = line+" --bot random", "blocked"
		}
		if got := jsonLines(t, succeed(t, "", line))[0]; got["rounds"] != 50.0 || got["seconds"] == nil || got[key] == nil {
			t.Errorf("%s: got %v", game, got)
		}
	}
}
