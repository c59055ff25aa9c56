package main

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/paigow/paigow/cmd/paigow/internal/cli"
)

func TestSideBetsArePricedAsPublished(t *testing.T) {
	t.Parallel()
	for flags, want := range map[string]string{
		"emperors-challenge.yaml":           "4.1714",
		"ace-high.yaml":                     "4.7905",
		"envy.yaml":                         "7.7656",
		"envy.yaml --seats 6":               "3.1314",
		"envy.yaml --seats 6 --wager 10":    "5.4485",
		"envy.yaml --seats 6 --wager 4.99":  "7.7656",
		"progressive.yaml --wager 5":        "53.7281",
		"progressive.yaml --meter 12150.55": "53.1908",
	} {
		got := object(t, "odds --pay-table testdata/"+flags)
		if edge := fmt.Sprintf("%.4f", 100*got["house_edge"].(float64)); edge != want || got["remarks"] != nil {
			t.Errorf("%s has an edge of %s, not %s, or the remarks %v", flags, edge, want, got["remarks"])
		}
		if meter, has := got["break_even_meter_cents"]; has != strings.HasPrefix(flags, "progressive") || has && meter != 1_215_055_28.0 {
			t.Errorf("%s breaks even at %v", flags, meter)
		}
		lines := objects(got["lines"])
		if strings.HasPrefix(flags, "emperors") && (lines[0]["holdings"] != 32.0 || lines[1]["holdings"] != 196.0) {
			t.Errorf("%s has the lines %v", flags, lines)
		}
	}
}

func TestALineThatPaysOnBetterHandsIsRemarkedOn(t *testing.T) {
	t.Parallel()
	got := succeed(t, "", "odds --pay-table testdata/insurance-no-pair.yaml")
	for _, want := range []string{"-25.9653%", `"Nine high" also pays on straights, flushes`, "9c 7h 6d 5c 4h 3d 2c", "`nine high`"} {
		if !strings.Contains(got, want) {
			t.Errorf("there is no %q in %s", want, got)
		}
	}
	file := scratchFile(t, "ours.yaml", "name: ours\ngame: poker\nlines: [{name: Queen, banker: {hand: no pair, kicker: Q}, pays: 9}]")
	if got := succeed(t, "", "odds --pay-table", file); !strings.Contains(got, "also pays on the banker's straights") {
		t.Errorf("got %s", got)
	}
}

func TestAFaultyPayTableIsRefusedAtItsLine(t *testing.T) {
	t.Parallel()
	const start = "name: ours\nlines:\n- {name: Teen, tiles: teen, pays: 2}\n"
	for text, want := range map[string]string{
		"- {name: Teens, pair: teen, pays: 9}": `line 4: pay table ours: "Teens" would never pay: ` +
			`earlier lines take all of its holdings, as "Teen" takes 6-6 6-6 `,
		"- {name: Both, tiles: teen, banker: {pair: any}, pays: 9}":       "with the banker's ",
		"- {name: Three, tiles: [day, day, day], pays: 9}":                `line 4: pay table ours: "Three" would never pay: no holding meets`,
		"- {name: Theirs, banker: {pairs: any}, pays: 9}":                 `line 4: pay table ours: Theirs: banker: unknown key "pairs"`,
		"- {name: Theirs, banker: yes, pays: 9}":                          "line 4: banker: expected keys and values",
		"- {name: Theirs, pair: any, banker: {}, pays: 9}":                "line 4: banker needs conditions",
		"- {name: Day, tiles: day, pays: 200% of meter}":                  "line 4: pays: a share of the meter is above 0%",
		"envy:\n  pays:\n    Tean: 5":                                     `line 6: pay table ours: there is no line "Tean" to pay envy on`,
		"envy:\n  pays:\n    Teen: 1,000":                                 "line 6: Teen: expected a sum of money",
		"envy:\n  pays:\n    Teen: 0":                                     "line 6: pay table ours: envy on Teen is a sum from 0.01",
		"envy: {from: 5}":                                                 "line 4: pay table ours: it does not say what envy pays",
		"- {name: B, banker: {pair: any}, pays: 9}\nenvy: {pays: {B: 1}}": `line 5: pay table ours: envy is paid on another player's hand`,
	} {
		failsWith(t, cli.ExitBadInput, want, "odds", "--pay-table", scratchFile(t, "ours.yaml", start+text))
	}
	failsWith(t, cli.ExitBadInput, "1 to 6 seats, not 7", "odds", "--pay-table", "fortune", "--seats", "7")
	failsWith(t, cli.ExitBadInput, "no line that pays from a meter", "odds", "--pay-table", "fortune", "--meter", "7")
	failsWith(t, cli.ExitBadInput, "--seats has no meaning without --pay-table", "odds", "--seats", "3")
}

func TestSimulatedEnvyBankersLinesAndMetersAgreeWithTheirPrice(t *testing.T) {
	t.Parallel()
	// Each part is common and large, so that leaving it out would show.
	for _, text := range []string{
		"lines:\n- {name: A, pair: any, banker: {pair: any}, pays: 10% of meter}\n- {name: B, tiles: teen, pays: 1}\n",
		"game: poker\nlines:\n- {name: A, banker: {hand: flush}, pays: 10% of meter}\n- {name: B, hand: ace high, pays: 1}\n",
	} {
		file := scratchFile(t, "ours.yaml", "name: ours\n"+text+"envy: {from: 2, pays: {B: 1}}")
		r := object(t, "simulate --rounds 100000 --seed 1 --seats 6 --meter 150 --pay-table", file)
		if math.Abs(r["house_edge"].(float64)-r["exact_house_edge"].(float64)) > 4*r["standard_error"].(float64) || r["envy_cents"] == 0.0 {
			t.Errorf("%s: %v", text, r)
		}
	}
}
