package table

import (
	"time"

	pb "github.com/paigow/paigow/api/paigowv1"
)

// Timers are there so that people do not wait for each other. While one person has a match to
// themselves, the dealer holds it for them: it makes no move of theirs, even if they leave.
// That changes only when chores are due, so it bears on no replay.

// alone is the seat of the only person in a match that nobody else is waiting for, or 0.
// Someone who has left with a stake in the match is waiting, for their money.
func (s *State) alone() int {
	people := s.taken() &^ s.bots()
	if people.Count() != 1 || s.wanted || s.pending != nil {
		return 0
	}
	position, standing := people.First(), s.round.Standing()
	if !standing.UnderWay || !standing.Held.Has(position) || s.seats[position].unseated {
		return 0
	}
	return position
}

// holdEnd is when the dealer stops holding the match, or zero if it is not holding it.
// It counts from the player's own last act, so one who vanishes is waited for only once.
func (s *State) holdEnd() time.Time {
	position := s.alone()
	if position == 0 || s.overdue.Has(position) {
		return time.Time{}
	}
	end := s.seats[position].active.Add(s.rules.Game.Terms().Alone)
	if !end.After(s.time) {
		return time.Time{}
	}
	return end
}

// heldTurnEnd is the end of the hold while the match awaits the player that it is held for, and otherwise zero.
func (s *State) heldTurnEnd() time.Time {
	end := s.holdEnd()
	if end.IsZero() || !s.Awaited().Has(s.alone()) {
		return time.Time{}
	}
	return end
}

// giveLastCall follows each entry. If that cut short the hold on a turn, the player
// has one ordinary timer from now, since the game's own may have run out long ago.
func (s *State) giveLastCall(before Standing, heldUntil time.Time) {
	switch {
	case !s.round.Standing().Deadline.Equal(before.Deadline):
		s.lastCall = time.Time{}
	case !heldUntil.IsZero() && s.heldTurnEnd().IsZero():
		left := min(heldUntil.Sub(s.time), s.rules.Game.Terms().Turn)
		s.lastCall = s.time.Add(s.lead + left)
	}
}

// turnEnd is when the dealer calls time on those who are awaited, or zero for never.
func (s *State) turnEnd() time.Time {
	end := s.standing().Deadline
	if end.IsZero() {
		return end
	}
	for _, later := range []time.Time{s.heldTurnEnd(), s.lastCall.Add(-s.lead)} {
		if later.After(end) {
			end = later
		}
	}
	return end
}

// AskForSeat ends a hold for someone who finds the table full. Nobody can hurry the player at a table with one seat.
func (s *State) AskForSeat(account string, now time.Time) (Step, error) {
	if s.free() != 0 || s.PositionOf(account) != 0 || s.IsPrivateTo(account) {
		return Step{}, ErrNothing
	}
	return s.want(now)
}

// PlayOut ends a hold for the player who has left it.
func (s *State) PlayOut(account string, now time.Time) (Step, error) {
	if position := s.PositionOf(account); position == 0 || !s.seats[position].leaving {
		return Step{}, ErrNothing
	}
	return s.want(now)
}

func (s *State) want(now time.Time) (Step, error) {
	if s.holdEnd().IsZero() {
		return Step{}, ErrNothing
	}
	entry := s.header(now)
	entry.Event = &pb.Entry_Wanted{Wanted: &pb.Wanted{}}
	return Step{Entry: entry}, nil
}
