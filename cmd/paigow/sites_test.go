package main

import (
	"encoding/csv"
	"encoding/json"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/paigow/paigow/cmd/paigow/internal/cli"
	"github.com/paigow/paigow/paigow"
)

func TestAdminLaunchesUnseatsAndEndsASessionAndAReportTellsOfIt(t *testing.T) {
	d := startServing(t, "--currency", "USD")
	d.shows(t, "launch m-17 --name =Mei --table tiles", `^http://127\.0\.0\.1:\d+/#/launch/\w{26}\n$`)
	d.shows(t, "deposit m-17 500", `500\.00`)
	d.shows(t, "adjust --reason @slip -- m-17 -0.50", `499\.50`)
	token := strings.TrimSpace(d.shows(t, "token create player --account m-17", `pgw_`))
	played := succeed(t, "", "play --auto --rounds 4 --server "+d.address+" --token "+token)
	balance := regexp.MustCompile(`You leave with (\S+)\.`).FindStringSubmatch(played)[1]
	failsWith(t, cli.ExitBadInput, "has no seat at table tiles", d.admin("table unseat tiles m-17")...)
	failsWith(t, cli.ExitBadInput, "nobody is in seat 3", d.admin("table unseat tiles 3")...)
	d.shows(t, "end-session m-17", `ended +`+balance)
	d.shows(t, "account transfers cashier", `(?s)deposit.*adjustment.*withdrawal +`+balance)
	d.shows(t, "wallet owed", `^$`)
	d.shows(t, "wallet settled", `^$`)
	failsWith(t, cli.ExitBadInput, "needs a reason", d.admin("wallet settle debit-1f0c5e7a9b3d2468")...)
	failsWith(t, cli.ExitBadInput, "has made no debit", d.admin("wallet settle debit-1f0c5e7a9b3d2468 --reason cheque")...)

	left, err := paigow.ParseCents(balance)
	if err != nil {
		t.Fatal(err)
	}
	var report struct {
		Total struct {
			Wagers int64 `json:"wagers_cents"`
			Hold   int64 `json:"hold_cents"`
		}
		Lines       []struct{ Key string }
		Adjustments []struct{ Time string }
	}
	text := succeed(t, "", "report --json --zone Asia/Macau --from 2020-01-01 --server "+d.address+" --data "+d.data)
	if err := json.Unmarshal([]byte(text), &report); err != nil || report.Total.Wagers != 100_00 ||
		report.Total.Hold != 499_50-int64(left) ||
		!strings.HasSuffix(report.Adjustments[0].Time, "+08:00") ||
		report.Lines[len(report.Lines)-1].Key < report.Adjustments[0].Time[:10] {
		t.Errorf("the player left with %s, and the report is %s", balance, text)
	}
	rows, err := csv.NewReader(strings.NewReader(succeed(t, "", "report --by player --format csv --data "+d.data))).ReadAll()
	if err != nil || len(rows) != 4 || strings.Join(rows[1][1:5], " ") != "m-17 '=Mei 4 100.00" || rows[3][10] != "-0.50" ||
		rows[3][12] != "'@slip" {
		t.Errorf("the sheet is %q, %v", rows, err)
	}
	got := succeed(t, "", "report --by game --to 2020-01-01 --data "+d.data)
	if !regexp.MustCompile(`(?s)GAME.*total +0 +0\.00.*USD.*no adjustments`).MatchString(got) {
		t.Errorf("an empty period gives %s", got)
	}
	for words, flags := range map[string]string{"time zone": "--zone Mars", "day, table": "--by week", "text, csv": "--format xml",
		"not before": "--from 2020-01-02 --to 2020-01-01"} {
		failsWith(t, cli.ExitBadInput, words, strings.Fields("report --data "+d.data+" "+flags)...)
	}
}

func TestAdminLinksToAPlayersRound(t *testing.T) {
	d := startServing(t, "--currency", "USD")
	d.shows(t, "account create Mei --external-id m-17", `Mei`)
	d.shows(t, "deposit m-17 500", `500\.00`)
	token := strings.TrimSpace(d.shows(t, "token create player --account m-17", `pgw_`))
	succeed(t, "", "play --auto --rounds 1 --server "+d.address+" --token "+token)
	d.shows(t, "round-link tiles 1 m-17", `^http://127\.0\.0\.1:\d+/round#\w+\n$`)
	failsWith(t, cli.ExitBadInput, `no player with the external id "m-18" played`, d.admin("round-link tiles 1 m-18")...)
	failsWith(t, cli.ExitBadInput, `"m-17" is not a round's number`, d.admin("round-link tiles m-17 1")...)
}

func TestASiteIsToldWhyItCannotEndASessionByExternalID(t *testing.T) {
	d := startServing(t, "--currency", "USD")
	asSite := " --token " + strings.TrimSpace(d.shows(t, "token create site", `pgw_`))
	account := regexp.MustCompile(`p-\w{16}`).FindString(d.shows(t, "launch m-17 --json"+asSite, `p-`))
	failsWith(t, cli.ExitBadInput, "cannot look up an external id", d.admin("end-session m-17"+asSite)...)
	d.shows(t, "end-session "+account+asSite, `ended`)
}

func TestShufflesAreWholeSetsAndDiffer(t *testing.T) {
	for _, game := range cli.AllGames() {
		lines := strings.Split(strings.TrimSpace(succeed(t, "", "shuffles --count 3 --game "+game)), "\n")
		sets := map[string]bool{}
		for _, line := range lines {
			pieces, _, _ := strings.Cut(line, "\t")
			sets[strings.Join(slices.Sorted(strings.FieldsSeq(pieces)), " ")] = true
		}
		if len(lines) != 3 || len(sets) != 1 || lines[0] == lines[1] {
			t.Errorf("%s: got %q", game, lines)
		}
	}
	if got := succeed(t, "", "shuffles --count 1"); !regexp.MustCompile(`^(\d-\d ){31}\d-\d\t[1-6] [1-6] [1-6]\n$`).MatchString(got) {
		t.Errorf("got %q", got)
	}
	failsWith(t, cli.ExitBadInput, "--count", "shuffles")
	failsWith(t, cli.ExitBadInput, "no game", "shuffles", "--count", "1", "--game", "chess")
}
