package record

import (
	"fmt"
	"math"
	"strings"
)

// A File is one that a history was read from.
type File struct {
	Name string `json:"name"`
	// SHA256 is in hexadecimal.
	SHA256 string `json:"sha256"`
	// Rows counts its rows of bets, readable or not.
	Rows int64 `json:"rows"`
	// HiddenRows counts those that a spreadsheet does not show, or that are on a sheet that it does not.
	HiddenRows int64 `json:"hidden_rows,omitempty"`
}

// A Sheet is one of a workbook's, or all of a text file, which has no name.
type Sheet struct {
	// File is an index into [History.Files].
	File int
	Name string
}

// MaxSheets is how many sheets of bets a history may have, in all its files.
const MaxSheets = math.MaxUint16

// A Line says where a row was recorded. Number is 0 for a dealer's own rounds.
type Line struct {
	File, Sheet string
	Number      int
}

// Where is a row's line.
func (h *History) Where(r *Row) Line {
	sheet := h.Sheets[r.Sheet]
	return Line{File: h.Files[sheet.File].Name, Sheet: sheet.Name, Number: int(r.Line)}
}

// WhereFrom is a row's line, without the file or the sheet that it shares with another row.
func (h *History) WhereFrom(r, from *Row) Line {
	line := h.Where(r)
	if h.Sheets[r.Sheet].File == h.Sheets[from.Sheet].File {
		line.File = ""
	}
	if r.Sheet == from.Sheet {
		line.Sheet = ""
	}
	return line
}

// String is such as: line 7 of sheet "Day 2" of march.xlsx.
func (l Line) String() string {
	parts := []string{fmt.Sprint("line ", l.Number)}
	if l.Sheet != "" {
		parts = append(parts, fmt.Sprintf("sheet %q", l.Sheet))
	}
	if l.File != "" {
		parts = append(parts, l.File)
	}
	return strings.Join(parts, " of ")
}
