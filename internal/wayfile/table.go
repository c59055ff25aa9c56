package wayfile

import (
	"cmp"
	"errors"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/paigow/paigow/internal/textfile"
)

// ByTable names the rule of a row that names none.
const ByTable = "By the table"

// A Table is a way written as CSV.
type Table struct {
	// Description is the lines above the header that start with #.
	Description string

	text    string
	line    int
	columns []string
	// places has the cells of the header that could be each column, and lastly the rule.
	places [][]int
}

// synonyms are as [textfile.Fold] leaves them.
var synonyms = map[string][]string{
	"tiles": {"hand", "holding", "fourtiles", "dominoes"},
	"cards": {"hand", "holding", "sevencards"},
	"front": hands("front", "low", "twocard", "2card", "2ndhighest", "secondhighest"),
	"rear":  hands("rear", "high", "back"),
	"rule":  {"rulename"},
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
		places, known = append(places, at), known+min(len(at), 1)
	}
	return append(places, place("rule", headings)), known
}

func (t Table) rows() *textfile.Rows {
	return textfile.NewRows(strings.NewReader(t.text), func(cells []string) int {
		_, known := t.readHeader(cells)
		return known
	})
}

// NamedAsTable reports whether a file's name says that it is a table.
func NamedAsTable(file string) bool {
	return slices.Contains([]string{".csv", ".tsv", ".xlsx"}, strings.ToLower(filepath.Ext(file)))
}

// FindTable looks for a header with these columns, past the titles that spreadsheets put above it.
func FindTable(text string, columns ...string) (t Table, found bool) {
	t.text, t.columns = text, columns
	rows := t.rows()
	for titles, known := 0, 0; known < len(columns); {
		cells, line, err := rows.Next()
		t.line = line
		if err != nil || titles > textfile.MaxTitleRows {
			return t, false
		}
		if Tidy(strings.Join(cells, "")) != "" {
			t.places, known = t.readHeader(cells)
			titles++
		}
	}
	for _, line := range strings.SplitN(text, "\n", t.line)[:t.line-1] {
		if comment, ok := strings.CutPrefix(line, "#"); ok {
			t.Description = Tidy(t.Description + " " + comment)
		}
	}
	return t, true
}

// Each gives every row's cells, in the order that FindTable was given the columns, and puts the line on an error.
// The cells are good until the next row.
func (t Table) Each(src Source, visit func(line int, cells []string, rule string) error) error {
	for i, name := range append(slices.Clip(t.columns), "rule") {
		if len(t.places[i]) > 1 {
			return src.Fault(t.line, "there are two columns named %s", name)
		}
	}
	rows := t.rows()
	for all, heading := make([]string, len(t.places)), ""; ; {
		row, line, err := rows.Next()
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return src.Fault(0, "%w", err)
		}
		clear(all)
		for i, at := range t.places {
			if at != nil && at[0] < len(row) {
				all[i] = Tidy(row[at[0]])
			}
		}
		cells, rule := all[:len(t.columns)], cmp.Or(all[len(t.columns)], ByTable)
		if line == t.line {
			heading = cells[0]
		}
		// The header comes again on a new page.
		if line <= t.line || cmp.Or(cells...) == "" || strings.EqualFold(cells[0], heading) || isRemark(row) || cells[0] == "#" {
			continue
		}
		if err := cmp.Or(visit(line, cells, rule), CheckName("a rule's", rule)); err != nil {
			return src.Fault(line, "%w", err)
		}
	}
}
