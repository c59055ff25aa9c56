package suspecting

import (
	"math/bits"

	"gonum.org/v1/gonum/mathext"

	"github.com/paigow/paigow/dealer/audit/history/internal/checking"
	"github.com/paigow/paigow/dealer/audit/history/internal/game"
)

// Uniformity is a chi-squared test, with 15 degrees of freedom, that the 16 kinds of tile are dealt equally often.
type Uniformity struct {
	Tiles      int64   `json:"tiles"`
	ChiSquared float64 `json:"chi_squared"`
	// P is the chance that a fair deal looks at least this uneven.
	P float64 `json:"p"`
}

// Even reports whether P is at least 0.001.
func (u Uniformity) Even() bool { return u.P >= 0.001 }

// TileUniformity tests all the tiles that were seen, and the banker's. Each is nil if there are too few rounds.
func TileUniformity(checked *checking.Result) (all, bankers *Uniformity) {
	const leastPerKind = 5
	var seen, held pieceCount
	for r := range checked.Rounds.All() {
		if r.Seen != 0 && r.Table.Deck() == game.TileDeck && checked.ShowsTable(r.Table.Number) {
			seen.add(game.TileDeck, r.Seen)
			held.add(game.TileDeck, r.Bankers)
		}
	}
	return seen.test(game.TileDeck, leastPerKind), held.test(game.TileDeck, leastPerKind)
}

// A pieceCount is how often each piece came up.
type pieceCount struct {
	each [64]int32
	// freedom sums n(size-n) over the rounds. Pieces are dealt without replacement,
	// so the more of them a round shows, the less their counts can vary.
	freedom int64
}

// add counts one round's pieces.
func (c *pieceCount) add(deck *game.Deck, set uint64) {
	n := bits.OnesCount64(set)
	c.freedom += int64(n * (deck.Size - n))
	for set != 0 {
		piece := bits.TrailingZeros64(set)
		c.each[piece]++
		set &^= 1 << piece
	}
}

func (c *pieceCount) join(other *pieceCount) {
	c.freedom += other.freedom
	for i, n := range other.each {
		c.each[i] += n
	}
}

func (c *pieceCount) byKind(deck *game.Deck) []float64 {
	kinds := make([]float64, deck.Size/deck.Alike)
	for piece, seen := range c.each[:deck.Size] {
		kinds[piece/deck.Alike] += float64(seen)
	}
	return kinds
}

// test is nil unless each kind's count could vary as freely as one that is expected to be least.
func (c *pieceCount) test(deck *game.Deck, least float64) *Uniformity {
	kinds := c.byKind(deck)
	variance := float64(c.freedom) / float64(deck.Size-1) / float64(len(kinds))
	if variance < least {
		return nil
	}
	u := &Uniformity{}
	for _, seen := range kinds {
		u.Tiles += int64(seen)
	}
	for _, seen := range kinds {
		off := seen - float64(u.Tiles)/float64(len(kinds))
		u.ChiSquared += off * off / variance
	}
	u.P = mathext.GammaIncRegComp(float64(len(kinds)-1)/2, u.ChiSquared/2)
	return u
}
