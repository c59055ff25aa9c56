package pgtest

import (
	"context"
	"fmt"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/paigow/paigow/dealer/internal/child"
)

// Standby starts a copy of the server, which each commit then waits for.
func (s *Server) Standby() *Server {
	s.t.Helper()
	s.mustBeOwn()
	standby := newServer(s.t)
	standby.run("pg_basebackup", "-D", "data", "--dbname", s.address("postgres"), "--write-recovery-conf", "--checkpoint=fast", "--no-sync")
	standby.Resume()
	Exec(s.t, s.address("postgres"), `ALTER SYSTEM SET synchronous_standby_names = '*'`)
	Exec(s.t, s.address("postgres"), `SELECT pg_reload_conf()`)
	s.Await(`SELECT FROM pg_stat_replication WHERE sync_state = 'sync'`)
	return standby
}

// Await runs a query until it gives a row.
func (s *Server) Await(query string) {
	s.t.Helper()
	ctx, cancel := context.WithTimeout(s.t.Context(), time.Minute)
	defer cancel()
	conn, err := pgx.Connect(ctx, s.address("postgres"))
	must(s.t, err)
	defer func() { must(s.t, conn.Close(ctx)) }()
	for range time.Tick(10 * time.Millisecond) {
		tag, err := conn.Exec(ctx, query)
		must(s.t, err)
		if tag.RowsAffected() > 0 {
			return
		}
	}
}

// Promote makes a standby the primary.
func (s *Server) Promote() { s.Await(`SELECT WHERE pg_promote()`) }

// Either is an address for a database of this server that leads to whichever of it and its standby takes writes.
func (s *Server) Either(address string, standby *Server) string {
	return strings.Replace(address, url.QueryEscape(s.folder), url.QueryEscape(s.folder+","+standby.folder), 1) +
		"&target_session_attrs=read-write"
}

// Pooled starts PgBouncer in a mode, and returns the address of one of the server's databases through it.
func (s *Server) Pooled(pgbouncer, mode, address string) string {
	s.t.Helper()
	pooler := newServer(s.t)
	settings := fmt.Sprintf(`[databases]
* = host=%s port=%s user=paigow
[pgbouncer]
unix_socket_dir = %s
listen_port = %s
auth_type = any
pool_mode = %s
`, s.folder, port, pooler.folder, port, mode)
	must(s.t, os.WriteFile(filepath.Join(pooler.folder, "pgbouncer.ini"), []byte(settings), 0o644))
	cmd := exec.Command(pgbouncer, "pgbouncer.ini")
	must(s.t, child.Unprivileged(cmd, pooler.folder))
	pooler.process = child.Start(s.t, cmd, syscall.SIGKILL)
	pooler.await()
	return strings.Replace(address, url.QueryEscape(s.folder), url.QueryEscape(pooler.folder), 1)
}
