package suspecting

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/paigow/paigow/dealer/audit/history/internal/game"
	"github.com/paigow/paigow/paigow"
)

// Over many fair tables, the tiles must stray as far as chi-squared does.
func TestUniformityIsCalibrated(t *testing.T) {
	t.Parallel()
	const tables = 600
	var mean float64
	for i := range tables {
		var count pieceCount
		random := rand.New(rand.NewPCG(uint64(i), 1))
		for range 30 {
			var set paigow.TileSet
			for _, tile := range random.Perm(paigow.TileCount)[:8+4*random.IntN(7)] {
				set |= 1 << tile
			}
			count.add(game.TileDeck, uint64(set))
		}
		mean += count.test(game.TileDeck, 5).ChiSquared / tables
	}
	if math.Abs(mean-15) > 0.7 {
		t.Errorf("the mean chi-squared is %.2f, want 15", mean)
	}
}
