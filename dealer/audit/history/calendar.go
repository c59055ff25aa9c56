package history

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
	"time"
)

// A calendar keeps each row's time as it was written, and reads it only to put rounds in order.
type calendar struct {
	texts
	// days has each date that the file shows, as Unix seconds once they are settled.
	days     map[string]int64
	lastDate string
	// clock is the layout that read the last time of day.
	clock int
}

const (
	maxTimeLength = 64
	maxDates      = 50_000
	unknownTime   = math.MinInt64
	secondsInDay  = 24 * 60 * 60
)

// add keeps the time of a row, which may be in two columns.
func (c *calendar) add(date, clock string) uint32 {
	text := cmp.Or(clock, date)
	if date != "" && clock != "" {
		text = joinTime(date, clock)
	}
	text = text[:min(len(text), maxTimeLength)]
	if date, _ = splitTime(text); date != c.lastDate && date != "" && len(c.days) < maxDates {
		if c.days == nil {
			c.days = map[string]int64{}
		}
		if _, known := c.days[date]; !known {
			c.days[strings.Clone(date)] = unknownTime
		}
		c.lastDate = date
	}
	return c.texts.add(text)
}

// dayZeros are the dates that spreadsheets and databases give to a bare time of day.
var dayZeros = []string{"1899-12-30", "1899-12-31", "1900-01-01", "1970-01-01", "12/30/1899", "30/12/1899", "30.12.1899", "1/1/1900", "01/01/1900"}

// joinTime drops what either column is only padded with. A time with a date of its own keeps it, since the other may be the gaming day.
func joinTime(date, clock string) string {
	day, _ := splitTime(date)
	switch own, ofDay := splitTime(clock); {
	case own == "" || slices.Contains(dayZeros, own):
		return strings.TrimSpace(day + " " + ofDay)
	case len(clock) <= len("200000"):
		return day + " " + clock // such as 2000 or 20.00, which is too short to hold a date
	}
	return clock
}

func splitTime(text string) (date, clock string) {
	start := strings.IndexByte(text, ':')
	if start < 0 {
		return text, ""
	}
	for start > 0 && text[start-1]-'0' <= 9 {
		start--
	}
	return strings.TrimRight(text[:start], " T,"), text[start:]
}

var dateLayouts = []string{
	"2006-1-2", "2006/1/2", "2006.1.2", "20060102", "2006年1月2日", "1/2/2006", "2/1/2006", "1/2/06", "2/1/06", "2.1.2006", "2.1.06",
	"1-2-2006", "2-1-2006", "2-Jan-2006", "2-Jan-06", "2 Jan 2006", "Jan 2, 2006", "2 January 2006", "January 2, 2006",
}

// settle reads the dates by the layout that fits the most. Where the day and the
// month could be either way round, it takes the reading that spans the least, and says so.
func (c *calendar) settle() (note string) {
	var best map[string]int64
	var shortest int64
	for _, layout := range dateLayouts {
		days, first, last := map[string]int64{}, int64(math.MaxInt64), int64(math.MinInt64)
		for date := range c.days {
			if day, err := time.Parse(layout, date); err == nil {
				days[date], first, last = day.Unix(), min(first, day.Unix()), max(last, day.Unix())
			}
		}
		ambiguous := len(days) == len(best) && len(days) > 1 && !maps.Equal(days, best)
		if len(days) > len(best) || ambiguous && last-first < shortest {
			best, shortest, note = days, last-first, ""
		}
		if ambiguous {
			latest := slices.MaxFunc(slices.Sorted(maps.Keys(best)), func(a, b string) int { return cmp.Compare(best[a], best[b]) })
			note = fmt.Sprintf("The dates could have the day or the month first. To put rounds in order, %s was taken for %s.",
				quote(latest), time.Unix(best[latest], 0).UTC().Format("2 January 2006"))
		}
	}
	if unread := len(c.days) - len(best); unread > 0 {
		note = strings.TrimSpace(fmt.Sprintf("%s Of the different dates, %d could not be read; 2026-03-14 20:00 always can. Their rounds stay in the order of their numbers.", note, unread))
	}
	c.days = best
	return note
}

var clockLayouts = []string{"15:04:05", "15:04:05Z07:00", "15:04", "15:04Z07:00", "3:04 PM", "3:04:05 PM", "3:04PM", "3:04 pm", "3:04:05 pm", "15:04:05 Z07:00", "15:04:05 -0700", "15:04:05 MST"}

// seconds is a row's time on the clock that it was written by, or unknownTime.
func (c *calendar) seconds(number uint32) int64 {
	date, clock := splitTime(c.text(number))
	day, known := c.days[date]
	if !known {
		return unknownTime
	}
	for range clockLayouts {
		if clock == "" {
			break
		}
		if read, err := time.Parse(clockLayouts[c.clock], clock); err == nil {
			hour, minute, second := read.Clock()
			return day + int64(hour*60*60+minute*60+second)
		}
		c.clock = (c.clock + 1) % len(clockLayouts)
	}
	return day
}

// written is a row's time as the file has it.
func (c *calendar) written(number uint32) string { return printable(c.text(number)) }

// A span finds the first and the last of some rows' times. Those that cannot be read are taken to come in order.
type span struct {
	*calendar
	first, last, previous uint32
	from, to              int64
}

func (l *loader) newSpan() span {
	return span{calendar: &l.calendar, from: unknownTime, to: unknownTime}
}

func (s *span) add(number uint32) {
	if number == 0 || number == s.previous {
		return
	}
	s.previous = number
	seconds := s.seconds(number)
	if s.first == 0 || seconds != unknownTime && (s.from == unknownTime || seconds < s.from) {
		s.first, s.from = number, seconds
	}
	if seconds >= s.to {
		s.last, s.to = number, seconds
	}
}

func (s *span) ends() (from, to string) { return s.written(s.first), s.written(s.last) }
