package poker

import "testing"

// Stored pay tables name these hands, so their counts never change.
func TestTheHandsOfSideBetsAreFrozen(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		key, text string
		want      int
	}{
		{"hand", "nine high", 31_080},
		{"hand", "10 high", 248_640},
		{"hand", "jack high", 963_480},
		{"hand", "Queen-high", 2_719_500},
		{"hand", "king high", 6_386_940},
		{"hand", "ace high", 14_430_780},
		{"hand", "a seven card straight flush", 228},
		{"hand", "no pair", 1716*16_384 + 924*4096}, // seven ranks in any suits, or the joker and six below the ace
		// The 4 royal flushes have any 2 of the other 48 cards, and the 20 with the joker any 2 of 47.
		{"if", "royal flush in the rear", 4*1128 + 20*1081},
	} {
		meets := must(ParseCondition(map[string]string{c.key: c.text}))
		got := 0
		for class := range Class(ClassCount) {
			if h := class.Holding(); (c.key == "hand" || h.Category() >= StraightFlush) && meets(h) {
				got += class.Size()
			}
		}
		if got != c.want {
			t.Errorf("%s has %d holdings, not %d", c.text, got, c.want)
		}
	}
}
