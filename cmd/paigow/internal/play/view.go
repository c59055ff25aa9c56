package play

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/timestamppb"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/paigow"
)

func (s *session) narrateSeats(before, view *pb.View) {
	has := func(v *pb.View, seat *pb.Seat) bool {
		return slices.ContainsFunc(v.GetTable().GetSeats(), func(other *pb.Seat) bool {
			return other.GetPosition() == seat.GetPosition() && other.GetName() == seat.GetName()
		})
	}
	for _, seat := range view.GetTable().GetSeats() {
		if !seat.GetBot() && seat.GetPosition() != view.GetPosition() && !has(before, seat) {
			s.notef("%s is in seat %d.", seat.GetName(), seat.GetPosition())
		}
		switch position := seat.GetPosition(); {
		case seat.GetAway() == seatAt(before, position).GetAway():
		case position == view.GetPosition() && seat.GetAway():
			s.sayf("You have missed two turns, so the dealer is moving for you. Press Enter to come back.")
		case position != view.GetPosition() && seat.GetAway():
			s.notef("%s is away.", seat.GetName())
		}
	}
	for _, seat := range before.GetTable().GetSeats() {
		if !seat.GetBot() && !has(view, seat) {
			s.notef("%s has left.", seat.GetName())
		}
	}
}

// tellNotices says what has been done for the player since the last view. narrateSeats tells of being away.
func (s *session) tellNotices(before, view *pb.View) {
	for _, notice := range view.GetNotices() {
		told := slices.ContainsFunc(before.GetNotices(), func(old *pb.Notice) bool { return sameNotice(old, notice) })
		if !told && notice.GetKind() != pb.NoticeKind_NOTICE_KIND_AWAY {
			s.paragraph("", notice.GetText())
		}
	}
}

// tellOfHold warns a player whose turn was being held that it is no longer.
func (s *session) tellOfHold(before, view *pb.View) {
	if before.GetHoldUntil() != nil && view.GetHoldUntil() == nil && view.GetHeld() && view.GetTurn() == before.GetTurn() && s.awaited() {
		s.sayf("The table is wanted, so you have until %s to move.", clock(view.GetDeadline()))
	}
}

func clock(at *timestamppb.Timestamp) string { return at.AsTime().Local().Format(time.TimeOnly) }

// nameAt is what to call the player at a position.
func nameAt(view *pb.View, position int32) string {
	if position == paigow.House {
		return "The house"
	}
	if position == view.GetPosition() {
		return "You"
	}
	return cmp.Or(seatAt(view, position).GetName(), fmt.Sprintf("Seat %d", position))
}

// seatAt is the seat at a position, or nil if it is free.
func seatAt(view *pb.View, position int32) *pb.Seat {
	for _, seat := range view.GetTable().GetSeats() {
		if seat.GetPosition() == position {
			return seat
		}
	}
	return nil
}

// newPlays are the moves in a view that the view before it did not have.
func newPlays(before, view *pb.View) []*pb.Play {
	if before.GetRound() != view.GetRound() || len(before.GetPlays()) > len(view.GetPlays()) {
		return view.GetPlays()
	}
	return view.GetPlays()[len(before.GetPlays()):]
}

// choice is the view's first choice of a kind, or nil.
func choice[Kind any](view *pb.View) *pb.Choice {
	for _, choice := range view.GetChoices() {
		if _, ok := choice.GetMove().GetKind().(Kind); ok {
			return choice
		}
	}
	return nil
}

// sameNotice reports whether two notices are one. Changed terms are repeated in each round until the player moves,
// so for those the round does not count.
func sameNotice(a, b *pb.Notice) bool {
	return proto.Equal(a, b) || len(a.GetChanges()) > 0 && a.GetText() == b.GetText()
}
