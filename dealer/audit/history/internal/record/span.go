package record

import "strings"

// A Span finds the first and the last of some rows' times. It passes over those that cannot be read.
type Span struct {
	calendar *Calendar
	// first, last and previous are the numbers of times. From and to are the seconds of the first two.
	first, last, previous uint32
	from, to              int64
}

// NewSpan returns a span of no times.
func (c *Calendar) NewSpan() Span { return Span{calendar: c, from: UnknownTime, to: UnknownTime} }

// Add takes in a row's time.
func (s *Span) Add(number uint32) {
	if number == 0 || number == s.previous {
		return
	}
	s.previous = number
	seconds := s.calendar.Seconds(number)
	if seconds == UnknownTime {
		return
	}
	if s.first == 0 || seconds < s.from {
		s.first, s.from = number, seconds
	}
	if seconds >= s.to {
		s.last, s.to = number, seconds
	}
}

// Ends are the first time and the last, as they were written. If only one of them is as ISO 8601 has it, both are.
// They are empty if none could be read.
func (s *Span) Ends() (from, to string) {
	from, to = s.calendar.Written(s.first), s.calendar.Written(s.last)
	if isISO(from) != isISO(to) && s.calendar.doubt == nil {
		return s.calendar.inISO(s.first), s.calendar.inISO(s.last)
	}
	return from, to
}

func isISO(time string) bool { return strings.IndexByte(time, '-') == len("2026") }
