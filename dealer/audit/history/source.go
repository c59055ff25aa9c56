package history

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"maps"
	"math"
	"slices"
	"strings"
)

// Options say how to read a hand history and what to hold it to.
type Options struct {
	// House is that of every table that Tables leaves out.
	House House
	// Tables are by their names in the file, in any case.
	Tables map[string]House
	// Table, Player and Round, unless zero, narrow the report to their rows. The whole file is still checked.
	Table, Player string
	Round         int64
	// Compact leaves [Report.Findings] empty, so that a million take little memory. [Report.All] has them.
	Compact bool
	// Columns maps a name from [Columns] to its header in the file, or to "" to leave it unread.
	Columns map[string]string
	// Decimal is '.' or ',', for a file whose amounts do not show which it uses.
	Decimal byte
}

// A source is what is known of how a file is written.
type source struct {
	columns map[column]string
	header  *header
	sheets  []string
	hands   handReader

	// points and commas count the amounts that show their decimal mark.
	points, commas int64
	// commaGroups says that commas part the cells, so that one in an amount is no decimal mark.
	commaGroups bool
	// waiting are the rows with an amount that only the rest of the file can explain.
	waiting []waitingRow
}

type waitingRow struct {
	header *header
	cells  []string
	table  *table
	key    key
}

func newSource(options Options) (source, error) {
	s := source{columns: map[column]string{}, hands: handReader{}}
	for _, name := range slices.Sorted(maps.Keys(options.Columns)) {
		c := slices.Index(Columns(), name)
		if c < 0 {
			return s, fmt.Errorf("there is no column %q; there are %s", name, strings.Join(Columns(), ", "))
		}
		s.columns[column(c)] = strings.TrimSpace(options.Columns[name])
	}
	if d := options.Decimal; d != 0 && d != '.' && d != ',' {
		return s, fmt.Errorf("the decimal mark %q is neither a point nor a comma", d)
	}
	return s, nil
}

func (l *loader) load(file io.Reader) error {
	buffered := bufio.NewReaderSize(file, headBytes)
	head, err := peek(buffered)
	switch {
	case err != nil:
	case bytes.HasPrefix(head, []byte("PK\x03\x04")):
		err = l.loadWorkbook(buffered)
	case bytes.HasPrefix(head, []byte("\xd0\xcf\x11\xe0")):
		err = errors.New("this is an old XLS workbook, or one with a password: save it as XLSX or CSV with none")
	case bytes.HasPrefix(head, []byte("\x1f\x8b")):
		err = errors.New("this is a gzip file: unpack it first")
	default:
		err = l.loadText(decoded(buffered, head))
	}
	if err != nil {
		return err
	}

	if l.decimal() == 0 && l.commaGroups {
		l.points++
	}
	for _, w := range l.waiting {
		l.header = w.header
		if err := l.readRow(w.cells, w.table, w.key); err != nil {
			return fmt.Errorf("line %d: %w", l.rows.at(w.key.row).line, err)
		}
	}
	return nil
}

func (l *loader) decimal() byte {
	switch {
	case l.options.Decimal != 0:
		return l.options.Decimal
	case l.points > l.commas:
		return '.'
	case l.commas > l.points:
		return ','
	}
	return 0
}

func (l *loader) loadSheet(s sheet, h *header, name string) error {
	l.header, l.sheets = h, append(l.sheets, name)
	if h.titles > 0 {
		l.notes = append(l.notes, fmt.Sprintf("The header is on line %d%s; what stands above it was not read.", h.line, l.ofSheet()))
	}
	for before := l.rows.count; ; {
		cells, line, err := s.next()
		if errors.Is(err, io.EOF) {
			if l.rows.count == before {
				l.notes = append(l.notes, fmt.Sprintf("No bet follows the header on line %d%s.", h.line, l.ofSheet()))
			}
			return nil
		} else if err != nil {
			return err
		}
		if line > math.MaxInt32 {
			return fmt.Errorf("there are more than the limit of %d lines", math.MaxInt32)
		}
		l.add(cells, line)
	}
}

func (l *loader) ofSheet() string {
	if name := l.sheets[len(l.sheets)-1]; name != "" {
		return fmt.Sprintf(" of sheet %q", name)
	}
	return ""
}
