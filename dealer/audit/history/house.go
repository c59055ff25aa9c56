package history

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/sourcegraph/conc/panics"

	"github.com/paigow/paigow/dealer/internal/games/banked"
	"github.com/paigow/paigow/paigow"
	"github.com/paigow/paigow/paigow/advice"
	"github.com/paigow/paigow/paigow/houseway"
	"github.com/paigow/paigow/paigow/poker"
	"github.com/paigow/paigow/paigow/sidebet"
)

// A House is how a table deals and pays.
type House struct {
	// Rules are taken as they are: the zero Rules have no commission.
	Rules paigow.Rules
	// Way is [houseway.Standard] if nil.
	Way *houseway.Way
	// PayTables are the house's own. The shipped ones are always known.
	PayTables []paigow.PayTable
	// Game is "tiles" or "poker". If it is empty, each table's pieces tell.
	Game string
	// Cards and PokerWay are for poker. PokerWay is [poker.Foxwoods] if nil.
	Cards    poker.Rules
	PokerWay *poker.Way
}

// ParseHouse reads the options of a tile table as a dealer's config file has
// them. Way, unless nil, stands in for the one that they name.
func ParseHouse(options map[string]string, way *houseway.Way, payTables []paigow.PayTable) (House, error) {
	terms, name, err := banked.ReadTerms(advice.Tiles, options)
	if err == nil && way == nil {
		way, err = houseway.Named(name)
	}
	house := House{Game: banked.Tiles, Rules: terms.Money, Way: way, PayTables: payTables}
	return house, cmp.Or(err, house.check())
}

// ParsePokerHouse is [ParseHouse] for a poker table.
func ParsePokerHouse(options map[string]string, way *poker.Way, payTables []paigow.PayTable) (House, error) {
	terms, name, err := banked.ReadTerms(advice.Poker, options)
	if err == nil && way == nil {
		way, err = poker.WayNamed(name)
	}
	house := House{Game: banked.Poker, Rules: terms.Money, Cards: terms.Cards, PokerWay: way, PayTables: payTables}
	return house, cmp.Or(err, house.check())
}

func (h House) check() error {
	if h.Game != "" && h.Game != banked.Tiles && h.Game != banked.Poker {
		return fmt.Errorf("a hand history is of tiles or poker, not %q", h.Game)
	}
	for _, payTable := range h.PayTables {
		if bet, err := sidebet.New(payTable); err != nil {
			return err
		} else if h.Game != "" && bet.Game() != h.Game {
			return fmt.Errorf("pay table %s is not a side bet on %s", payTable.Name, h.Game)
		}
	}
	return nil
}

// A table is the rows of one table that are held to one set of rules.
type table struct {
	House
	name string
	// number is that of its name.
	number uint32
	keys   []key
	// terms are nil until the game is known.
	*terms
	// bets are the pay tables by the numbers of their names, as they are needed. One that is not offered is nil.
	bets map[uint16]*sideBet
}

// Terms are what main bets are judged by. Tables with the same rules share them.
type terms struct {
	game
	money paigow.Rules
}

// A gameKey has what a game is made of. Tables that differ only in money share one, with its odds.
type gameKey struct {
	name     string
	ranking  paigow.Ranking
	way      *houseway.Way
	cards    poker.Rules
	pokerWay *poker.Way
}

func (l *loader) settleGame(t *table, name string) {
	key := gameKey{name, t.Rules.Ranking, cmp.Or(t.Way, houseway.Standard), t.Cards, cmp.Or(t.PokerWay, poker.Foxwoods)}
	g := l.games[key]
	if g == nil {
		if g = newTileGame(key.ranking, key.way); name == banked.Poker {
			g = newCardGame(key.cards, key.pokerWay)
		}
		l.games[key] = g
		if l.options.Pace == nil {
			// Both will be needed, and another core can make them while the file is read.
			// If making one panics, so does the call that needs it.
			go panics.Try(func() { _, _ = g.deck().worths(), g.theory() })
		}
	}
	own := terms{g, t.Rules}
	l.terms[own] = cmp.Or(l.terms[own], &own)
	t.Game, t.terms = name, l.terms[own]
}

// table finds a row's table, or opens it.
func (l *loader) table(cells []string) *table {
	name := l.cell(cells, colTable)
	if n := l.tableNames.number(name); int(n) < len(l.current) {
		return l.current[n]
	}
	var own []House
	for id, house := range l.options.Tables {
		// A file that names no table may be of the only one that plays its game.
		if strings.EqualFold(id, printable(name)) || name == "" && (house.Game == "" || house.Game == cmp.Or(l.gameOf(cells), banked.Tiles)) {
			own = append(own, house)
		}
	}
	if len(own) == 1 {
		return l.open(name, own[0])
	}
	if len(l.options.Tables) > 0 {
		l.notes = append(l.notes, fmt.Sprintf("Table %q has no rules of its own, and was held to the general ones.", printable(name)))
	}
	return l.open(name, l.options.House)
}

// open holds a table's rows to these rules from now on.
func (l *loader) open(name string, house House) *table {
	n := l.tableNames.number(name)
	t := &table{House: house, name: l.tableNames.list[n], number: n, bets: map[uint16]*sideBet{}}
	if house.Game != "" {
		l.settleGame(t, house.Game)
	}
	if int(n) == len(l.current) {
		l.current = append(l.current, nil)
	}
	l.tables, l.current[n] = append(l.tables, t), t
	return t
}

// gameOf tells a row's game by its first hand that can be read.
func (l *loader) gameOf(cells []string) string {
	return l.gameIn(cells, colRear, colFront, colBankerRear, colBankerFront)
}

func (l *loader) gameIn(cells []string, columns ...column) string {
	for _, c := range columns {
		text := l.cell(cells, c)
		if cards, err := poker.ParseCards(text); err == nil && (len(cards) == 2 || len(cards) == 5) {
			return banked.Poker
		}
		if _, err := l.hands.read(text); err == nil {
			return banked.Tiles
		}
	}
	return ""
}

var shippedPayTables = sidebet.Shipped("")

// A sideBet is a pay table that has been read. Tables that offer the same one share it.
type sideBet struct {
	*sidebet.Bet
	// ladder is made when it is first needed.
	ladder func() *ladder
}

func (l *loader) readSideBet(payTable paigow.PayTable) *sideBet {
	key := fmt.Sprintf("%#v", payTable)
	if l.sideBets[key] == nil {
		bet, _ := sidebet.New(payTable) // the house's own were checked with its rules
		l.sideBets[key] = &sideBet{bet, sync.OnceValue(func() *ladder { return sideBetLadder(payTable) })}
	}
	return l.sideBets[key]
}

// sideBet finds the pay table that a row names.
func (l *loader) sideBet(t *table, r *row) *sideBet {
	bet, known := t.bets[r.sideBet]
	if known {
		return bet
	}
	name, offered := l.betNames.list[r.sideBet-1], slices.Concat(t.PayTables, shippedPayTables)
	if i := slices.IndexFunc(offered, func(p paigow.PayTable) bool { return fold(p.Name) == fold(name) }); i >= 0 {
		exact := slices.IndexFunc(offered, func(p paigow.PayTable) bool { return p.Name == name })
		if read := l.readSideBet(offered[max(i, exact)]); t.terms == nil || read.Game() == t.Game {
			bet = read
		}
	}
	t.bets[r.sideBet] = bet
	return bet
}
