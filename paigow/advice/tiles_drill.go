package advice

import (
	"github.com/paigow/paigow/internal/chance"
	"github.com/paigow/paigow/paigow"
	"github.com/paigow/paigow/paigow/houseway"
)

func (tiles) classSize(class int) int { return paigow.Class(class).Size() }

func (tiles) hasChoice(way Way, class int) bool {
	usual := paigow.DefaultRules().Ranking
	holding := paigow.Class(class).Holding()
	set := way.(*houseway.Way).Set(holding)
	for _, other := range holding.Settings() {
		if usual.Compare(other.Front(), set.Front()) > 0 || usual.Compare(other.Rear(), set.Rear()) > 0 {
			return true
		}
	}
	return false
}

func (tiles) question(t Terms, way Way, class int, source chance.Source) Question {
	// The two tiles of a kind may have different faces, so either may be dealt.
	held := paigow.Class(class).Holding().Tiles()
	exchanged := source(1 << (paigow.TileCount / 2))
	for i, tile := range held {
		held[i] = tile.Kind().Tiles()[(int(tile)+exchanged>>tile.Kind())%2]
	}
	holding, _ := paigow.NewHolding(held[:]...) // still four different tiles
	set := way.(*houseway.Way).Set(holding)
	q := Question{Holding: texts(held[:]), Setting: tileSetting(set)}
	for _, split := range holding.Settings() {
		if t.Money.Ranking.Equal(set, split) {
			q.Right = append(q.Right, tileHand(split.Front()), tileHand(split.Rear()))
		}
	}
	return q
}
