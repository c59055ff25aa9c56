package history

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/paigow/paigow/dealer/audit"
	"github.com/paigow/paigow/paigow"
	"github.com/paigow/paigow/paigow/houseway"
	"github.com/paigow/paigow/paigow/sidebet"
)

// A loader reads a whole file into compact rows, since a round's rows may lie anywhere in it.
type loader struct {
	source
	options Options

	rows                     rowStore
	tables                   []*table
	tableNames               names
	dealers, players, series names

	faults     []*fault
	notes      []string
	passedOver []string
}

// A table is the rows of one table, and the rules that they are held to.
type table struct {
	House
	name string
	keys []key
	// bets are those of PayTables, once a row has named them.
	bets []*sidebet.Bet
}

func newLoader(options Options) (*loader, error) {
	source, err := newSource(options)
	if err != nil {
		return nil, err
	}
	l := &loader{source: source, options: options}
	l.tableNames.caseless, l.series.caseless = true, true
	for _, house := range append(slices.Collect(maps.Values(options.Tables)), options.House) {
		for _, payTable := range house.PayTables {
			if bet, err := sidebet.New(payTable); err != nil {
				return nil, err
			} else if bet.Game() != "tiles" {
				return nil, fmt.Errorf("pay table %s is not a side bet on tiles", payTable.Name)
			}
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
	t := l.table(l.cell(cells, colTable))
	k := key{round, l.series.number(series), l.rows.count}
	t.keys = append(t.keys, k)
	*l.rows.add() = row{
		line: int32(line), sheet: uint8(len(l.sheets) - 1),
		dealer: l.dealers.number(l.cell(cells, colDealer)), player: l.players.number(l.cell(cells, colPlayer)),
	}
	if l.readRow(cells, t, k) != nil {
		l.waiting = append(l.waiting, waitingRow{l.header, slices.Clone(cells), t, k})
	}
}

// readRow fills in a row, or makes a finding of it. Its only error is an ambiguous amount.
func (l *loader) readRow(cells []string, t *table, k key) error {
	r := l.rows.at(k.row)
	err := l.parseRow(r, cells, t, k.round)
	if err == nil || errors.Is(err, errAmbiguous) {
		return err
	}
	r.unreadable = true
	l.found(t, k.round, r, audit.Unreadable, err.Error())
	return nil
}

func (l *loader) found(t *table, round int64, r *row, kind, message string) *fault {
	f := &fault{row: r, Finding: audit.Finding{
		Kind: kind, Message: message, Table: t.name, Round: max(round, 0), Seat: int(r.seat), Line: int(r.line),
	}}
	l.faults = append(l.faults, f)
	return f
}

// parseRound reads a number, which may follow letters: 12, #12 or R-0012.
func parseRound(text string) (prefix string, round int64, ok bool) {
	if round, ok = parseCount(text); ok {
		return "", round, true
	}
	prefix = strings.TrimRightFunc(text, isDigit)
	if round, ok = parseCount(text[len(prefix):]); strings.TrimSpace(prefix) == "#" {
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

func (l *loader) table(name string) *table {
	n := l.tableNames.number(name)
	if int(n) < len(l.tables) {
		return l.tables[n]
	}
	t := &table{name: l.tableNames.list[n], House: l.options.House}
	listed := false
	for id, house := range l.options.Tables {
		if strings.EqualFold(id, t.name) || name == "" && len(l.options.Tables) == 1 {
			t.House, listed = house, true
		}
	}
	if !listed && len(l.options.Tables) > 0 {
		l.notes = append(l.notes, fmt.Sprintf("Table %q has no rules of its own, and was held to the general ones.", t.name))
	}
	t.Way, t.PayTables = cmp.Or(t.Way, houseway.Standard), slices.Concat(t.PayTables, shippedPayTables)
	t.bets = make([]*sidebet.Bet, len(t.PayTables))
	l.tables = append(l.tables, t)
	return t
}

// readBet reads a pay table when it is first needed.
func (t *table) readBet(i int) {
	if t.bets[i] == nil {
		t.bets[i], _ = sidebet.New(t.PayTables[i]) // newLoader has checked it
	}
}

var shippedPayTables = paigow.PayTables()
