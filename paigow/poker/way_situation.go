package poker

import (
	"fmt"
	"math/bits"
)

// A situation is what rules can ask about one holding.
type situation struct {
	cards cardSet
	groups
	// settings has one for each front, the best first. It is empty until all is called.
	settings             []Setting
	proper, worthPlaying options
	room                 [splitCount]Setting
	// steps counts the terms applied, to bound the work of one file.
	steps int
}

// options is a set of a situation's settings.
type options uint32

func (o options) first() int { return bits.TrailingZeros32(uint32(o)) }

func (s *situation) reset(cards cardSet) {
	s.cards, s.groups, s.settings = cards, cards.groups(), nil
}

// all returns every setting, fouls included.
func (s *situation) all() options {
	if s.settings == nil {
		s.settings, s.proper, s.worthPlaying = Rules{}.fronts(s.cards, s.room[:0]), 0, 0
		var best value
		for i, setting := range s.settings {
			if setting.isFoul() {
				continue
			}
			s.proper |= 1 << i
			if setting.rear.value > best {
				best, s.worthPlaying = setting.rear.value, s.worthPlaying|1<<i
			}
		}
	}
	return 1<<len(s.settings) - 1
}

func (s *situation) filter(among options, keep func(*situation, *Setting) bool) (kept options) {
	for ; among != 0; among &= among - 1 {
		if i := among.first(); keep(s, &s.settings[i]) {
			kept |= 1 << i
		}
	}
	return kept
}

// sound leaves out the fouls, unless there is nothing else.
func (s *situation) sound(among options) options {
	if among&s.proper != 0 {
		return among & s.proper
	}
	return among
}

func (s *situation) bestFront(among options) options {
	among = s.sound(among)
	return among & -among
}

func (s *situation) bestRear(among options) (best options) {
	var top value
	for among = s.sound(among); among != 0; among &= among - 1 {
		if rear := s.settings[among.first()].rear.value; rear > top {
			top, best = rear, among&-among
		}
	}
	return best
}

// find returns the setting with a choice's front.
func (s *situation) find(c choice) int {
	return s.filter(s.all(), func(_ *situation, o *Setting) bool { return byte(choiceOf(o.front, 0)) == byte(c) }).first()
}

// poorPlays counts the classes that are given a setting not worth playing.
type poorPlays struct {
	count          int
	played, better Setting
}

func (p *poorPlays) note(s *situation, setting int) {
	if s.worthPlaying>>setting&1 != 0 {
		return
	}
	if p.count++; p.count == 1 {
		p.played, p.better = s.settings[setting], s.settings[s.bestRear(s.proper&(1<<setting-1)).first()]
	}
}

func (p poorPlays) String() string {
	return fmt.Sprintf("plays a setting that is not worth playing: %v, where %v is better (%d classes in all)", p.played, p.better, p.count)
}
