package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/stdlib"
	"github.com/pressly/goose/v3"
	"github.com/pressly/goose/v3/lock"
)

// postgres commits each write alone. Writes lock a table's row, then the
// request id, then accounts in id order, so they cannot deadlock.
type postgres struct {
	// The pools are apart so that neither a long audit nor a queue for one row can starve the other.
	writers, readers *sql.DB
	config           *pgx.ConnConfig
	options          Options
}

const (
	postgresWriters = 10
	postgresReaders = 6
)

// OpenPostgres opens a database that any number of dealers can share, and
// unless read-only creates or upgrades its tables.
func OpenPostgres(ctx context.Context, address string, options Options) (Backend, error) {
	config, err := pgx.ParseConfig(address)
	if err != nil {
		// The parser's own message may repeat a password.
		return nil, errors.New("the database address is not of the form postgres://user@host/name")
	}
	if config.ConnectTimeout == 0 {
		config.ConnectTimeout = 5 * time.Second
	}
	if options.ReadOnly {
		config.RuntimeParams["default_transaction_read_only"] = "on"
	}
	p := &postgres{
		writers: pool(config, postgresWriters, stdlib.OptionAfterConnect(prepareWriter)), readers: pool(config, postgresReaders),
		config: config, options: options,
	}

	// Dealers that start together take turns to migrate.
	locker, err := lock.NewPostgresSessionLocker(lock.WithLockTimeout(1, 300))
	if err == nil {
		err = p.writers.PingContext(ctx)
	}
	if err == nil {
		err = postgresSchema.migrate(ctx, p.writers, options, goose.WithSessionLocker(locker))
	}
	if err != nil {
		_ = p.Close()
		return nil, oneLine{fmt.Errorf("PostgreSQL: %w", err)}
	}
	return p, nil
}

// oneLine is for the driver's errors, which have a line for each address that it tried.
type oneLine struct{ error }

func (o oneLine) Error() string { return strings.Join(strings.Fields(o.error.Error()), " ") }
func (o oneLine) Unwrap() error { return o.error }

func pool(config *pgx.ConnConfig, size int, options ...stdlib.OptionOpenDB) *sql.DB {
	db := stdlib.OpenDB(*config, options...)
	db.SetMaxOpenConns(size)
	db.SetMaxIdleConns(size)
	return db
}

// prepareWriter overrides a server that would acknowledge a commit before it is durable. It also has the
// server drop a write whose dealer froze or was cut off midway, since its locks would stop every other dealer.
func prepareWriter(ctx context.Context, conn *pgx.Conn) error {
	_, err := conn.Exec(ctx, `SET idle_in_transaction_session_timeout = '5s';
		SELECT set_config('synchronous_commit', 'on', false) WHERE current_setting('synchronous_commit') = 'off'`)
	return err
}

func (p *postgres) Write(ctx context.Context, change Change) error {
	if p.options.ReadOnly {
		return errReadOnly
	}
	began := time.Now()
	tx, err := p.writers.BeginTx(ctx, &sql.TxOptions{Isolation: sql.LevelReadCommitted})
	if err != nil {
		return err
	}
	if err := change(ctx, tx); err != nil {
		_ = tx.Rollback() // if this fails, the connection is gone and so is the transaction
		return err
	}
	if err := tx.Commit(); err != nil {
		return err
	}
	p.options.committed(1, began)
	return nil
}

// postgresBlamesRows knows the classes of error for bad data, a broken constraint, a trigger's refusal and corruption.
func postgresBlamesRows(err error) bool {
	fault, ok := errors.AsType[*pgconn.PgError](err)
	return ok && slices.ContainsFunc([]string{"22", "23", "P0", "XX001", "XX002"}, func(class string) bool {
		return strings.HasPrefix(fault.Code, class)
	})
}

func (p *postgres) Reader() *sql.DB { return p.readers }

func (p *postgres) Shared() bool { return true }

func (p *postgres) Announce(ctx context.Context, q Querier, news string) error {
	return exec(ctx, q, `SELECT pg_notify('paigow', $1)`, news)
}

func (p *postgres) Listen(ctx context.Context, hear func(string)) error {
	conn, err := pgx.ConnectConfig(ctx, p.config)
	if err != nil {
		return err
	}
	defer func() { _ = conn.Close(context.WithoutCancel(ctx)) }()
	if _, err := conn.Exec(ctx, `LISTEN paigow`); err != nil {
		return err
	}
	for {
		notification, err := conn.WaitForNotification(ctx)
		if err != nil {
			return err
		}
		hear(notification.Payload)
	}
}

func (p *postgres) Close() error { return errors.Join(p.writers.Close(), p.readers.Close()) }
