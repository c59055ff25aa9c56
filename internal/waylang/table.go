package waylang

import (
	"cmp"
	"errors"
	"io"
	"slices"
	"strings"

	"github.com/paigow/paigow/internal/textfile"
)

// ruleColumn may be left out.
const ruleColumn = "rule"

// A Table is a way written as CSV.
type Table struct {
	text string
	// description is the lines above the header that start with #.
	description string
	// line is the header's.
	line    int
	columns []string
	// places has the cells of the header that could be each column, and lastly the rule.
	places [][]int
}

// synonyms are as [textfile.Fold] leaves them.
var synonyms = map[string][]string{
	"tiles":    {"hand", "holding", "fourtiles", "dominoes"},
	"cards":    {"hand", "holding", "sevencards"},
	"front":    hands("front", "low", "twocard", "2card", "2ndhighest", "secondhighest"),
	"rear":     hands("rear", "high", "back"),
	ruleColumn: {"rulename"},
}

func hands(sides ...string) (names []string) {
	for _, side := range sides {
		names = append(names, side, side+"hand", side+"tiles", side+"cards")
	}
	return names
}

// place finds a column by its own name, or else by a synonym, or else by the English beside another language.
func place(column string, headings []textfile.Heading) (places []int) {
	for _, fits := range []func(textfile.Heading) bool{
		func(h textfile.Heading) bool { return h.Name == column },
		func(h textfile.Heading) bool { return slices.Contains(synonyms[column], h.Name) },
		func(h textfile.Heading) bool {
			return h.English == column || slices.Contains(synonyms[column], h.English)
		},
	} {
		for i, h := range headings {
			if fits(h) {
				places = append(places, i)
			}
		}
		if places != nil {
			break
		}
	}
	return places
}

func isRemark(cells []string) bool { return len(cells) > 0 && len(cells[0]) > 1 && cells[0][0] == '#' }

// readHeader says where each column is, and how many of those required are there.
func (t Table) readHeader(cells []string) (places [][]int, known int) {
	if isRemark(cells) {
		return nil, 0
	}
	headings := make([]textfile.Heading, len(cells))
	for i, cell := range cells {
		// Rules in YAML have commas and brackets too.
		if !strings.Contains(strings.TrimSpace(cell), ": ") {
			headings[i] = textfile.ReadHeading(cell)
		}
	}
	for _, column := range t.columns {
		at := place(column, headings)
		places = append(places, at)
		known += min(len(at), 1)
	}
	return append(places, place(ruleColumn, headings)), known
}

func (t Table) rows() *textfile.Rows {
	return textfile.NewRows(strings.NewReader(t.text), func(cells []string) int {
		_, known := t.readHeader(cells)
		return known
	})
}

// findTable looks for a header with these columns, past the titles that spreadsheets put above it.
func findTable(text string, columns []string) (_ Table, found bool) {
	t := Table{text: text, columns: columns}
	rows := t.rows()
	for titles, known := 0, 0; known < len(columns); {
		cells, line, err := rows.Next()
		if err != nil || titles > textfile.MaxTitleRows {
			return t, false
		}
		if tidy(strings.Join(cells, "")) != "" {
			t.line = line
			t.places, known = t.readHeader(cells)
			titles++
		}
	}
	for _, line := range strings.SplitN(text, "\n", t.line)[:t.line-1] {
		if comment, ok := strings.CutPrefix(line, "#"); ok {
			t.description = tidy(t.description + " " + comment)
		}
	}
	return t, true
}

// Each gives every row's cells, in the order of [Language.Columns], and puts the line on an error.
// The cells are good until the next row.
func (t Table) Each(visit func(line int, cells []string, rule string) error) error {
	for i, name := range append(slices.Clip(t.columns), ruleColumn) {
		if len(t.places[i]) > 1 {
			return faultAt(t.line, "there are two columns named %s", name)
		}
	}
	rows := t.rows()
	picked := make([]string, len(t.places))
	cells := picked[:len(t.columns)]
	var firstHeading string
	for {
		row, line, err := rows.Next()
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		t.pick(row, picked)
		if line == t.line {
			firstHeading = cells[0]
		}
		// The header comes again on a new page.
		isHeader := line <= t.line || strings.EqualFold(cells[0], firstHeading)
		if isHeader || cmp.Or(cells...) == "" || isRemark(row) || cells[0] == "#" {
			continue
		}
		rule := cmp.Or(picked[len(t.columns)], ByTable)
		if err := CheckName("a rule's", rule); err != nil {
			return faultAt(line, "%w", err)
		}
		if err := visit(line, cells, rule); err != nil {
			return faultAt(line, "%w", err)
		}
	}
}

// pick copies a row's cells into the order of the columns.
func (t Table) pick(row, into []string) {
	clear(into)
	for i, at := range t.places {
		if at != nil && at[0] < len(row) {
			into[i] = tidy(row[at[0]])
		}
	}
}
