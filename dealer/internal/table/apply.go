package table

import (
	"encoding/hex"
	"errors"
	"fmt"
	"time"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer/fair"
	"github.com/paigow/paigow/dealer/internal/refusal"
)

// Apply carries out the event of a step, at its time, and returns the whole
// entry: the one to store, or to compare with the one that was stored.
// A refusal changes nothing.
func (s *State) Apply(step Step) (*pb.Entry, error) {
	if s.NeedsSeed() {
		return nil, errors.New("the round is over")
	}
	entry := s.header(step.Entry.GetTime().AsTime())
	entry.Event = step.Entry.GetEvent()
	now := entry.GetTime().AsTime()
	before, dealt := s.round.Standing(), s.Dealt()

	var effect Effect
	var err error
	switch event := entry.GetEvent().(type) {
	case *pb.Entry_Sat:
		effect, err = s.sit(event.Sat, step.Beside, now)
	case *pb.Entry_Left:
		effect, err = s.leave(event.Left, now)
	case *pb.Entry_Played:
		effect, err = s.play(event.Played, entry, now)
	case *pb.Entry_TimedOut:
		err = s.timeOut(before, now)
	case *pb.Entry_Changed:
		s.pending, s.listing = event.Changed, nil
	case *pb.Entry_Restored:
		effect, err = s.restore(now)
	default:
		err = errors.New("the entry has no event that can follow an opening")
	}
	if err != nil {
		return nil, err
	}
	s.sequence, s.time = entry.GetSequence(), now
	s.record(effect, entry)

	after := s.round.Standing()
	s.turned = after.Awaited&^before.Awaited != 0 || s.Dealt() != dealt
	if s.overdue &= after.Awaited; !after.Deadline.Equal(before.Deadline) {
		s.overdue = 0
	}
	for position := range (s.taken() &^ s.seated() &^ after.Held).All() {
		s.seats[position].taken, s.listing = false, nil
	}
	return entry, nil
}

// record writes an effect into its entry.
func (s *State) record(effect Effect, entry *pb.Entry) {
	entry.Movements = effect.Movements
	for _, movement := range entry.Movements {
		if movement.GetPurse() == pb.Purse_PURSE_PLAYER && s.seats[movement.GetPosition()].bot {
			movement.Purse = pb.Purse_PURSE_BANK
		}
	}
	if result := effect.Result; result != nil {
		result.Round, result.ClientSeeds = s.number, s.fields
		result.Commitment, result.ServerSeed = hex.EncodeToString(s.commitment), hex.EncodeToString(s.seed[:])
		entry.Result, s.finished = result, true
	}
}

// command hands the game a command, with the seats, the time and the shuffle.
func (s *State) command(command Command, now time.Time) (Effect, error) {
	command.Seated, command.Time = s.seated(), now
	command.Shuffle = func(players Positions) func(int) int {
		s.players = players
		for position := range players.All() {
			s.fields = append(s.fields, fair.Field(position, s.seats[position].clientSeed))
		}
		return s.seed.Stream(s.id, s.number, s.fields).Below
	}
	return s.round.Apply(command)
}

func (s *State) sit(sat *pb.Sat, beside *pb.Beside, now time.Time) (Effect, error) {
	if s.status == pb.TableStatus_TABLE_STATUS_CLOSED {
		return Effect{}, refusal.TableNotOpen.Errorf("table %s is closed", s.id)
	}
	for _, position := range sat.GetPositions() {
		if !s.isSeat(int(position)) {
			return Effect{}, refusal.Invalid.Errorf("there is no seat %d: this table has seats 1 to %d", position, s.rules.Game.Terms().Seats)
		}
	}
	for _, position := range sat.GetPositions() {
		seat := &s.seats[position]
		if !seat.taken {
			seat.clientSeed = ""
		}
		seat.taken, seat.bot, seat.hurry, seat.leaving, seat.active = true, sat.GetBot(), sat.GetHurry(), false, now
	}
	s.name(beside)
	s.listing = nil
	return s.command(Command{}, now)
}

func (s *State) leave(left *pb.Left, now time.Time) (Effect, error) {
	position := int(left.GetPosition())
	if !s.taken().Has(position) {
		return Effect{}, fmt.Errorf("nobody is in seat %d", position)
	}
	s.seats[position].leaving, s.listing = true, nil
	return s.command(Command{}, now)
}

func (s *State) play(played *pb.Played, entry *pb.Entry, now time.Time) (Effect, error) {
	play := played.GetPlay()
	position := int(play.GetPosition())
	if err := s.mayPlay(position, play.GetMover()); err != nil {
		return Effect{}, err
	}

	// The seed must be in place first, since this move may be the one that deals.
	seat, seed := &s.seats[position], ""
	earlier := seat.clientSeed
	if !s.Dealt() {
		seed = played.GetClientSeed()
		seat.clientSeed = seed
	}
	effect, err := s.command(Command{Position: position, Move: play.GetMove(), Mover: play.GetMover()}, now)
	if err != nil {
		seat.clientSeed = earlier
		return Effect{}, err
	}

	if seat.moves++; play.GetMover() == pb.Mover_MOVER_PLAYER {
		seat.active = now
	}
	kept := &pb.Play{Position: play.GetPosition(), Move: effect.Move, Mover: play.GetMover()}
	entry.Event = &pb.Entry_Played{Played: &pb.Played{Play: kept, ClientSeed: seed}}
	if effect.Shown != nil {
		kept = &pb.Play{Position: play.GetPosition(), Move: effect.Shown, Mover: play.GetMover()}
	}
	s.plays = append(s.plays, kept)
	return effect, nil
}

func (s *State) mayPlay(position int, mover pb.Mover) error {
	switch {
	case !s.taken().Has(position):
		return fmt.Errorf("nobody is in seat %d", position)
	case s.status != pb.TableStatus_TABLE_STATUS_OPEN:
		return refusal.TableNotOpen.Errorf("table %s is paused", s.id)
	case mover == s.mover(position):
		return nil
	case mover != pb.Mover_MOVER_PLAYER:
		return fmt.Errorf("seat %d was not the dealer's to move for", position)
	case s.seats[position].leaving:
		return refusal.NotSeated.Errorf("you have left this table; sit again to take your hand back")
	default:
		return refusal.StaleMove.Errorf("your time ran out, and the dealer is moving for you")
	}
}

// mover is who makes a seat's next move.
func (s *State) mover(position int) pb.Mover {
	switch seat := &s.seats[position]; {
	case seat.bot:
		return pb.Mover_MOVER_BOT
	case seat.leaving || s.overdue.Has(position):
		return pb.Mover_MOVER_DEALER
	default:
		return pb.Mover_MOVER_PLAYER
	}
}

func (s *State) timeOut(standing Standing, now time.Time) error {
	if standing.Deadline.IsZero() || now.Before(standing.Deadline) {
		return errors.New("no deadline had passed")
	}
	s.overdue = standing.Awaited
	return nil
}

func (s *State) restore(now time.Time) (Effect, error) {
	if s.Dealt() {
		return Effect{}, errors.New("a round that is dealt keeps its seed")
	}
	s.restored = true
	return s.command(Command{Void: true}, now)
}
