package reading

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/paigow/paigow/dealer/audit/history/internal/words"
	"github.com/paigow/paigow/internal/textfile"
)

// A header says where each column is.
type header struct {
	cells []string
	line  int
	at    [columnCount]int // -1 for a column that is not there
	known int              // how many columns are there
	// currencies are by cell, and mixesCurrencies says that those of the amounts differ.
	currencies      []string
	mixesCurrencies bool
	// titles is the number of rows above it, other than blank ones.
	titles int
	// problem is why the rows under this header cannot be read.
	problem error
}

func (h *header) has(c column) bool { return h.at[c] >= 0 }

// A headerError says that no row would do as a header. Known is how many columns the best one had.
type headerError struct {
	error
	known int
}

// findHeader returns the first row that has every required column.
func findHeader(rows rowSource, mapped map[column]string) (*header, error) {
	best := &header{}
	titles := 0
	for titles <= textfile.MaxTitleRows {
		cells, line, err := rows.Next()
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return nil, err
		}
		if countFilled(cells) == 0 {
			continue
		}
		h := readHeader(cells, line, mapped)
		if h.problem == nil {
			h.titles = titles
			return h, nil
		}
		titles++
		if h.known > best.known {
			best = h
		}
	}
	switch {
	case titles == 0:
		return nil, &headerError{error: errors.New("it is empty")}
	case best.known < 2:
		return nil, &headerError{error: errors.New("no header was found: a hand history has the columns round, seat, wager, front, rear, " +
			"banker_front, banker_rear and net, and --column NAME=HEADER maps other headers to them")}
	}
	return nil, &headerError{fmt.Errorf("line %d: %w", best.line, best.problem), best.known}
}

// A matcher gives each of a header's cells to at most one column.
type matcher struct {
	*header
	mapped map[column]string
	// free has the folded name of each cell, or "" once a column has taken it.
	free []string
}

// readHeader reads a row as a header. Mapped has the headers that the user gave to columns.
func readHeader(cells []string, line int, mapped map[column]string) *header {
	h := &header{line: line}
	m := matcher{header: h, mapped: mapped}
	var english []string
	for _, cell := range cells {
		heading := textfile.ReadHeading(cell)
		h.cells = append(h.cells, strings.TrimSpace(cell))
		h.currencies = append(h.currencies, heading.Currency)
		m.free = append(m.free, heading.Name)
		english = append(english, heading.English)
	}
	for c := range columnCount {
		h.at[c] = -1
		m.takeMapped(c)
	}
	m.takeAllByName()
	// In a header that is whole without its translations, brackets may hold anything: "Limit (table)".
	if h.missing() != nil {
		for i, name := range m.free {
			if name != "" {
				m.free[i] = english[i]
			}
		}
		m.takeAllByName()
	}

	if h.has(colNet) && h.has(colReturned) {
		if _, chosen := mapped[colReturned]; chosen {
			h.at[colNet] = -1
		} else {
			h.at[colReturned] = -1
		}
	}
	if h.problem == nil {
		h.problem = h.checkRequired()
	}
	h.mixesCurrencies = h.moneySigns().check() != nil
	return h
}

// take gives a column the first free cell that fits. A second is a problem.
func (m *matcher) take(c column, fits func(i int) bool) {
	for i, name := range m.free {
		switch {
		case name == "" || !fits(i):
		case !m.has(c):
			m.at[c] = i
			m.free[i] = ""
			m.known++
		case !c.mayComeTwice() && m.problem == nil:
			m.problem = fmt.Errorf("both %q and %q could be the column %v: rename one, or choose with --column %v=HEADER",
				m.cells[m.at[c]], m.cells[i], c, c)
		}
	}
}

func (m *matcher) takeMapped(c column) {
	given := m.mapped[c]
	if given == "" {
		return
	}
	if exact := slices.Index(m.cells, given); exact >= 0 {
		m.free[exact] = given // which may have no letters, as "#" has none
		m.take(c, func(i int) bool { return i == exact })
	} else {
		m.take(c, func(i int) bool { return textfile.Fold(m.cells[i]) == textfile.Fold(given) })
	}
	if !m.has(c) {
		m.problem = fmt.Errorf("there is no header %q to be the column %v; the headers are %s", given, c, m.list())
	}
}

func (m *matcher) takeByName(c column, names ...string) {
	if _, isMapped := m.mapped[c]; !isMapped && !m.has(c) {
		m.take(c, func(i int) bool { return slices.Contains(names, m.free[i]) })
	}
}

// takeAllByName prefers a column's own name to any synonym.
func (m *matcher) takeAllByName() {
	// "bet" is the wager, unless another column is.
	m.takeByName(colWager, "wager")
	m.takeByName(colWager, columnNames[colWager]...)
	m.takeByName(colWager, "bet")
	for c := range columnCount {
		m.takeByName(c, c.folded())
	}
	for c := range columnCount {
		m.takeByName(c, columnNames[c]...)
	}
}

func (h *header) missing() (names []string) {
	for _, c := range required {
		if !h.has(c) {
			names = append(names, c.String())
		}
	}
	if !h.has(colNet) && !h.has(colReturned) {
		names = append(names, "net")
	}
	return names
}

func (h *header) checkRequired() error {
	missing := h.missing()
	if missing == nil {
		return nil
	}
	if i := slices.IndexFunc(h.cells, isAmbiguous); i >= 0 && missing[0] == "net" {
		cell := h.cells[i]
		return fmt.Errorf("the column %q is ambiguous: give --column %q if it is the player's gain, "+
			"or --column %q if it includes the stake", cell, "net="+cell, "returned="+cell)
	}
	return fmt.Errorf("there is no column for %s; the headers are %s. Map one with --column %s=HEADER",
		strings.Join(missing, ", "), h.list(), missing[0])
}

func isAmbiguous(cell string) bool {
	heading := textfile.ReadHeading(cell)
	return slices.Contains(ambiguousNames, heading.Name) || slices.Contains(ambiguousNames, heading.English)
}

func (h *header) list() string {
	const most = 30
	var quoted []string
	for _, cell := range h.cells[:min(len(h.cells), most)] {
		quoted = append(quoted, words.Quote(cell))
	}
	if len(h.cells) > most {
		quoted = append(quoted, "…")
	}
	return strings.Join(quoted, ", ")
}
