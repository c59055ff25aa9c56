package store

import (
	"context"
	"time"

	"google.golang.org/protobuf/types/known/timestamppb"
)

// A reading is what the database's clock showed at a moment.
type reading struct{ shown, at time.Time }

const (
	// slowReading is the longest that a reading can take and still be of use.
	slowReading = 500 * time.Millisecond
	// outOfStep is the difference from the database's clock that draws a warning.
	outOfStep = 5 * time.Second
)

// Now is the time that deadlines, tokens and the ledger go by. Dealers that share a store all take it from the
// database, so that one whose own clock is wrong cannot run out the others' timers.
func (s *Store) Now() time.Time {
	if last := s.reading.Load(); last != nil {
		return last.shown.Add(time.Since(last.at))
	}
	return s.ownClock()
}

// Stamp is [Store.Now], as fine as the store keeps times, so that a reply equals what is read later.
func (s *Store) Stamp() *timestamppb.Timestamp { return stamp(s.Now().UnixMicro()) }

// KeepTime gives the store this machine's clock, before it is used.
func (s *Store) KeepTime(ctx context.Context, own func() time.Time) error {
	s.ownClock = own
	err := s.CheckTime(ctx)
	if apart := own().Round(0).Sub(s.Now()).Round(time.Second); apart.Abs() > outOfStep {
		s.log.Warn("this machine's clock is out of step with the database's, which deadlines go by", "ahead", apart)
	}
	return err
}

// CheckTime reads the clock of a shared store again.
func (s *Store) CheckTime(ctx context.Context) error {
	if !s.Shared() {
		return nil
	}
	return s.read(ctx, func(ctx context.Context, q Querier) error {
		asked := time.Now()
		shown, err := first(ctx, q, scanValue[time.Time], `SELECT clock_timestamp()`)
		if took := time.Since(asked); err == nil && (took < slowReading || s.reading.Load() == nil) {
			s.reading.Store(&reading{shown, asked.Add(took)})
		}
		return err
	})
}
