package record

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/paigow/paigow/dealer/audit/history/internal/words"
	"github.com/paigow/paigow/internal/cell"
)

// A Calendar numbers the times of the rows from 1. Once the history is finished, it is safe for concurrent use.
type Calendar struct {
	texts Texts
	// moments has what each text says, by its number less one.
	moments List[moment]
	// dates and zones have each different one. The first of each stands for none.
	dates       []date
	dateNumbers map[writtenDate]uint16
	zones       []zone
	// mainZone is the commonest. Times in any other are put in order by its clock.
	mainZone      uint8
	hasDatesApart bool
	// doubt has a date that could be read either way round, if the history does not show which.
	doubt *DateDoubt

	speller cell.Speller
	// The last answer is mostly the next one too.
	lastDate, lastTime string
	lastNumber         uint32
}

const (
	// UnknownTime stands for a time that is not given, or cannot be read.
	UnknownTime = math.MinInt64
	// SecondsInDay is true of every day on a wall clock.
	SecondsInDay = cell.SecondsInDay

	maxTimeLength = 80
	maxDates      = math.MaxUint16
	maxZones      = math.MaxUint8
)

type moment struct {
	// clock is in seconds after midnight, or [cell.NoClock].
	clock int32
	date  uint16
	zone  uint8
	marks marks
}

type marks uint8

const (
	// unread marks a time of which some part could not be read.
	unread marks = 1 << iota
	// dateApart marks one whose date was in a column of its own, and so may be the gaming day.
	dateApart
	// gamingDate marks one whose date was in a column that is headed as the gaming day.
	gamingDate
	// maybeNextDay marks one that could be after the midnight of its gaming day, or in its first hours.
	maybeNextDay
	// nextDay marks one that is after the midnight of its gaming day.
	nextDay
)

// A writtenDate has its file, since one file may put the day first and another the month.
type writtenDate struct {
	text string
	file int
}

type date struct {
	writtenDate
	readings cell.Date
	// day is the reading that was chosen, or [cell.NoDay].
	day int32
}

type zone struct {
	name string
	// location is nil if it is not known.
	location *time.Location
	uses     int
}

func newCalendar() Calendar {
	return Calendar{dates: []date{{day: cell.NoDay}}, dateNumbers: map[writtenDate]uint16{}, zones: []zone{{}}}
}

// add numbers the time of a place.
func (c *Calendar) add(at *Place, file int) uint32 {
	dateCell, timeCell := at.Date, at.Time
	if dateCell == "" && timeCell == "" {
		return 0
	}
	if dateCell == c.lastDate && timeCell == c.lastTime {
		return c.lastNumber
	}
	c.lastDate, c.lastTime = dateCell, timeCell
	text, isApart := c.join(dateCell, timeCell)
	c.lastNumber = c.texts.Add(text)
	if c.lastNumber > c.moments.Len() {
		m := c.moments.Add(c.read(text, file, isApart))
		if at.IsGamingDate && m.marks&dateApart != 0 {
			m.marks |= gamingDate
		}
	}
	return c.lastNumber
}

// placeholderDates are those that spreadsheets and databases give to a bare time of day.
var placeholderDates = []string{
	"1899-12-30", "1899-12-31", "1900-01-01", "1970-01-01", "12/30/1899", "30/12/1899", "30.12.1899", "1/1/1900", "01/01/1900",
}

// join makes one text of two cells, and drops what either is only padded with.
// A time with a date of its own keeps it, since the other may be the gaming day.
func (c *Calendar) join(dateCell, timeCell string) (text string, isApart bool) {
	dateText := c.speller.Spell(dateCell[:min(len(dateCell), maxTimeLength)], false)
	timeText := c.speller.Spell(timeCell[:min(len(timeCell), maxTimeLength)], dateText != "")
	if dateText == "" || timeText == "" {
		return cmp.Or(timeText, dateText), false
	}
	own, _ := cell.ReadTime(timeText)
	if slices.Contains(placeholderDates, own.Date) {
		timeText = strings.TrimLeft(strings.TrimPrefix(timeText, own.Date), " T,")
	} else if _, hasDate := cell.ReadDate(own.Date); hasDate {
		return timeText, false
	}
	day, _ := cell.ReadTime(dateText)
	return cmp.Or(day.Date, dateText) + " " + timeText, true
}

func (c *Calendar) read(text string, file int, isApart bool) moment {
	parts, ok := cell.ReadTime(text)
	if !ok {
		return moment{clock: cell.NoClock, marks: unread}
	}
	m := moment{clock: parts.Clock, zone: c.zoneNumber(parts.Zone)}
	if parts.Date == "" {
		return m
	}
	if m.date, ok = c.dateNumber(writtenDate{parts.Date, file}); !ok {
		m.marks = unread
	} else if isApart && parts.Clock != cell.NoClock {
		m.marks = dateApart
		c.hasDatesApart = true
	}
	return m
}

func (c *Calendar) dateNumber(written writtenDate) (uint16, bool) {
	if number, known := c.dateNumbers[written]; known {
		return number, true
	}
	readings, ok := cell.ReadDate(written.text)
	if !ok || len(c.dates) > maxDates {
		return 0, false
	}
	written.text = strings.Clone(written.text)
	number := uint16(len(c.dates))
	c.dateNumbers[written] = number
	c.dates = append(c.dates, date{writtenDate: written, readings: readings})
	return number, true
}

func (c *Calendar) zoneNumber(name string) uint8 {
	number := slices.IndexFunc(c.zones, func(z zone) bool { return z.name == name })
	if number < 0 {
		if len(c.zones) > maxZones {
			return 0
		}
		number = len(c.zones)
		c.zones = append(c.zones, zone{name: strings.Clone(name), location: cell.ReadZone(name)})
	}
	c.zones[number].uses++
	return uint8(number)
}

func (c *Calendar) moment(number uint32) moment {
	if number == 0 {
		return moment{clock: cell.NoClock}
	}
	return *c.moments.At(number - 1)
}

// wall is a moment in seconds, on the clock that it was written by.
func (c *Calendar) wall(m moment) int64 {
	day := int64(c.dates[m.date].day)
	if day == cell.NoDay {
		return UnknownTime
	}
	if m.marks&nextDay != 0 {
		day++
	}
	return day*SecondsInDay + int64(max(m.clock, 0))
}

// onClockOf is the instant at which a zone's clocks show a time.
func onClockOf(location *time.Location, wall int64) time.Time {
	shown := time.Unix(wall, 0).UTC()
	year, month, day := shown.Date()
	return time.Date(year, month, day, shown.Hour(), shown.Minute(), shown.Second(), 0, location)
}

func wallOf(instant time.Time) int64 {
	_, offset := instant.Zone()
	return instant.Unix() + int64(offset)
}

// Seconds puts times in order. It is a row's time on the clock of the history's main zone, or [UnknownTime].
func (c *Calendar) Seconds(number uint32) int64 {
	m := c.moment(number)
	wall := c.wall(m)
	own, main := c.zones[m.zone].location, c.zones[c.mainZone].location
	if wall == UnknownTime || m.zone == c.mainZone || own == nil || main == nil {
		return wall
	}
	return wallOf(onClockOf(own, wall).In(main))
}

func (c *Calendar) hasClock(number uint32) bool { return c.moment(number).clock != cell.NoClock }

// Fuller is whichever of two times says more, or else the first.
func (c *Calendar) Fuller(first, second uint32) uint32 {
	if first == second || c.fullness(first) >= c.fullness(second) {
		return first
	}
	return second
}

func (c *Calendar) fullness(number uint32) int {
	switch {
	case number == 0:
		return 0
	case c.wall(c.moment(number)) == UnknownTime:
		return 1
	case !c.hasClock(number):
		return 2
	}
	return 3
}

// HasReached reports whether a row's time is at or after the start of some rules. That is
// not known for a time that cannot be read, or that is too vague: a bare date, an unknown zone, or a gaming day's small hours.
func (c *Calendar) HasReached(number uint32, start Start) (reached, known bool) {
	m := c.moment(number)
	wall := c.wall(m)
	if wall == UnknownTime {
		return false, false
	}
	from := wallOf(start.at)
	// The time could be this much later, or earlier.
	var later, earlier int64
	switch own := c.zones[m.zone].location; {
	case start.hasZone && own != nil:
		from = wallOf(start.at.In(own))
	case start.hasZone && m.zone != 0:
		later, earlier = SecondsInDay, SecondsInDay
	case !start.hasZone && max(c.Seconds(number)-wall, wall-c.Seconds(number)) > hour:
		wall = c.Seconds(number) // a zone that is only an hour out is the same place in summer
	}
	if m.clock == cell.NoClock {
		later = max(later, SecondsInDay-1)
	} else if m.marks&maybeNextDay != 0 {
		later += SecondsInDay
	}
	return wall >= from, wall-earlier >= from || wall+later < from
}

// Written is a row's time as its source has it. A number is written out, and so is the true date of a time after midnight.
func (c *Calendar) Written(number uint32) string {
	if c.moment(number).marks&nextDay != 0 {
		return c.inISO(number)
	}
	return words.Printable(c.texts.Text(number))
}

// inISO writes a time that could be read with its year first.
func (c *Calendar) inISO(number uint32) string {
	m := c.moment(number)
	layout := time.DateTime
	if m.clock == cell.NoClock {
		layout = time.DateOnly
	}
	return words.Printable(time.Unix(c.wall(m), 0).UTC().Format(layout) + " " + c.zones[m.zone].name)
}
