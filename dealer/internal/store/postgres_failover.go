package store

import (
	"context"
	"errors"
	"fmt"
	"net"
	"sync"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
)

// In a failover the address may lead to a replica for a while, and the old primary may say nothing more
// on connections that stay open. So a connection is made only to a primary, the one that listens
// for news asks its server how it is, and all are cut when that server is no longer a primary that answers.

const (
	// heartbeat is how often the server is asked, and heartbeatPatience how long it has to answer.
	heartbeat         = 2 * time.Second
	heartbeatPatience = 5 * time.Second
)

var errReplica = errors.New("the server takes no writes, so it is a replica or is set to be read-only")

// checkPrimary asks a server whether it takes writes.
func checkPrimary(ctx context.Context, conn *pgconn.PgConn) error {
	results, err := conn.Exec(ctx, `SHOW transaction_read_only`).ReadAll()
	if err == nil && string(results[0].Rows[0][0]) == "on" {
		return errReplica
	}
	return err
}

// connections are all those that one store has open.
type connections struct{ open sync.Map }

type trackedConn struct {
	net.Conn
	among *connections
}

func (c *trackedConn) Close() error {
	c.among.open.Delete(c)
	return c.Conn.Close()
}

func (c *connections) track(dial pgconn.DialFunc) pgconn.DialFunc {
	return func(ctx context.Context, network, address string) (net.Conn, error) {
		conn, err := dial(ctx, network, address)
		if err != nil {
			return nil, err
		}
		tracked := &trackedConn{conn, c}
		c.open.Store(tracked, nil)
		return tracked, nil
	}
}

// cut fails whatever is waiting on any of them. The pools then make new ones.
func (c *connections) cut() {
	for conn := range c.open.Range {
		_ = conn.(*trackedConn).Close()
	}
}

func (p *postgres) Listen(ctx context.Context, begun func(), hear func(string)) error {
	conn, err := pgx.ConnectConfig(ctx, p.config)
	if err != nil {
		return err
	}
	defer func() { _ = conn.Close(context.WithoutCancel(ctx)) }()
	const listen = `LISTEN paigow; SELECT pg_advisory_lock_shared(` + dealersLock + `)`
	if err := p.ask(ctx, func(ctx context.Context) error { return conn.PgConn().Exec(ctx, listen).Close() }); err != nil {
		return err
	}
	begun()
	for {
		if err := hearUntilHeartbeat(ctx, conn, hear); err != nil {
			return err
		}
		if err := p.ask(ctx, func(ctx context.Context) error { return checkPrimary(ctx, conn.PgConn()) }); err != nil {
			return err
		}
	}
}

func hearUntilHeartbeat(ctx context.Context, conn *pgx.Conn, hear func(string)) error {
	bounded, cancel := context.WithTimeout(ctx, heartbeat)
	defer cancel()
	for {
		notification, err := conn.WaitForNotification(bounded)
		switch {
		case err == nil:
			hear(notification.Payload)
		case ctx.Err() == nil && bounded.Err() != nil:
			return nil
		default:
			return err
		}
	}
}

// ask cuts every connection if the server is silent, or has become a replica.
func (p *postgres) ask(ctx context.Context, question func(context.Context) error) error {
	bounded, cancel := context.WithTimeout(ctx, heartbeatPatience)
	defer cancel()
	err := question(bounded)
	if err != nil && ctx.Err() == nil && bounded.Err() != nil {
		p.connections.cut()
		return fmt.Errorf("the server has not answered for %v", heartbeatPatience)
	}
	if errors.Is(err, errReplica) {
		p.connections.cut()
	}
	return err
}
