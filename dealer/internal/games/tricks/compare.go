package tricks

import (
	"slices"
	"strings"

	"google.golang.org/protobuf/proto"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer/internal/games/family"
)

func compare(stored, right *pb.Result) *family.Difference {
	got, want := stored.GetTienGow(), right.GetTienGow()
	seats := got.GetSeats()[:min(len(got.GetSeats()), len(want.GetSeats()))]
	for i, seat := range seats {
		if right := want.GetSeats()[i]; !slices.Equal(seat.GetDealt(), right.GetDealt()) {
			return family.Deal.Differs(right.GetPosition(), "the hand is recorded as %s; the seeds give %s",
				strings.Join(seat.GetDealt(), " "), strings.Join(right.GetDealt(), " "))
		}
	}
	if got.GetBanker() != want.GetBanker() {
		return family.Deal.Differs(0, "the banker is recorded as seat %d, and was seat %d", got.GetBanker(), want.GetBanker())
	}
	for i, trick := range want.GetTricks() {
		if i >= len(got.GetTricks()) || !proto.Equal(got.GetTricks()[i], trick) {
			return family.Play.Differs(0, "trick %d is not recorded as it was played", i+1)
		}
	}
	for i, seat := range seats {
		if right := want.GetSeats()[i]; seat.GetStacks() != right.GetStacks() || seat.GetUnits() != right.GetUnits() {
			return family.Outcome.Differs(right.GetPosition(), "%d stacks are recorded, for %+d units; the rules give %d and %+d",
				seat.GetStacks(), seat.GetUnits(), right.GetStacks(), right.GetUnits())
		}
	}
	return nil
}
