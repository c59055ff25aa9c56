package main

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/paigow/paigow/cmd/paigow/internal/cli"
)

func TestRestoreDoesNotTakeAMistypedKeyForALostOne(t *testing.T) {
	d, backup, restored := startServing(t), t.TempDir(), t.TempDir()
	succeed(t, "", "backup", backup, "--data", d.data)

	mistyped := filepath.Join(d.data, "signing.ky")
	failsWith(t, cli.ExitBadInput, "leave the flag out", "restore", backup, "--data", restored, "--signing-key", mistyped)
	if _, err := os.Stat(mistyped); err == nil {
		t.Error("a new key was written under the mistyped name")
	}

	succeed(t, "", "restore", backup, "--data", restored, "--signing-key", filepath.Join(d.data, "signing.key"))
	succeed(t, "", "restore", backup, "--data", t.TempDir())
}
