package record

import (
	"cmp"
	"slices"
)

// A date in a column of its own may be the calendar's, or the gaming day's, which runs past midnight. The rounds' numbers
// show which: the round after one at 23:58 has either the next date or the same one.

// A datedRound is a round whose date and time of day were in two columns.
type datedRound struct {
	day, clock   int32
	series, time uint32
	number       int64
	isHeaded     bool // as the gaming day
}

const (
	hour = 60 * 60
	// Two rounds follow each other over midnight if they are at most this far apart, in time and in number.
	midnightBreak, midnightSkip = 8 * hour, 3
	// latestStart is the latest that a gaming day is taken to start, if nothing shows when.
	latestStart = 8 * hour
)

func (r datedRound) isFollowedOverMidnightBy(next datedRound) bool {
	return r.clock-next.clock >= SecondsInDay-midnightBreak && r.number < next.number && next.number-r.number <= midnightSkip
}

// A tableDay is the rounds of one table, date and series, in the order of their numbers.
type tableDay []datedRound

// afterMidnight is the rounds that come once the clock has gone round, if it does so just once.
func (d tableDay) afterMidnight() tableDay {
	var after tableDay
	for i := 1; i < len(d); i++ {
		if d[i-1].clock-d[i].clock < hour {
			continue
		}
		if after != nil || !d[i].isHeaded && !d[i-1].isFollowedOverMidnightBy(d[i]) {
			return nil
		}
		after = d[i:]
	}
	return after
}

func byClock(a, b datedRound) int { return cmp.Compare(a.clock, b.clock) }

// runsInto reports whether the next date's rounds carry on from this one's.
func (d tableDay) runsInto(next tableDay) bool {
	isNextDate := next[0].series == d[0].series && next[0].day == d[0].day+1
	return isNextDate && slices.MaxFunc(d, byClock).isFollowedOverMidnightBy(slices.MinFunc(next, byClock))
}

func (h *History) daysOf(t *Table) (days []tableDay) {
	var rounds []datedRound
	for _, k := range t.Keys {
		number := h.Rows.At(k.Row).Time
		m := h.Calendar.moment(number)
		r := datedRound{day: h.Calendar.dates[m.date].day, clock: m.clock, series: k.Series, time: number, number: k.Round}
		r.isHeaded = m.marks&gamingDate != 0
		isNew := len(rounds) == 0 || rounds[len(rounds)-1] != r
		if isNew && m.marks&dateApart != 0 && k.Round != NoRound && h.Calendar.wall(m) != UnknownTime {
			rounds = append(rounds, r)
		}
	}
	slices.SortFunc(rounds, func(a, b datedRound) int {
		return cmp.Or(cmp.Compare(a.series, b.series), cmp.Compare(a.day, b.day), cmp.Compare(a.number, b.number), byClock(a, b))
	})
	for len(rounds) > 0 {
		end := 1
		for end < len(rounds) && rounds[end].day == rounds[0].day && rounds[end].series == rounds[0].series {
			end++
		}
		days = append(days, rounds[:end])
		rounds = rounds[end:]
	}
	return days
}

// findGamingDays moves the times after midnight to the next day, if the dates are those of gaming days.
func (h *History) findGamingDays() {
	if !h.Calendar.hasDatesApart {
		return
	}
	var all []tableDay
	var forGaming, forCalendar int
	var dayEnds int32
	for _, t := range h.Tables {
		days := h.daysOf(t)
		for i, day := range days {
			if after := day.afterMidnight(); after != nil {
				forGaming++
				dayEnds = max(dayEnds, slices.MaxFunc(after, byClock).clock)
			}
			if i > 0 && days[i-1].runsInto(day) {
				forCalendar++
			}
		}
		all = append(all, days...)
	}
	moved := 0
	for _, day := range all {
		if forGaming > forCalendar || day[0].isHeaded && forGaming == forCalendar {
			moved += h.Calendar.markSmallHours(day, dayEnds)
		}
	}
	if moved > 0 {
		h.Notef("The dates are those of gaming days, which run past midnight. A later time is given here with the calendar's date.")
	}
}

// markSmallHours returns how many rounds it moved to the next day. DayEnds is the latest time that is known to be after midnight.
func (c *Calendar) markSmallHours(day tableDay, dayEnds int32) int {
	after := day.afterMidnight()
	if after == nil && slices.MaxFunc(day, byClock).clock <= dayEnds {
		after = day // the table or the shift was open only in the small hours
	}
	for _, r := range after {
		c.moments.At(r.time - 1).marks |= nextDay
	}
	if after == nil && slices.MaxFunc(day, byClock).clock < latestStart {
		for _, r := range day {
			c.moments.At(r.time - 1).marks |= maybeNextDay
		}
	}
	return len(after)
}

// startDaysAt takes every date in a column of its own to be that of a gaming day, which starts at a time of day.
func (c *Calendar) startDaysAt(start int32) {
	for m := range c.moments.All() {
		if m.marks&dateApart != 0 && m.clock < start {
			m.marks |= nextDay
		}
	}
}

// MayBeNextDay reports whether a row's time could be after the midnight of its gaming day, and nothing shows if it is.
func (c *Calendar) MayBeNextDay(number uint32) bool { return c.moment(number).marks&maybeNextDay != 0 }
