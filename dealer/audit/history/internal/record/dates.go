package record

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/paigow/paigow/dealer/audit/history/internal/words"
	"github.com/paigow/paigow/internal/cell"
)

// A DateDoubt is a date that could have the day or the month first, in a history that does not show which.
type DateDoubt struct {
	text                 string
	monthFirst, dayFirst int32
	// other has the reading that was not taken, by the number of the date.
	other []date
}

// Refusal says what depends on the date, and how to settle it.
func (d *DateDoubt) Refusal(what string) error {
	return fmt.Errorf("the date %s could be %s or %s, and that changes %s: say which with --dates month-first or --dates day-first",
		words.Quote(d.text), dayInWords(d.monthFirst), dayInWords(d.dayFirst), what)
}

func dayInWords(day int32) string {
	return time.Unix(int64(day)*SecondsInDay, 0).UTC().Format("2 January 2006")
}

// Doubt is nil if every date has one meaning.
func (c *Calendar) Doubt() *DateDoubt { return c.doubt }

// ReadTheOtherWay is the calendar with the doubtful dates the other way round.
func (c *Calendar) ReadTheOtherWay() *Calendar {
	other := *c
	other.dates = c.doubt.other
	return &other
}

// A tally counts the dates that can only have the month first, and those that can only have the day first.
type tally struct{ monthFirst, dayFirst int }

func (t *tally) add(d cell.Date) {
	canBeMonthFirst, canBeDayFirst := d.In(cell.MonthFirst) != cell.NoDay, d.In(cell.DayFirst) != cell.NoDay
	if canBeMonthFirst && !canBeDayFirst {
		t.monthFirst++
	} else if canBeDayFirst && !canBeMonthFirst {
		t.dayFirst++
	}
}

// commoner is 0 if neither is.
func (t tally) commoner() cell.DateOrder {
	switch {
	case t.monthFirst > t.dayFirst:
		return cell.MonthFirst
	case t.dayFirst > t.monthFirst:
		return cell.DayFirst
	}
	return 0
}

// readDates goes by what each date's file shows, or else by the order that is given, or else by the other files if they agree.
func (c *Calendar) readDates(given cell.DateOrder) error {
	var all tally
	byFile := map[int]tally{}
	for _, d := range c.dates[1:] {
		own := byFile[d.file]
		own.add(d.readings)
		byFile[d.file] = own
		all.add(d.readings)
	}
	usual := given
	if usual == 0 && min(all.monthFirst, all.dayFirst) == 0 {
		usual = all.commoner()
	}
	readAs := func(lastResort cell.DateOrder) []date {
		dates := slices.Clone(c.dates)
		for i := 1; i < len(dates); i++ {
			own := byFile[dates[i].file]
			order := cmp.Or(own.commoner(), usual, lastResort)
			// One date may be a slip, so it takes two to overrule the user.
			if given != 0 && max(own.monthFirst, own.dayFirst) < 2 && dates[i].readings.In(given) != cell.NoDay {
				order = given
			}
			if given == cell.YearFirst && dates[i].readings.In(given) != cell.NoDay {
				order = given
			}
			dates[i].day = dates[i].readings.In(order)
		}
		return dates
	}
	if err := c.choose(readAs(cell.MonthFirst), readAs(cell.DayFirst)); err != nil || given != 0 {
		return err
	}
	return c.checkNotYearFirst()
}

// checkNotYearFirst refuses dates such as 26/03/01 and 26/03/02, which are years apart as they were read, and close with the year first.
func (c *Calendar) checkNotYearFirst() error {
	var read, yearFirst []int32
	var example string
	for _, d := range c.dates[1:] {
		other := d.readings.In(cell.YearFirst)
		if other == cell.NoDay || d.day == cell.NoDay {
			return nil
		}
		if other != d.day {
			example = d.text
		}
		read, yearFirst = append(read, d.day), append(yearFirst, other)
	}
	const year = 365
	if example == "" || slices.Max(read)-slices.Min(read) < year || slices.Max(yearFirst)-slices.Min(yearFirst) >= year {
		return nil
	}
	return fmt.Errorf("a date such as %s may have the year first: say so with --dates year-first, "+
		"or else give --dates day-first or month-first", words.Quote(example))
}

// choose takes the reading that spans the least time, if both put the dates in the same order.
func (c *Calendar) choose(monthFirst, dayFirst []date) error {
	c.dates = monthFirst
	for i := range monthFirst {
		if monthFirst[i].day != dayFirst[i].day {
			c.doubt = &DateDoubt{text: monthFirst[i].text, monthFirst: monthFirst[i].day, dayFirst: dayFirst[i].day, other: dayFirst}
		}
	}
	if c.doubt == nil {
		return nil
	}
	var pairs [][2]int32
	for i := range monthFirst {
		if monthFirst[i].day != cell.NoDay && dayFirst[i].day != cell.NoDay {
			pairs = append(pairs, [2]int32{monthFirst[i].day, dayFirst[i].day})
		}
	}
	slices.SortFunc(pairs, func(a, b [2]int32) int { return cmp.Compare(a[0], b[0]) })
	for i := 1; i < len(pairs); i++ {
		if cmp.Compare(pairs[i-1][0], pairs[i][0]) != cmp.Compare(pairs[i-1][1], pairs[i][1]) {
			return c.doubt.Refusal("the order of the rounds")
		}
	}
	if last := len(pairs) - 1; last > 0 && pairs[last][1]-pairs[0][1] < pairs[last][0]-pairs[0][0] {
		c.dates, c.doubt.other = dayFirst, monthFirst
	}
	return nil
}

// chooseMainZone returns a note if the times are in more than one.
func (c *Calendar) chooseMainZone() (note string) {
	named := c.zones[1:]
	if len(named) == 0 {
		return ""
	}
	main := slices.MaxFunc(named, func(a, b zone) int { return cmp.Compare(a.uses, b.uses) })
	c.mainZone = uint8(slices.Index(c.zones, main))
	if len(named) == 1 {
		return ""
	}
	if i := slices.IndexFunc(named, func(z zone) bool { return z.location == nil }); i >= 0 {
		return fmt.Sprintf("The times are in several zones, and %s is not one that is known, so its times were taken as they stand.",
			words.Quote(named[i].name))
	}
	return fmt.Sprintf("The times are in several zones. Days are counted by the clock of %s.", words.Printable(main.name))
}

// noteUnreadTimes says how many rows have a time that could not be read, and where the first is.
func (h *History) noteUnreadTimes() {
	c := &h.Calendar
	isUnread := func(m moment) bool { return m.marks&unread != 0 || m.date != 0 && c.dates[m.date].day == cell.NoDay }
	var first *Row
	count := 0
	for row := range h.Rows.All() {
		if !row.SharesLine && isUnread(c.moment(row.Time)) {
			first = cmp.Or(first, row)
			count++
		}
	}
	if first != nil {
		h.Notef("The time could not be read on %s, such as %s at %v. Those rounds stay in the order of their numbers.",
			words.CountOf(count, "row"), words.Quote(c.Written(first.Time)), h.Where(first))
	}
}
