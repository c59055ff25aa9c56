package paigow

import (
	"cmp"
	"slices"

	"github.com/paigow/paigow/paigow/phrase"
)

// place is where a single tile ranks: the lower, the better.
func (r Ranking) place(t Tile) int {
	if _, large := t.Halves(); r == GeeByFace && t.Kind() == GeeJoon && large == 4 {
		return 2*int(ChopNg) - 1
	}
	return 2 * int(t.Kind())
}

func (r Ranking) bestTile(h Hand) Tile {
	if r.place(h.low) < r.place(h.high) {
		return h.low
	}
	return h.high
}

// strength is the ranking as the rules state it. Level is built from it.
func (r Ranking) strength(h Hand) int {
	const places = 2 * KindCount
	switch value := h.Value(); {
	case value == 0:
		return 0 // zero against zero is always a copy
	case value == Pair && h.high.Kind() == GeeJoon:
		return (Pair + 1) * places // the worst tiles make the best pair
	default:
		return value*places + places - 1 - r.place(r.bestTile(h))
	}
}

var levels = [...]*[TileCount][TileCount]uint8{GeeLast: GeeLast.levels(), GeeByFace: GeeByFace.levels()}

func (r Ranking) levels() *[TileCount][TileCount]uint8 {
	var hands []Hand
	var strengths []int
	for high := range Tile(TileCount) {
		for low := high + 1; low < TileCount; low++ {
			hands = append(hands, Hand{high, low})
			strengths = append(strengths, r.strength(Hand{high, low}))
		}
	}
	slices.Sort(strengths)
	strengths = slices.Compact(strengths)
	var table [TileCount][TileCount]uint8
	for _, h := range hands {
		level, _ := slices.BinarySearch(strengths, r.strength(h))
		table[h.high][h.low] = uint8(level)
	}
	return &table
}

// Level places a hand among all hands: 0 for zero points, up to 101 for the Gee
// Joon pair (102 under [GeeByFace]). The higher level wins; equal levels copy.
func (r Ranking) Level(h Hand) int { return int(levels[r][h.high][h.low]) }

// Compare returns +1 if a beats b, -1 if b beats a, and 0 for a copy.
func (r Ranking) Compare(a, b Hand) int { return cmp.Compare(r.Level(a), r.Level(b)) }

// Equal reports whether two settings are equally strong in both hands.
func (r Ranking) Equal(a, b Setting) bool {
	return r.Compare(a.front, b.front) == 0 && r.Compare(a.rear, b.rear) == 0
}

// Outcome is the player's result against the banker, who takes the copies.
func (r Ranking) Outcome(player, banker Setting) Outcome {
	front := r.Compare(player.front, banker.front) > 0
	rear := r.Compare(player.rear, banker.rear) > 0
	switch {
	case front && rear:
		return Win
	case front || rear:
		return Push
	default:
		return Lose
	}
}

// Reason says in plain words why the better of two hands wins, or why they
// copy. It is the same whichever hand comes first.
func (r Ranking) Reason(a, b Hand) string { return r.SayReason(a, b).String() }

// SayReason is [Ranking.Reason] in any language.
func (r Ranking) SayReason(a, b Hand) phrase.Phrase {
	order := r.Compare(a, b)
	if order < 0 {
		a, b = b, a
	}
	value := a.Value()
	best := r.bestTile(a)
	other := r.bestTile(b)
	switch {
	case value != b.Value() || value > 9 && order != 0:
		return phrase.Of("%s beats %s", a.SayName(), b.SayName())
	case value > 9:
		return phrase.Of("both are %s: a copy", a.SayName())
	case value == 0:
		return phrase.Of("zero against zero is always a copy")
	case order == 0:
		return phrase.Of("both are %d with %s as the best tile: a copy", value, best.Kind())
	default:
		return phrase.Of("both are %d, and %s (%s) outranks %s (%s)", value, best.Kind(), best, other.Kind(), other)
	}
}
