package store

import (
	"context"
	"strings"
	"time"
)

// Up reports whether the store works, as far as anyone has found.
func (s *Store) Up() bool { return !s.down.Load() }

// UpSince is when the store was opened, or last came back.
func (s *Store) UpSince() time.Time { return *s.upSince.Load() }

// Changed signals to one reader that [Store.Up] may have changed.
func (s *Store) Changed() <-chan struct{} { return s.changed }

func (s *Store) signal() {
	select {
	case s.changed <- struct{}{}:
	default:
	}
}

// Probe tries a store that is down, and marks it up if it takes a write.
func (s *Store) Probe(ctx context.Context) {
	if s.Up() {
		return
	}
	// The filler is more than any command writes, so that a full disk stays down.
	filler := strings.Repeat("-", 64<<10)
	err := s.write(ctx, func(ctx context.Context, q Querier) error {
		if _, err := q.ExecContext(ctx, `INSERT INTO settings (name, value) VALUES ('probe', $1)`, filler); err != nil {
			return err
		}
		_, err := q.ExecContext(ctx, `DELETE FROM settings WHERE name = 'probe'`)
		return err
	})
	if err == nil {
		s.upSince.Store(new(time.Now()))
		s.down.Store(false)
		s.log.Info("the store is back")
		s.signal()
	}
}
