package cli

import (
	"fmt"
	"time"

	"google.golang.org/protobuf/types/known/timestamppb"
)

// ReadPeriod reads --from and --to. A time that names no zone is in the usual one.
func ReadPeriod(from, to string, usual *time.Location) (start, end *timestamppb.Timestamp, err error) {
	read := func(flag, text string) (*timestamppb.Timestamp, error) {
		if text == "" {
			return nil, nil
		}
		for _, layout := range []string{time.DateOnly, "2006-01-02T15:04", "2006-01-02T15:04:05", "2006-01-02 15:04", time.DateTime} {
			if clock, err := time.Parse(layout, text); err == nil {
				return timestamppb.New(whenClocksReach(clock, usual)), nil
			}
			if t, err := time.Parse(layout+"Z07:00", text); err == nil {
				return timestamppb.New(t), nil
			}
		}
		return nil, fmt.Errorf("--%s %q is not a time such as 2026-03-14, \"2026-03-14 20:00\" or 2026-03-14T20:00:00-04:00", flag, text)
	}
	if start, err = read("from", from); err != nil {
		return nil, nil, err
	}
	if end, err = read("to", to); err != nil {
		return nil, nil, err
	}
	if start != nil && end != nil && !start.AsTime().Before(end.AsTime()) {
		err = fmt.Errorf("--from %s is not before --to %s, which is itself left out", from, to)
	}
	return start, end, err
}

// whenClocksReach is the first moment at which a zone's clocks show a time, given as if in UTC, or a later one.
// Summer time skips some times and repeats others, and for those [time.Date] may be an hour out.
func whenClocksReach(clock time.Time, zone *time.Location) time.Time {
	// No zone is a whole day ahead of UTC.
	for at := clock.Add(-24 * time.Hour); ; at = at.Add(time.Second) {
		_, offset := at.In(zone).Zone()
		if shown := at.Add(time.Duration(offset) * time.Second); !shown.Before(clock) {
			return at
		}
	}
}
