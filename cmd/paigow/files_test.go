package main

import (
	"errors"
	"strconv"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"
	"golang.org/x/text/encoding/traditionalchinese"

	"github.com/paigow/paigow/cmd/paigow/internal/cli"
)

func TestOddsAdminAndTheConfigFileReadAPayTableAlike(t *testing.T) {
	const pays = "{name: ours, bet: pair-fortunes, pays: {gee-joon-and-teen: 3e2, two-pairs: 025, gee-joon: 8.0, mixed-pair: 4, " +
		"identical-pair: 3}}"
	config := func(pays string) string {
		return scratchFile(t, "casino.yaml", "tables: [{id: pit, pay-tables: ["+pays+"]}]")
	}

	file := scratchFile(t, "ours.yaml", pays)
	if got := succeed(t, "", "odds --pay-table", file); !strings.Contains(got, "5.2976%") {
		t.Errorf("got %s", got)
	}
	d := startServing(t, "--config", config(pays))
	d.shows(t, "table create annex --pay-table "+file, "annex")
	for _, table := range []string{"pit", "annex"} {
		d.shows(t, "table show --json "+table, `"gee-joon":"8","gee-joon-and-teen":"300",.*"two-pairs":"25"`)
	}

	const cause = "line 1: gee-joon: expected a whole number such as 25, odds such as 7 to 2, or push here, not `7 for 2`"
	half := strings.Replace(pays, "8.0", "7 for 2", 1)
	file = scratchFile(t, "half.yaml", half)
	failsWith(t, cli.ExitBadInput, "half.yaml: "+cause, "odds", "--pay-table", file)
	failsWith(t, cli.ExitBadInput, "half.yaml: "+cause, d.admin("table update pit --pay-table "+file)...)
	failsWith(t, cli.ExitBadInput, "casino.yaml: "+cause, "serve", "--data", t.TempDir(), "--config", config(half))
}

func TestElevenAndTwelveAreReadAsShownOrRefused(t *testing.T) {
	const inHalves, inPips = "Day Gong", "(8) / 5-6 2-6 (9)"
	for _, c := range []struct{ stdin, line, want string }{
		{"", "set H8 11 H10 L8 --notation halves", inHalves},
		{"", "set H8 11 H10 L8 --notation pips", inPips},
		{"", "set H8 11 55 L8", inHalves},
		{"9 5 2 H4\nH8 11 H10 L8", "set -", inPips},
		{"", "compare 12 H8 / 11 L8 --notation halves", "1-2"},
		{"", "compare 12 H8 / 11 9", "Teen Gong"},
		{"", "compare 6/6 4/5 1/1 3/6", "6-6 4-5 (Teen Wong) / 1-1 3-6"},
		{"6/6 5/5/1/1 3/6", "compare -", "6-6 5-5 (2) / 1-1 3-6"},
	} {
		got := invoke(t, c.stdin, strings.Fields(c.line)...)
		if got.status != cli.ExitDone || !strings.Contains(got.stdout, c.want) || got.stderr != "" {
			t.Errorf("%s: %+v", c.line, got)
		}
	}
	for _, line := range []string{
		"set H8 11 H10 L8", "set teen gee 12 4-5", "set 9 45 11 2-2", "compare 12 H8 / 11 L8", "compare 11 12 11 11",
		"set 6-6 4-5 2-6 5-6 --player optimal --seen 11",
	} {
		failsWith(t, cli.ExitBadInput, "--notation halves or --notation pips", strings.Fields(line)...)
	}
}

func TestAWayLoadsFromAWorkbookOrInAnotherEncoding(t *testing.T) {
	table := strings.Replace(succeed(t, "", "way export canberra"), "tiles,front,rear", "牌 (Hand),前 (Front),後 (Rear)", 1)
	book := excelize.NewFile()
	for i, line := range strings.Split(table, "\n") {
		if err := book.SetSheetRow("Sheet1", "A"+strconv.Itoa(i+2), new(strings.Split(line, ","))); err != nil {
			t.Fatal(err)
		}
	}
	packed, err := book.WriteToBuffer()
	inBig5, encodeErr := traditionalchinese.Big5.NewEncoder().String(strings.ReplaceAll(table, "6-6", "天"))
	if err := errors.Join(err, encodeErr); err != nil {
		t.Fatal(err)
	}
	want, big5 := succeed(t, "", "way export canberra"), scratchFile(t, "ours.csv", inBig5)
	for _, file := range []string{scratchFile(t, "ours.xlsx", packed.String()), big5} {
		if succeed(t, "", "way export --encoding big5", file) != want {
			t.Errorf("%s is another way", file)
		}
	}
	if got := invoke(t, "", "way", "export", big5); got.status != cli.ExitBadInput || !strings.Contains(got.stderr, "--encoding") {
		t.Errorf("got %+v", got)
	}
}

func TestAFaultInAConfigFileOrAPayTableHasItsLine(t *testing.T) {
	for text, want := range map[string]string{
		"tables:\n- id: pit\n   game: tiles":                                      "line 3: mapping values",
		"tables:\n- id: pit\n  options:\n    min-wager: 5\n    commission: lots":  "line 5: table pit: ",
		"tables:\n- id: pit\n- id: pit":                                           "line 3: table pit is configured twice",
		"tables:\n- id: pit\n  pay-tables:\n  - name: ours\n    bet: not-any-bet": "line 4: pay table ours: ",
		"tables:\n- id: pit\n  options:\n    fee: 1\n    way: nobody":             "line 5: table pit: ",
		"tables:\n- id: pit\n  options:\n    side-bets: lucky":                    "line 4: table pit: ",
	} {
		failsWith(t, cli.ExitBadInput, "casino.yaml: "+want, "serve", "--data", t.TempDir(), "--grpc", "127.0.0.1:0", "--http", "off",
			"--config", scratchFile(t, "casino.yaml", text))
	}
	file := scratchFile(t, "ours.yaml", "name: ours\nbet: pair-fortunes\npays:\n  gee-joon: 8\n  too-pairs: 25\n")
	failsWith(t, cli.ExitBadInput, `ours.yaml: line 5: pay table ours: pair-fortunes has no line "too-pairs"`, "odds", "--pay-table", file)
}

func TestWhatAPayTableLeavesEmptyIsLeftOut(t *testing.T) {
	const whole = "name: ours\nlines:\n- name: Pair\n  pays: 2\n  pair: any\n"
	want := succeed(t, "", "odds --pay-table", scratchFile(t, "ours.yaml", whole))
	for _, empty := range []string{"game: null\n", "game: ~\n", "bet:\n", "pays:\n", "  when:\n", "-\n"} {
		if got := succeed(t, "", "odds --pay-table", scratchFile(t, "ours.yaml", whole+empty)); got != want {
			t.Errorf("with %q got %s", empty, got)
		}
	}
}
