package store

import (
	"context"
	"database/sql"
	"errors"
	"sync/atomic"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/stdlib"
)

// With a synchronous standby, a commit can be seen before the standby has it: when its
// wait is cancelled, its connection is ended or the primary restarts. A failover then undoes it.
// The log is replicated in order, so a later commit that did wait vouches for all before it.

// A commit must wait until it is on disk here and at any synchronous standby, whatever the server's
// synchronous_commit is or becomes. Only remote_apply waits longer than on.
// The setting is pinned for each transaction, and for the session too, which covers the migrations.
const (
	durableCommit     = `CASE current_setting('synchronous_commit') WHEN 'remote_apply' THEN 'remote_apply' ELSE 'on' END`
	pinForTransaction = `set_config('synchronous_commit', ` + durableCommit + `, true)`
	pinForSession     = `set_config('synchronous_commit', ` + durableCommit + `, false)`
)

// begin starts a transaction that will wait for the standby even if it changes nothing.
// Only one that has written to the log waits, and an empty message does that with no lock, no row and no grant.
const (
	begin = `BEGIN ISOLATION LEVEL READ COMMITTED; SELECT ` + pinForTransaction + `;
		SELECT pg_logical_emit_message(true, 'paigow', '') WHERE ` + hasStandby
	hasStandby = `current_setting('synchronous_standby_names') <> ''`
)

// transact commits what work begins on a writer's connection, or if that fails rolls it back.
func (p *postgres) transact(ctx context.Context, work func(*sql.Conn) error) error {
	conn, err := p.writers.Conn(ctx)
	if err != nil {
		return err
	}
	// The pool drops a connection that comes back in a transaction.
	defer func() { _ = conn.Close() }()
	if err := work(conn); err != nil {
		_ = exec(ctx, conn, `ROLLBACK`) // if this fails, the connection is gone and so is the transaction
		return err
	}
	return native(conn, func(conn *pgx.Conn) error {
		notes := conn.PgConn().CustomData()
		delete(notes, warningKey)
		tag, err := conn.Exec(ctx, `COMMIT`)
		if err == nil && tag.String() != "COMMIT" {
			return pgx.ErrTxCommitRollback
		}
		// A commit whose wait was cancelled succeeds, with only a warning.
		if warning, warned := notes[warningKey].(string); warned && err == nil {
			return errors.New(warning)
		}
		return err
	})
}

func native(conn *sql.Conn, work func(*pgx.Conn) error) error {
	return conn.Raw(func(driver any) error { return work(driver.(*stdlib.Conn).Conn()) })
}

const warningKey = "paigow.warning"

func noteWarning(conn *pgconn.PgConn, notice *pgconn.Notice) {
	if notice.SeverityUnlocalized == "WARNING" {
		conn.CustomData()[warningKey] = notice.Message
	}
}

// standby remembers for a second whether the server has a synchronous standby. Without one, a read needs no commit.
type standby struct {
	has     atomic.Bool
	askedAt atomic.Pointer[time.Time]
}

func (s *standby) configured(ctx context.Context, q Querier) (bool, error) {
	if at := s.askedAt.Load(); at == nil || time.Since(*at) > time.Second {
		has, err := first(ctx, q, scanValue[bool], `SELECT `+hasStandby)
		if err != nil {
			return false, err
		}
		s.has.Store(has)
		s.askedAt.Store(new(time.Now()))
	}
	return s.has.Load(), nil
}

// AwaitDurable joins the next commit. A store that is open for reading only cannot, and gives what the server shows.
func (p *postgres) AwaitDurable(ctx context.Context) error {
	if p.pipeline == nil {
		return nil
	}
	if has, err := p.standby.configured(ctx, p.readers); !has {
		return err
	}
	return p.pipeline.write(ctx, &Script{})
}
