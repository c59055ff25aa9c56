package store

import (
	"context"
	"database/sql"
	"errors"
	"time"
)

// A groupWriter commits whatever writes have queued up in one transaction, so
// that they share the cost of syncing. Savepoints are costly and refusals rare, so a group first runs without them.
// If a write is refused, the group runs again with a savepoint for each write, so that only that write fails.
type groupWriter struct {
	prepared
	db          *sql.DB
	conn        *sql.Conn
	options     Options
	checkpoints *checkpointer
	files       *files

	queue         chan *queuedWrite
	stop, stopped chan struct{}
}

type queuedWrite struct {
	change Change
	err    error
	done   chan struct{}
}

var errClosed = errors.New("the database is closed")

const (
	maxGroup = 512
	// A commit costs more than a write, so while writes are arriving together the next commit waits to gather more:
	// gatherEach for each write in the last, up to longestGather from its start. A lone writer never waits.
	gatherEach    = 250 * time.Microsecond
	longestGather = 8 * time.Millisecond
)

func newGroupWriter(ctx context.Context, db *sql.DB, options Options, files *files) (*groupWriter, error) {
	conn, err := db.Conn(ctx)
	if err != nil {
		return nil, errors.Join(err, db.Close())
	}
	w := &groupWriter{
		prepared: prepared{on: conn}, db: db, conn: conn, options: options, checkpoints: newCheckpointer(db), files: files,
		queue: make(chan *queuedWrite), stop: make(chan struct{}), stopped: make(chan struct{}),
	}
	go w.run()
	return w, nil
}

// write returns only when the change can no longer run, since it may refer to its caller's memory.
func (w *groupWriter) write(ctx context.Context, change Change) error {
	queued := &queuedWrite{change: change, done: make(chan struct{})}
	select {
	case w.queue <- queued:
		<-queued.done
		return queued.err
	case <-w.stop:
		return errClosed
	case <-ctx.Done():
		return ctx.Err()
	}
}

func (w *groupWriter) run() {
	defer close(w.stopped)
	for idle := time.Tick(time.Second); ; {
		select {
		case <-idle:
			w.lookForLoss()
		case queued := <-w.queue:
			began := time.Now()
			if writes := w.commit(queued); writes > 1 {
				time.Sleep(min(time.Duration(writes)*gatherEach, longestGather) - time.Since(began))
			}
			w.checkpoints.finish(w.conn)
		case <-w.stop:
			return
		}
	}
}

// lookForLoss checks that the database's files are still there. If not, the next read fails, so health shows it
// before any write. That read cannot tell the cause.
func (w *groupWriter) lookForLoss() {
	if w.files.lost != nil {
		return
	}
	if err := w.files.check(w.conn); err != nil {
		w.options.warn(err.Error())
	}
}

// commit runs one write and all that arrive while it works, then answers them and counts them.
func (w *groupWriter) commit(next *queuedWrite) int {
	ctx, began := context.Background(), time.Now()
	group := []*queuedWrite{next}
	// A log that was cut short would be its old length again after this commit.
	err := w.files.check(w.conn)
	if err == nil {
		err = exec(ctx, w, `BEGIN IMMEDIATE`)
	}
	for i := 0; i < len(group) && err == nil; i++ {
		if err = group[i].change(ctx, w); err == nil && len(group) < maxGroup {
			select {
			case next = <-w.queue:
				group = append(group, next)
			default:
			}
		}
	}
	if declined(err) {
		group = withQueued(group, w.queue)
		err = w.redo(ctx, group)
	}
	if err == nil {
		err = exec(ctx, w, `COMMIT`)
	}
	if err == nil {
		err = w.files.check(w.conn)
	}
	if err != nil {
		_ = exec(ctx, w, `ROLLBACK`) // fails if SQLite has rolled back by itself
	} else {
		w.options.committed(len(group), began)
	}
	for _, queued := range group {
		// Even a refusal may rest on an earlier write of the group, which is now lost.
		if err != nil {
			queued.err = err
		}
		close(queued.done)
	}
	w.checkpoints.count(len(group))
	return len(group)
}

// withQueued adds the writes that are waiting, so that they share a commit.
func withQueued[Write any](group []Write, queue <-chan Write) []Write {
	for len(group) < maxGroup {
		select {
		case next := <-queue:
			group = append(group, next)
		default:
			return group
		}
	}
	return group
}

// redo runs a group again from the start, with a savepoint for each write.
func (w *groupWriter) redo(ctx context.Context, group []*queuedWrite) error {
	err := exec(ctx, w, `ROLLBACK`)
	if err == nil {
		err = exec(ctx, w, `BEGIN IMMEDIATE`)
	}
	for i := 0; i < len(group) && err == nil; i++ {
		err = w.attempt(ctx, group[i])
	}
	return err
}

// attempt runs one change. An error from it dooms the whole group.
func (w *groupWriter) attempt(ctx context.Context, queued *queuedWrite) error {
	if err := exec(ctx, w, `SAVEPOINT change`); err != nil {
		return err
	}
	queued.err = queued.change(ctx, w)
	if queued.err != nil {
		if !declined(queued.err) {
			return queued.err
		}
		if err := exec(ctx, w, `ROLLBACK TO change`); err != nil {
			return err
		}
	}
	return exec(ctx, w, `RELEASE change`)
}

func (w *groupWriter) close() error {
	close(w.stop)
	<-w.stopped
	w.checkpoints.running.Wait()
	return errors.Join(w.closeStatements(), w.conn.Close(), w.db.Close())
}
