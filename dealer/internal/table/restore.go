package table

import (
	"errors"
	"time"

	pb "github.com/paigow/paigow/api/paigowv1"
)

// RenewSeed gives up a seed that may be known, unless its round has been dealt. The round keeps its number and its seats.
func (s *State) RenewSeed(now time.Time) (Step, error) {
	if s.Dealt() {
		return Step{}, ErrNothing
	}
	entry := s.header(now)
	entry.Event = &pb.Entry_Restored{Restored: &pb.Restored{}}
	return Step{Entry: entry}, nil
}

// GiveUp ends the round and its match with no result, since a restore may have lost the true one. Every stake is returned
// and every seat freed. Play goes on at nextRound, or at the round after this one if that is later.
// The state must come from [OpenWithoutSeed], which is how an audit will follow the round.
func (s *State) GiveUp(nextRound int64, now time.Time) Step {
	entry := s.header(now)
	entry.Event = &pb.Entry_Restored{Restored: &pb.Restored{NextRound: max(nextRound, s.number+1)}}
	return Step{Entry: entry}
}

// GivesUp reports whether an entry is one that [State.GiveUp] made.
func GivesUp(entry *pb.Entry) bool { return entry.GetRestored().GetNextRound() != 0 }

// dealIsLost says that the round was dealt, and that nobody can now tell what.
func (s *State) dealIsLost() bool { return s.seedLost && s.Dealt() }

func (s *State) restore(restored *pb.Restored, now time.Time) (Effect, error) {
	switch next := restored.GetNextRound(); {
	case next != 0:
		return s.giveUp(next, now)
	case s.Dealt():
		return Effect{}, errors.New("a round that is dealt keeps its seed")
	default:
		s.restored = true
		return s.command(Command{Void: true}, now)
	}
}

func (s *State) giveUp(nextRound int64, now time.Time) (effect Effect, _ error) {
	switch {
	case !s.seedLost:
		return effect, errors.New("a round is given up without its seed")
	case nextRound <= s.number:
		return effect, errors.New("the next round's number must be higher than that of the round given up")
	}
	for position := range s.taken().All() {
		effect.Stake(position, -s.round.Staked(position))
		s.seats[position].leaving = true
	}
	s.round = s.rules.Game.Open(nil, 0, now)
	s.players = 0
	s.numbering = s.numbering.Lose(s.number, nextRound-1)
	s.restored = true
	return effect, nil
}
