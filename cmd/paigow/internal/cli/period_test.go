package cli

import (
	"testing"
	"time"
)

func TestAPeriodStartsWhenTheClocksFirstReachIt(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ zone, from, want string }{
		{"America/Santiago", "2026-09-06", "2026-09-06T04:00:00Z"}, // midnight is skipped
		{"America/Santiago", "2026-09-06 00:30", "2026-09-06T04:00:00Z"},
		{"America/Santiago", "2026-04-05", "2026-04-05T04:00:00Z"}, // the hour before it comes twice
		{"America/Havana", "2026-11-01", "2026-11-01T04:00:00Z"},   // midnight comes twice
		{"Asia/Beirut", "2026-03-29", "2026-03-28T22:00:00Z"},
		{"Europe/London", "2026-10-25 01:30", "2026-10-25T00:30:00Z"},
		{"Asia/Macau", "2026-03-14", "2026-03-13T16:00:00Z"},
		{"Asia/Macau", "2026-03-14T20:00:00-04:00", "2026-03-15T00:00:00Z"},
		{"America/New_York", "2040-12-31", "2040-12-31T05:00:00Z"},
	} {
		zone, err := time.LoadLocation(c.zone)
		if err != nil {
			t.Fatal(err)
		}
		if start, _, err := ReadPeriod(c.from, "", zone); err != nil || start.AsTime().Format(time.RFC3339) != c.want {
			t.Errorf("%s in %s is %v, %v; want %s", c.from, c.zone, start.AsTime(), err, c.want)
		}
	}
}
