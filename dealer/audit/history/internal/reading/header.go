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
	sides []sideColumns
	// used has the index of each cell that is read, unread each other header, and nameless the index of each blank one.
	used, nameless []int
	unread         []string
	// currencies are by cell, and namesCurrency says that some cell has one.
	currencies    []string
	namesCurrency bool
	// isGamingDate says that the dates are headed as gaming days, and zone is one that heads the times.
	isGamingDate bool
	zone         string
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
func findHeader(rows rowSource, mapped *mapping) (*header, error) {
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

// find is the index of the cell that the user means by a header, or -1.
func (h *header) find(given string) int {
	if exact := slices.Index(h.cells, given); exact >= 0 {
		return exact
	}
	folded := textfile.Fold(given)
	return slices.IndexFunc(h.cells, func(text string) bool { return folded != "" && textfile.Fold(text) == folded })
}

func (h *header) lacks(given, column string) error {
	return fmt.Errorf("there is no header %q to be the column %s; the headers are %s", given, column, h.list())
}

func (h *header) missing() (names []string) {
	need := func(c column, isMet bool) {
		if !isMet && !h.has(c) {
			names = append(names, c.String())
		}
	}
	for _, c := range []column{colRound, colSeat, colWager} {
		need(c, false)
	}
	for _, at := range []handsAt{playersHands, bankersHands} {
		need(at.front, h.has(at.holding) && h.has(at.rear))
		need(at.rear, h.has(at.holding))
	}
	need(colNet, h.has(colReturned))
	return names
}

func (h *header) checkRequired() error {
	missing := h.missing()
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
