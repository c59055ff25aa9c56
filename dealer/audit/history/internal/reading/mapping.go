package reading

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/paigow/paigow/dealer/audit/history/internal/record"
	"github.com/paigow/paigow/internal/textfile"
	"github.com/paigow/paigow/paigow/sidebet"
)

// A mapping has the headers that the user gave to columns. Each holds for the files that have that header.
type mapping struct {
	// headers has "" for a column that is to be left unread.
	headers map[column]string
	sides   []mappedSide
	// payTables has the folded name of each that is known.
	payTables []string

	// unfound has the mappings that no header has met yet, by the column's name. LastHeader is for the error.
	unfound    map[string]string
	lastHeader *header
}

// A mappedSide is a header that the user gave to a side bet's column, as in fortune.wager.
type mappedSide struct {
	column, bet, header string
	role                role
}

var rolesByName = map[string]role{"wager": roleWager, "net": roleNet, "returned": roleReturned, "won": roleWon}

// IsColumn reports whether a name is that of a column, or of a side bet's, such as fortune.wager.
func IsColumn(name string) bool {
	_, isSide := parseSide(name)
	return isSide || slices.Contains(Columns(), name)
}

func parseSide(name string) (mappedSide, bool) {
	bet, part, _ := strings.Cut(name, ".")
	role, ok := rolesByName[part]
	return mappedSide{column: name, bet: textfile.Fold(bet), role: role}, ok && textfile.Fold(bet) != ""
}

func newMapping(options Options) (*mapping, error) {
	m := &mapping{headers: map[column]string{}, unfound: map[string]string{}}
	for _, name := range slices.Sorted(maps.Keys(options.Columns)) {
		header := strings.TrimSpace(options.Columns[name])
		if header != "" {
			m.unfound[name] = header
		}
		if side, ok := parseSide(name); ok {
			side.header = header
			m.sides = append(m.sides, side)
		} else if c := slices.Index(Columns(), name); c >= 0 {
			m.headers[column(c)] = header
		} else {
			return nil, fmt.Errorf("there is no column %q; there are %s", name, strings.Join(Columns(), ", "))
		}
	}
	m.addPayTables(record.House{PayTables: sidebet.Shipped("")})
	m.addPayTables(options.House)
	for _, house := range options.Tables {
		m.addPayTables(house)
	}
	return m, nil
}

func (m *mapping) addPayTables(house record.House) {
	for _, payTable := range house.PayTables {
		m.payTables = append(m.payTables, textfile.Fold(payTable.Name), textfile.Fold(payTable.Bet))
	}
	for _, other := range house.Changes {
		m.addPayTables(other)
	}
}

func (m *mapping) noteFound(h *header) {
	m.lastHeader = h
	maps.DeleteFunc(m.unfound, func(_, given string) bool { return h.find(given) >= 0 })
}

// checkAllFound refuses a header that no file has, since it was probably mistyped.
func (m *mapping) checkAllFound() error {
	if len(m.unfound) == 0 {
		return nil
	}
	name := slices.Min(slices.Collect(maps.Keys(m.unfound)))
	return m.lastHeader.lacks(m.unfound[name], name)
}
