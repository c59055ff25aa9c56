// Package child runs programs for tests, and leaves none of them behind.
package child

import (
	"bytes"
	"os/exec"
	"runtime"
	"sync"
	"syscall"
	"testing"
)

// A Process is a program that was started.
type Process struct {
	cmd   *exec.Cmd
	ended chan struct{}

	mu  sync.Mutex
	log bytes.Buffer
}

// Start starts a command. It is sent the signal when the test ends or, on
// Linux, when the test's process dies with no chance to clean up.
func Start(t testing.TB, cmd *exec.Cmd, end syscall.Signal) *Process {
	t.Helper()
	p, started := &Process{cmd: cmd, ended: make(chan struct{})}, make(chan error)
	cmd.Stderr = (*logWriter)(p)
	tieToThread(cmd, end)
	go func() {
		defer close(p.ended)
		runtime.LockOSThread()
		defer runtime.UnlockOSThread()
		err := cmd.Start()
		if started <- err; err == nil {
			_ = cmd.Wait() // a signal is how it is meant to end
		}
	}()
	if err := <-started; err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { p.End(end) })
	return p
}

// ID is the process's id.
func (p *Process) ID() int { return p.cmd.Process.Pid }

// Ended is closed once the process has ended.
func (p *Process) Ended() <-chan struct{} { return p.ended }

// End sends a signal, and waits for the process to end.
func (p *Process) End(signal syscall.Signal) {
	if p.cmd.Process.Signal(signal) != nil {
		_ = p.cmd.Process.Kill() // it has ended, or the system has no such signal
	}
	<-p.ended
}

// Log is what the process has written to standard error.
func (p *Process) Log() string {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.log.String()
}

type logWriter Process

func (w *logWriter) Write(text []byte) (int, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.log.Write(text)
}
