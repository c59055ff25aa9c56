package counting

import (
	"math"
	"math/bits"
	"slices"

	"github.com/paigow/paigow/paigow"
	"github.com/paigow/paigow/paigow/houseway"
)

// A search scores changes to a way without counting all deals again. What each of an expert's
// settings gains is a sum over the house's classes, so a changed class adds a fixed vector to it.
type search struct {
	game      Game
	forPlayer bool
	house     *Opponent
	plays     []*rulePlay

	state
	start state

	threes  int
	experts []expertSetting
	// shifts are what a class adds to the gains by going from the way's own setting to another.
	shifts  [paigow.ClassCount][3][]float32
	scratch []float32
}

// A state is the way so far. Its gains are replaced, and never written to.
type state struct {
	settings [paigow.ClassCount]int8
	// decided marks the classes that a proposal covers.
	decided [paigow.ClassCount]bool
	// gains start with the sum for all classes that leave no choice. Then come the settings
	// of those with two worth playing, and from the search's threes on, of those with three.
	gains []float32
}

type expertSetting struct {
	class       paigow.Class
	front, rear int
	gain        int // its place in gains
}

type change struct {
	class   paigow.Class
	setting int8
}

// Set makes the way so far a Strategy.
func (s *search) Set(h paigow.Holding) paigow.Setting { return h.Setting(int(s.settings[h.Class()])) }

func newSearch(way *houseway.Way, game Game, forPlayer bool) (_ *search, err error) {
	s := &search{game: game, forPlayer: forPlayer, house: Against(way, game), state: state{gains: make([]float32, 1)}}
	for class := range paigow.Class(paigow.ClassCount) {
		s.settings[class] = indexOf(way.Set(class.Holding()))
	}
	for count := 1; count <= 3 && !forPlayer; count++ {
		s.threes = len(s.gains)
		for class := range paigow.Class(paigow.ClassCount) {
			settings := s.worthPlaying(class.Holding())
			if len(settings) != count {
				continue
			}
			for _, setting := range settings {
				e := expertSetting{class: class}
				e.front, e.rear = s.house.levelsOf(setting)
				if count > 1 {
					e.gain, s.gains = len(s.gains), append(s.gains, s.gainOf(setting))
				}
				s.experts = append(s.experts, e)
			}
		}
	}
	s.start, s.scratch = s.state, make([]float32, len(s.gains))
	s.plays, err = newPlays()
	return s, err
}

func (s *search) gainOf(setting paigow.Setting) float32 {
	return float32(float64(setting.Holding().Class().Size()) * s.game.gain(s.house.Counts(setting)) / Deals)
}

func (s *search) worthPlaying(h paigow.Holding) (kept []paigow.Setting) {
	ranking, all := s.game.Rules.Ranking, h.Settings()
	for i, setting := range all {
		beaten := false
		for j, other := range all {
			front := ranking.Compare(other.Front(), setting.Front())
			rear := ranking.Compare(other.Rear(), setting.Rear())
			beaten = beaten || min(front, rear) >= 0 && (max(front, rear) > 0 || j < i)
		}
		if !beaten {
			kept = append(kept, setting)
		}
	}
	return kept
}

// score is higher the better for the side that is being helped, give or take a constant.
func (s *search) score(gains []float32) float64 {
	total := float64(gains[0])
	if s.forPlayer {
		return total
	}
	for pairs := gains[1:s.threes]; len(pairs) >= 2; pairs = pairs[2:] {
		total += greater(float64(pairs[0]), float64(pairs[1]))
	}
	for threes := gains[s.threes:]; len(threes) >= 3; threes = threes[3:] {
		total += greater(greater(float64(threes[0]), float64(threes[1])), float64(threes[2]))
	}
	return -total
}

// greater needs no branch, which could not be predicted.
func greater(a, b float64) float64 { return (a + b + math.Abs(a-b)) / 2 }

// apply returns the gains with some changes made and others taken back. They are good until the next call.
func (s *search) apply(gains []float32, made, undone []change) []float32 {
	sum := s.scratch
	copy(sum, gains)
	for _, c := range made {
		for i, shift := range s.shift(c)[:len(sum)] {
			sum[i] += shift
		}
	}
	for _, c := range undone {
		for i, shift := range s.shift(c)[:len(sum)] {
			sum[i] -= shift
		}
	}
	return sum
}

// shift can be kept, since a class only ever changes from the way's own setting.
func (s *search) shift(c change) []float32 {
	shift := &s.shifts[c.class][c.setting]
	if *shift != nil {
		return *shift
	}
	*shift = make([]float32, len(s.gains))
	h := c.class.Holding()
	before, after := s.Set(h), h.Setting(int(c.setting))
	if s.forPlayer {
		(*shift)[0] = s.gainOf(after) - s.gainOf(before)
		return *shift
	}
	ranking, results := s.game.Rules.Ranking, [3]float64{-1, 0, s.game.WinPays()}
	result := func(house paigow.Setting) func(expertSetting) float64 {
		front, rear := ranking.Level(house.Front()), ranking.Level(house.Rear())
		return func(e expertSetting) float64 {
			return results[uint(front-e.front)>>(bits.UintSize-1)+uint(rear-e.rear)>>(bits.UintSize-1)]
		}
	}
	was := result(before)
	is := result(after)
	left := [paigow.KindCount]int{}
	for kind := range left {
		left[kind] = 2
	}
	for _, tile := range h.Tiles() {
		left[tile.Kind()]--
	}
	for _, e := range s.experts {
		if gain := is(e) - was(e); gain != 0 {
			(*shift)[e.gain] += float32(gain * float64(c.class.Size()*holdingsLeft(e.class, left)) / Deals)
		}
	}
	return *shift
}

// holdingsLeft counts the holdings of a class among so many tiles of each kind.
func holdingsLeft(class paigow.Class, left [paigow.KindCount]int) int {
	tiles, ways := class.Holding().Tiles(), 1
	for i, tile := range tiles {
		ways *= max(left[tile.Kind()], 0)
		left[tile.Kind()]--
		if i > 0 && tile.Kind() == tiles[i-1].Kind() {
			ways /= 2
		}
	}
	return ways
}

// covered lists, in order, the classes that a candidate would decide.
func (s *search) covered(c candidate) (classes []paigow.Class) {
	var extend func(tiles []paigow.Tile)
	extend = func(tiles []paigow.Tile) {
		if len(tiles) < len(c.tiles) {
			for kinds := kindsOf(c.tiles[len(tiles)]); kinds != 0; kinds &= kinds - 1 {
				both := paigow.Kind(bits.TrailingZeros16(kinds)).Tiles()
				if !slices.Contains(tiles, both[0]) {
					extend(append(tiles, both[0]))
				} else if !slices.Contains(tiles, both[1]) {
					extend(append(tiles, both[1]))
				}
			}
			return
		}
		h, _ := paigow.NewHolding(tiles...) // four different tiles
		if class := h.Class(); !s.decided[class] && c.play.settings[class] != none {
			classes = append(classes, class)
		}
	}
	extend(make([]paigow.Tile, 0, len(c.tiles)))
	slices.Sort(classes)
	return slices.Compact(classes)
}

// changes are the classes that a candidate would set to another strength.
func (s *search) changes(c candidate) (changes []change) {
	for _, class := range s.covered(c) {
		h, setting := class.Holding(), c.play.settings[class]
		if setting != s.settings[class] && !s.game.Rules.Ranking.Equal(s.Set(h), h.Setting(int(setting))) {
			changes = append(changes, change{class, setting})
		}
	}
	return changes
}

func (s *search) exactEdge() float64 {
	if s.forPlayer {
		return s.game.HouseEdge(s.house.Exact(s))
	}
	house := Against(s, s.game)
	return s.game.HouseEdge(house.Exact(house.BestReply()))
}
