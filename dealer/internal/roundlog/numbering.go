package roundlog

import (
	"slices"

	pb "github.com/paigow/paigow/api/paigowv1"
)

// A Numbering is the runs of round numbers that restores have lost at a table, in rising order, with a finished
// round between each two. It turns a round's number into its place in the log and back. Places count from 1,
// so at a table that has lost nothing the two are the same.
type Numbering []*pb.LostRounds

// Lose returns the numbering with one more run lost, which must come after the others.
func (n Numbering) Lose(first, last int64) Numbering {
	if end := len(n) - 1; end >= 0 && n[end].GetLast() == first-1 {
		first = n[end].GetFirst()
		n = n[:end]
	}
	return append(slices.Clone(n), &pb.LostRounds{First: first, Last: last})
}

// Lost returns the run that a number is in, or nil.
func (n Numbering) Lost(round int64) *pb.LostRounds {
	for _, run := range n {
		if run.GetFirst() <= round && round <= run.GetLast() {
			return run
		}
	}
	return nil
}

// Place is where a round comes in the log.
func (n Numbering) Place(round int64) int64 {
	place := round
	for _, run := range n {
		if run.GetLast() < round {
			place -= run.GetLast() - run.GetFirst() + 1
		}
	}
	return place
}

// Round is the number of the round at a place in the log.
func (n Numbering) Round(place int64) int64 {
	round := place
	for _, run := range n {
		if run.GetFirst() <= round {
			round += run.GetLast() - run.GetFirst() + 1
		}
	}
	return round
}

// Before is the number of the round that the log has before this one, or 0.
func (n Numbering) Before(round int64) int64 { return n.Round(n.Place(round) - 1) }

// After is the number of the round that follows this one. After 0 comes the table's first.
func (n Numbering) After(round int64) int64 { return n.Round(n.Place(round) + 1) }
