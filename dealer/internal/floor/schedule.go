package floor

import (
	"sync"
	"time"
)

// A schedule is when to look in the store for tables that are due, and which to pass over.
// The store's due times are the truth; this only saves looking too often or too late.
// Its times are all by the monotonic clock.
type schedule struct {
	mu     sync.Mutex
	look   time.Time
	sooner chan struct{}
	// tending has the tables being tended, and true for those that were found due meanwhile.
	tending map[string]bool
	// resting has the tables that are due but must wait, and until when.
	resting map[string]time.Time
	// urged has the tables to tend though the store does not say that they are due.
	urged []string
}

func newSchedule() schedule {
	return schedule{sooner: make(chan struct{}, 1), tending: map[string]bool{}, resting: map[string]time.Time{}}
}

// expect notes that a table has changed, and is next due at a time, or if zero never.
func (s *schedule) expect(tableID string, due time.Time) {
	s.mu.Lock()
	defer s.mu.Unlock()
	delete(s.resting, tableID)
	s.lookBy(due)
}

// urge has some tables tended at the next look, which is now.
func (s *schedule) urge(tableIDs ...string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.urged = append(s.urged, tableIDs...)
	s.lookBy(time.Now())
}

func (s *schedule) takeUrged() (tableIDs []string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	tableIDs, s.urged = s.urged, nil
	return tableIDs
}

func (s *schedule) lookBy(due time.Time) {
	if !due.IsZero() && due.Before(s.look) {
		s.look = due
		select {
		case s.sooner <- struct{}{}:
		default:
		}
	}
}

// untilLook is how long to wait. When that is nothing, it also books the look after this one.
func (s *schedule) untilLook(now time.Time, longest time.Duration) time.Duration {
	s.mu.Lock()
	defer s.mu.Unlock()
	wait := min(s.look.Sub(now), longest)
	if wait <= 0 {
		s.look = now.Add(longest)
	}
	return wait
}

// claim reports whether to tend a table that is due.
func (s *schedule) claim(tableID string, now time.Time) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	if until := s.resting[tableID]; until.After(now) {
		s.lookBy(until)
		return false
	}
	delete(s.resting, tableID)
	_, already := s.tending[tableID]
	s.tending[tableID] = already
	return !already
}

// rest ends a claim, and passes the table over until a time.
func (s *schedule) rest(tableID string, until time.Time) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.resting[tableID] = until
	s.lookBy(until)
	delete(s.tending, tableID)
}

// release ends a claim on a table that is next due at a time.
func (s *schedule) release(tableID string, due time.Time) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.tending[tableID] {
		due = time.Now()
	}
	s.lookBy(due)
	delete(s.tending, tableID)
}
