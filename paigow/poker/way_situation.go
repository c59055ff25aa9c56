package poker

import "sync"

// A situation is what rules can ask about one holding.
type situation struct {
	cards cardSet
	groups
	// settings has one for each front, the best first. It is empty until All is called.
	settings             []Setting
	proper, worthPlaying options
	room                 [splitCount]Setting
}

var spareSituations = sync.Pool{New: func() any { return new(situation) }}

func newSituation(h Holding) *situation {
	s := spareSituations.Get().(*situation)
	s.cards = h.cards
	s.groups = h.cards.groups()
	s.settings = nil
	return s
}

func (s *situation) Release() { spareSituations.Put(s) }

// All returns every setting, fouls included.
func (s *situation) All() options {
	if s.settings == nil {
		s.listSettings()
	}
	return 1<<len(s.settings) - 1
}

func (s *situation) Proper() options {
	all := s.All()
	return all & s.proper
}

func (s *situation) listSettings() {
	s.settings = Rules{}.fronts(s.cards, s.room[:0])
	s.proper, s.worthPlaying = 0, 0
	var bestRear value
	for i, setting := range s.settings {
		if setting.isFoul() {
			continue
		}
		s.proper |= 1 << i
		if setting.rear.value > bestRear {
			bestRear = setting.rear.value
			s.worthPlaying |= 1 << i
		}
	}
}

func (s *situation) filter(among options, keep func(*situation, *Setting) bool) (kept options) {
	for ; among != 0; among &= among - 1 {
		if i := among.First(); keep(s, &s.settings[i]) {
			kept |= 1 << i
		}
	}
	return kept
}

// withoutFouls leaves out the fouls, unless there is nothing else.
func (s *situation) withoutFouls(among options) options {
	if among&s.proper != 0 {
		return among & s.proper
	}
	return among
}

func (s *situation) bestFront(among options) options {
	among = s.withoutFouls(among)
	return among & -among
}

func (s *situation) bestRear(among options) (best options) {
	var top value
	for among = s.withoutFouls(among); among != 0; among &= among - 1 {
		if rear := s.settings[among.First()].rear.value; rear > top {
			top, best = rear, among&-among
		}
	}
	return best
}

// The rest of [waylang.Situation]. No two settings have the same front, so none equals another.

func (s *situation) Pick(among options) int      { return s.bestFront(among).First() }
func (s *situation) EqualTo(setting int) options { return 1 << setting }
func (s *situation) Foul(setting int) error      { return s.settings[setting].Foul() }
func (s *situation) Describe(setting int) string { return s.settings[setting].String() }
func (s *situation) Code(setting int) uint8      { return codeOf(s.settings[setting]) }

func (s *situation) Find(code uint8) int {
	return s.filter(s.All(), func(_ *situation, o *Setting) bool { return codeOf(*o) == code }).First()
}

func (s *situation) Better(setting int) (better int, found bool) {
	if s.worthPlaying.Has(setting) {
		return 0, false
	}
	betterFronts := s.proper & (1<<setting - 1)
	return s.bestRear(betterFronts).First(), true
}
