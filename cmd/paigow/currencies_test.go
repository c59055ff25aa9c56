package main

import (
	"regexp"
	"strings"
	"testing"

	"github.com/paigow/paigow/api"
	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/cmd/paigow/internal/cli"
)

const twoCurrencies = `currency: USD
tables:
  - {id: tiles, options: {seats: 1, commission: 10%}}
  - {id: yen, currency: JPY, options: {min-wager: 500, max-wager: 50000}}
`

func matches(t *testing.T, got string, patterns ...string) {
	t.Helper()
	for _, pattern := range patterns {
		if !regexp.MustCompile(pattern).MatchString(got) {
			t.Errorf("got %s\nwant %s", got, pattern)
		}
	}
}

// playInTwoCurrencies has Bo keep the one seat at tiles, so that Mei plays 30 rounds at its copy. She plays 20 for yen too.
func playInTwoCurrencies(t *testing.T) (d served, config string) {
	config = scratchFile(t, "casino.yaml", twoCurrencies)
	d = startServing(t, "--config", config)
	d.shows(t, "account create Bo --external-id b-1", `USD +0\.00`)
	d.shows(t, "account create Mei --external-id m-17", `USD +0\.00`)
	d.shows(t, "account create Mei --external-id m-17 --currency jpy", `JPY +0\n`)
	d.shows(t, "deposit m-17 5000 --currency USD", `USD +5000\.00 +5000\.00`)
	d.shows(t, "deposit m-17 90000 --currency JPY", `JPY +90000 +90000\n`)
	d.shows(t, "adjust m-17 700 --currency JPY --reason gift", `JPY +700 +90700\n`)
	token := func(of string) string {
		return strings.TrimSpace(d.shows(t, "token create player --account "+of, `pgw_`))
	}
	d.join(t, token("b-1"))
	play := "play --auto --server " + d.address + " --token "
	succeed(t, "", play+token("m-17 --currency USD")+" --table tiles --rounds 30 --wager 25")
	succeed(t, "", play+token("m-17 --currency JPY")+" --table yen --rounds 20 --wager 510")
	return d, config
}

func (d served) join(t *testing.T, token string) {
	client, err := api.Dial(d.address, api.Options{Token: token})
	if err == nil {
		t.Cleanup(func() { _ = client.Close() })
		_, err = client.Dealer.Join(t.Context(), &pb.JoinRequest{TableId: "tiles"})
	}
	if err != nil {
		t.Fatal(err)
	}
}

func TestTheStaffsCommandsKeepCurrenciesApartAndCopiesUnderTheirTable(t *testing.T) {
	d, config := playInTwoCurrencies(t)
	for _, from := range []string{" --data " + d.data, " --data " + d.data + " --server " + d.address} {
		matches(t, succeed(t, "", "report --by table"+from), `(?s)== USD.*tiles +30 +750\.00.*== JPY.*yen +20 +10200 .* 700 .*gift`)
		matches(t, succeed(t, "", "report --by table --format csv"+from),
			`^currency,table,`, `\nUSD,total,30,750\.00,`, `\nJPY,total,20,10200,`)
		matches(t, succeed(t, "", "report --json"+from), `^{"by":"day","currencies":\[{"by":"day","currency":"USD".*"currency":"JPY"`)
		matches(t, succeed(t, "", "report --json --currency jpy"+from), `^{"by":"day","currency":"JPY"`)
		failsWith(t, cli.ExitBadInput, "USD, JPY", strings.Fields("report --currency EUR"+from)...)
		matches(t, succeed(t, "", "export"+from),
			`envy_included,currency\n`, `\ntiles\.2,,1,.*,main,25\.00,.*,USD\n`, `\nyen,.*,main,510,.*,JPY\n`)
		matches(t, succeed(t, "", "round yen 1"+from), `JPY +account`, ` 510 `)
	}

	from := " --data " + d.data
	const totals = `"currencies":\[{"currency":"USD".*"wagered_cents":75000.*{"currency":"JPY".*"wagered_cents":1020000`
	stored := succeed(t, "", "audit --json"+from)
	matches(t, stored, totals, `"tables":2,`, `"total":{"findings":0,"rows":50}`, `"by_table":\[{"name":"tiles","currency":"USD","rows":30`,
		`"cents":70000,[^}]*"currency":"JPY"`)
	matches(t, succeed(t, "", "audit --html"+from), `Adjustments \(1\)</dt><dd>\S+0\.00</dd><dd>JP¥700</dd>`)
	matches(t, succeed(t, "", "audit --table tiles"+from), `Replayed 30 rounds at 1 table`)
	matches(t, succeed(t, "", "audit --table tiles.2 --round 3"+from), `Replayed 1 round`, `\ntiles\.2 +1 `)
	failsWith(t, cli.ExitBadInput, "no finished round 3", strings.Fields("export --table tiles --round 3"+from)...)

	// With no currency column, the config file says what each table's amounts are in.
	export := succeed(t, "", "export"+from)
	for _, file := range []string{export, regexp.MustCompile(`,(currency|USD|JPY)\n`).ReplaceAllString(export, "\n")} {
		matches(t, succeed(t, file, "audit - --json --config "+config), totals, `"tables":\[{"name":"tiles","currency":"USD","rows":30`)
	}
	matches(t, succeed(t, export, "audit - --table tiles --config "+config), `Checked 30 rows`)
	matches(t, invoke(t, export, "audit", "-").stdout, `table tiles\.2, round \d+, seat 1: underpaid`, `at table tiles\b[^.]`)

	d.shows(t, "account show m-17", `(?s)USD +\d+\.\d\d.*JPY +\d+\n`)
	d.shows(t, "account transfers m-17", `(?s)USD +5000\.00.*JPY +90000 `)
	d.shows(t, "account postings m-17", `(?s)USD +-25\.00 +table tiles\.2.*JPY +-510 `)
	d.shows(t, "log --account m-17 --action transfer.make", `(?s)p-\w{16}.*p-jpy-`)
	for _, line := range []string{"deposit m-17 5", "withdraw m-17 5", "token create player --account m-17"} {
		failsWith(t, cli.ExitBadInput, "each of USD, JPY: choose one with --currency", d.admin(line)...)
	}
	failsWith(t, cli.ExitBadInput, `no account in "JPY", only in USD`, d.admin("deposit b-1 5 --currency JPY")...)
	d.join(t, strings.TrimSpace(d.shows(t, "token create player --account m-17 --currency USD", `pgw_`)))
	d.shows(t, "table list", `tiles +tiles +open +1/1 +USD +5\.00 +5000\.00 +2 +1\n  tiles\.2 .*\nyen .* JPY +500 +50000 +0 +0\n`)
	d.shows(t, "table unseat tiles.2 m-17", `tiles\.2 .* 0/1`)
	d.shows(t, "launch v-1 --currency JPY --language zh-Hant --demo --reality-check 1h", `http`)
	d.shows(t, "end-session v-1", `ended, demo +JPY +0 `)
	d.shows(t, "launch m-17 --demo", `http`)
	d.shows(t, "end-session m-17", `(?s)ended +USD +\d+\.\d\d .*ended, demo .*ended +JPY +\d+ `)
	d.shows(t, "till --from 2020-01-01", `(?s)== USD\nDAY .*operator.token.*total +all .*== JPY.*counted in UTC`)
	d.shows(t, "till --from 2020-01-01 --zone Asia/Macau --csv", `\nJPY,total,Asia/Macau,,1,90000,`)
	d.shows(t, "account suspend m-17", `(?s)suspended.*USD.*suspended.*JPY`)
	d.shows(t, "account erase m-17", `(?s)erased.*USD.*erased.*JPY`)
	created := invoke(t, "", d.admin("table create hk --currency HKD")...)
	matches(t, created.stdout+created.stderr, `0/5 +HKD`, `has 5 seats, not 7: .* edge`)
}

func TestTheHouseIsSimulatedInOneCurrencyAtATime(t *testing.T) {
	line := "simulate --house --seats 1 --rounds 10000 --config " + scratchFile(t, "casino.yaml", twoCurrencies)
	failsWith(t, cli.ExitBadInput, "USD, JPY, which cannot be added up", strings.Fields(line)...)
	failsWith(t, cli.ExitBadInput, `in "HKD", only in USD, JPY`, strings.Fields(line+" --currency hkd")...)
	yen := succeed(t, "", line+" --currency JPY --wager 1000 --json")
	if matches(t, yen, `"currency":"JPY"`, `"id":"yen"`); strings.Contains(yen, `"id":"tiles"`) {
		t.Errorf("the dollars are in %s", yen)
	}
	matches(t, succeed(t, "", "worth --currency jpy --wager 1000"), `in JPY\n`, `main +1,000 `)
}
