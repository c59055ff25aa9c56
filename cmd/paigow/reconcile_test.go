package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestReconcileNamesDifferencesAndAppliesNothingFromABadFile(t *testing.T) {
	lost, backup, data := serve(t, "--currency", "USD"), filepath.Join(t.TempDir(), "backup"), filepath.Join(t.TempDir(), "restored")
	succeed(t, "", "backup --data "+lost.data+" "+backup)
	succeed(t, "", "restore "+backup+" --data "+data+" --signing-key "+filepath.Join(lost.data, "signing.key"))
	d := serve(t, "--data", data)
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

	reconcile(statement+"debit-2f0c5e7a9b3d2468,debit,m-17,lots,\n", exitBadInput, `line 4: amount "lots"`, "--apply")
	reconcile(strings.ReplaceAll(statement, "25.00", "€25.00"), exitBadInput,
		`line 2 is in "€", and the dealer's currency is USD`, "--apply")
	auditor := strings.TrimSpace(d.shows(t, "token create auditor", `pgw_`))
	reconcile(statement, exitOther, "only an operator", "--apply", "--token", auditor)
	reconcile(statement, exitFaults, "would book 1 debit, on which the house lost 23.75", "--token", auditor)
	reconcile(statement, exitFaults, `"differences":[{"kind":"unknown"`, "--json")
	reconcile(statement, exitDone, "Settled: booked 1 debit", "--apply")
	reconcile(statement, exitDone, `"differences":[]`, "--apply", "--json")

	got := succeed(t, "", "report --data "+data)
	if !strings.Contains(got, "wagers of 25.00 and wins of 48.75 are from the wallet's statement") {
		t.Errorf("the report is %s", got)
	}
	succeed(t, "", "audit --data "+data)
}
