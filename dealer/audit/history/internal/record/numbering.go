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
	if len(h.Sheets) == 1 || !h.areSheetsApart(keys) {
		return h.orderRun(keys), false
	}
	sheetOf := func(k Key) uint16 { return h.Rows.At(k.Row).Sheet }
	slices.SortStableFunc(keys, func(a, b Key) int { return cmp.Compare(sheetOf(a), sheetOf(b)) })
	var firstSeries uint32
	for len(keys) > 0 {
		end := 1
		for end < len(keys) && sheetOf(keys[end]) == sheetOf(keys[0]) {
			end++
		}
		byTime = h.orderRun(keys[:end]) || byTime
		next := firstSeries
		for i := range keys[:end] {
			keys[i].Series += firstSeries
			next = max(next, keys[i].Series+1)
		}
		firstSeries = next
		keys = keys[end:]
	}
	return byTime, true
}

// orderRun takes keys that are in the order of their numbers. It reports whether the times showed that those start again.
func (h *History) orderRun(keys []Key) bool {
	if !h.keepsTime(keys) && h.splitByTime(keys) {
		return true
	}
	keepSeriesApart(keys)
	return false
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

// areSheetsApart reports whether files or sheets use the same numbers for different deals, where no time tells those apart.
// Where they have the same deals they overlap, and the repeats are duplicates. The keys are in the order of their numbers.
func (h *History) areSheetsApart(keys []Key) bool {
	var same, different int
	lowestDiffers := false
	keys = keys[sortedCount(keys, NoRound):]
	for start := 0; start < len(keys); {
		end := start + sortedCount(keys[start:], keys[start].Round)
		alike, unlike := h.compareSheets(keys[start:end])
		same += alike
		different += unlike
		lowestDiffers = lowestDiffers || start == 0 && unlike > 0
		start = end
	}
	return different > same && (different >= leastRepeats || lowestDiffers)
}

// compareSheets takes the keys of one number. It counts the times that two sheets have it at about one time, with the same deal or not.
func (h *History) compareSheets(keys []Key) (same, different int) {
	if len(keys) == 1 || h.Rows.At(keys[0].Row).Sheet == h.Rows.At(keys[len(keys)-1].Row).Sheet {
		return 0, 0
	}
	var dealt []timedKey
	for _, k := range keys {
		if row := h.Rows.At(k.Row); row.HasBankerHands {
			dealt = append(dealt, h.timeKey(k))
		}
	}
	slices.SortFunc(dealt, bySeriesAndTime)
	for i := 1; i < len(dealt); i++ {
		a, b := dealt[i-1], dealt[i]
		switch {
		case a.row.Sheet == b.row.Sheet || a.Series != b.Series || a.seconds+longestRound < b.seconds:
		case a.row.BankerHands == b.row.BankerHands:
			same++
		default:
			different++
		}
	}
	return same, different
}
