package history

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/paigow/paigow/internal/cell"
)

// A loader reads a whole file into compact rows, since a round's rows may lie anywhere in it.
type loader struct {
	source
	options Options

	rows blocks[row]
	// fetched keeps the compiler from dropping what fetch reads.
	fetched uint8
	// A journal has a table anew whenever its rules change. Current has the latest of each name.
	tables, current                       []*table
	games                                 map[gameKey]game
	sideBets                              map[string]*sideBet
	terms                                 map[terms]*terms
	tableNames, dealers, series, betNames names
	players                               people
	calendar                              calendar
	banks                                 map[*row]bank

	faults     blocks[fault]
	messages   texts
	notes      []string
	passedOver []string
}

func newLoader(options Options) (*loader, error) {
	source, err := newSource(options)
	if err != nil {
		return nil, err
	}
	l := &loader{source: source, options: options, games: map[gameKey]game{}, terms: map[terms]*terms{}, banks: map[*row]bank{}}
	l.sideBets = map[string]*sideBet{}
	l.tableNames.caseless, l.series.caseless, l.dealers.caseless = true, true, true
	for _, house := range append(slices.Collect(maps.Values(options.Tables)), options.House) {
		if err := house.check(); err != nil {
			return nil, err
		}
	}
	return l, nil
}

func (l *loader) add(cells []string, line int) {
	prefix, round, ok := parseRound(l.cell(cells, colRound))
	if (!ok || prefix != "" || l.cell(cells, colFront) == "") && l.passOver(cells, line) {
		return
	}
	if !ok {
		prefix, round = "", noRound
	}
	series := l.cell(cells, colShift)
	if prefix != "" {
		series += "\x00" + prefix
	}
	t := l.table(cells)
	k := key{round, l.series.number(series), l.rows.count}
	t.keys = append(t.keys, k)
	*l.rows.add() = row{
		line: int32(line), sheet: uint8(len(l.sheets) - 1), time: l.calendar.add(l.cell(cells, colDate), l.cell(cells, colTime)),
		dealer: l.dealers.number(l.cell(cells, colDealer)), player: l.players.number(l.cell(cells, colPlayer), l.cell(cells, colAccount)),
	}
	if l.readRow(cells, t, k) != nil {
		l.waiting = append(l.waiting, waitingRow{l.header, slices.Clone(cells), t, k})
	}
}

// readRow fills in a row, or makes a finding of it. Its only error is an ambiguous amount.
func (l *loader) readRow(cells []string, t *table, k key) error {
	r := l.rows.at(k.row)
	err := l.parseRow(r, cells, t, k.round)
	if err == nil || errors.Is(err, cell.ErrAmbiguous) {
		return err
	}
	r.unreadable = true
	*l.faults.add() = fault{slip: unreadableRow, table: t, round: max(k.round, 0), row: r, message: l.messages.add(err.Error())}
	return nil
}

// parseRound reads a number, which may follow letters: 12, #12 or R-0012.
func parseRound(text string) (prefix string, round int64, ok bool) {
	if round, ok = cell.Count(text); ok {
		return "", round, true
	}
	prefix = strings.TrimRight(text, "0123456789")
	if round, ok = cell.Count(text[len(prefix):]); strings.TrimSpace(prefix) == "#" {
		return "", round, ok
	}
	return prefix, round, ok && strings.ContainsFunc(prefix, unicode.IsLetter) && unicode.IsLetter([]rune(prefix)[0])
}

func (l *loader) allNotes() []string {
	const most = 20
	notes := append([]string{}, l.notes...)
	if lines := l.passedOver; len(lines) > 0 {
		if len(lines) > most {
			lines = append(lines[:most], fmt.Sprintf("and %d more", len(lines)-most))
		}
		notes = append(notes, "Passed over, as holding no bet: line "+strings.Join(lines, ", ")+".")
	}
	return notes
}
