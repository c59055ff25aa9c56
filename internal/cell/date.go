package cell

import (
	"math"
	"strconv"
	"strings"
	"time"
	"unicode"
)

// A DateOrder says which number comes first in a date such as 3/4/26.
type DateOrder uint8

// The orders. The zero order is one that is not known.
const (
	MonthFirst DateOrder = iota + 1
	DayFirst
	YearFirst
)

// NoDay stands for a date that does not exist.
const NoDay = math.MinInt32

// SecondsInDay is true of every day on a wall clock.
const SecondsInDay = 24 * 60 * 60

// A Date is each way to read one, in days since 1970, or [NoDay]. A date that shows its own order has the same day in all.
type Date struct{ monthFirst, dayFirst, yearFirst int32 }

// In is the day in an order.
func (d Date) In(order DateOrder) int32 {
	switch order {
	case DayFirst:
		return d.dayFirst
	case YearFirst:
		return d.yearFirst
	default:
		return d.monthFirst
	}
}

// ReadDate reads 2026-03-14, 20260314, 2026年3月14日, 3/14/26, 14.03.2026, 14-Mar-26, Saturday March 14th 2026 and their like.
func ReadDate(text string) (Date, bool) {
	numbers, month, ok := splitDate(text)
	var date Date
	switch {
	case !ok:
		return date, false
	case month != "" && len(numbers) == 2:
		date = dateWithMonthName(numbers[0], month, numbers[1])
	case month == "" && len(numbers) == 1 && len(numbers[0]) == len("20260314"):
		date = plainDate(dayOf(numbers[0][:4], numbers[0][4:6], numbers[0][6:]))
	case month == "" && len(numbers) == 3:
		date = dateOfNumbers(numbers[0], numbers[1], numbers[2], strings.Contains(text, "."))
	default:
		return date, false
	}
	return date, date != plainDate(NoDay)
}

func plainDate(day int32) Date { return Date{day, day, day} }

func dateWithMonthName(first, month, last string) Date {
	if len(first) == len("2026") {
		return plainDate(dayOf(first, month, last))
	}
	return plainDate(dayOf(last, month, first))
}

func dateOfNumbers(first, second, third string, hasPoints bool) Date {
	if len(first) == len("2026") {
		return plainDate(dayOf(first, second, third))
	}
	date := Date{monthFirst: dayOf(third, first, second), dayFirst: dayOf(third, second, first), yearFirst: dayOf(first, second, third)}
	// Those who write points put the day first.
	if hasPoints && date.dayFirst != NoDay {
		date.monthFirst = date.dayFirst
	}
	return date
}

// splitDate finds a date's numbers, and the number of a month that it names. It fails at any other word that matters.
func splitDate(text string) (numbers []string, month string, ok bool) {
	for run := range strings.FieldsFuncSeq(text, func(c rune) bool { return !isDigit(c) }) {
		numbers = append(numbers, run)
	}
	for word := range strings.FieldsFuncSeq(strings.ToLower(text), func(c rune) bool { return !unicode.IsLetter(c) }) {
		if number := monthNamed(word); number != 0 {
			month = strconv.Itoa(number)
		} else if !isPadding(word) {
			return nil, "", false
		}
	}
	return numbers, month, true
}

// monthNamed reads a word in lower case. It is 0 for one that is no month.
func monthNamed(word string) int {
	for month := time.January; month <= time.December; month++ {
		if abbreviates(word, month.String()) {
			return int(month)
		}
	}
	return 0
}

// isPadding reports whether a word in lower case may stand in a date and add nothing to it.
func isPadding(word string) bool {
	switch word {
	case "st", "nd", "rd", "th", "of", "at", "t":
		return true
	}
	for day := time.Sunday; day <= time.Saturday; day++ {
		if abbreviates(word, day.String()) {
			return true
		}
	}
	return strings.Trim(word, "年月日号號星期週周一二三四五六天") == ""
}

func abbreviates(word, name string) bool {
	return len(word) >= 3 && strings.HasPrefix(strings.ToLower(name), word)
}

// dayOf takes digits. A year of two is from 1969 to 2068.
func dayOf(yearText, monthText, dayText string) int32 {
	if len(yearText) != 2 && len(yearText) != 4 || len(monthText) > 2 || len(dayText) > 2 {
		return NoDay
	}
	// None of these can fail.
	year, _ := strconv.Atoi(yearText)
	month, _ := strconv.Atoi(monthText)
	day, _ := strconv.Atoi(dayText)
	if len(yearText) == 2 {
		year = 1969 + (year+31)%100
	}
	date := time.Date(year, time.Month(month), day, 0, 0, 0, 0, time.UTC)
	if int(date.Month()) != month || date.Day() != day {
		return NoDay
	}
	return int32(date.Unix() / SecondsInDay)
}
