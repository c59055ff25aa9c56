package table

import (
	"bytes"
	"encoding/hex"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"google.golang.org/protobuf/types/known/timestamppb"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer/fair"
	"github.com/paigow/paigow/dealer/internal/refusal"
)

// The functions here turn what a person asks for into a step, by position.
// They change nothing: [State.Apply] does.

// ErrNothing says that what was asked for is already so, and needs no step.
var ErrNothing = errors.New("nothing to do")

// Sit seats a player. Position 0 is the seat they have, or the first that is free.
func (s *State) Sit(account, name string, position int, now time.Time) (Step, error) {
	if err := s.CheckBook(account); err != nil {
		return Step{}, err
	}
	mine := s.PositionOf(account)
	switch free := s.free(); {
	case mine != 0 && position != 0 && position != mine:
		return Step{}, refusal.IllegalMove.Errorf("you already have seat %d; leave it first", mine)
	case mine != 0:
		if seat := &s.seats[mine]; !seat.leaving && seat.name == name {
			return Step{}, ErrNothing
		}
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
	return Step{entry, &pb.Beside{Occupants: []*pb.Occupant{occupant}}}, s.checkChurn(account)
}

// SeatBots fills the free seats with bots, at the wish of a seated player.
func (s *State) SeatBots(account string, hurry, playMoney bool, now time.Time) (Step, error) {
	if _, err := s.seatOf(account); err != nil {
		return Step{}, err
	}
	if !s.rules.Game.Terms().Bots {
		return Step{}, refusal.IllegalMove.Errorf("no bots play at this table")
	}
	if s.free() == 0 {
		return Step{}, refusal.TableFull.Errorf("no seat is free for a bot")
	}
	sat := &pb.Sat{Bot: true, Hurry: hurry, NoStake: s.rules.Game.Terms().botsUnstaked(playMoney)}
	beside := &pb.Beside{Author: account}
	for position := range s.free().All() {
		sat.Positions = append(sat.Positions, int32(position))
		beside.Occupants = append(beside.Occupants, &pb.Occupant{Position: int32(position), Name: fmt.Sprintf("Bot %d", position)})
	}
	entry := s.header(now)
	entry.Event = &pb.Entry_Sat{Sat: sat}
	return Step{entry, beside}, s.checkChurn(account)
}

// Leave gives up a player's seat.
func (s *State) Leave(account string, now time.Time) (Step, error) {
	position, err := s.seatOf(account)
	if err == nil && s.HasLeft(account) {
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
	case request.GetRound() < s.number:
		err = refusal.StaleMove.Errorf("your move came too late: round %d is over, and this is round %d", request.GetRound(), s.number)
	case request.GetRound() != s.number:
		err = refusal.StaleMove.Errorf("the move is for round %d, but this is round %d", request.GetRound(), s.number)
	case request.GetTurn() < turn:
		err = s.late(position)
	case request.GetTurn() != turn:
		err = refusal.StaleMove.Errorf("the move is for turn %d, but this is your turn %d", request.GetTurn(), turn)
	case commitment == "" && request.GetClientSeed() != "":
		err = refusal.Invalid.Errorf("a client seed needs the commitment that it answers")
	case commitment != "" && !strings.EqualFold(commitment, hex.EncodeToString(s.commitment)):
		err = refusal.StaleMove.Errorf("the commitment is stale: this round's is %x", s.commitment)
	case request.GetMove().GetWithdraw() != nil && s.checkChurn(account) != nil:
		err = s.checkChurn(account)
	case fair.CheckClientSeed(request.GetClientSeed()) != nil:
		err = refusal.Invalid.Errorf("a client seed is up to 64 of A-Z, a-z, 0-9, _ and -")
	}
	return s.played(position, request.GetMove(), pb.Mover_MOVER_PLAYER, request.GetClientSeed(), now), err
}

// late refuses a move for a turn that has passed, with what became of that turn.
func (s *State) late(position int) error {
	for _, play := range slices.Backward(s.plays) {
		if int(play.GetPosition()) != position {
			continue
		}
		if play.GetMover() == pb.Mover_MOVER_DEALER {
			return refusal.StaleMove.Errorf("your move came too late: the dealer had already %s", s.rules.Game.Did(play.GetMove()))
		}
		break
	}
	return refusal.StaleMove.Errorf("you have moved since you chose that, or the table's terms have changed; "+
		"look again, as this is now your turn %d", s.turn(position))
}

// Change sets the rules and status: at once, unless a match is under way. New rules start afresh,
// so that a bank that was run up for one stake, or for none, is not played for another.
func (s *State) Change(wanted *pb.Changed, author string, now time.Time) Step {
	changed := &pb.Changed{Rules: wanted.GetRules(), Status: wanted.GetStatus()}
	changed.Afresh = !bytes.Equal(changed.GetRules(), s.rules.Digest)
	entry := s.header(now)
	entry.Event = &pb.Entry_CalledOff{CalledOff: &pb.CalledOff{Changed: changed}}
	if s.round.Standing().UnderWay {
		entry.Event = &pb.Entry_Changed{Changed: changed}
	}
	return Step{entry, &pb.Beside{Author: author}}
}

// Lingering reports whether a match not yet dealt is one that format 1 allowed and this one does not:
// a change is waiting for it, or the house would stake its bots unasked.
func (s *State) Lingering(playMoney bool) bool {
	stakedBots := s.bots() != 0 && !s.noStake() && s.rules.Game.Terms().botsUnstaked(playMoney)
	return !s.round.Standing().UnderWay && (s.pending != nil || stakedBots)
}

// Unseat takes a seat away: the one at a position, an account's, or if both are given the one that is both.
// For a banker with bets against them and nothing dealt, the step only calls the round off, and another must follow.
func (s *State) Unseat(position int, account, author string, now time.Time) (Step, error) {
	switch theirs := s.PositionOf(account); {
	case account == "" && !s.taken().Has(position):
		return Step{}, refusal.NotSeated.Errorf("nobody is in seat %d at table %s", position, s.id)
	case account == "":
	case theirs == 0:
		return Step{}, refusal.NotSeated.Errorf("account %s has no seat at table %s", account, s.id)
	case position != 0 && position != theirs:
		return Step{}, refusal.NotSeated.Errorf("account %s is in seat %d, not seat %d", account, theirs, position)
	default:
		position = theirs
	}
	entry := s.header(now)
	switch standing := s.round.Standing(); {
	case !standing.Held.Has(position):
		entry.Event = &pb.Entry_Left{Left: &pb.Left{Position: int32(position)}}
	case !standing.UnderWay:
		return s.Change(s.Intended(), author, now), nil
	case s.seats[position].unseated:
		return Step{}, ErrNothing
	default:
		entry.Event = &pb.Entry_Unseated{Unseated: &pb.Unseated{Position: int32(position)}}
	}
	return Step{entry, &pb.Beside{Author: author}}, nil
}

// SetClock brings the journal's time back to now.
func (s *State) SetClock(now time.Time) Step {
	entry := s.header(now)
	entry.Time = timestamppb.New(now)
	entry.Event = &pb.Entry_ClockSet{ClockSet: &pb.ClockSet{}}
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

// These bound a round against players who only come and go. One who uses up
// their own share stops nobody else, and only newcomers wait for a round that is full.
const (
	maxChurn = 100
	// The longest real deal has about a thousand entries.
	maxEntries = 20_000
)

func (s *State) countChurn(account string) {
	if s.churn == nil {
		s.churn = map[string]int{}
	}
	s.churn[account]++
}

// checkChurn lets anything pass at rest, when a crowded round is opened again.
func (s *State) checkChurn(account string) error {
	switch {
	case s.AtRest():
	case s.churn[account] >= maxChurn:
		return refusal.LimitReached.Errorf("you have come and gone %d times in this round; wait for the next", maxChurn)
	case s.PositionOf(account) == 0 && s.sequence-s.opened >= maxEntries:
		return refusal.LimitReached.Errorf("this round has seen too much coming and going; wait for the next")
	}
	return nil
}
