package cell

import (
	"testing"
	"time"
)

// moment reads a text whole, and writes it in RFC 3339. A time with no known zone is given as UTC.
func moment(text string, order DateOrder) string {
	t, ok := ReadTime(new(Speller).Spell(text, false))
	date, isDate := ReadDate(t.Date)
	if !ok || !isDate || date.In(order) == NoDay {
		return "unread"
	}
	wall := time.Unix(int64(date.In(order))*SecondsInDay+int64(max(t.Clock, 0)), 0).UTC()
	zone := ReadZone(t.Zone)
	if zone == nil {
		zone = time.UTC
	}
	return time.Date(wall.Year(), wall.Month(), wall.Day(), wall.Hour(), wall.Minute(), wall.Second(), 0, zone).Format(time.RFC3339)
}

func TestTimesAsPeopleAndProgramsWriteThem(t *testing.T) {
	for want, texts := range map[string][]string{
		"2026-03-14T21:05:00Z": {
			"2026-03-14 21:05", "2026-03-14T21:05:00Z", "2026-03-14 21:05:00.250", "2026/3/14 9:05 PM", "3/14/2026 9:05pm",
			"3/14/2026, 9:05\u202fPM", "3/14/26 9:05 p.m.", "3/14/2026 9:05\u00a0p. m.", "3/14/2026 9:05p", "3/14/2026 9.05 pm",
			"14.03.2026 21:05 Uhr", "14.03.2026 21.05", "14-Mar-26 21h05", "Saturday, March 14th, 2026 at 9:05 PM",
			"9:05 PM 3/14/2026", "Sat Mar 14 21:05:00 2026", "Sat Mar 14 21:05:00 UTC 2026", "2026年3月14日 下午9:05",
			"2026/3/14 下午 09:05:00", "2026年3月14日 星期六 21時05分", "46095.878472222", "46095,878472222", "1773522300",
			"1773522300000", "20260314T210500Z", "202603142105", "2026-03-14 21:05 CST", "2026-03-13 45:05",
			"2026-03-14 21:05 China Standard Time",
		},
		"2026-03-14T21:05:00+08:00": {
			"2026-03-14 21:05:00+08", "2026-03-14T21:05+0800", "2026-03-14 21:05:00 +08:00", "3/14/2026 9:05 PM HKT",
			"2026-03-14 21:05 Asia/Macau", "2026-03-14 21:05 (HKT)", "2026-03-14 21:05 GMT+8", "2026-03-14 21:05:00 UTC +8",
			"2026-03-14T21:05+08:00[Asia/Macau]", "Sat Mar 14 2026 21:05:00 GMT+0800 (Hong Kong Standard Time)",
			"2026-03-14 21:05:00 +0800 CST",
		},
		"2026-03-14T21:05:00-03:30": {"2026-03-14 21:05-03:30", "2026-03-14 21:05 -0330"},
		"2026-03-14T21:00:00Z":      {"3/14/2026 9pm", "14 March 2026 21h"},
		"2026-03-14T00:30:00Z":      {"3/14/2026 12:30 AM", "2026年3月14日 上午12:30"},
		"2026-03-14T12:30:00Z":      {"3/14/2026 12:30 PM"},
		"2026-03-14T00:00:00Z":      {"2026-03-14", "20260314", "46095", "Mar 14, 2026", "14MAR2026", "14.3.26"},
		"unread": {
			"", "night", "2026-02-30", "14/3/2026", "3/14", "2026-03-14 21:65", "2026-03-14 13:05 AM", "2026-03-14 210:5", "12", "21:05",
			"2026-03-14 :", "14 Marz 2026",
		},
	} {
		for _, text := range texts {
			if got := moment(text, MonthFirst); got != want {
				t.Errorf("%q is %s, want %s", text, got, want)
			}
		}
	}
}

func TestADateIsReadInTheOrderThatIsAsked(t *testing.T) {
	for order, want := range map[DateOrder]string{MonthFirst: "2005-03-04", DayFirst: "2005-04-03", YearFirst: "2003-04-05"} {
		if got := moment("03/04/05", order); got[:10] != want {
			t.Errorf("in order %d it is %s, want %s", order, got, want)
		}
	}
}

func TestATimeOfDayMayBeANumber(t *testing.T) {
	var s Speller
	for _, c := range [][2]string{
		{"2105", "21:05"}, {"5", "00:05"}, {"90500", "09:05:00"}, {"21.05", "21:05"}, {"21.5", "21:50"}, {"0.25", "0:25"},
		{"0.878472222", "21:05:00"}, {"0.25", "06:00:00"}, {"9:05", "9:05"},
	} {
		if got := s.Spell(c[0], true); got != c[1] {
			t.Errorf("%s is %s, want %s", c[0], got, c[1])
		}
	}
}

func FuzzTime(f *testing.F) {
	f.Add("Sat Mar 14 2026 9:05 p.m. GMT+0800 (x)")
	f.Fuzz(func(t *testing.T, text string) {
		if read, ok := ReadTime(new(Speller).Spell(text, true)); ok && (read.Clock < NoClock || read.Clock > 2*SecondsInDay) {
			t.Errorf("%q is %+v", text, read)
		}
	})
}
