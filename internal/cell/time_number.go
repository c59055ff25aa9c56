package cell

import (
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
	"time"
)

// A Speller writes out times that are only numbers. It remembers what 0.25 is likelier to mean.
type Speller struct {
	// usesFractions says that the last such time was a serial number or a fraction of a day.
	// UsesPoints says that it was hours and minutes with a point.
	usesFractions, usesPoints bool
}

var compactTime = regexp.MustCompile(`^(\d{4})(\d\d)(\d\d)[T _]?(\d\d)(\d\d)(\d\d)?(\D.*)?$`)

// These are the serial numbers of 1954 and 2119, and of the first day of 1970.
const firstSerial, lastSerial, serialOf1970 = 20_000, 80_000, 25_569

// Spell writes out a spreadsheet's serial number, a Unix time in seconds or milliseconds, or 20260314T2105.
// If isClock says that the date is elsewhere, it also writes out 2105, 210500, 21.05 and a fraction of a day.
// Any other text is returned as it is.
func (s *Speller) Spell(text string, isClock bool) string {
	if text == "" || !isDigit(rune(text[0])) || len(text) > 4 && text[4] == '-' {
		return text
	}
	whole, fraction, _ := strings.Cut(strings.Replace(text, ",", ".", 1), ".")
	if whole != "" && strings.TrimFunc(whole+fraction, isDigit) == "" {
		if spelled := s.spellNumber(whole, fraction, isClock); spelled != "" {
			return spelled
		}
	}
	if strings.Contains(text, ":") {
		return text
	}
	if m := compactTime.FindStringSubmatch(text); m != nil {
		return fmt.Sprintf("%s-%s-%s %s:%s:%02s%s", m[1], m[2], m[3], m[4], m[5], m[6], m[7])
	}
	return text
}

// spellNumber is empty for a number that is no time.
func (s *Speller) spellNumber(whole, fraction string, isClock bool) string {
	number, _ := strconv.ParseFloat(whole+"."+fraction, 64) // digits only
	at := func(seconds float64, layout string) string {
		return time.Unix(int64(math.Round(seconds)), 0).UTC().Format(layout)
	}
	switch {
	case isClock && fraction == "" && len(whole) <= len("2105"):
		return fmt.Sprintf("%02d:%02d", int(number)/100, int(number)%100)
	case isClock && fraction == "" && len(whole) <= len("210500"):
		return fmt.Sprintf("%02d:%02d:%02d", int(number)/10000, int(number)/100%100, int(number)%100)
	case isClock && number < 1 && (len(fraction) > 2 || s.usesFractions || number >= 0.6):
		*s = Speller{usesFractions: true}
		return at(min(number*SecondsInDay, SecondsInDay-1), time.TimeOnly)
	case isClock && number < 1 && !s.usesPoints:
		return "" // 0.25 could be either
	case isClock && len(whole) <= 2 && len(fraction) <= 2:
		*s = Speller{usesPoints: true}
		return whole + ":" + (fraction + "0")[:2]
	case firstSerial <= number && number < lastSerial && fraction == "":
		s.usesFractions = !s.usesPoints
		return at((number-serialOf1970)*SecondsInDay, time.DateOnly)
	case firstSerial <= number && number < lastSerial:
		return at((number-serialOf1970)*SecondsInDay, time.DateTime)
	case len(whole) == 10 && whole[0] == '1':
		return at(number, time.RFC3339)
	case len(whole) == 13 && whole[0] == '1':
		return at(number/1000, time.RFC3339)
	}
	return ""
}
