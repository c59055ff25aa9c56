package cli

import (
	"fmt"
	"io"
	"strings"

	"github.com/charmbracelet/x/ansi"
)

// A Table is text in columns. It measures cells by their width on a terminal, so Chinese names line up.
type Table struct {
	// Align has an l or an r for each column, and its last letter goes for the rest. Empty is all to the left.
	Align string
	// Indent is written before every row.
	Indent string
	rows   [][]string
	// below has the lines that follow a row, by its index.
	below map[int][]string
}

// Add adds a row. A heading is the first one.
func (t *Table) Add(cells ...string) {
	row := make([]string, len(cells))
	for i, cell := range cells {
		row[i] = Printable(cell)
	}
	t.rows = append(t.rows, row)
}

// AddBelow puts lines under the last row. They are no part of any column.
func (t *Table) AddBelow(lines ...string) {
	if t.below == nil {
		t.below = map[int][]string{}
	}
	last := len(t.rows) - 1
	t.below[last] = append(t.below[last], lines...)
}

// Print writes the rows, with two spaces between columns.
func (t *Table) Print(w io.Writer) {
	var widths []int
	for _, row := range t.rows {
		for column, cell := range row {
			if column == len(widths) {
				widths = append(widths, 0)
			}
			widths[column] = max(widths[column], ansi.StringWidth(cell))
		}
	}
	for i, row := range t.rows {
		padded := make([]string, len(row))
		for column, cell := range row {
			padding := strings.Repeat(" ", widths[column]-ansi.StringWidth(cell))
			padded[column] = cell + padding
			if t.alignsRight(column) {
				padded[column] = padding + cell
			}
		}
		fmt.Fprintln(w, strings.TrimRight(t.Indent+strings.Join(padded, "  "), " "))
		for _, line := range t.below[i] {
			fmt.Fprintln(w, Printable(line))
		}
	}
}

func (t *Table) alignsRight(column int) bool {
	return t.Align != "" && t.Align[min(column, len(t.Align)-1)] == 'r'
}
