// Package tableid names the copies of a table, which a dealer opens when the table is full.
//
// The first copy of "tiles" is "tiles.2". Its demos, which deal for play money, start at "tiles.demo.1".
// No id that an operator chooses has a dot.
package tableid

import (
	"strconv"
	"strings"
)

const demoMark = ".demo."

// Copy is the id of a table's copy with a number. Among those for real play, number 1 is the table itself.
func Copy(original string, demo bool, number int) string {
	switch {
	case demo:
		return original + demoMark + strconv.Itoa(number)
	case number == 1:
		return original
	default:
		return original + "." + strconv.Itoa(number)
	}
}

// Original is the table that an id is a copy of, or else the id itself.
func Original(id string) string {
	original, _, _ := strings.Cut(id, ".")
	return original
}

// IsCopy reports whether an id is that of a copy, for real play or for a demo.
func IsCopy(id string) bool { return strings.Contains(id, ".") }

// IsDemo reports whether an id is that of a copy that deals for play money.
func IsDemo(id string) bool { return strings.Contains(id, demoMark) }

// Number undoes [Copy].
func Number(id string) int {
	if !IsCopy(id) {
		return 1
	}
	number, _ := strconv.Atoi(id[strings.LastIndex(id, ".")+1:])
	return number
}

// Covers reports whether a filter by table takes in an id. A table's id covers its copies, and a copy's only itself.
func Covers(filter, id string) bool { return filter == id || filter == Original(id) }
