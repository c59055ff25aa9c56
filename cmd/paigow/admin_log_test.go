package main

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/paigow/paigow/cmd/paigow/internal/cli"
)

func TestAdminLogSaysWhoChangedWhatAndOneCheckpointServesAnAudit(t *testing.T) {
	d, folder := startServing(t, "--currency", "USD"), t.TempDir()
	site := " --token " + strings.TrimSpace(d.shows(t, "token create site --label web", `pgw_`))
	d.shows(t, "launch m-17 --name Mei"+site, `launch`)
	failsWith(t, cli.ExitOther, "role site cannot", d.admin("account show m-17"+site)...)
	failsWith(t, cli.ExitOther, "role site cannot", d.admin("deposit m-17 5"+site)...)
	d.shows(t, "table update tiles --option commission=4%", `tiles`)
	way := filepath.Join(folder, "ours.yaml")
	for _, text := range []string{"extends: best-rear\n", "extends: standard # \tnew\n"} {
		if err := os.WriteFile(way, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		d.shows(t, "way install "+way, `ours`)
	}

	d.shows(t, "log --table tiles --action table.change",
		`operator.token \(t-\w+\) +table.change +tiles +commission 5% → 4%, seats 5 → 4\n$`)
	d.shows(t, "log --account m-17", `web \(t-\w+\) +account.open +p-\w+ +external_id m-17, name Mei, opened`)
	d.shows(t, "log --way ours", `(?s)\n    extends: best-rear\n.*\n    extends: standard #  new\n$`)
	var page struct {
		Changes []struct{ Time, Author, Action, Subject string }
		Cursor  string
	}
	if err := json.Unmarshal([]byte(d.shows(t, "log --author web --json", `.`)), &page); err != nil || len(page.Changes) != 2 {
		t.Fatalf("the log is %+v: %v", page, err)
	}
	d.shows(t, "log --author web --after "+page.Cursor, `^$`)

	d.shows(t, "account erase m-17", `player, erased +Erased player`)
	if log := d.shows(t, "log", `personal values erased`); strings.Contains(log, "m-17") || strings.Contains(log, "Mei") {
		t.Errorf("the log is %s", log)
	}
	saved := filepath.Join(folder, "monday.txt")
	if err := os.WriteFile(saved, []byte(d.shows(t, "checkpoint", `^paigow/house/`)), 0o600); err != nil {
		t.Fatal(err)
	}
	if report := succeed(t, "", "audit --data "+d.data+" --checkpoint "+saved); !strings.Contains(report, "compared with 1 checkpoint") {
		t.Errorf("the audit says %s", report)
	}
	failsWith(t, cli.ExitBadInput, "stop it before changing the key", "key", "rotate", "--data", d.data)
}
