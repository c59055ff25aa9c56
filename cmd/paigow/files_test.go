package main

import (
	"strings"
	"testing"
)

func TestOddsAdminAndTheConfigFileReadAPayTableAlike(t *testing.T) {
	const pays = "{name: ours, bet: pair-fortunes, pays: {gee-joon-and-teen: 3e2, two-pairs: 025, gee-joon: 8.0, mixed-pair: 4, identical-pair: 3}}"
	config := func(pays string) string {
		return scratchFile(t, "casino.yaml", "tables: [{id: pit, pay-tables: ["+pays+"]}]")
	}

	file := scratchFile(t, "ours.yaml", pays)
	if got := succeed(t, "", "odds --pay-table", file); !strings.Contains(got, "5.2976%") {
		t.Errorf("got %s", got)
	}
	d := serve(t, "--config", config(pays))
	d.shows(t, "table create annex --pay-table "+file, "annex")
	for _, table := range []string{"pit", "annex"} {
		d.shows(t, "table show --json "+table, `"gee-joon":"8","gee-joon-and-teen":"300",.*"two-pairs":"25"`)
	}

	const cause = "line 1: gee-joon: expected a whole number such as 25, odds such as 7 to 2, or push here, not `7 for 2`"
	half := strings.Replace(pays, "8.0", "7 for 2", 1)
	file = scratchFile(t, "half.yaml", half)
	failsWith(t, exitBadInput, "half.yaml: "+cause, "odds", "--pay-table", file)
	failsWith(t, exitBadInput, "half.yaml: "+cause, d.admin("table update pit --pay-table "+file)...)
	failsWith(t, exitBadInput, "casino.yaml: "+cause, "serve", "--data", t.TempDir(), "--config", config(half))
}

func TestAHistoryWithNoBetsPassesWithAWarning(t *testing.T) {
	const header = "round,seat,wager,front,rear,banker_front,banker_rear,net\n"
	for history, warned := range map[string]bool{header: true, header + "1,1,,,,,,\n": false} {
		got := invoke(t, history, "audit", "-", "--json")
		if strings.Contains(got.stderr, "warning: standard input has a header and no bets") != warned || warned && got.status != exitDone {
			t.Errorf("%q gave %+v", history, got)
		}
	}
}
