package main

import (
	"os"
	"path/filepath"
	"testing"
)

func TestRestoreDoesNotTakeAMistypedKeyForALostOne(t *testing.T) {
	d, backup, restored := serve(t), t.TempDir(), t.TempDir()
	succeed(t, "", "backup", backup, "--data", d.data)

	mistyped := filepath.Join(d.data, "signing.ky")
	failsWith(t, exitBadInput, "leave the flag out", "restore", backup, "--data", restored, "--signing-key", mistyped)
	if _, err := os.Stat(mistyped); err == nil {
		t.Error("a new key was written under the mistyped name")
	}

	succeed(t, "", "restore", backup, "--data", restored, "--signing-key", filepath.Join(d.data, "signing.key"))
	succeed(t, "", "restore", backup, "--data", t.TempDir())
}
