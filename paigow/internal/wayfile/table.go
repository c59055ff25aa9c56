package wayfile

import (
	"cmp"
	"encoding/csv"
	"errors"
	"io"
	"path/filepath"
	"slices"
	"strings"
)

// ByTable names the rule of a row that names none.
const ByTable = "By the table"

// A Table is a way written as CSV.
type Table struct {
	// Description is the lines above the header that start with #.
	Description string

	line           int
	rows           string
	comma          rune
	names, columns []string
}

func newCSVReader(text string, comma rune) *csv.Reader {
	r := csv.NewReader(strings.NewReader(text))
	r.Comma, r.Comment, r.FieldsPerRecord, r.TrimLeadingSpace = comma, '#', -1, comma != '\t'
	return r
}

// NamedAsTable reports whether a file's name says that it is a table.
func NamedAsTable(file string) bool {
	return slices.Contains([]string{".csv", ".tsv"}, strings.ToLower(filepath.Ext(file)))
}

// FindTable looks for a header with these columns, past the titles that spreadsheets put above it.
func FindTable(text string, columns ...string) (t Table, found bool) {
	t.rows, t.columns = text, columns
	for line := range strings.Lines(text) {
		t.line, t.rows = t.line+1, t.rows[len(line):]
		if t.line > 50 {
			break
		}
		if comment, ok := strings.CutPrefix(line, "#"); ok {
			t.Description = Tidy(t.Description + " " + comment)
		}
		for _, t.comma = range ",;\t|" {
			t.names, _ = newCSVReader(strings.ToLower(line), t.comma).Read()
			for i := range t.names {
				t.names[i] = Tidy(t.names[i])
			}
			if !slices.ContainsFunc(columns, func(name string) bool { return !slices.Contains(t.names, name) }) {
				return t, true
			}
		}
	}
	return t, false
}

// Each gives every row's cells, in the order that FindTable was given the columns, and puts the line on an error.
// The cells are good until the next row.
func (t Table) Each(src Source, visit func(line int, cells []string, rule string) error) error {
	var places []int
	for _, name := range append(slices.Clip(t.columns), "rule") {
		place := slices.Index(t.names, name)
		if place >= 0 && slices.Contains(t.names[place+1:], name) {
			return src.Fault(t.line, "there are two columns named %s", name)
		}
		places = append(places, place)
	}
	rows, all := newCSVReader(t.rows, t.comma), make([]string, len(places))
	for {
		row, err := rows.Read()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if broken, ok := errors.AsType[*csv.ParseError](err); ok {
			return src.Fault(t.line+broken.StartLine, "%w", broken.Err)
		}
		clear(all)
		for i, place := range places {
			if place >= 0 && place < len(row) {
				all[i] = Tidy(row[place])
			}
		}
		cells, rule := all[:len(t.columns)], cmp.Or(all[len(t.columns)], ByTable)
		if cmp.Or(cells...) == "" || strings.EqualFold(cells[0], t.columns[0]) {
			continue // an empty row, or the header again on a new page
		}
		line, _ := rows.FieldPos(0)
		if err := cmp.Or(visit(t.line+line, cells, rule), CheckName("a rule's", rule)); err != nil {
			return src.Fault(t.line+line, "%w", err)
		}
	}
}
