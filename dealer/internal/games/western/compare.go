package western

import (
	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer/internal/games/family"
)

func compare(stored, right *pb.Result) *family.Difference {
	got, want := stored.GetWestern(), right.GetWestern()
	if got.GetBoneyard() != want.GetBoneyard() {
		return family.Deal.Differs(0, "the shuffle recorded is not the one that the seeds give")
	}
	var outcome *family.Difference
	for i, seat := range got.GetSeats()[:min(len(got.GetSeats()), len(want.GetSeats()))] {
		switch right := want.GetSeats()[i]; {
		case seat.GetDealt() != right.GetDealt():
			return family.Deal.Differs(right.GetPosition(), "the hand is recorded as %s; the seeds give %s",
				seat.GetDealt(), right.GetDealt())
		case outcome == nil && (seat.GetPoints() != right.GetPoints() || seat.GetScore() != right.GetScore()):
			outcome = family.Outcome.Differs(right.GetPosition(), "%d points are recorded, for a score of %d; the rules give %d and %d",
				seat.GetPoints(), seat.GetScore(), right.GetPoints(), right.GetScore())
		}
	}
	return outcome
}
