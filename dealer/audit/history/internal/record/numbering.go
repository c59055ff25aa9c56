package record

import (
	"cmp"
	"slices"
)

// A Key places a row in its round. Row is its index in [History.Rows].
type Key struct {
	Round int64
	// Series tells apart the runs of a table's rounds that are numbered afresh.
	Series, Row uint32
}

// EndOfRound is the index after the last key of the round that starts at one.
func (t *Table) EndOfRound(start int) int {
	first := t.Keys[start]
	end := start + 1
	for end < len(t.Keys) && t.Keys[end].Round == first.Round && t.Keys[end].Series == first.Series {
		end++
	}
	return end
}

// orderRounds puts each round's rows together, in the order in which they were added, and the rounds in the order of play.
// Numbers may start again with each shift, each day or each file. It reports whether the times or the files showed that they do.
func (h *History) orderRounds(keys []Key) (byTime, bySheet bool) {
	slices.SortFunc(keys, byRound)
	if !h.keepsTime(keys) && h.splitByTime(keys) {
		return true, false
	}
	bySheet = len(h.Sheets) > 1 && h.splitBySheet(keys)
	keepSeriesApart(keys)
	return false, bySheet
}

// keepSeriesApart takes keys that are in the order of their rounds. It parts the series only if they share a number.
func keepSeriesApart(keys []Key) {
	for i := 1; i < len(keys); i++ {
		a, b := keys[i-1], keys[i]
		if a.Round == b.Round && a.Series != b.Series && a.Round != NoRound {
			slices.SortFunc(keys, bySeries)
			return
		}
	}
}

func byRound(a, b Key) int {
	if a.Round != b.Round {
		return cmp.Compare(a.Round, b.Round)
	}
	return cmp.Compare(a.Row, b.Row)
}

func bySeries(a, b Key) int {
	if a.Series != b.Series {
		return cmp.Compare(a.Series, b.Series)
	}
	return byRound(a, b)
}

// leastRepeats is how many numbers must come again to show that the numbering starts again, unless the lowest does.
const leastRepeats = 3

// splitBySheet makes a series of each file or sheet, if they use the same numbers for different deals.
// Where they have the same deals they overlap, and the repeats are duplicates.
func (h *History) splitBySheet(keys []Key) bool {
	var same, different int
	var lowest int64 = NoRound
	lowestDiffers := false
	// earlier is the last row of the current number that has the banker's hands.
	var earlier *Row
	for i, k := range keys {
		if i > 0 && (k.Round != keys[i-1].Round || k.Series != keys[i-1].Series) {
			earlier = nil
		}
		row := h.Rows.At(k.Row)
		if k.Round == NoRound || !row.HasBankerHands {
			continue
		}
		if lowest == NoRound {
			lowest = k.Round
		}
		switch {
		case earlier == nil || earlier.Sheet == row.Sheet:
		case earlier.BankerHands == row.BankerHands:
			same++
		default:
			different++
			lowestDiffers = lowestDiffers || k.Round == lowest
		}
		earlier = row
	}
	if different <= same || different < leastRepeats && !lowestDiffers {
		return false
	}
	numbers := map[[2]uint32]uint32{}
	for i, k := range keys {
		pair := [2]uint32{uint32(h.Rows.At(k.Row).Sheet), k.Series}
		if _, known := numbers[pair]; !known {
			numbers[pair] = uint32(len(numbers))
		}
		keys[i].Series = numbers[pair]
	}
	return true
}
