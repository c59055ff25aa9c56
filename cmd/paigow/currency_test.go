package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/paigow/paigow/cmd/paigow/internal/cli"
)

func TestYenAreShownAndAuditedWithNoDecimals(t *testing.T) {
	d := startServing(t, "--currency", "JPY")
	d.shows(t, "account create Mei --external-id m-17", `m-17 +0\n`)
	d.shows(t, "deposit m-17 5000", `deposit +5000 +5000\n`)
	failsWith(t, cli.ExitBadInput, "JPY has no decimals", d.admin("deposit m-17 0.50")...)
	d.shows(t, "table create vip", `vip +tiles +open +0/5 +5 +5000\n`)
	failsWith(t, cli.ExitBadInput, "allow-player-edge=true", d.admin("table update vip --option seats=7")...)

	token := strings.TrimSpace(d.shows(t, "token create player --account m-17", `pgw_`))
	from := " --server " + d.address + " --data " + d.data
	for _, line := range []string{"play --auto --rounds 40 --wager 25 --server " + d.address + " --token " + token, "report" + from,
		"round tiles 1" + from, "export" + from, "audit --data " + d.data} {
		for printed := range strings.Lines(succeed(t, "", line)) {
			// A moment's time has its thousandths of a second.
			if strings.Contains(strings.ReplaceAll(printed, ".00%", ""), ".00") && !strings.Contains(printed[:min(3, len(printed))], ":") {
				t.Errorf("%s prints %q", line, printed)
			}
		}
	}

	config := filepath.Join(t.TempDir(), "casino.yaml")
	if err := os.WriteFile(config, []byte("currency: JPY\ntables: [{id: tiles}]\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	succeed(t, succeed(t, "", "export"+from), "audit - --config "+config)
}

func TestSimulateTakesAShortCoBankOnlyAsATableWould(t *testing.T) {
	line := strings.Fields("simulate --rounds 1000 --seats 7 --bank rotate --co-bank --stake 25 --option banking=short")
	failsWith(t, cli.ExitBadInput, "short-co-bank", line...)
	succeed(t, "", "", append(line, "--option", "short-co-bank=true")...)
}
