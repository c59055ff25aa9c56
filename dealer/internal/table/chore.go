package table

import (
	"time"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer/internal/refusal"
	"github.com/paigow/paigow/paigow/phrase"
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
	// Heavy says that its move takes thought.
	Heavy bool

	kind     choreKind
	position int
}

// Moves reports whether the chore is to move for a bot or an absent player.
func (c Chore) Moves() bool { return c.kind == moveFor }

type choreKind int

const (
	moveFor choreKind = iota + 1
	callTime
	freeSeat
	sendAway
)

// Chore returns the dealer's next chore.
func (s *State) Chore() Chore {
	var next Chore
	consider := func(chore Chore) {
		// Chores that are not costly are considered first. A costly one never replaces them, since after an outage
		// it would wait out the grace period and hold them up.
		if next.Due.IsZero() || chore.Due.Before(next.Due) && chore.Costly == next.Costly {
			next = chore
		}
	}
	standing := s.standing()
	terms := s.rules.Game.Terms()
	people := s.people()

	toFree := s.where(func(seat *seat) bool { return seat.unseated || seat.unwanted || seat.bot && people == 0 })
	for position := range (toFree &^ standing.Held).All() {
		consider(Chore{Due: s.time, kind: freeSeat, position: position})
	}
	for position := range (people & standing.Held).All() {
		if s.seats[position].missed >= awayAfter {
			consider(Chore{Due: s.time, kind: sendAway, position: position})
		}
	}
	var awaited Positions
	if s.status == pb.TableStatus_TABLE_STATUS_OPEN {
		awaited = standing.Awaited
	}
	alone, heldUntil := s.alone(), s.heldTurnEnd()
	for position := range awaited.All() {
		if s.mover(position) == pb.Mover_MOVER_PLAYER || position == alone && !heldUntil.IsZero() {
			continue
		}
		due := s.time
		if seat := &s.seats[position]; seat.bot && !seat.hurry && people != 0 && s.Dealt() {
			due = due.Add(botPause)
		}
		consider(Chore{Due: due, Heavy: s.thinks(), kind: moveFor, position: position})
	}

	if !heldUntil.IsZero() && s.seats[alone].leaving {
		consider(Chore{Due: heldUntil, Costly: true, Heavy: s.thinks(), kind: moveFor, position: alone})
	}
	if awaited != 0 && !standing.Deadline.IsZero() {
		consider(Chore{Due: s.turnEnd(), Costly: true, kind: callTime})
	}
	for position := range (people &^ standing.Held).All() {
		seat := &s.seats[position]
		consider(Chore{Due: seat.active.Add(terms.Idle), Costly: true, kind: freeSeat, position: position})
		if !seat.joinBy.IsZero() {
			consider(Chore{Due: seat.joinBy, Costly: true, kind: freeSeat, position: position})
		}
	}
	return next
}

func (s *State) thinks() bool { return s.Dealt() && s.rules.Game.Terms().Thinks }

// Prepare returns the slow part of a chore, which needs no access to the state.
// That gives the move to pass to [State.Do], if the state has not changed meanwhile.
func (s *State) Prepare(chore Chore) func() *pb.Move {
	if chore.kind != moveFor {
		return func() *pb.Move { return nil }
	}
	return s.round.Chooser(chore.position)
}

// PlainMove is the move to do a chore with if the prepared one fails. It is nil for a chore that makes no move.
func (s *State) PlainMove(chore Chore) *pb.Move {
	if chore.kind != moveFor {
		return nil
	}
	return s.round.PlainMove(chore.position)
}

// Hint is the chore that would make the move that a player is awaited for.
func (s *State) Hint(account string) (Chore, error) {
	position, err := s.seatOf(account)
	if err == nil && !s.round.Standing().Awaited.Has(position) {
		err = refusal.IllegalMove.Errorf("the table is not waiting for you")
	}
	return Chore{Heavy: s.thinks(), kind: moveFor, position: position}, err
}

// Reasoner returns what speaks for a hint's move, which needs no access to the state either.
func (s *State) Reasoner(hint Chore) func(*pb.Move) phrase.Phrase {
	return s.round.Reasoner(hint.position)
}

// Do is the step that does a chore.
func (s *State) Do(chore Chore, move *pb.Move, now time.Time) Step {
	if chore.kind == moveFor {
		return s.played(chore.position, move, s.mover(chore.position), "", now)
	}
	entry := s.header(now)
	entry.Event = &pb.Entry_TimedOut{TimedOut: &pb.TimedOut{}}
	if chore.kind != callTime {
		entry.Event = &pb.Entry_Left{Left: &pb.Left{Position: int32(chore.position), Idle: true, Away: chore.kind == sendAway}}
	}
	return Step{Entry: entry}
}
