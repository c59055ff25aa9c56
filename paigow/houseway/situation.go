package houseway

import (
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

// places is a set of a holding's four tiles.
type places uint8

const allFour places = 0b1111

var situations = sync.OnceValue(func() []situation {
	all := make([]situation, paigow.ClassCount)
	for class := range all {
		all[class] = newSituation(paigow.Class(class).Holding())
	}
	return all
})

func newSituation(h paigow.Holding) situation {
	s := situation{holding: h}
	tiles := h.Tiles()
	for i, tile := range tiles {
		s.kinds[i] = tile.Kind()
		if i > 0 && s.kinds[i] == s.kinds[i-1] {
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

// EqualTo returns the settings that are as strong as setting i in both hands.
func (s *situation) EqualTo(i int) options {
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

// Pick breaks the ties that a rule leaves: best front, then best rear.
func (s *situation) Pick(among options) int {
	return s.highest(s.highest(among, frontLevel), rearLevel).First()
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

// settingIndex finds a setting among its class's. Where two are the same but
// for the tiles of a pair it gives the first, which puts the 2-4 with a five.
func settingIndex(s paigow.Setting) int {
	settings := s.Holding().Settings()
	return slices.IndexFunc(settings[:], func(other paigow.Setting) bool {
		front := kindsOf(other.Front())
		return front == kindsOf(s.Front()) || front == kindsOf(s.Rear())
	})
}

func kindsOf(h paigow.Hand) [2]paigow.Kind {
	return [2]paigow.Kind{h.Tiles()[0].Kind(), h.Tiles()[1].Kind()}
}

// The rest of [waylang.Situation]. Tiles cannot be set foul, and a setting's code is its index.

func (s *situation) All() options                { return s.distinct }
func (s *situation) Proper() options             { return s.distinct }
func (s *situation) Foul(int) error              { return nil }
func (s *situation) Describe(setting int) string { return s.holding.Setting(setting).String() }
func (s *situation) Code(setting int) uint8      { return uint8(setting) }
func (s *situation) Find(code uint8) int         { return int(code) }
func (s *situation) Release()                    {}

func (s *situation) Better(setting int) (better int, found bool) {
	all := s.betterThan(s.options[setting])
	return s.Pick(all), all != 0
}
