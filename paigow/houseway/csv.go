package houseway

import (
	"fmt"
	"io"
	"strings"

	"github.com/paigow/paigow/internal/waylang"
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

// rowReaders need no clue to how 11 and 12 are meant: only the right reading gives every class.
func rowReaders(table waylang.Table) []waylang.RowReader[paigow.Holding] {
	var clues paigow.Clues
	_ = table.Each(func(_ int, cells []string, _ string) error { // the next pass reports any fault
		clues.Add(cells...)
		return nil
	})
	switch {
	case clues.Pips > clues.Halves:
		return []waylang.RowReader[paigow.Holding]{rowReader(paigow.InPips)}
	case clues.Halves > 0 || clues.Doubtful == 0:
		return []waylang.RowReader[paigow.Holding]{rowReader(paigow.InHalves)}
	}
	return []waylang.RowReader[paigow.Holding]{rowReader(paigow.InHalves), rowReader(paigow.InPips)}
}

func rowReader(notation paigow.Notation) waylang.RowReader[paigow.Holding] {
	return func(cells []string) (paigow.Holding, uint8, error) {
		holding, err := paigow.ParseHolding(notation.Rewrite(cells[0]))
		if err != nil {
			return holding, 0, err
		}
		front := notation.Rewrite(cells[1])
		rear := notation.Rewrite(cells[2])
		setting, err := paigow.ParseSetting(front, rear)
		if err != nil {
			return holding, 0, err
		}
		if setting.Holding().Class() != holding.Class() {
			plays := situations()[holding.Class()].plays()
			return holding, 0, fmt.Errorf("%s / %s are not the tiles %v, which can make %s", front, rear, holding, plays)
		}
		return holding, uint8(settingIndex(setting)), nil
	}
}
