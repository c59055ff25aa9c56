package store

import (
	"context"
	"errors"

	"github.com/jackc/pgx/v5/pgconn"
)

var errSharedSessions = errors.New("the address leads to a pooler in transaction or statement mode, " +
	"which would lose the dealer's settings, locks and LISTEN; use session mode (pool_mode = session), or the server's own address")

// checkOwnSessions refuses a pooler that passes the server's sessions among its clients. Two connections that take
// turns then meet in one session, or find that theirs has changed. It must run before anything is set or prepared.
func checkOwnSessions(ctx context.Context, config *pgconn.Config) error {
	var conns [2]*pgconn.PgConn
	for i := range conns {
		conn, err := pgconn.ConnectConfig(ctx, config)
		if err != nil {
			return err
		}
		defer func() { _ = conn.Close(ctx) }()
		conns[i] = conn
	}
	var sessions []string
	for _, conn := range []*pgconn.PgConn{conns[0], conns[0], conns[1]} {
		// The time tells apart two servers behind one address.
		results, err := conn.Exec(ctx, `SELECT pg_backend_pid() || ' ' || pg_postmaster_start_time()`).ReadAll()
		if err != nil {
			return err
		}
		sessions = append(sessions, string(results[0].Rows[0][0]))
	}
	if sessions[0] != sessions[1] || sessions[1] == sessions[2] {
		return errSharedSessions
	}
	return nil
}
