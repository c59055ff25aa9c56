package record

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/paigow/paigow/dealer/audit/history/internal/words"
)

// A Calendar keeps each row's time as it was written, and reads it only to put rounds in order.
type Calendar struct {
	times Texts
	// dates has each different one that the rows have, and days has as Unix seconds those that could be read.
	dates map[string]bool
	days  map[string]int64
	// lastClock is the index of the layout that read the last time of day.
	lastClock int
}

const (
	// UnknownTime stands for a time that is not given, or cannot be read.
	UnknownTime = math.MinInt64
	// SecondsInDay is true of every day here, since zones are ignored.
	SecondsInDay = 24 * 60 * 60

	maxTimeLength = 64
	maxDates      = 50_000
)

func (c *Calendar) add(text string) uint32 {
	text = text[:min(len(text), maxTimeLength)]
	date, _ := splitTime(text)
	if date != "" && !c.dates[date] && len(c.dates) < maxDates {
		if c.dates == nil {
			c.dates = map[string]bool{}
		}
		c.dates[strings.Clone(date)] = true
	}
	return c.times.Add(text)
}

// placeholderDates are those that spreadsheets and databases give to a bare time of day.
var placeholderDates = []string{
	"1899-12-30", "1899-12-31", "1900-01-01", "1970-01-01", "12/30/1899", "30/12/1899", "30.12.1899", "1/1/1900", "01/01/1900",
}

// JoinTime makes one time of a date and a time of day, either of which may be empty. It drops what either
// is only padded with. A time with a date of its own keeps it, since the other may be the gaming day.
func JoinTime(date, clock string) string {
	if date == "" || clock == "" {
		return cmp.Or(clock, date)
	}
	day, _ := splitTime(date)
	ownDate, ofDay := splitTime(clock)
	switch {
	case ownDate == "" || slices.Contains(placeholderDates, ownDate):
		return strings.TrimSpace(day + " " + ofDay)
	case len(clock) <= len("200000"):
		return day + " " + clock // such as 2000 or 20.00, which is too short to hold a date
	}
	return clock
}

// splitTime cuts before the digits that lead up to the first colon.
func splitTime(text string) (date, clock string) {
	start := strings.IndexByte(text, ':')
	if start < 0 {
		return text, ""
	}
	for start > 0 && '0' <= text[start-1] && text[start-1] <= '9' {
		start--
	}
	return strings.TrimRight(text[:start], " T,"), text[start:]
}

var dateLayouts = []string{
	"2006-1-2", "2006/1/2", "2006.1.2", "20060102", "2006年1月2日", "1/2/2006", "2/1/2006", "1/2/06", "2/1/06", "2.1.2006", "2.1.06",
	"1-2-2006", "2-1-2006", "2-Jan-2006", "2-Jan-06", "2 Jan 2006", "Jan 2, 2006", "2 January 2006", "January 2, 2006",
}

// readDates goes by the layout that fits the most. Where the day and the
// month could be either way round, it takes the reading that spans the least, and says so.
func (c *Calendar) readDates() (note string) {
	var shortest int64
	var isAmbiguous bool
	for _, layout := range dateLayouts {
		days, length := c.readDatesAs(layout)
		switch {
		case len(days) > len(c.days):
			c.days, shortest = days, length
			isAmbiguous = false
		case len(days) == len(c.days) && len(days) > 1 && !maps.Equal(days, c.days):
			isAmbiguous = true
			if length < shortest {
				c.days, shortest = days, length
			}
		}
	}

	var notes []string
	if isAmbiguous {
		byDay := func(a, b string) int { return cmp.Compare(c.days[a], c.days[b]) }
		latest := slices.MaxFunc(slices.Sorted(maps.Keys(c.days)), byDay)
		notes = append(notes, fmt.Sprintf("The dates could have the day or the month first. To put rounds in order, %s was taken for %s.",
			words.Quote(latest), time.Unix(c.days[latest], 0).UTC().Format("2 January 2006")))
	}
	if unread := len(c.dates) - len(c.days); unread > 0 {
		notes = append(notes, fmt.Sprintf("Of the different dates, %d could not be read; 2026-03-14 20:00 always can. "+
			"Their rounds stay in the order of their numbers.", unread))
	}
	return strings.Join(notes, " ")
}

// readDatesAs returns the dates that fit a layout, and the seconds from the first to the last.
func (c *Calendar) readDatesAs(layout string) (days map[string]int64, length int64) {
	days = map[string]int64{}
	for date := range c.dates {
		if day, err := time.Parse(layout, date); err == nil {
			days[date] = day.Unix()
		}
	}
	if len(days) == 0 {
		return days, 0
	}
	seconds := slices.Collect(maps.Values(days))
	return days, slices.Max(seconds) - slices.Min(seconds)
}

var clockLayouts = []string{
	"15:04:05", "15:04:05Z07:00", "15:04", "15:04Z07:00", "3:04 PM", "3:04:05 PM", "3:04PM", "3:04 pm", "3:04:05 pm",
	"15:04:05 Z07:00", "15:04:05 -0700", "15:04:05 MST",
}

// Seconds is a row's time on the clock that it was written by, or [UnknownTime]. It is not safe for concurrent use.
func (c *Calendar) Seconds(number uint32) int64 {
	date, clock := splitTime(c.times.Text(number))
	day, known := c.days[date]
	if !known {
		return UnknownTime
	}
	if clock == "" {
		return day
	}
	for range clockLayouts {
		if read, err := time.Parse(clockLayouts[c.lastClock], clock); err == nil {
			hour, minute, second := read.Clock()
			return day + int64(hour*60*60+minute*60+second)
		}
		c.lastClock = (c.lastClock + 1) % len(clockLayouts)
	}
	return day
}

// Written is a row's time as its source has it.
func (c *Calendar) Written(number uint32) string { return words.Printable(c.times.Text(number)) }

// A Span finds the first and the last of some rows' times. Those that cannot be read are taken to come in order.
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
	if s.first == 0 || seconds != UnknownTime && (s.from == UnknownTime || seconds < s.from) {
		s.first, s.from = number, seconds
	}
	if seconds >= s.to {
		s.last, s.to = number, seconds
	}
}

// Ends are the first time and the last, as they were written.
func (s *Span) Ends() (from, to string) {
	return s.calendar.Written(s.first), s.calendar.Written(s.last)
}
