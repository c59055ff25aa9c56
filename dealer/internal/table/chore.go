package table

import (
	"time"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer/internal/refusal"
)

// botPause lets people follow a bot's moves.
const botPause = 700 * time.Millisecond

// A Chore is the next thing that the dealer does if no player does anything.
type Chore struct {
	// Due is when. It is zero if there is nothing to do.
	Due time.Time
	// Costly says that a player loses a turn or a seat by it, so that after an
	// outage it must wait for them to come back.
	Costly bool

	kind     choreKind
	position int
}

type choreKind int

const (
	moveFor choreKind = iota + 1
	callTime
	freeSeat
)

// Chore returns the dealer's next chore.
func (s *State) Chore() Chore {
	var next Chore
	consider := func(chore Chore) {
		// A chore that can wait out a grace period must not hold up one that need not.
		if next.Due.IsZero() || chore.Due.Before(next.Due) && chore.Costly == next.Costly {
			next = chore
		}
	}
	standing := s.round.Standing()
	people := s.seated() &^ s.bots()

	if people == 0 {
		for position := range (s.bots() &^ standing.Held).All() {
			consider(Chore{Due: s.time, kind: freeSeat, position: position})
		}
	}
	var awaited Positions
	if s.status == pb.TableStatus_TABLE_STATUS_OPEN {
		awaited = standing.Awaited
	}
	for position := range awaited.All() {
		if s.mover(position) == pb.Mover_MOVER_PLAYER {
			continue
		}
		due := s.time
		if seat := &s.seats[position]; seat.bot && !seat.hurry && people != 0 && s.Dealt() {
			due = due.Add(botPause)
		}
		consider(Chore{Due: due, kind: moveFor, position: position})
	}

	if awaited != 0 && !standing.Deadline.IsZero() {
		consider(Chore{Due: standing.Deadline, Costly: true, kind: callTime})
	}
	for position := range (people &^ standing.Held).All() {
		due := s.seats[position].active.Add(s.rules.Game.Terms().Idle)
		consider(Chore{Due: due, Costly: true, kind: freeSeat, position: position})
	}
	return next
}

// Prepare returns the slow part of a chore, which needs no access to the state.
// That gives the move to pass to [State.Do], if the state has not changed meanwhile.
func (s *State) Prepare(chore Chore) func() *pb.Move {
	if chore.kind != moveFor {
		return func() *pb.Move { return nil }
	}
	return s.round.Chooser(chore.position)
}

// Hint is [State.Prepare] for the move that a player is awaited for.
func (s *State) Hint(account string) (func() *pb.Move, error) {
	position, err := s.seatOf(account)
	if err != nil {
		return nil, err
	}
	if !s.round.Standing().Awaited.Has(position) {
		return nil, refusal.IllegalMove.Errorf("the table is not waiting for you")
	}
	return s.round.Chooser(position), nil
}

// Do is the step that does a chore.
func (s *State) Do(chore Chore, move *pb.Move, now time.Time) Step {
	if chore.kind == moveFor {
		return s.played(chore.position, move, s.mover(chore.position), "", now)
	}
	entry := s.header(now)
	entry.Event = &pb.Entry_TimedOut{TimedOut: &pb.TimedOut{}}
	if chore.kind == freeSeat {
		entry.Event = &pb.Entry_Left{Left: &pb.Left{Position: int32(chore.position), Idle: true}}
	}
	return Step{Entry: entry}
}
