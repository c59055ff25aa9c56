//go:build linux

package crashtest

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/paigow/paigow/dealer"
	"github.com/paigow/paigow/dealer/internal/child"
	dt "github.com/paigow/paigow/dealer/internal/dealertest"
)

func TestAFolderOnAReadOnlyDiskCanBeAuditedAndRestored(t *testing.T) {
	t.Parallel()
	// The test's own folder may be closed to a user whom modes bind.
	folder, err := os.MkdirTemp(binFolder, "disk")
	dt.Must(t, errors.Join(err, os.Chmod(binFolder, 0o755)))
	data := filepath.Join(folder, "data")
	house := dt.Start(t, dealer.Config{Data: data})
	dt.Play(house.Guest("Mei").Sit("tiles"))
	house.Stop()
	for _, file := range []string{"paigow.db", "signing.key", "."} {
		dt.Must(t, os.Chmod(filepath.Join(data, file), 0o555))
	}
	defer func() { dt.Must(t, os.Chmod(data, 0o700)) }()

	for words, args := range map[string][]string{"1 round": {"audit", "--data", data},
		"Restored": {"restore", data, "--data", "restored"}} {
		cmd := command(t, args...)
		dt.Must(t, child.Unprivileged(cmd, folder))
		if output, err := cmd.CombinedOutput(); err != nil || !strings.Contains(string(output), words) {
			t.Errorf("paigow %s: %v\n%s", args[0], err, output)
		}
	}
}
