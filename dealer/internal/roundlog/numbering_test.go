package roundlog

import (
	"slices"
	"testing"
)

func TestANumberingCountsOnlyTheRoundsThatAreKept(t *testing.T) {
	earlier := Numbering{}.Lose(1, 4).Lose(7, 9)
	numbering := earlier.Lose(10, 19).Lose(21, 21)
	if len(numbering) != 3 || earlier[1].GetLast() != 9 {
		t.Errorf("%v became %v", earlier, numbering)
	}
	kept := []int64{0, 5, 6, 20, 22, 23}
	for place, round := range kept {
		if numbering.Place(round) != int64(place) || numbering.Round(int64(place)) != round {
			t.Errorf("round %d is not at place %d", round, place)
		}
		if place > 0 && (numbering.Before(round) != kept[place-1] || numbering.After(kept[place-1]) != round) {
			t.Errorf("round %d does not follow round %d", round, kept[place-1])
		}
	}
	for round := range int64(24) {
		if lost := numbering.Lost(round); (lost == nil) != slices.Contains(kept, round) {
			t.Errorf("round %d is in the run %v", round, lost)
		}
	}
}
