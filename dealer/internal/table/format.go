package table

import (
	"slices"

	pb "github.com/paigow/paigow/api/paigowv1"
)

// Format is the latest version of entries that this code reads and writes.
const Format = 3

// formatOf is the earliest format that has all that an entry says. An older
// verifier can then check the rounds that use nothing new, and knows that it cannot check the rest.
func formatOf(entry *pb.Entry) int32 {
	opened, deal := entry.GetOpened(), entry.GetResult().GetWestern()
	spins := func(train *pb.Train) bool { return slices.ContainsFunc(train.GetTiles(), (*pb.LaidTile).GetSpinner) }
	switch {
	case GivesUp(entry), len(opened.GetLost()) > 0, entry.GetCalledOff().GetChanged().GetAfresh(), entry.GetChanged().GetAfresh(),
		opened.GetPending().GetAfresh(), entry.GetWanted() != nil:
		return 3
	case entry.GetCalledOff() != nil, entry.GetUnseated() != nil, entry.GetClockSet() != nil,
		entry.GetSat().GetNoStake(),
		opened.GetCarry().GetWestern().GetNoStake(), slices.ContainsFunc(opened.GetSeats(), (*pb.SeatState).GetUnseated),
		entry.GetPlayed().GetPlay().GetMove().GetTurnUp() != nil, opened.GetCarry().GetWestern().GetOut() != 0,
		opened.GetCarry().GetTienGow() != nil, entry.GetPlayed().GetPlay().GetMove().GetPutOut() != nil,
		deal.GetTargetReached(), slices.ContainsFunc(deal.GetLayout().GetTrains(), spins):
		return 2
	default:
		return 1
	}
}
