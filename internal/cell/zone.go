package cell

import (
	"regexp"
	"strconv"
	"strings"
	"time"
	_ "time/tzdata" // for a machine that has no list of zones
)

// zoneHours has how far ahead of UTC each zone is. It leaves out those that have two meanings, such as CST and IST.
var zoneHours = map[string]int{
	"Z": 0, "UTC": 0, "GMT": 0, "BST": 1, "CET": 1, "CEST": 2, "EET": 2, "EEST": 3,
	"ICT": 7, "HKT": 8, "SGT": 8, "MYT": 8, "PHT": 8, "AWST": 8, "JST": 9, "KST": 9, "AEST": 10, "AEDT": 11, "NZST": 12, "NZDT": 13,
	"EDT": -4, "EST": -5, "CDT": -5, "MDT": -6, "MST": -7, "PDT": -7, "PST": -8,
}

var zoneOffset = regexp.MustCompile(`^(?:UTC|GMT)?([-+])(\d{1,2}?):?(\d\d)??$`)

// ReadZone reads +08, -04:00, GMT+8, HKT or Asia/Macau. It is nil for a zone whose distance from UTC is not known.
func ReadZone(name string) *time.Location {
	const hour = 60 * 60
	if hours, known := zoneHours[strings.ToUpper(name)]; known {
		return time.FixedZone(name, hours*hour)
	}
	if m := zoneOffset.FindStringSubmatch(strings.ToUpper(name)); m != nil {
		// The pattern admits only digits, and minutes that are left out are 0.
		hours, _ := strconv.Atoi(m[1] + m[2])
		minutes, _ := strconv.Atoi(m[1] + m[3])
		return time.FixedZone(name, hours*hour+minutes*60)
	}
	if zone, err := time.LoadLocation(name); err == nil && strings.Contains(name, "/") {
		return zone
	}
	return nil
}
