package main

import (
	"regexp"
	"strings"
	"testing"

	"github.com/paigow/paigow/cmd/paigow/internal/cli"
)

func (d served) admin(line string) []string {
	return append([]string{"admin", "--server", d.address, "--data", d.data}, strings.Fields(line)...)
}

// shows runs an admin command, and checks its output against a pattern.
func (d served) shows(t *testing.T, line, pattern string) string {
	t.Helper()
	got := succeed(t, "", "", d.admin(line)...)
	if !regexp.MustCompile(pattern).MatchString(got) {
		t.Errorf("%s: got %q; want %s", line, got, pattern)
	}
	return got
}

func TestAdminTakesAPlayerFromDepositToWithdrawal(t *testing.T) {
	d := startServing(t, "--currency", "USD")
	d.shows(t, "info", `USD +no +`+regexp.QuoteMeta(d.key))
	d.shows(t, "account create Mei --external-id m-17", `p-\w+ +player +Mei +m-17 +0\.00`)
	for range 2 {
		d.shows(t, "deposit m-17 500 --reference till-3 --request-id slip-1", `1 +p-\w+ +deposit +500\.00 +500\.00`)
	}
	d.shows(t, "adjust --reason slip -- m-17 -0.50", `-0\.50 +499\.50`)
	failsWith(t, cli.ExitBadInput, "499.50", d.admin("withdraw m-17 500")...)
	failsWith(t, cli.ExitBadInput, "not an amount", d.admin("deposit m-17 lots")...)
	failsWith(t, cli.ExitBadInput, `no account "m-18"`, d.admin("deposit m-18 5")...)
	failsWith(t, cli.ExitBadInput, "usage: paigow admin deposit ACCOUNT AMOUNT", d.admin("deposit m-17")...)

	token := strings.TrimSpace(d.shows(t, "token create player --account m-17 --expires 1h", `^pgw_\w+\n$`))
	failsWith(t, cli.ExitOther, "no guests", "play", "--server", d.address)
	played := succeed(t, "", "play --auto --rounds 3 --server "+d.address+" --token "+token)
	balance := regexp.MustCompile(`You leave with (\S+)\.`).FindStringSubmatch(played)[1]
	d.shows(t, "withdraw m-17 "+balance, `withdrawal +`+balance+` +0\.00`)
	d.shows(t, "account transfers m-17", `(?s)deposit +500\.00 +till-3 +operator\.token.*adjustment.*slip.*withdrawal`)
	d.shows(t, "account postings m-17 --from 2020-01-01", `(?s)transfer 1.*-25\.00 +table tiles, round 3`)
	d.shows(t, "account suspend m-17", `suspended`)
	d.shows(t, "account list --json", `"external_id":"m-17","balance_cents":"0","suspended":true`)

	id := regexp.MustCompile(`t-\w+`).FindString(d.shows(t, "token list --account m-17", `player`))
	d.shows(t, "token revoke "+id, `revoked`)
	failsWith(t, cli.ExitOther, "revoked", "play", "--server", d.address, "--token", token)
	failsWith(t, cli.ExitBadInput, "needs a token", "admin", "--server", d.address, "table", "list")
}

func TestAdminManagesTablesAndWays(t *testing.T) {
	d := startServing(t)
	d.shows(t, "way install "+scratchFile(t, "Riverside.yaml", "extends: canberra\n"), `riverside +installed`)
	d.shows(t, "way install "+scratchFile(t, "better.yaml", "extends: "+scratchFile(t, "ours.yaml", "extends: canberra\n")+"\n"),
		`better +installed`)
	d.shows(t, "table create high --option way=riverside --option min-wager=100", `high +tiles +open +0/7 +100\.00 +5000\.00`)
	d.shows(t, "table update high --option preset=california --option min-wager=", `5\.00 +5000\.00`)
	d.shows(t, "table show high", `(?s)banking +short.*way +riverside`)
	d.shows(t, "table create trio --game draw --option seats=3", `trio +draw +open +0/3`)
	d.shows(t, "table pause trio", `paused`)
	d.shows(t, "tables list", `(?s)^TABLE.*high.*trio +draw +paused`)
	failsWith(t, cli.ExitBadInput, "already a table high", d.admin("table create high")...)
	failsWith(t, cli.ExitBadInput, "option seats", d.admin("table update high --option seats=9")...)
	failsWith(t, cli.ExitBadInput, "unknown command", d.admin("table burn high")...)

	succeed(t, "", "play --auto --rounds 2 --table high --server "+d.address)
	d.shows(t, "table checkpoint high", `^paigow/tables/high\n2\n`)
}
