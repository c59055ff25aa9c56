package table

import (
	"errors"
	"time"

	"google.golang.org/protobuf/proto"

	pb "github.com/paigow/paigow/api/paigowv1"
)

// Shown gives the entry just applied as the other players may know it, or nil if they may know all of it.
func (s *State) Shown(entry *pb.Entry) *pb.Entry {
	played := entry.GetPlayed()
	if played == nil || s.finished || s.seedLost {
		return nil
	}
	shown := s.plays[len(s.plays)-1]
	if shown == played.GetPlay() {
		return nil
	}
	public := proto.CloneOf(entry)
	public.GetPlayed().Play = shown
	return public
}

// Restore gives up a seed that may be known, unless its round has been dealt, and any seed that is lost.
func (s *State) Restore(now time.Time) (Step, error) {
	if s.Dealt() && !s.seedLost {
		return Step{}, ErrNothing
	}
	entry := s.header(now)
	entry.Event = &pb.Entry_Restored{Restored: &pb.Restored{Dealt: s.Dealt()}}
	return Step{Entry: entry}, nil
}

// dealIsLost says that the round was dealt, and that nobody can now tell what.
func (s *State) dealIsLost() bool { return s.seedLost && s.Dealt() }

func (s *State) restore(restored *pb.Restored, now time.Time) (Effect, error) {
	switch {
	case restored.GetDealt() && s.dealIsLost():
		s.restored = true
		return s.undoDeal(now), nil
	case restored.GetDealt() || s.Dealt():
		return Effect{}, errors.New("a round that is dealt keeps its seed, unless that is lost")
	default:
		s.restored = true
		return s.command(Command{Void: true}, now)
	}
}

// undoDeal puts the round back as it opened, and returns what has been staked since.
// A match of several deals keeps its stakes and its scores.
func (s *State) undoDeal(now time.Time) (effect Effect) {
	opened := s.rules.Game.Open(s.carried, s.people(), now.Add(s.lead))
	for position := range s.taken().All() {
		effect.Stake(position, opened.Staked(position)-s.round.Staked(position))
	}
	s.round, s.players, s.fields = opened, 0, nil
	return effect
}
