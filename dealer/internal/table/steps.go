package table

import (
	"encoding/hex"
	"fmt"
	"strings"
	"time"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer/fair"
	"github.com/paigow/paigow/dealer/internal/refusal"
)

// The functions here turn what a person asks for into a step, by position.
// They change nothing: [State.Apply] does.

// maxEntries bounds a round against players who only come and go. The longest real deal has about a thousand.
const maxEntries = 5000

// Sit seats a player. Position 0 is the seat they have, or the first that is free.
func (s *State) Sit(account, name string, position int, now time.Time) (Step, error) {
	mine := s.PositionOf(account)
	switch free := s.free(); {
	case mine != 0 && position != 0 && position != mine:
		return Step{}, refusal.IllegalMove.Errorf("you already have seat %d; leave it first", mine)
	case mine != 0:
		position = mine
	case s.taken().Has(position):
		return Step{}, refusal.SeatTaken.Errorf("seat %d is taken", position)
	case position == 0 && free == 0:
		return Step{}, refusal.TableFull.Errorf("all %d seats at table %s are taken", s.taken().Count(), s.id)
	case position == 0:
		position = free.First()
	}
	entry := s.header(now)
	entry.Event = &pb.Entry_Sat{Sat: &pb.Sat{Positions: []int32{int32(position)}}}
	occupant := &pb.Occupant{Position: int32(position), AccountId: account, Name: name}
	return Step{entry, &pb.Beside{Occupants: []*pb.Occupant{occupant}}}, s.checkRoom()
}

// SeatBots fills the free seats with bots, at the wish of a seated player.
func (s *State) SeatBots(account string, hurry bool, now time.Time) (Step, error) {
	if _, err := s.seatOf(account); err != nil {
		return Step{}, err
	}
	if !s.rules.Game.Terms().Bots {
		return Step{}, refusal.IllegalMove.Errorf("no bots play at this table")
	}
	if s.free() == 0 {
		return Step{}, refusal.TableFull.Errorf("no seat is free for a bot")
	}
	sat, beside := &pb.Sat{Bot: true, Hurry: hurry}, &pb.Beside{}
	for position := range s.free().All() {
		sat.Positions = append(sat.Positions, int32(position))
		beside.Occupants = append(beside.Occupants, &pb.Occupant{Position: int32(position), Name: fmt.Sprintf("Bot %d", position)})
	}
	entry := s.header(now)
	entry.Event = &pb.Entry_Sat{Sat: sat}
	return Step{entry, beside}, nil
}

// Leave gives up a player's seat.
func (s *State) Leave(account string, now time.Time) (Step, error) {
	position, err := s.seatOf(account)
	if err == nil && s.seats[position].leaving {
		err = refusal.NotSeated.Errorf("you have already left table %s", s.id)
	}
	entry := s.header(now)
	entry.Event = &pb.Entry_Left{Left: &pb.Left{Position: int32(position)}}
	return Step{Entry: entry}, err
}

// Act makes a player's move, if it is meant for where the table stands.
func (s *State) Act(account string, request *pb.ActRequest, now time.Time) (Step, error) {
	position, err := s.seatOf(account)
	if err != nil {
		return Step{}, err
	}
	turn := s.turn(position)
	switch commitment := request.GetCommitment(); {
	case request.GetMove().GetKind() == nil:
		err = refusal.Invalid.Errorf("the request holds no move")
	case request.GetRound() == 0 || request.GetTurn() == 0:
		err = refusal.Invalid.Errorf("a move names its round and turn, which are now %d and %d", s.number, turn)
	case request.GetRound() != s.number:
		err = refusal.StaleMove.Errorf("the move is for round %d, but this is round %d", request.GetRound(), s.number)
	case request.GetTurn() != turn:
		err = refusal.StaleMove.Errorf("the move is for turn %d, but this is your turn %d", request.GetTurn(), turn)
	case commitment == "" && request.GetClientSeed() != "":
		err = refusal.Invalid.Errorf("a client seed needs the commitment that it answers")
	case commitment != "" && !strings.EqualFold(commitment, hex.EncodeToString(s.commitment)):
		err = refusal.StaleMove.Errorf("the commitment is stale: this round's is %x", s.commitment)
	case request.GetMove().GetWithdraw() != nil && s.checkRoom() != nil:
		err = s.checkRoom()
	default:
		err = refusal.Invalid.Wrap(fair.CheckClientSeed(request.GetClientSeed()))
	}
	return s.played(position, request.GetMove(), pb.Mover_MOVER_PLAYER, request.GetClientSeed(), now), err
}

// Change sets the rules and status that the table takes between matches.
func (s *State) Change(changed *pb.Changed, author string, now time.Time) Step {
	entry := s.header(now)
	entry.Event = &pb.Entry_Changed{Changed: changed}
	return Step{entry, &pb.Beside{Author: author}}
}

// Restore gives up the seed of a round not yet dealt.
func (s *State) Restore(now time.Time) Step {
	entry := s.header(now)
	entry.Event = &pb.Entry_Restored{Restored: &pb.Restored{}}
	return Step{Entry: entry}
}

func (s *State) played(position int, move *pb.Move, mover pb.Mover, clientSeed string, now time.Time) Step {
	entry := s.header(now)
	play := &pb.Play{Position: int32(position), Move: move, Mover: mover}
	entry.Event = &pb.Entry_Played{Played: &pb.Played{Play: play, ClientSeed: clientSeed}}
	return Step{Entry: entry}
}

func (s *State) seatOf(account string) (int, error) {
	if position := s.PositionOf(account); position != 0 {
		return position, nil
	}
	return 0, refusal.NotSeated.Errorf("you have no seat at table %s", s.id)
}

func (s *State) turn(position int) int32 { return s.seats[position].moves + 1 }

func (s *State) free() Positions {
	seats := Only(s.rules.Game.Terms().Seats+1) - Only(1)
	return seats &^ s.taken()
}

func (s *State) checkRoom() error {
	if s.sequence-s.opened >= maxEntries {
		return refusal.LimitReached.Errorf("this round has seen too much coming and going; wait for the next")
	}
	return nil
}
