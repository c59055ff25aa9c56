// Package pairs counts the deals of one holding to a player and another to the banker, by the kind of each.
package pairs

import (
	"slices"

	"github.com/paigow/paigow/internal/counting/internal/overlap"
	"github.com/paigow/paigow/paigow"
	"github.com/paigow/paigow/paigow/poker"
)

// Kinds gives each class of holding its kind. They are numbered from 0.
type Kinds []int

func newCounts(player, banker Kinds) [][]int64 {
	counts := make([][]int64, slices.Max(player)+1)
	bankerKinds := slices.Max(banker) + 1
	for kind := range counts {
		counts[kind] = make([]int64, bankerKinds)
	}
	return counts
}

// OfTiles counts the deals of tiles, by the player's kind and then the banker's.
func OfTiles(player, banker Kinds) [][]int64 {
	counts := newCounts(player, banker)
	bankers := make([][]paigow.TileSet, len(counts[0]))
	for holding := range paigow.Holdings() {
		kind := banker[holding.Class()]
		bankers[kind] = append(bankers[kind], holding.TileSet())
	}
	// The banker's commonest kind is what is left of all holdings, which saves most of the work.
	commonest := 0
	for kind, holdings := range bankers {
		if len(holdings) > len(bankers[commonest]) {
			commonest = kind
		}
	}
	bankers[commonest] = nil
	for class := range paigow.Class(paigow.ClassCount) {
		held := class.Holding().TileSet()
		row := counts[player[class]]
		size := int64(class.Size())
		row[commonest] += size * opposingTileHoldings
		for kind, holdings := range bankers {
			deals := size * countApart(held, holdings)
			row[kind] += deals
			row[commonest] -= deals
		}
	}
	return counts
}

// opposingTileHoldings is the number of holdings in the 28 tiles that one holding leaves.
const opposingTileHoldings = 20_475

func countApart(held paigow.TileSet, others []paigow.TileSet) (apart int64) {
	for _, other := range others {
		if held&other == 0 {
			apart++
		}
	}
	return apart
}

// OfCards counts the deals of cards, by the player's kind and then the banker's.
func OfCards(player, banker Kinds) [][]int64 {
	const none, one, another = overlap.NoSuit, 0, 1
	counts := newCounts(player, banker)
	players, playerFlushes := groupsOf(player)
	bankers, bankerFlushes := groupsOf(banker)
	overlap.AddPairs(counts, 1, overlap.NewSuits(none, none), players, bankers)
	// One flush can be in any of 4 suits. Two can be in one suit in 4 ways, and in different suits in 12.
	overlap.AddPairs(counts, 4, overlap.NewSuits(one, none), playerFlushes, bankers)
	overlap.AddPairs(counts, 4, overlap.NewSuits(none, one), players, bankerFlushes)
	overlap.AddPairs(counts, 4, overlap.NewSuits(one, one), playerFlushes, bankerFlushes)
	overlap.AddPairs(counts, 12, overlap.NewSuits(one, another), playerFlushes, bankerFlushes)
	return counts
}

// groupsOf gives a side as if it never had a flush, and the corrections for the flushes of one suit.
func groupsOf(kinds Kinds) (byRanks, corrections []overlap.Marked) {
	for class := range poker.Class(poker.ClassCount) {
		ranks, suited := overlap.RanksOf(class)
		// Classes with the same ranks are numbered together, the one with no flush first.
		if class == 0 || byRanks[len(byRanks)-1].Ranks != ranks {
			byRanks = append(byRanks, overlap.Marked{Ranks: ranks, Mark: kinds[class]})
		}
		plain := &byRanks[len(byRanks)-1]
		size := int64(class.Size())
		plain.Holdings += size
		if kinds[class] != plain.Mark {
			corrections = append(corrections,
				overlap.Marked{Ranks: suited, Mark: kinds[class], Holdings: size / 4},
				overlap.Marked{Ranks: suited, Mark: plain.Mark, Holdings: -size / 4})
		}
	}
	return byRanks, corrections
}
