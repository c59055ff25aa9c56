package reconcile

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/paigow/paigow/internal/tablefile"
	"github.com/paigow/paigow/internal/textfile"
)

type column int

const (
	colID column = iota
	colKind
	colPlayer
	colAmount
	colDebitID
	// colCurrency is the only one that may be left out.
	colCurrency
	columns
)

var columnNames = [columns]string{"transaction_id", "kind", "player", "amount", "debit_id", "currency"}

func (c column) String() string { return columnNames[c] }

// headings are the folded names that each column goes by. Of two in one header, the earlier here is read.
var headings = [columns][]string{
	colID:       {"transactionid", "transaction"},
	colKind:     {"kind", "type"},
	colPlayer:   {"player", "externalid", "playerid"},
	colAmount:   {"amount", inCents},
	colDebitID:  {"debitid", "debitids"},
	colCurrency: {"currency"},
}

const inCents = "amountcents"

// A header says which cell of a row has each column, or -1.
type header struct {
	at          [columns]int
	known       int
	line, width int
	// inCents says that amounts are whole cents, as the dealer's calls have them.
	inCents  bool
	currency string
	// twice is the name of a column that comes twice, if any.
	twice string
}

func readHeader(cells []string) *header {
	read := make([]textfile.Heading, len(cells))
	for i, text := range cells {
		read[i] = textfile.ReadHeading(text)
	}
	h := &header{width: len(cells)}
	for c := range columns {
		h.at[c] = -1
		for _, name := range headings[c] {
			isNamed := func(heading textfile.Heading) bool { return heading.Name == name }
			if !slices.ContainsFunc(read, isNamed) {
				isNamed = func(heading textfile.Heading) bool { return heading.English == name }
			}
			i := slices.IndexFunc(read, isNamed)
			if i < 0 {
				continue
			}
			h.at[c] = i
			h.known++
			if slices.ContainsFunc(read[i+1:], isNamed) {
				h.twice = c.String()
			}
			if c == colAmount {
				h.inCents = name == inCents || read[i].Name == inCents || read[i].Currency == "¢"
				h.currency = strings.TrimPrefix(read[i].Currency, "¢")
			}
			break
		}
	}
	return h
}

func (h *header) missing() (names []string) {
	for c := range colCurrency {
		if h.at[c] < 0 {
			names = append(names, c.String())
		}
	}
	return names
}

const allColumns = "a statement has the columns transaction_id, kind, player, amount and debit_id"

var errNoHeader = errors.New("there is no header; " + allColumns)

// findHeader skips titles, but never a transaction.
func findHeader(s *tablefile.Sheet) (*header, error) {
	failure, mostKnown := errNoHeader, 2
	for titles := 0; titles <= textfile.MaxTitleRows; {
		cells, line, err := s.Next()
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return nil, err
		}
		h := readHeader(cells)
		h.line = line
		switch missing := h.missing(); {
		case len(missing) == 0 && h.twice != "":
			return nil, fmt.Errorf("line %d: the header has two columns for %s", line, h.twice)
		case len(missing) == 0:
			return h, nil
		case h.known > mostKnown:
			mostKnown = h.known
			failure = fmt.Errorf("line %d: the header has no %s; %s", line, strings.Join(missing, " or "), allColumns)
		case slices.ContainsFunc(cells, beginsAnID) && errors.Is(failure, errNoHeader):
			return nil, fmt.Errorf("line %d has a transaction, and no header is above it; %s", line, allColumns)
		}
		if len(filled(cells)) > 0 {
			titles++
		}
	}
	return nil, failure
}
