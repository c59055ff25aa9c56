package houseway

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/paigow/paigow/internal/wayfile"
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

// compileCSV needs no clue to how 11 and 12 are meant: only the right reading gives every class.
func compileCSV(src wayfile.Source, rows wayfile.Table) (*table, error) {
	var clues paigow.Clues
	_ = rows.Each(src, func(_ int, cells []string, _ string) error { // the next pass reports any fault
		clues.Add(cells...)
		return nil
	})
	notation := paigow.InHalves
	if clues.Pips > clues.Halves {
		notation = paigow.InPips
	}
	t, err := compileRows(src, rows, notation)
	if err != nil && clues.Doubtful > 0 && clues.Pips+clues.Halves == 0 {
		if t, err := compileRows(src, rows, paigow.InPips); err == nil {
			return t, nil
		}
	}
	return t, err
}

func compileRows(src wayfile.Source, rows wayfile.Table, notation paigow.Notation) (*table, error) {
	t := &table{name: wayfile.NameOfFile(string(src)), description: rows.Description}
	var lines [paigow.ClassCount]int
	err := rows.Each(src, func(line int, cells []string, rule string) error {
		setting, err := readRow(notation.Respell(cells[0]), notation.Respell(cells[1]), notation.Respell(cells[2]))
		if err != nil {
			return err
		}
		holding := setting.Holding()
		class := holding.Class()
		if lines[class] == 0 {
			lines[class], t.choices[class] = line, choice{settingIndex(setting), rule}
		} else if earlier := holding.Setting(t.choices[class].setting); !paigow.GeeLast.Equal(setting, earlier) {
			return fmt.Errorf("%v conflicts with line %d, which sets this class as %v", setting, lines[class], earlier)
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	if err := checkComplete(src, lines[:]); err != nil {
		return nil, err
	}
	var poor poorPlays
	for class, c := range &t.choices {
		poor.note(&situations()[class], c.setting)
	}
	if poor.count > 0 {
		t.warnings = []string{src.Fault(lines[poor.class], "the table %v", poor).Error()}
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

func checkComplete(src wayfile.Source, lines []int) error {
	var missing []paigow.Class
	for class, line := range lines {
		if line == 0 {
			missing = append(missing, paigow.Class(class))
		}
	}
	if len(missing) > 0 {
		return src.Fault(slices.Max(lines), "the table ends with %d of the %d classes missing: %s", len(missing), paigow.ClassCount, listClasses(missing))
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
