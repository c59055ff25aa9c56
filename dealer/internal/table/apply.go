package table

import (
	"cmp"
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
	entry.Format = step.Entry.GetFormat() // a replay keeps the stored one
	entry.Event = step.Entry.GetEvent()
	if entry.GetClockSet() != nil {
		entry.Time = step.Entry.GetTime()
	}
	now := entry.GetTime().AsTime()
	before, dealt := s.round.Standing(), s.Dealt()
	heldUntil := s.heldTurnEnd()

	var effect Effect
	var err error
	switch event := entry.GetEvent().(type) {
	case *pb.Entry_Sat:
		effect, err = s.sit(event.Sat, step.Beside, now)
	case *pb.Entry_Left:
		effect, err = s.leave(event.Left, now)
	case *pb.Entry_Unseated:
		err = s.unseat(int(event.Unseated.GetPosition()))
	case *pb.Entry_Played:
		effect, err = s.play(event.Played, entry, now)
	case *pb.Entry_TimedOut:
		err = s.timeOut(now)
	case *pb.Entry_Changed:
		s.pending, s.listing = event.Changed, nil
	case *pb.Entry_CalledOff:
		effect, err = s.callOff(event.CalledOff, now)
	case *pb.Entry_Restored:
		effect, err = s.restore(event.Restored, now)
	case *pb.Entry_ClockSet:
		err = s.setClock(now)
	case *pb.Entry_Wanted:
		s.wanted = true
	default:
		err = errors.New("the entry has no event that can follow an opening")
	}
	if err != nil {
		return nil, err
	}
	s.sequence = entry.GetSequence()
	s.time = now
	s.record(effect, entry)
	s.news.note(entry, step.Beside)

	after := s.round.Standing()
	s.turned = after.Awaited&^before.Awaited != 0 || s.Dealt() != dealt
	s.overdue &= after.Awaited
	if !after.Deadline.Equal(before.Deadline) {
		s.overdue = 0
	}
	for position := range (s.taken() &^ s.seated() &^ after.Held).All() {
		s.seats[position].taken = false
		s.listing = nil
	}
	s.gather(after, now)
	s.giveLastCall(before, heldUntil)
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
		result.Round = s.number
		result.ClientSeeds = s.fields
		result.Commitment = hex.EncodeToString(s.commitment)
		result.ServerSeed = hex.EncodeToString(s.seed[:])
		entry.Result, s.finished = result, true
	}
}

// command hands the game a command, with the seats, the time and the shuffle.
func (s *State) command(command Command, now time.Time) (Effect, error) {
	command.Seated = s.seated()
	command.Bots = s.bots()
	command.NoStake = s.noStake()
	command.Time = now.Add(s.lead)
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
			return Effect{}, refusal.Invalid.Errorf("there is no seat %d: this table has seats 1 to %d",
				position, s.rules.Game.Terms().Seats)
		}
	}
	noStake := s.noStake()
	for _, position := range sat.GetPositions() {
		earlier := s.seats[position]
		if !earlier.taken {
			earlier = seat{moves: earlier.moves, earlierPlays: len(s.plays)}
		}
		s.seats[position] = seat{
			taken: true, active: now, clientSeed: earlier.clientSeed, moves: earlier.moves, unseated: earlier.unseated,
			bot: sat.GetBot(), hurry: sat.GetHurry(), noStake: sat.GetNoStake(), caller: beside.GetAuthor(),
			earlierPlays: earlier.earlierPlays,
		}
	}
	s.name(beside)
	for _, position := range sat.GetPositions() {
		s.countChurn(cmp.Or(beside.GetAuthor(), s.seats[position].account))
	}
	return s.reseat(noStake, now)
}

func (s *State) leave(left *pb.Left, now time.Time) (Effect, error) {
	position := int(left.GetPosition())
	if !s.taken().Has(position) {
		return Effect{}, fmt.Errorf("nobody is in seat %d", position)
	}
	noStake := s.noStake()
	s.seats[position].leaving = true
	if !left.GetAway() {
		s.seats[position].missed = 0
	}
	s.sendBotsAway(position)
	return s.reseat(noStake, now)
}

// reseat tells the game who is seated. If that changes what the match is for, everyone must agree to it again.
func (s *State) reseat(wasNoStake bool, now time.Time) (Effect, error) {
	s.listing = nil
	if s.noStake() != wasNoStake {
		return s.startOver(now)
	}
	return s.command(Command{}, now)
}

// startOver returns the stakes, and makes stale any move that was sent on the old terms.
func (s *State) startOver(now time.Time) (Effect, error) {
	for position := range s.taken().All() {
		s.seats[position].moves++
	}
	return s.command(Command{Void: true}, now)
}

func (s *State) unseat(position int) error {
	if !(s.taken() & s.round.Standing().Held).Has(position) {
		return fmt.Errorf("seat %d has no match to finish", position)
	}
	s.seats[position].unseated = true
	s.listing = nil
	return nil
}

func (s *State) callOff(calledOff *pb.CalledOff, now time.Time) (Effect, error) {
	if s.round.Standing().UnderWay || calledOff.GetChanged() == nil {
		return Effect{}, errors.New("a match is called off only for a change, and before it is dealt")
	}
	s.pending = calledOff.GetChanged()
	s.listing = nil
	return s.startOver(now)
}

// A BadMove is the error for a move that the game would not take, from a seat that was free to move.
type BadMove struct{ error }

func (b BadMove) Unwrap() error { return b.error }

func (s *State) play(played *pb.Played, entry *pb.Entry, now time.Time) (Effect, error) {
	play := played.GetPlay()
	position := int(play.GetPosition())
	if s.dealIsLost() {
		return Effect{}, nil
	}
	if err := s.mayPlay(position, play.GetMover()); err != nil {
		return Effect{}, err
	}
	// To the game, a command with no move would be news of the seats.
	if play.GetMove().GetKind() == nil {
		return Effect{}, BadMove{refusal.Invalid.Errorf("there is no move")}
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
		return Effect{}, BadMove{err}
	}

	seat.moves++
	if play.GetMover() == pb.Mover_MOVER_PLAYER {
		seat.active, seat.missed = now, 0
	}
	if effect.Move.GetWithdraw() != nil {
		s.countChurn(seat.account)
		s.sendBotsAway(position)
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

func (s *State) timeOut(now time.Time) error {
	if s.dealIsLost() {
		return nil
	}
	standing := s.standing()
	if standing.Deadline.IsZero() || now.Before(standing.Deadline) {
		return errors.New("no deadline had passed")
	}
	for position := range standing.Awaited.All() {
		if s.mover(position) == pb.Mover_MOVER_PLAYER {
			s.seats[position].missed++
		}
	}
	s.overdue = standing.Awaited
	return nil
}

func (s *State) setClock(now time.Time) error {
	if !now.Before(s.time) {
		return errors.New("the clock was not behind the journal")
	}
	s.lead += s.time.Sub(now)
	for position := range s.taken().All() {
		s.seats[position].active = now
		s.seats[position].joinBy = time.Time{}
	}
	return nil
}
