package rpc

import (
	"net"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/net/netutil"

	"github.com/paigow/paigow/dealer/internal/refusal"
)

// A port that is full still takes a few spare connections, for a short time each.
// They are good for a health check, and any other call on them is refused.
const (
	spareConnections = 64
	spareFor         = 2 * time.Second
)

type limitedListener struct {
	net.Listener
	server *Server
	open   atomic.Int64
}

func (s *Server) limit(listener net.Listener) net.Listener {
	return &limitedListener{Listener: netutil.LimitListener(listener, s.Limits.Connections+spareConnections), server: s}
}

func (l *limitedListener) Accept() (net.Conn, error) {
	conn, err := l.Listener.Accept()
	if err != nil {
		return nil, err
	}
	if l.open.Load() < int64(l.server.Limits.Connections) {
		l.open.Add(1)
		counted := &countedConn{conn, sync.OnceFunc(func() {
			l.open.Add(-1)
			l.server.connections.Delete(conn.RemoteAddr())
		})}
		l.server.connections.Store(conn.RemoteAddr(), counted)
		return counted, nil
	}
	from := conn.RemoteAddr().String()
	l.server.spare.Store(from, nil)
	spare := &countedConn{conn, sync.OnceFunc(func() { l.server.spare.Delete(from) })}
	time.AfterFunc(spareFor, func() { _ = spare.Close() })
	return spare, nil
}

type countedConn struct {
	net.Conn
	closed func()
}

func (c *countedConn) Close() error {
	defer c.closed()
	return c.Conn.Close()
}

// checkRoom refuses a call that comes from an address on a spare connection.
func (s *Server) checkRoom(from string) error {
	if _, spare := s.spare.Load(from); spare {
		return refusal.Unavailable.Errorf("the dealer has its limit of %d connections open; try again shortly", s.Limits.Connections)
	}
	return nil
}
