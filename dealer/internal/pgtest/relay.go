package pgtest

import (
	"io"
	"net"
	"net/url"
	"path/filepath"
	"strings"
	"sync/atomic"
)

// A Relay is one address that can be pointed at one server after another, as a managed database's is.
type Relay struct {
	folder string
	target atomic.Pointer[relayTarget]
}

type relayTarget struct {
	server *Server
	silent atomic.Bool
}

// Relay starts one that leads to this server, and returns the address of one of its databases through it.
func (s *Server) Relay(address string) (*Relay, string) {
	s.t.Helper()
	r := &Relay{folder: newServer(s.t).folder}
	r.LeadTo(s)
	listener, err := net.Listen("unix", socketIn(r.folder))
	must(s.t, err)
	s.t.Cleanup(func() { _ = listener.Close() })
	go func() {
		for near, err := listener.Accept(); err == nil; near, err = listener.Accept() {
			go r.target.Load().join(near)
		}
	}()
	return r, strings.Replace(address, url.QueryEscape(s.folder), url.QueryEscape(r.folder), 1)
}

func socketIn(folder string) string { return filepath.Join(folder, ".s.PGSQL."+port) }

// LeadTo sends new connections to a server. Those that are open stay where they are.
func (r *Relay) LeadTo(server *Server) { r.target.Store(&relayTarget{server: server}) }

// Silence passes on nothing more from the server that it now leads to, and closes nothing.
func (r *Relay) Silence() { r.target.Load().silent.Store(true) }

func (t *relayTarget) join(near net.Conn) {
	defer func() { _ = near.Close() }()
	far, err := net.Dial("unix", socketIn(t.server.folder))
	if err != nil {
		return
	}
	defer func() { _ = far.Close() }()
	go func() {
		_, _ = io.Copy(unlessSilent{near, t}, far)
		if !t.silent.Load() {
			_ = near.Close()
		}
	}()
	_, _ = io.Copy(unlessSilent{far, t}, near)
}

type unlessSilent struct {
	io.Writer
	target *relayTarget
}

func (w unlessSilent) Write(p []byte) (int, error) {
	if w.target.silent.Load() {
		return len(p), nil
	}
	return w.Writer.Write(p)
}
