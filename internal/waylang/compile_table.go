package waylang

import "fmt"

// A row is what a table says of one class.
type row struct {
	line int
	code uint8
	rule string
}

// compileTable gives the first reading's fault, if no reading works.
func (l *Language[H, S]) compileTable(file string, table Table) (_ *Way[H], first error) {
	for _, read := range l.RowReaders(table) {
		w, err := l.compileRows(file, table, read)
		if err == nil {
			return w, nil
		}
		if first == nil {
			first = err
		}
	}
	return nil, first
}

func (l *Language[H, S]) compileRows(file string, table Table, read RowReader[H]) (*Way[H], error) {
	rows := make([]row, l.Classes)
	var poor poorPlays
	var firstPoorLine, lastLine int
	err := table.Each(func(line int, cells []string, rule string) error {
		holding, code, err := read(cells)
		if err != nil {
			return err
		}
		s := l.Situation(holding)
		defer s.Release()
		setting := s.Find(code)
		earlier := &rows[l.Class(holding)]
		if earlier.line != 0 {
			if was := s.Find(earlier.code); !s.EqualTo(was).Has(setting) {
				return fmt.Errorf("%s conflicts with line %d, which sets this class as %s", s.Describe(setting), earlier.line,
					s.Describe(was))
			}
			return nil
		}
		*earlier = row{line: line, code: code, rule: rule}
		lastLine = line
		if poor.count == 0 {
			firstPoorLine = line
		}
		poor.note(s, setting)
		return nil
	})
	if err != nil {
		return nil, err
	}

	var missing []H
	for class := range rows {
		if rows[class].line == 0 {
			missing = append(missing, l.Holding(class))
		}
	}
	if missing != nil {
		return nil, faultAt(max(lastLine, table.line), "the table ends with %d of the %d classes missing: %s", len(missing), l.Classes,
			firstFew(missing))
	}
	w, err := l.Tabulate(NameOfFile(file), table.description, func(holding H) (uint8, string, error) {
		r := rows[l.Class(holding)]
		return r.code, r.rule, nil
	})
	if err == nil && poor.count > 0 {
		w.Warnings = []string{inFile(file, faultAt(firstPoorLine, "the table %v", poor)).Error()}
	}
	return w, err
}
