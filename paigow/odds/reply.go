package odds

import (
	"cmp"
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

// Options values each setting of a holding, the best first. The two splits of
// a pair count as one, unless the ranking tells them apart.
func (o *Opponent) Options(h paigow.Holding) []Option {
	ranking := o.game.Rules.Ranking
	options := make([]Option, 0, 3)
	for _, setting := range h.Settings() {
		if !slices.ContainsFunc(options, func(seen Option) bool {
			return ranking.Equal(seen.Setting, setting) && alike(seen.Setting.Front(), setting.Front())
		}) {
			counts := o.Counts(setting)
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
	return a.Tiles()[0].Kind() == b.Tiles()[0].Kind() && a.Tiles()[1].Kind() == b.Tiles()[1].Kind()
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
