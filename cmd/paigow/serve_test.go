package main

import (
	"bufio"
	"context"
	"io"
	"os"
	"strings"
	"testing"

	"github.com/paigow/paigow/cmd/paigow/internal/cli"
)

// TestMain keeps the tests away from the user's own dealer, tokens and guests.
func TestMain(m *testing.M) {
	home, err := os.MkdirTemp("", "paigow-home")
	if err != nil {
		panic(err)
	}
	for _, name := range []string{"XDG_DATA_HOME", "XDG_CACHE_HOME", "HOME", "LocalAppData"} {
		_ = os.Setenv(name, home)
	}
	_ = os.Unsetenv(cli.TokenVariable)
	_ = os.Unsetenv(cli.DBVariable)
	m.Run()
	_ = os.RemoveAll(home)
}

// A served dealer is one that `paigow serve` runs until the test ends.
type served struct{ address, data, key string }

func startServing(t *testing.T, flags ...string) served {
	t.Helper()
	d := served{data: t.TempDir()}
	ctx, stop := context.WithCancel(context.Background())
	printed, out := io.Pipe()
	status := make(chan int)
	go func() {
		code := run(ctx, append([]string{"serve", "--data", d.data, "--grpc", "127.0.0.1:0", "--http", "127.0.0.1:0"}, flags...), nil,
			out, t.Output())
		_ = out.Close()
		status <- code
	}()
	t.Cleanup(func() {
		if stop(); <-status != cli.ExitDone {
			t.Error("serve did not end cleanly")
		}
	})
	for lines := bufio.NewScanner(printed); d.key == ""; {
		if !lines.Scan() {
			t.Fatal("serve printed no key")
		}
		switch words := strings.Fields(lines.Text()); words[0] {
		case "gRPC":
			d.address = words[1]
		case "Public":
			d.key = words[2]
		}
	}
	return d
}

func failsWith(t *testing.T, status int, words string, args ...string) {
	t.Helper()
	if got := invoke(t, "", args...); got.status != status || !strings.Contains(got.stderr, words) || strings.Count(got.stderr, "\n") != 1 {
		t.Errorf("%v: got %+v; want status %d and one line with %q", args, got, status, words)
	}
}

func TestServeStopsWithOneClearLine(t *testing.T) {
	d := startServing(t)
	failsWith(t, cli.ExitOther, "cannot serve gRPC on "+d.address, "serve", "--data", t.TempDir(), "--grpc", d.address, "--http", "off")
	failsWith(t, cli.ExitOther, "another dealer is using", "serve", "--data", d.data, "--grpc", "127.0.0.1:0", "--http", "off")
	failsWith(t, cli.ExitBadInput, "line 1: there is no setting colour", "serve", "--config", scratchFile(t, "casino.yaml", "colour: red"))
}

func TestVersion(t *testing.T) {
	if got := succeed(t, "", "version"); !strings.HasPrefix(got, "paigow ") || !strings.Contains(got, "(go1.") {
		t.Errorf("got %q", got)
	}
}
