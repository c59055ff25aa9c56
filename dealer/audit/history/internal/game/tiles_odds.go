package game

import (
	"slices"
	"sync"

	"github.com/paigow/paigow/dealer/audit/history/internal/stats"
	"github.com/paigow/paigow/internal/counting"
	"github.com/paigow/paigow/paigow"
	"github.com/paigow/paigow/paigow/houseway"
)

// TileDeck is the set of 32 tiles.
var TileDeck = &Deck{
	Piece: "tile", Whole: "set", Size: paigow.TileCount, Holding: 4, Alike: 2,
	Groups: tileGroups(), Grades: sync.OnceValue(tileGrades), ClassOf: tileClass,
	NameOf: func(kind int) string { return paigow.Kind(kind).String() },
}

func tileClass(pieces []uint8) int32 {
	holding, _ := paigow.NewHolding(paigow.Tile(pieces[0]), paigow.Tile(pieces[1]), paigow.Tile(pieces[2]), paigow.Tile(pieces[3]))
	return int32(holding.Class())
}

func tileGroups() (groups []Group) {
	both := func(kind paigow.Kind) uint64 { return 0b11 << kind.Tiles()[0] }
	for kind := range paigow.Kind(paigow.KindCount) {
		groups = append(groups, Group{"a " + kind.String(), both(kind)})
	}
	return append(groups, Group{"a Teen or Day", both(paigow.Teen) | both(paigow.Day)})
}

// tileGrades go by what each holding gains against the standard way, at its best.
func tileGrades() *Grades {
	grades := &Grades{}
	house := counting.Against(houseway.Standard, counting.Game{})
	for class := range paigow.Class(paigow.ClassCount) {
		best := -1.0
		for _, s := range class.Holding().Settings() {
			counts := house.Counts(s)
			best = max(best, float64(counts.Wins-counts.Losses)/float64(counts.Deals()))
		}
		grades.add(best, float64(class.Size())/paigow.HoldingCount)
	}
	return grades
}

func (g *tileGame) countTheory() *Theory {
	t := &Theory{}
	// These counts are the banker's, so a loss among them is the player's win.
	players := counting.Against(g.way, counting.Game{Rules: paigow.Rules{Ranking: g.ranking}, Banking: true})
	for class := range paigow.Class(paigow.ClassCount) {
		banker := players.Counts(g.way.Set(class.Holding()))
		deals := float64(banker.Deals())
		against := chances{win: float64(banker.Losses) / deals, lose: float64(banker.Wins) / deals}
		t.add(against, against, float64(class.Size())/paigow.HoldingCount)
	}
	t.finish()
	// One holding cannot stand for its class where the Gee Joon tiles differ.
	exact := players.Exact(g.way)
	t.Win = float64(exact.Losses) / counting.Deals
	t.Lose = float64(exact.Wins) / counting.Deals
	best := g.house().Exact(g.house().BestReply())
	t.Best = float64(best.Wins-best.Losses) / counting.Deals
	return t
}

// A prospect is the three settings of a holding, each with the chances of its [Hindsight].
type prospect struct {
	choices          [3]strength
	bettered, gained [3]float32
	usual            strength
	known            bool
}

func (g *tileGame) strength(s paigow.Setting) strength {
	return strength{int32(g.ranking.Level(s.Front())), int32(g.ranking.Level(s.Rear()))}
}

func (g *tileGame) prospectOf(player Setting) *prospect {
	if g.prospects == nil {
		g.prospects = new([paigow.ClassCount][2]prospect)
	}
	// Holdings of one class can differ only in which Gee Joon tile they have.
	hasSecondGee := player.Held >> paigow.GeeJoon.Tiles()[1] & 1
	p := &g.prospects[player.Class][hasSecondGee]
	if p.known {
		return p
	}
	const opposingHoldings = counting.Deals / paigow.HoldingCount
	all := player.tiles.Holding().Settings()
	usual := g.way.Set(player.tiles.Holding())
	*p = prospect{known: true, usual: g.strength(usual)}
	for i, s := range all {
		p.choices[i] = g.strength(s)
		p.bettered[i] = float32(g.house().Bettered(s, all[:]...)) / opposingHoldings
		p.gained[i] = float32(g.house().Bettered(usual, s)) / opposingHoldings
	}
	return p
}

func (g *tileGame) Hindsight(player, banker Setting, _ uint64) Hindsight {
	p := g.prospectOf(player)
	chosen, against := g.strength(player.tiles), g.strength(banker.tiles)
	i := slices.Index(p.choices[:], chosen)
	isSafest := p.bettered[i] == slices.Min(p.bettered[:])
	return Hindsight{
		Bettered:   Event{chosen.isBettered(p.choices[:], against), float64(p.bettered[i])},
		Gained:     Event{chosen.beats(against) > p.usual.beats(against), float64(p.gained[i])},
		Departures: stats.OneIf(chosen != p.usual) + stats.OneIf(!isSafest),
	}
}
