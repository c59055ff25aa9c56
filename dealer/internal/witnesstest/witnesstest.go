// Package witnesstest runs a real witness for tests: litewitness, from filippo.io/torchwood.
package witnesstest

import (
	"crypto/ed25519"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"

	"golang.org/x/crypto/ssh"
	"golang.org/x/crypto/ssh/agent"
	"golang.org/x/mod/sumdb/note"

	"github.com/paigow/paigow/dealer/audit"
	"github.com/paigow/paigow/dealer/internal/child"
	"github.com/paigow/paigow/dealer/internal/crowd"
	dt "github.com/paigow/paigow/dealer/internal/dealertest"
)

// A Witness is one that is running.
type Witness struct {
	Config audit.Witness

	t        *testing.T
	database string
	flags    []string
	process  *child.Process
}

// Start starts a witness that knows no log yet. Without the program the test is skipped, or in CI fails.
func Start(t *testing.T, name string) *Witness {
	public, private, err := ed25519.GenerateKey(nil)
	dt.Must(t, err)
	key, err := note.NewEd25519VerifierKey(name, public)
	dt.Must(t, err)
	sshKey, err := ssh.NewPublicKey(public)
	dt.Must(t, err)

	address := dt.FreeAddress(t)
	w := &Witness{Config: audit.Witness{URL: "http://" + address, Key: key}, t: t, database: filepath.Join(t.TempDir(), "witness.db")}
	w.flags = []string{
		"-name", name, "-db", w.database, "-listen", address,
		"-ssh-agent", serveKey(t, private), "-key", ssh.FingerprintSHA256(sshKey),
	}
	w.Resume()
	return w
}

// serveKey is the ssh-agent that litewitness has its key from. It returns the socket's path.
func serveKey(t *testing.T, key ed25519.PrivateKey) string {
	keys := agent.NewKeyring()
	dt.Must(t, keys.Add(agent.AddedKey{PrivateKey: key}))
	// A socket's path must be short.
	folder, err := os.MkdirTemp("", "agent")
	dt.Must(t, err)
	listener, err := net.Listen("unix", filepath.Join(folder, "socket"))
	dt.Must(t, err)
	t.Cleanup(func() { _, _ = listener.Close(), os.RemoveAll(folder) })
	go func() {
		for {
			conn, err := listener.Accept()
			if err != nil {
				return
			}
			go func() { _ = agent.ServeAgent(keys, conn) }()
		}
	}()
	return listener.Addr().String()
}

// Resume starts the witness again after [Witness.Stop], with all that it knew.
func (w *Witness) Resume() {
	w.process = child.Start(w.t, exec.Command(dt.NeedProgram(w.t, "litewitness"), w.flags...), syscall.SIGKILL)
	crowd.Eventually(w.t, "the witness is listening", func() bool {
		response, err := http.Get(w.Config.URL)
		return err == nil && response.Body.Close() == nil
	})
}

// Stop kills the witness.
func (w *Witness) Stop() { w.process.End(syscall.SIGKILL) }

// AddLog tells the witness of a log.
func (w *Witness) AddLog(origin, publicKey string) {
	w.control("add-log", "-origin", origin)
	w.AddKey(origin, publicKey)
}

// AddKey tells the witness of another key for a log that it knows.
func (w *Witness) AddKey(origin, publicKey string) {
	w.control("add-key", "-origin", origin, "-key", publicKey)
}

func (w *Witness) control(args ...string) {
	w.t.Helper()
	output, err := exec.Command(dt.NeedProgram(w.t, "witnessctl"), append(args, "-db", w.database)...).CombinedOutput()
	if err != nil {
		w.t.Fatalf("witnessctl: %v: %s", err, output)
	}
}
