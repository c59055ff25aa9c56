package main

import (
	"math"
	"os"
	"strings"
	"testing"

	"github.com/paigow/paigow/cmd/paigow/internal/cli"
)

func readFile(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func object(t *testing.T, line string, more ...string) map[string]any {
	t.Helper()
	return jsonLines(t, succeed(t, "", line, append(more, "--json")...))[0]
}

func TestWaysAndValuesInWords(t *testing.T) {
	for _, c := range [][2]string{
		{"set H4 L4 1-4 gee --way testdata/high-seven.yaml", "1-3 1-2 (7) / 2-2 1-4 (9)"},
		{"set 6-6 1-1 3-6 4-5 --player optimal", "1-1 3-6 (Day Wong) / 6-6 4-5 (Teen Wong)"},
		{"odds --pay-table testdata/three-pair-push.yaml", "house edge          8.00"},
		{"odds --pay-table testdata/dragon.yaml", "7 to 2"},
		{"way show standard", "With a pair of nines: split the pair if that makes 9 in front and 9 in the rear, or better."},
		{"way show optimal --against standard", "The best reply to standard"},
		{"way diff standard unexploitable --player optimal --top 1", "Against its own best reply, unexploitable holds 2.3750%"},
		{"way review standard", "house edge against an expert  1.5741%"},
		{"set --game poker 8c 8d 4h 4s Kc Jd 2h --way testdata/harbour.yaml", "Kc Jd (King-jack)"},
		{"way show foxwoods --html", "♣"},
		{"set --game poker 8c 8d 4h 4s Kc Jd 2h --player optimal --banker-shows Ac,Qd,9h,9s,5c,3d,2s", "100.00%"},
	} {
		line, want := c[0], c[1]
		if got := succeed(t, "", line); !strings.Contains(got, want) {
			t.Errorf("%s: got %s, want %q", line, got, want)
		}
	}
}

func TestAnExceptionThatThenUndoesIsWarnedOfUntilItIsFinal(t *testing.T) {
	const file = "testdata/exception-overridden.yaml"
	if got := invoke(t, "", "way", "show", file); !strings.Contains(got.stderr,
		"line 4: rule \"Exception: Gee H6 L6 11, 7/High 9\" is undone by then") || strings.Contains(got.stdout, "Exception") {
		t.Errorf("got %+v", got)
	}
	final := scratchFile(t, "final.yaml", strings.Replace(readFile(t, file), `best rear"}`, `best rear", final: true}`, 1))
	if got := invoke(t, "", "set", "GJ H6 L6 5-6", "--way", final); !strings.Contains(got.stdout, "/ 3-3 1-2 (9): Exception") ||
		strings.Contains(got.stderr, "undone") {
		t.Errorf("got %+v", got)
	}
}

func TestSeenTilesLeaveFewerHoldings(t *testing.T) {
	// Named, the second Gee Joon tile is the one that is not held. The banker has it, and three of the other 24.
	o := object(t, "set teen 1-2 H6 1-4 --player optimal --seen teen,4-5,3-6 --banker-shows gee")["options"].([]any)[0].(map[string]any)
	if deals := o["wins"].(float64) + o["pushes"].(float64) + o["losses"].(float64); deals != 2024 {
		t.Errorf("there are %v holdings left", deals)
	}
	failsWith(t, cli.ExitBadInput, "4-5", "set", "6-6 1-1 3-6 4-5", "--player", "optimal", "--seen", "4-5")
	failsWith(t, cli.ExitBadInput, "--seen has no meaning without --player", "set", "6-6 1-1 3-6 4-5", "--seen", "5-5")
}

func TestRulesTotalTheGapBetweenTwoWays(t *testing.T) {
	diff := object(t, "way diff standard unexploitable --player optimal --by rule")
	gap, last := diff["second_house_edge"].(float64)-diff["first_house_edge"].(float64), math.Inf(1)
	for _, rule := range diff["rules"].([]any) {
		cost := rule.(map[string]any)["cost"].(float64)
		if gap -= cost; cost > last {
			t.Errorf("%v is out of order", rule)
		}
		last = cost
	}
	if math.Abs(gap) > 1e-12 {
		t.Errorf("the rules miss the gap by %g", gap)
	}
}

func TestASimulatedSideBetAgreesWithItsPrice(t *testing.T) {
	for _, file := range []string{"testdata/dragon.yaml", "fortune"} {
		r := object(t, "simulate --rounds 100000 --seed 1 --pay-table", file)
		if math.Abs(r["house_edge"].(float64)-r["exact_house_edge"].(float64)) > 4*r["standard_error"].(float64) {
			t.Errorf("%s: %v", file, r)
		}
	}
}

func TestAFilesOwnGameIsEnough(t *testing.T) {
	const file = "testdata/harbour.yaml"
	for line, want := range map[string]string{
		"way show " + file:                           "From foxwoods:",
		"set 8c 8d 4h 4s Kc Jd 2h --way " + file:     "Kc Jd (King-jack)",
		"simulate --rounds 9 --player " + file:       "poker: harbour against foxwoods",
		"set 8c 8d 4h 4s Kc Jd 2h --player foxwoods": "front / rear",
	} {
		if got := succeed(t, "", line); !strings.Contains(got, want) {
			t.Errorf("%s: got %.300s, want %q", line, got, want)
		}
	}
	failsWith(t, cli.ExitBadInput, `is for the game "poker"`, "way", "show", "--game", "tiles", file)

	d := startServing(t)
	d.shows(t, "way install "+file, "harbour")
	d.shows(t, "way install "+scratchFile(t, "heir.yaml", "extends: harbour"), "heir")
	d.shows(t, "way list --game poker", `(?s)harbour +installed.*heir +installed`)
}

func TestTheOddsOfAWayThatExtendsAnotherLeadWithWhatChanges(t *testing.T) {
	file := scratchFile(t, "ours.yaml", "extends: standard\nrules: [{pair: none, tiles: [11], play: best rear}]")
	saysInOrder(t, succeed(t, "", "odds --way", file), "from standard to ours", "players who set by standard  2.4162%", "the house loses",
		"an expert", "1.5741%", "Only if the players took up the new way too", "ours against ours")
	if got := object(t, "odds --player standard --way", file); got["change"] != nil {
		t.Errorf("with a player named, got %v", got)
	}
}

func TestSimulatedPlayersDoNotTakeUpAChangedWay(t *testing.T) {
	way := scratchFile(t, "mine.yaml", "extends: standard\nrules: [{name: Keep, pair: GJ, play: keep}]")
	run := object(t, "simulate --rounds 100 --way", way)
	exact := run["exact"].(map[string]any)["house_edge"]
	change := object(t, "odds --way", way)["change"].(map[string]any)["against_old_players"].(map[string]any)
	if run["player"] != "standard" || math.Abs(exact.(float64)-change["after"].(float64)) > 1e-12 {
		t.Errorf("%v gives up %v, and odds has %v", run["player"], exact, change)
	}
	if run := object(t, "simulate --rounds 100 --way", way, "--player", way); run["player"] != "mine" {
		t.Errorf("the player is %v", run["player"])
	}
}
