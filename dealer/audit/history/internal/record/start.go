package record

import (
	"fmt"
	"strings"
	"time"

	"github.com/paigow/paigow/internal/cell"
)

// A Start is the time from which some rules apply. The zero Start is before any time.
type Start struct {
	text string
	// at is in UTC if no zone was named. It is then read on whichever clock a row was written by.
	at      time.Time
	hasZone bool
}

// ParseStart reads a time such as 2026-03-15, 2026-03-15 06:00 or 2026-03-15T06:00+08:00. An empty text is the zero Start.
func ParseStart(text string) (Start, error) {
	text = strings.TrimSpace(text)
	if text == "" {
		return Start{}, nil
	}
	parts, isTime := cell.ReadTime(text)
	date, isDate := cell.ReadDate(parts.Date)
	day := date.In(cell.MonthFirst)
	if !isTime || !isDate || day != date.In(cell.DayFirst) {
		return Start{}, fmt.Errorf(`from %.60q is not a time such as 2026-03-15 or "2026-03-15 06:00", with the year first`, text)
	}
	location := time.UTC
	if parts.Zone != "" {
		if location = cell.ReadZone(parts.Zone); location == nil {
			return Start{}, fmt.Errorf("from %.60q has a zone that is not known: write one such as +08:00, or none", text)
		}
	}
	wall := int64(day)*SecondsInDay + int64(max(parts.Clock, 0))
	return Start{text: text, at: onClockOf(location, wall), hasZone: parts.Zone != ""}, nil
}

// IsZero reports whether the rules apply from the first.
func (s Start) IsZero() bool { return s.text == "" }

// Compare orders starts by time.
func (s Start) Compare(other Start) int { return s.at.Compare(other.at) }

// String is the time as it was written.
func (s Start) String() string { return s.text }
