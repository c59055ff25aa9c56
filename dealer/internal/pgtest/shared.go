package pgtest

import (
	"slices"
	"sync"
	"testing"
)

// shared is the server of the whole test program, which the first test that needs it starts.
var shared struct {
	sync.Mutex
	inMain   bool
	server   *Server
	cleanups []func()
}

// Main runs a package's tests, and then stops the server that they shared. Call it from TestMain.
func Main(m *testing.M) {
	shared.inMain = true
	m.Run()
	for _, cleanup := range slices.Backward(shared.cleanups) {
		cleanup()
	}
}

// Shared is a server that other tests use at the same time, each with databases of its own.
// A test that crashes its server, changes its settings or gives it a standby calls Start instead.
func Shared(t testing.TB) *Server {
	t.Helper()
	shared.Lock()
	defer shared.Unlock()
	if !shared.inMain {
		t.Fatal("pgtest.Shared needs a TestMain that calls pgtest.Main")
	}
	if shared.server == nil {
		shared.server = Start(untilExit{t})
	}
	return &Server{t: t, bin: shared.server.bin, folder: shared.server.folder}
}

// untilExit is a test whose cleaning up is left to Main.
type untilExit struct{ testing.TB }

func (untilExit) Cleanup(cleanup func()) { shared.cleanups = append(shared.cleanups, cleanup) }
