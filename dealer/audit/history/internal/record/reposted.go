package record

import (
	"slices"

	"github.com/paigow/paigow/dealer/audit/history/internal/game"
)

// A deal is one seat's hands and the banker's. Two honest rounds have the same one about once in a hundred million.
type deal struct{ hands, bankerHands game.Pieces }

// dealOf is that of a round's lowest seat that has one.
func (r timedRound) dealOf() (d deal, ok bool) {
	var lowest *Row
	for _, k := range r.keys {
		if k.row.HasHands && k.row.HasBankerHands && (lowest == nil || k.row.Seat < lowest.Seat) {
			lowest = k.row
		}
	}
	if lowest == nil {
		return d, false
	}
	return deal{lowest.Hands, lowest.BankerHands}, true
}

// joinReposted makes one round of two that have the same number and the same deal, so that the later is found to be a
// duplicate, however much later it was posted. A deal that other numbers have too tells nothing, as in a file that was made up for a test.
func joinReposted(rounds []timedRound) []timedRound {
	const severalNumbers = NoRound
	numbers := map[deal]int64{}
	for _, r := range rounds {
		if d, ok := r.dealOf(); ok {
			if number, seen := numbers[d]; seen && number != r.number() {
				numbers[d] = severalNumbers
			} else {
				numbers[d] = r.number()
			}
		}
	}
	var joined []timedRound
	// first has the place in joined of each deal of the current number.
	first := map[deal]int{}
	for i, r := range rounds {
		if i > 0 && r.number() != rounds[i-1].number() {
			clear(first)
		}
		d, ok := r.dealOf()
		if at, seen := first[d]; ok && seen && numbers[d] != severalNumbers {
			joined[at].keys = append(slices.Clip(joined[at].keys), r.keys...)
			continue
		}
		first[d] = len(joined)
		joined = append(joined, r)
	}
	return joined
}
