package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/paigow/paigow/cmd/paigow/internal/cli"
)

func TestReconcileNamesDifferencesAndAppliesNothingFromABadFile(t *testing.T) {
	lost, backup, data := startServing(t, "--currency", "USD"), filepath.Join(t.TempDir(), "backup"), filepath.Join(t.TempDir(), "restored")
	succeed(t, "", "backup --data "+lost.data+" "+backup)
	succeed(t, "", "restore "+backup+" --data "+data+" --signing-key "+filepath.Join(lost.data, "signing.key"))
	d := startServing(t, "--data", data)
	d.data = data
	const statement = "transaction_id,kind,player,amount,debit_id\n" +
		"debit-1f0c5e7a9b3d2468,debit,m-17,25.00,\ncredit-1f0c5e7a9b3d2468,credit,m-17,48.75,debit-1f0c5e7a9b3d2468\n"
	reconcile := func(text string, status int, words string, flags ...string) {
		t.Helper()
		file := filepath.Join(t.TempDir(), "statement.csv")
		if err := os.WriteFile(file, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		var output strings.Builder
		args := append([]string{"reconcile", file, "--server", d.address, "--data", data}, flags...)
		got := run(t.Context(), args, strings.NewReader(""), &output, &output)
		if got != status || !strings.Contains(output.String(), words) {
			t.Errorf("%q gave status %d, and not %d with %q:\n%s", flags, got, status, words, &output)
		}
	}

	reconcile(statement+"debit-2f0c5e7a9b3d2468,debit,m-17,lots,\n", cli.ExitBadInput, `line 4: amount "lots"`, "--apply")
	reconcile(strings.ReplaceAll(statement, "25.00", "€25.00"), cli.ExitBadInput,
		`line 2 is in "€", and the dealer's currency is USD`, "--apply")
	auditor := strings.TrimSpace(d.shows(t, "token create auditor", `pgw_`))
	reconcile(statement, cli.ExitOther, "only an operator", "--apply", "--token", auditor)
	reconcile(statement, cli.ExitFaults, "would book 1 debit, on which the house lost 23.75", "--token", auditor)
	reconcile(statement, cli.ExitFaults, `"differences":[{"kind":"unknown"`, "--json")
	reconcile(statement, cli.ExitDone, "Settled: booked 1 debit", "--apply")
	reconcile(statement, cli.ExitDone, `"differences":[]`, "--apply", "--json")

	got := succeed(t, "", "report --data "+data)
	if !strings.Contains(got, "wagers of 25.00 and wins of 48.75 are from the wallet's statement") {
		t.Errorf("the report is %s", got)
	}
	succeed(t, "", "audit --data "+data)
}
