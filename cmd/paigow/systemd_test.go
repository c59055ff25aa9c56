package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"
)

// manualsUnit is the systemd unit in the manual, and the words of its ExecStart.
func manualsUnit(t *testing.T) (unit string, command []string) {
	page, err := os.ReadFile(filepath.Join("..", "..", "docs", "operator", "systemd.md"))
	if err != nil {
		t.Fatal(err)
	}
	text := strings.ReplaceAll(string(page), "\r", "")
	found := regexp.MustCompile("(?s)```ini\n(.*?\nExecStart=([^\n]+).*?)```").FindStringSubmatch(text)
	if found == nil {
		t.Fatal("the page has no unit")
	}
	return found[1], strings.Fields(found[2])
}

// putUnder writes a file into a folder that stands for a machine's root.
func putUnder(t *testing.T, root, path, text string, mode os.FileMode) string {
	path = filepath.Join(root, path)
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(text), mode); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestSystemdAcceptsTheManualsUnit(t *testing.T) {
	if _, err := exec.LookPath("systemd-analyze"); err != nil && os.Getenv("CI") != "true" {
		t.Skip("skipped: systemd-analyze is not installed")
	}
	unit, _ := manualsUnit(t)
	root := t.TempDir()
	path := putUnder(t, root, "/etc/systemd/system/paigow.service", unit, 0o644)
	putUnder(t, root, "/usr/local/bin/paigow", "", 0o755)
	putUnder(t, root, "/bin/kill", "", 0o755)
	putUnder(t, root, "/etc/systemd/system/sysinit.target", "[Unit]\n", 0o644) // every service needs it

	// A misspelt key is only a warning, so anything that is said is a fault.
	said, err := exec.CommandContext(t.Context(), "systemd-analyze", "verify", "--root", root, path).CombinedOutput()
	if err != nil || len(said) > 0 {
		t.Errorf("verify: %v\n%s", err, said)
	}
	// The threshold is an exposure of 2.0 out of 10.
	said, err = exec.CommandContext(t.Context(), "systemd-analyze", "security", "--offline=true", "--threshold=20", "--root", root, path).
		CombinedOutput()
	if err != nil {
		t.Errorf("security: %v\n%s", err, said)
	}
}

func TestTheManualsUnitStartsADealerInItsStateDirectory(t *testing.T) {
	unit, command := manualsUnit(t)
	root := t.TempDir()
	args := command[1:]
	for i, arg := range args {
		if strings.HasPrefix(arg, "/") {
			args[i] = filepath.Join(root, arg)
		}
	}
	setting := func(key string) string {
		_, rest, _ := strings.Cut(unit, "\n"+key+"=")
		value, _, _ := strings.Cut(rest, "\n")
		return value
	}

	putUnder(t, root, "/etc/paigow/casino.yaml", "curency: USD\n", 0o600)
	if got := invoke(t, "", args...); strconv.Itoa(got.status) != setting("RestartPreventExitStatus") {
		t.Errorf("a faulty config file would be tried again for ever: %+v", got)
	}

	putUnder(t, root, "/etc/paigow/casino.yaml", "currency: USD\ndata: elsewhere\n", 0o600)
	d := startServing(t, args[1:]...)
	d.data = filepath.Join(root, "var", "lib", setting("StateDirectory"))
	d.shows(t, "info", `USD`)
}
