package houseway

import (
	"fmt"
	"math/bits"
	"slices"
	"strings"
	"sync"

	"github.com/paigow/paigow/paigow"
)

// A situation is what rules can ask about one class.
type situation struct {
	holding                 paigow.Holding
	kinds                   [4]paigow.Kind
	pairs                   []paigow.Kind
	largest, smallest, best places
	options                 [3]option
	distinct                options // without the second of two like splits of a pair
	worthPlaying            options
}

// An option is one of the three settings.
type option struct{ front, rear hand }

type hand struct {
	value, level int
	grade        grade
	places       places
}

// places is a set of a holding's four tiles, and options a set of its three settings.
type (
	places  uint8
	options uint8
)

const allFour places = 0b1111

func (o options) first() int { return bits.TrailingZeros8(uint8(o)) }

var situations = sync.OnceValue(func() []situation {
	all := make([]situation, paigow.ClassCount)
	for class := range all {
		all[class] = newSituation(paigow.Class(class).Holding())
	}
	return all
})

func newSituation(h paigow.Holding) situation {
	s, tiles := situation{holding: h}, h.Tiles()
	for i, tile := range tiles {
		if s.kinds[i] = tile.Kind(); i > 0 && s.kinds[i] == s.kinds[i-1] {
			s.pairs = append(s.pairs, tile.Kind())
		}
	}
	byPips := func(a, b paigow.Kind) int { return pips(a) - pips(b) }
	for i, kind := range s.kinds {
		if pips(kind) == pips(slices.MaxFunc(s.kinds[:], byPips)) {
			s.largest |= 1 << i
		}
		if pips(kind) == pips(slices.MinFunc(s.kinds[:], byPips)) {
			s.smallest |= 1 << i
		}
		if kind == s.kinds[0] {
			s.best |= 1 << i
		}
	}
	describe := func(of paigow.Hand) hand {
		high, low := of.Tiles()[0], of.Tiles()[1]
		return hand{
			of.Value(), paigow.GeeLast.Level(of), gradeOf(of.Value(), high.Kind()),
			1<<slices.Index(tiles[:], high) | 1<<slices.Index(tiles[:], low),
		}
	}
	for i, setting := range h.Settings() {
		s.options[i] = option{describe(setting.Front()), describe(setting.Rear())}
		s.distinct |= 1 << settingIndex(setting)
	}
	s.worthPlaying = s.filter(s.distinct, func(o option) bool { return s.betterThan(o) == 0 })
	return s
}

// betterThan returns the settings that beat o in one hand and at least equal it in the other.
func (s *situation) betterThan(o option) options {
	return s.filter(s.distinct, func(other option) bool {
		front, rear := other.front.level-o.front.level, other.rear.level-o.rear.level
		return min(front, rear) >= 0 && max(front, rear) > 0
	})
}

// equalTo returns the settings that are as strong as setting i in both hands.
func (s *situation) equalTo(i int) options {
	return s.filter(s.distinct, func(o option) bool {
		return o.front.level == s.options[i].front.level && o.rear.level == s.options[i].rear.level
	})
}

func (s *situation) filter(among options, keep func(option) bool) (kept options) {
	for i, o := range s.options {
		if among>>i&1 != 0 && keep(o) {
			kept |= 1 << i
		}
	}
	return kept
}

// highest keeps the settings with the top score.
func (s *situation) highest(among options, score func(option) int) options {
	top := 0
	for i, o := range s.options {
		if among>>i&1 != 0 {
			top = max(top, score(o))
		}
	}
	return s.filter(among, func(o option) bool { return score(o) == top })
}

// pick breaks the ties that a rule leaves: best front, then best rear.
func (s *situation) pick(among options) int {
	return s.highest(s.highest(among, frontLevel), rearLevel).first()
}

func frontLevel(o option) int { return o.front.level }
func rearLevel(o option) int  { return o.rear.level }

// plays lists what the tiles can make, as a rule would say it: "7/9, 3/Wong".
func (s *situation) plays() string {
	var plays []string
	for _, o := range s.options {
		if play := valueNames[o.front.value] + "/" + valueNames[o.rear.value]; !slices.Contains(plays, play) {
			plays = append(plays, play)
		}
	}
	return strings.Join(plays, ", ")
}

// poorPlays counts the classes that are given a setting not worth playing.
type poorPlays struct {
	count          int
	class          paigow.Class // the first of them
	played, better paigow.Setting
}

func (p *poorPlays) note(s *situation, setting int) {
	better := s.betterThan(s.options[setting])
	if better == 0 {
		return
	}
	if p.count++; p.count == 1 {
		p.class, p.played, p.better = s.holding.Class(), s.holding.Setting(setting), s.holding.Setting(s.pick(better))
	}
}

func (p poorPlays) String() string {
	text := fmt.Sprintf("plays a setting that is not worth playing: %v, where %v is better", p.played, p.better)
	if p.count > 1 {
		text += fmt.Sprintf(" (%d classes in all)", p.count)
	}
	return text
}
