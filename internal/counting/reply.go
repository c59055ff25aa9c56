package counting

import (
	"cmp"
	"fmt"
	"math/bits"
	"slices"

	"github.com/paigow/paigow/paigow"
)

// An Option is one way to set a holding, and how it fares against an opponent.
type Option struct {
	Setting paigow.Setting
	Counts  Counts
	// Value is the player's mean gain, as a fraction of the wager.
	Value float64
}

// Options values each setting of a holding, the best first. Two splits that differ
// only in which of two twins goes where count as one.
func (o *Opponent) Options(h paigow.Holding) []Option { return o.options(h, o.Counts) }

// OptionsGiven is [Opponent.Options] for a player who has seen more. Seen are other tiles that
// the opponent cannot hold, and shown are tiles that they do. A tile that is taken stands for its twin.
func (o *Opponent) OptionsGiven(h paigow.Holding, seen, shown []paigow.Tile) ([]Option, error) {
	const holdingSize = 4
	if len(shown) > holdingSize {
		return nil, errTooManyShown
	}
	taken, possible := h.TileSet(), o.rearBelow[levels]
	keep := func(tile paigow.Tile, held bool) {
		for word, without := range &o.without[tile] {
			if held {
				without = ^without
			}
			possible[word] &= without
		}
	}
	for _, tile := range h.Tiles() {
		keep(tile, false)
	}
	for i, tile := range slices.Concat(seen, shown) {
		if !tile.Valid() {
			return nil, fmt.Errorf("there is no tile %d", uint8(tile))
		}
		free, ok := taken.Take(tile)
		if !ok {
			return nil, fmt.Errorf("the set has no more of %v", tile)
		}
		keep(free, i >= len(seen))
	}
	if left := paigow.TileCount - holdingSize - len(seen); left < holdingSize {
		return nil, fmt.Errorf("only %d tiles are left, and the banker needs %d", left, holdingSize)
	}
	return o.options(h, func(s paigow.Setting) (c Counts) {
		front, rear := o.levelsOf(s)
		for word, holdings := range &possible {
			beaten := o.rearBelow[rear][word]
			if word < o.start[front] {
				c.Wins += int64(bits.OnesCount64(holdings & beaten))
			} else {
				c.Losses += int64(bits.OnesCount64(holdings &^ beaten))
			}
			c.Pushes += int64(bits.OnesCount64(holdings))
		}
		c.Pushes -= c.Wins + c.Losses
		return c
	}), nil
}

func (o *Opponent) options(h paigow.Holding, count func(paigow.Setting) Counts) []Option {
	ranking := o.game.Rules.Ranking
	options := make([]Option, 0, 3)
	for _, setting := range h.Settings() {
		if !slices.ContainsFunc(options, func(seen Option) bool {
			return alike(seen.Setting.Front(), setting.Front()) || alike(seen.Setting.Front(), setting.Rear())
		}) {
			counts := count(setting)
			options = append(options, Option{setting, counts, 0 - o.game.HouseEdge(counts)})
		}
	}
	slices.SortStableFunc(options, func(a, b Option) int {
		return cmp.Or(
			cmp.Compare(b.Value, a.Value),
			ranking.Compare(b.Setting.Front(), a.Setting.Front()),
			ranking.Compare(b.Setting.Rear(), a.Setting.Rear()),
		)
	})
	return options
}

func alike(a, b paigow.Hand) bool {
	return a.Tiles()[0].Face() == b.Tiles()[0].Face() && a.Tiles()[1].Face() == b.Tiles()[1].Face()
}

// A Reply is the [Strategy] that does best against one opponent.
type Reply struct {
	// settings index Holding.Settings, by class and then by sample.
	settings [paigow.ClassCount][2]uint8
}

// BestReply finds the best setting of every holding.
func (o *Opponent) BestReply() *Reply {
	reply := new(Reply)
	for class := range paigow.Class(paigow.ClassCount) {
		for i, s := range samplesOf(class, o.game.Rules.Ranking, nil) {
			settings := s.holding.Settings()
			best := uint8(slices.Index(settings[:], o.Options(s.holding)[0].Setting))
			reply.settings[class][i], reply.settings[class][1] = best, best
		}
	}
	return reply
}

// Set returns the best setting of a holding.
func (r *Reply) Set(h paigow.Holding) paigow.Setting {
	return h.Setting(int(r.settings[h.Class()][h.Tiles()[3]%2]))
}
