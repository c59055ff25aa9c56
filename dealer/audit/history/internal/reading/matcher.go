package reading

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/paigow/paigow/dealer/audit/history/internal/words"
	"github.com/paigow/paigow/internal/cell"
	"github.com/paigow/paigow/internal/textfile"
)

// A matcher gives each of a header's cells to at most one column.
type matcher struct {
	*header
	mapped *mapping
	// names and english have each cell's folded name, and the part of it that is English.
	names, english []string
	isTaken        []bool
	// unmet is the error for a mapping whose header is not here. It matters only if a column is then missing.
	unmet error
}

// readHeader reads a row as a header.
func readHeader(cells []string, line int, mapped *mapping) *header {
	h := &header{line: line}
	m := &matcher{header: h, mapped: mapped, isTaken: make([]bool, len(cells))}
	for _, text := range cells {
		heading := textfile.ReadHeading(text)
		h.cells = append(h.cells, strings.TrimSpace(text))
		h.currencies = append(h.currencies, heading.Currency)
		h.namesCurrency = h.namesCurrency || heading.Currency != ""
		m.names = append(m.names, heading.Name)
		m.english = append(m.english, heading.English)
	}
	for c := range columnCount {
		h.at[c] = -1
		m.takeMapped(c)
	}
	mappedSides := m.takeMappedSides()
	m.takeAllByName()
	// In a header that is whole without its translations, brackets may hold anything: "Limit (table)".
	if h.missing() != nil {
		m.names = m.english
		m.takeAllByName()
	}
	m.chooseNetOrReturned()

	switch {
	case h.problem != nil:
	case h.missing() != nil && m.unmet != nil:
		h.problem = m.unmet
	case h.missing() != nil:
		h.problem = h.checkRequired()
	default:
		m.takeAnyTimes()
		m.takeHoldingsToCompare()
		m.takeSides(mappedSides)
		m.listUnread()
	}
	return h
}

func (m *matcher) takeCell(c column, i int) {
	m.at[c] = i
	m.isTaken[i] = true
	m.known++
}

func (m *matcher) takeMapped(c column) {
	given := m.mapped.headers[c]
	if given == "" {
		return
	}
	if i := m.find(given); i >= 0 && !m.isTaken[i] {
		m.takeCell(c, i)
	} else if m.unmet == nil {
		m.unmet = m.lacks(given, c.String())
	}
}

// takeByName gives a column the first free cell that has one of some names. A second is a problem.
func (m *matcher) takeByName(c column, names ...string) {
	if given, isMapped := m.mapped.headers[c]; isMapped && given == "" || m.has(c) {
		return
	}
	for i, name := range m.names {
		switch {
		case m.isTaken[i] || !slices.Contains(names, name):
		case !m.has(c):
			m.takeCell(c, i)
		case !c.mayComeTwice() && m.problem == nil:
			m.problem = fmt.Errorf("both %q and %q could be the column %v: rename one, or choose with --column %v=HEADER",
				m.cells[m.at[c]], m.cells[i], c, c)
		}
	}
}

// takeAllByName prefers a column's own name to any synonym.
func (m *matcher) takeAllByName() {
	// "bet" is the wager, unless another column is.
	m.takeByName(colWager, "wager")
	m.takeByName(colWager, columnNames[colWager]...)
	m.takeByName(colWager, "bet")
	for c := range colHolding {
		m.takeByName(c, c.folded())
	}
	for c := range colHolding {
		m.takeByName(c, columnNames[c]...)
	}
	for _, at := range []handsAt{playersHands, bankersHands} {
		if !m.has(at.front) || !m.has(at.rear) {
			m.takeByName(at.holding, at.holding.folded())
			m.takeByName(at.holding, columnNames[at.holding]...)
		}
	}
}

// otherTimes are words in the headers of times that are not a round's.
var otherTimes = regexp.MustCompile(`birth|print|export|report|updat|modif|expir|join|member|total|elapsed|duration|spent|think`)

// takeAnyTimes reads headers such as "Game Date", "Date Played" and "Time (UTC)", if no plainer one was found.
func (m *matcher) takeAnyTimes() {
	for _, c := range []column{colTime, colDate} {
		if _, isMapped := m.mapped.headers[c]; isMapped || m.has(c) {
			continue
		}
		for i, name := range m.names {
			fits := strings.HasPrefix(name, c.String()) || strings.HasSuffix(name, c.String()) || c == colDate && name == "day"
			if fits && !m.isTaken[i] && !m.has(c) && !otherTimes.MatchString(name) && name != "timezone" {
				m.takeCell(c, i)
			}
		}
	}
	m.isGamingDate = m.has(colDate) && slices.Contains(gamingDateNames, m.names[m.at[colDate]])
	if m.has(colTime) {
		_, inBrackets, _ := strings.Cut(m.cells[m.at[colTime]], "(")
		if zone := strings.Trim(inBrackets, ") "); zone != "" && cell.ReadZone(zone) != nil {
			m.zone = zone
		}
	}
}

// takeHoldingsToCompare takes a holding that stands beside both of its hands.
func (m *matcher) takeHoldingsToCompare() {
	problem := m.problem
	for _, at := range []handsAt{playersHands, bankersHands} {
		m.takeByName(at.holding, slices.DeleteFunc(slices.Clone(columnNames[at.holding]), mayBeInWords)...)
	}
	m.problem = problem // of two such columns, the second is left unread
}

// mayBeInWords reports whether a column with a name may say "Two pair", and not list the pieces.
func mayBeInWords(name string) bool { return strings.HasSuffix(name, "hand") }

// chooseNetOrReturned keeps one: net, unless the user gave the other's header.
func (m *matcher) chooseNetOrReturned() {
	if !m.has(colNet) || !m.has(colReturned) {
		return
	}
	dropped := colReturned
	if m.find(m.mapped.headers[colReturned]) == m.at[colReturned] {
		dropped = colNet
	}
	m.isTaken[m.at[dropped]] = false
	m.at[dropped] = -1
}

func (m *matcher) listUnread() {
	const longest = 60
	for i, text := range m.cells {
		switch {
		case m.isTaken[i]:
			m.used = append(m.used, i)
		case text == "":
			m.nameless = append(m.nameless, i)
		default:
			m.unread = append(m.unread, fmt.Sprintf("%.*s", longest, words.Printable(text)))
		}
	}
}
