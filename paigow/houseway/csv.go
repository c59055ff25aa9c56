package houseway

import (
	"cmp"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/paigow/paigow/paigow"
)

// WriteCSV writes the way as a table with the columns tiles, front and rear,
// one row for each class. [Parse] reads it back.
func (w *Way) WriteCSV(out io.Writer) error {
	var table strings.Builder
	table.WriteString("tiles,front,rear\n")
	for class := range paigow.Class(paigow.ClassCount) {
		setting := w.Set(class.Holding())
		fmt.Fprintf(&table, "%v,%s,%s\n", class.Holding(), setting.Front().Faces(), setting.Rear().Faces())
	}
	_, err := io.WriteString(out, table.String())
	return err
}

// A header says where a table starts and which column is which.
type header struct {
	line, end                int // end is the offset of the next line
	comma                    rune
	names                    []string
	tiles, front, rear, rule int
	comments                 []string // the lines above it that start with #
}

func newCSVReader(text string, comma rune) *csv.Reader {
	r := csv.NewReader(strings.NewReader(text))
	r.Comma, r.Comment, r.FieldsPerRecord, r.TrimLeadingSpace = comma, '#', -1, comma != '\t'
	return r
}

// findHeader looks past the titles that spreadsheets put above a table.
func findHeader(text string) (h header, found bool) {
	for line := range strings.Lines(text) {
		h.line, h.end = h.line+1, h.end+len(line)
		if h.line > 50 {
			break
		}
		if comment, ok := strings.CutPrefix(line, "#"); ok {
			h.comments = append(h.comments, comment)
		}
		for _, h.comma = range ",;\t|" {
			h.names, _ = newCSVReader(strings.ToLower(line), h.comma).Read()
			for i := range h.names {
				h.names[i] = tidy(h.names[i])
			}
			h.tiles, h.front = slices.Index(h.names, "tiles"), slices.Index(h.names, "front")
			h.rear, h.rule = slices.Index(h.names, "rear"), slices.Index(h.names, "rule")
			if min(h.tiles, h.front, h.rear) >= 0 {
				return h, true
			}
		}
	}
	return h, false
}

func compileCSV(src source, text string, h header) (*table, error) {
	for i, name := range h.names {
		if slices.Contains([]string{"tiles", "front", "rear", "rule"}, name) && slices.Index(h.names, name) != i {
			return nil, src.fault(h.line, "there are two columns named %s", name)
		}
	}
	t := &table{name: nameOfFile(string(src)), description: tidy(strings.Join(h.comments, " "))}
	var lines [paigow.ClassCount]int
	rows := newCSVReader(text[h.end:], h.comma)
	for {
		row, err := rows.Read()
		if errors.Is(err, io.EOF) {
			break
		}
		if broken, ok := errors.AsType[*csv.ParseError](err); ok {
			return nil, src.fault(h.line+broken.StartLine, "%w", broken.Err)
		}
		line, _ := rows.FieldPos(0)
		line += h.line
		cell := func(column int) string {
			if column < 0 || column >= len(row) {
				return ""
			}
			return tidy(row[column])
		}
		if cell(h.tiles)+cell(h.front)+cell(h.rear) == "" || strings.EqualFold(cell(h.tiles), "tiles") {
			continue // an empty row, or the header again on a new page
		}
		setting, err := readRow(cell(h.tiles), cell(h.front), cell(h.rear))
		rule := cmp.Or(cell(h.rule), "By the table")
		if err = cmp.Or(err, checkName("a rule's", rule)); err != nil {
			return nil, src.fault(line, "%w", err)
		}
		holding := setting.Holding()
		class := holding.Class()
		if lines[class] == 0 {
			lines[class], t.choices[class] = line, choice{settingIndex(setting), rule}
		} else if earlier := holding.Setting(t.choices[class].setting); !paigow.GeeLast.Equal(setting, earlier) {
			return nil, src.fault(line, "%v conflicts with line %d, which sets this class as %v", setting, lines[class], earlier)
		}
	}
	if err := checkComplete(src, lines[:]); err != nil {
		return nil, err
	}
	var poor poorPlays
	for class, c := range &t.choices {
		poor.note(&situations()[class], c.setting)
	}
	if poor.count > 0 {
		t.warnings = []string{src.fault(lines[poor.class], "the table %v", poor).Error()}
	}
	return t, t.listRules()
}

func readRow(tiles, front, rear string) (paigow.Setting, error) {
	holding, err := paigow.ParseHolding(tiles)
	if err != nil {
		return paigow.Setting{}, err
	}
	setting, err := paigow.ParseSetting(front, rear)
	if err == nil && setting.Holding().Class() != holding.Class() {
		err = fmt.Errorf("%s / %s are not the tiles %v, which can make %s", front, rear, holding, situations()[holding.Class()].plays())
	}
	return setting, err
}

func checkComplete(src source, lines []int) error {
	var missing []paigow.Class
	for class, line := range lines {
		if line == 0 {
			missing = append(missing, paigow.Class(class))
		}
	}
	if len(missing) > 0 {
		return src.fault(slices.Max(lines), "the table ends with %d of the %d classes missing: %s", len(missing), paigow.ClassCount, listClasses(missing))
	}
	return nil
}

// listClasses names the first few classes.
func listClasses(classes []paigow.Class) string {
	const most = 3
	var names []string
	for _, class := range classes[:min(len(classes), most)] {
		names = append(names, class.Holding().String())
	}
	if len(classes) > most {
		names = append(names, fmt.Sprintf("and %d more", len(classes)-most))
	}
	return strings.Join(names, ", ")
}
