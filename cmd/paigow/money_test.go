package main

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/paigow/paigow/cmd/paigow/internal/cli"
	"github.com/paigow/paigow/paigow/advice"
)

const mixedFloor = `currency: USD
tables:
  - {id: low, options: {side-bets: pair-fortunes-a, seats: 3}}
  - {id: high, options: {min-wager: 100}}
  - {id: bones, game: draw}
`

func TestTwoFloorsAreCompared(t *testing.T) {
	now := scratchFile(t, "now.yaml", mixedFloor)
	free := scratchFile(t, "free.yaml", strings.ReplaceAll(mixedFloor, "options: {", "options: {commission: 0, "))
	line := "simulate --house --hours 8 --pace 30 --seats 4 --wager 20,100 --rounds 1e4 --seed 1"
	var got struct{ House, Compared advice.Risk }
	if err := json.Unmarshal([]byte(succeed(t, "", line, "--json", "--config", now, "--config", free)), &got); err != nil {
		t.Fatal(err)
	}
	// Three players bet 60.00 on average and four bet 100.00, for 240 rounds, at edges of 2.4162% and 0.9477%.
	if got.House.Mean != 3363_29 || got.Compared.Mean != 1319_23 || len(got.House.Tables) != 2 {
		t.Errorf("got %+v", got)
	}
	if got.House.LosingShare < 0.1 || got.Compared.LosingShare < got.House.LosingShare {
		t.Errorf("the losing shares are %v and %v", got.House.LosingShare, got.Compared.LosingShare)
	}
	text := succeed(t, "", line, "--config", now, "--config", free)
	for _, want := range []string{"+3,363.29", "2,044.06 less in a period with " + free, "chance of a losing period", "####"} {
		if !strings.Contains(text, want) {
			t.Errorf("%q is not in\n%s", want, text)
		}
	}
}

func TestMoneyInWords(t *testing.T) {
	yen := scratchFile(t, "yen.yaml", "currency: JPY\ntables: [{id: t, options: {banking: full-cover}}]")
	for line, want := range map[string]string{
		"worth --wager 100 --pace 40":                                       "wins 96.65 an hour from this player",
		"worth --wager 100 --pace 1":                                        "deviation of an hour is 75.34.",
		"worth --way best-front --player optimal":                           "loses 33.19 an hour to this player",
		"worth --pay-table pair-fortunes-a --side-wager 10":                 "wins 34.01 an hour",
		"simulate --bank always --rounds 100":                               "They are not the house's",
		"simulate --house --rounds 1e4 --seats 1 --bank house --config YEN": "+198\n",
	} {
		if got := succeed(t, "", strings.Replace(line, "YEN", yen, 1)); !strings.Contains(got, want) {
			t.Errorf("%s: %q is not in\n%s", line, want, got)
		}
	}
}

func TestPlayersKeepToTheOldWayWhenTheHouseChangesIts(t *testing.T) {
	way := scratchFile(t, "ours.yaml", "extends: standard\nrules: [{pair: 9, play: keep}]")
	if got := succeed(t, "", "worth --way", way); !strings.HasPrefix(got, "standard against ours") {
		t.Errorf("got %s", got)
	}
	floor := scratchFile(t, "floor.yaml", "tables: [{id: t, options: {way: '"+way+"'}}]")
	got := succeed(t, "", "simulate --house --rounds 1e4 --seats 1 --config", floor)
	if !strings.Contains(strings.Join(strings.Fields(got), " "), " t ours standard ") {
		t.Errorf("got %s", got)
	}
}

func TestAQuestionInMoneyIsRefusedWithItsCause(t *testing.T) {
	files := strings.NewReplacer(
		"FLOOR", scratchFile(t, "floor.yaml", mixedFloor),
		"BONES", scratchFile(t, "bones.yaml", "tables: [{id: bones, game: draw}]"),
		"BANKS", scratchFile(t, "banks.yaml", "tables: [{id: t, options: {preset: california}}]"),
		"TYPO", scratchFile(t, "typo.yaml", "tables: [{id: t, game: pokr}]"),
		"YEN", scratchFile(t, "yen.yaml", "currency: JPY\ntables: [{id: t}]"),
		"HOUSE", "simulate --house --config",
	)
	for line, want := range map[string]string{
		"simulate --house":                                      "needs --config",
		"simulate --hours 8":                                    "without --house",
		"simulate --wager 25,50":                                "only with --house",
		"HOUSE FLOOR --wager 25":                                "table high: its wagers are from 100.00 to 5000.00",
		"HOUSE FLOOR --wager 100,9000":                          "no table takes a wager of 9000.00",
		"HOUSE FLOOR --wager 5,000":                             "with none",
		"HOUSE FLOOR --side-wager 500":                          "table low: its side bets are from 1.00 to 100.00",
		"HOUSE FLOOR --seats 8":                                 "1 to 7 players",
		"HOUSE FLOOR --seats 0":                                 "at least 1",
		"HOUSE FLOOR --hours 0":                                 "at least one round",
		"HOUSE FLOOR --hours NaN":                               "at least one round",
		"HOUSE FLOOR --hours 1e9":                               "fewer hours",
		"HOUSE FLOOR --pace -1 --hours -8":                      "the pace is above 0",
		"HOUSE FLOOR --bank always":                             "give one of them",
		"HOUSE FLOOR --commission 0":                            "the config file gives",
		"HOUSE FLOOR --player foxwoods":                         "is for poker, not tiles",
		"HOUSE FLOOR --config YEN":                              "cannot be compared",
		"HOUSE YEN --wager 25.50":                               "not a whole number",
		"HOUSE YEN --side-wager 5":                              "no table offers a side bet",
		"HOUSE BONES":                                           "no table that plays tiles or poker",
		"HOUSE TYPO":                                            "there is no game",
		"HOUSE BANKS":                                           "add --bank house",
		"worth --side-wager 5":                                  "pay-table",
		"worth --pace 0":                                        "the pace is above 0",
		"worth --game tiles --pay-table fortune --side-wager 5": "a bet on poker",
	} {
		got := invoke(t, "", strings.Fields(files.Replace(line))...)
		if got.status != cli.ExitBadInput || !strings.Contains(got.stderr, want) {
			t.Errorf("%s: got %+v, want %q", line, got, want)
		}
	}
}
