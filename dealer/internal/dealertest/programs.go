package dealertest

import (
	"os"
	"os/exec"
	"testing"
)

// NeedProgram returns the path of a program. Without it the test is skipped, or in CI fails.
func NeedProgram(t testing.TB, name string) string {
	t.Helper()
	path, err := exec.LookPath(name)
	if err != nil {
		path, err = exec.LookPath("/usr/sbin/" + name) // where Debian puts servers
	}
	if err != nil && os.Getenv("CI") == "true" {
		t.Fatalf("CI needs %s: %v", name, err)
	} else if err != nil {
		t.Skipf("skipped: %s is not installed", name)
	}
	return path
}
