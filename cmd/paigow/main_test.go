package main

import (
	"strings"
	"testing"

	"github.com/spf13/cobra"

	"github.com/paigow/paigow/cmd/paigow/internal/cli"
)

type outcome struct {
	status         int
	stdout, stderr string
}

// invoke runs a command line in this process.
func invoke(t *testing.T, stdin string, args ...string) outcome {
	t.Helper()
	var stdout, stderr strings.Builder
	status := run(t.Context(), args, strings.NewReader(stdin), &stdout, &stderr)
	return outcome{status, stdout.String(), stderr.String()}
}

func TestUnknownFlagIsBadUsage(t *testing.T) {
	got := invoke(t, "", "--nonsense")
	if got.status != cli.ExitBadInput || !strings.Contains(got.stderr, "--nonsense") {
		t.Errorf("got %+v", got)
	}
}

func TestEveryCommandHasAnExample(t *testing.T) {
	var walk func(*cobra.Command)
	walk = func(cmd *cobra.Command) {
		if cmd.Example == "" {
			t.Errorf("%s has no example", cmd.CommandPath())
		}
		for _, child := range cmd.Commands() {
			walk(child)
		}
	}
	walk(rootCommand())
}
