package history

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/paigow/paigow/internal/textfile"
	"github.com/paigow/paigow/internal/workbook"
	"github.com/paigow/paigow/paigow"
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
	// Encoding is that of a text file with no byte-order mark.
	Encoding textfile.Encoding
	// Notation says how the tiles 11 and 12 are meant, for a file whose other tiles do not show it.
	Notation paigow.Notation
	// Pace is for an audit that shares its machine. Unless it is nil, the rounds are checked on one core,
	// and it is called after each. It may wait, and its error ends the audit.
	Pace func() error
}

// A sheet yields rows of cells with their line numbers, then [io.EOF].
// The cells are good until the next call.
type sheet interface {
	Next() (cells []string, line int, err error)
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
	// worksheet is the one being read, if any. Its numbers say nothing of the mark that the text cells use.
	worksheet *workbook.Sheet
	// hasFractions says that some number in a workbook has decimals.
	hasFractions bool
	// settled says that the whole file has been seen, so the counts are final.
	settled bool
	// dressed says that an amount of the row being read has more than a sign and digits.
	dressed bool
	// waiting are the rows with an amount or a tile that only the rest of the file can explain.
	waiting []waitingRow
}

type waitingRow struct {
	header *header
	cells  []string
	table  *table
	key    key
}

func newSource(options Options) (source, error) {
	s := source{columns: map[column]string{}}
	s.hands = handReader{known: map[string][2]piece{}, doubtful: map[string]bool{}, notation: options.Notation}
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
	buffered := bufio.NewReader(file)
	head, err := buffered.Peek(4)
	if err != nil && !errors.Is(err, io.EOF) {
		return err
	}
	isBook, err := workbook.Is(head)
	if isBook {
		err = l.loadWorkbook(buffered)
	} else if err == nil {
		err = l.loadText(buffered)
	}
	if err == nil && l.options.Notation == 0 {
		err = l.settleNotation()
	}
	if err != nil {
		return err
	}
	return l.readWaiting()
}

func (l *loader) settleNotation() error {
	// A row that waits was read no further than its first doubt.
	for _, w := range l.waiting {
		l.header = w.header
		for _, c := range [...]column{colFront, colRear, colBankerFront, colBankerRear} {
			_, _ = l.hands.read(l.cell(w.cells, c))
		}
	}
	note, err := l.hands.settle()
	if note != "" {
		l.notes = append(l.notes, note)
	}
	return err
}

func (l *loader) readWaiting() error {
	if l.decimal() == 0 && l.commaGroups {
		l.points++
	}
	l.worksheet, l.settled = nil, true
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
		cells, line, err := s.Next()
		if errors.Is(err, io.EOF) {
			if l.rows.count == before {
				l.notes = append(l.notes, fmt.Sprintf("No bet follows the header on line %d%s.", h.line, l.ofSheet()))
			}
			return nil
		} else if err != nil {
			return err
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
