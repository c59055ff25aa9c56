package cell

import (
	"regexp"
	"strings"
	"unicode"
)

// A Time is what a cell says of when something happened. Each part may be missing.
type Time struct {
	// Date is for [ReadDate], and Zone for [ReadZone].
	Date, Zone string
	// Clock is in seconds after midnight, or [NoClock]. It may pass a day, since some floors write 25:30.
	Clock int32
}

// NoClock is the time of day of a text that has none.
const NoClock = -1

// ReadTime takes a text apart, such as 2026-03-14T21:05:00+08, 3/14/2026 9:05 p.m. or 下午9:05.
// It fails at a time of day that no clock shows. For a time that is only a number, see [Speller].
func ReadTime(text string) (Time, bool) {
	if !strings.Contains(text, ":") {
		text = withColon(text)
	}
	colon := strings.IndexByte(text, ':')
	if colon < 0 {
		return Time{Date: text, Clock: NoClock}, true
	}
	before := strings.TrimRightFunc(text[:colon], isDigit)
	parts, after, ok := cutClock(text[len(before):])
	if !ok {
		return Time{Clock: NoClock}, false
	}
	before, half := cutHalfBefore(before)
	t := Time{Date: strings.TrimRightFunc(strings.TrimSuffix(before, "T"), isDateGap)}
	if after != "" {
		half = t.readAfterClock(after, half)
	}
	hour, ok := half.hourOf(parts[0])
	t.Clock = (hour*60+parts[1])*60 + parts[2]
	return t, ok && parts[1] < 60 && parts[2] <= 60
}

func isDateGap(c rune) bool {
	return c == ',' || c == '_' || c == '@' || c == '-' || unicode.IsSpace(c)
}

// otherClocks are the ways to write a time of day with no colon. Each has the hour, any minutes, and what follows.
var otherClocks = []*regexp.Regexp{
	regexp.MustCompile(`(?i)(^|\s)(\d{1,2})(?:\.(\d\d))?([\s\p{Z}]*[ap]\.? ?m\b.*)$`),
	regexp.MustCompile(`(^|\D)(\d{1,2})[hH時时点點](\d\d)?分?(.*)$`),
	regexp.MustCompile(`(\d{2}\s)(\d{1,2})\.(\d\d)()$`),
}

func withColon(text string) string {
	for _, pattern := range otherClocks {
		if at := pattern.FindStringSubmatchIndex(text); at != nil {
			minutes := "00"
			if at[6] >= 0 {
				minutes = text[at[6]:at[7]]
			}
			return text[:at[5]] + ":" + minutes + text[at[8]:]
		}
	}
	return text
}

// cutClock reads the hour, the minutes and any seconds from the start of a text, and drops a fraction of a second.
func cutClock(text string) (parts [3]int32, rest string, ok bool) {
	for i := range parts {
		rest = strings.TrimLeftFunc(text, isDigit)
		digits := text[:len(text)-len(rest)]
		if len(digits) == 0 || len(digits) > 2 {
			return parts, "", false
		}
		for _, digit := range digits {
			parts[i] = 10*parts[i] + digit - '0'
		}
		var hasMore bool
		if text, hasMore = strings.CutPrefix(rest, ":"); !hasMore {
			break
		}
	}
	if len(rest) > 1 && (rest[0] == '.' || rest[0] == ',') && isDigit(rune(rest[1])) {
		rest = strings.TrimLeftFunc(rest[1:], isDigit)
	}
	return parts, rest, true
}

// A half says which half of the day an hour is in. The zero half is for a clock of 24 hours.
type half uint8

const (
	morning half = iota + 1
	afternoon
)

func (h half) hourOf(hour int32) (int32, bool) {
	switch h {
	case 0:
		return hour, hour < 48
	case morning:
		return hour % 12, hour <= 12
	default:
		return hour%12 + 12, hour < 24
	}
}

var halvesBefore = []struct {
	word string
	half half
}{
	{"上午", morning}, {"凌晨", morning}, {"早上", morning}, {"午前", morning},
	{"下午", afternoon}, {"晚上", afternoon}, {"午後", afternoon},
}

// cutHalfBefore reads the word that Chinese and Japanese put before the hour.
func cutHalfBefore(text string) (string, half) {
	trimmed := strings.TrimSpace(text)
	for _, named := range halvesBefore {
		if rest, found := strings.CutSuffix(trimmed, named.word); found {
			return rest, named.half
		}
	}
	return text, 0
}

var halvesAfter = map[string]half{"am": morning, "a": morning, "pm": afternoon, "p": afternoon}

// readAfterClock sorts the words after a time of day into its half, its zone and the rest of its date.
func (t *Time) readAfterClock(text string, h half) half {
	// A browser adds the zone's full name in brackets, and Java its place.
	if strings.ContainsAny(text, "([") {
		text = bracketed.ReplaceAllStringFunc(text, zoneInBrackets)
	}
	for word := range strings.FieldsFuncSeq(text, func(c rune) bool { return c == ',' || unicode.IsSpace(c) }) {
		plain := strings.ToLower(strings.ReplaceAll(word, ".", ""))
		switch {
		case halvesAfter[plain] != 0:
			h = halvesAfter[plain]
		case plain == "m" || plain == "h" || plain == "hrs" || plain == "uhr":
		case isDigit(rune(word[0])) || monthNamed(plain) != 0 || isPadding(plain):
			t.Date = strings.TrimSpace(t.Date + " " + word)
		case t.Zone == "" || word[0] == '+' || word[0] == '-':
			t.Zone = word
		case t.Zone[0] != '+' && t.Zone[0] != '-' && !strings.HasPrefix(t.Zone, "GMT"):
			t.Zone += " " + word
		}
	}
	return h
}

var bracketed = regexp.MustCompile(`[(\[][^)\]]*[)\]]?`)

func zoneInBrackets(text string) string {
	if inside := strings.Trim(text, "()[]"); !strings.Contains(inside, " ") {
		return " " + inside
	}
	return ""
}
