package record

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/sourcegraph/conc/panics"

	"github.com/paigow/paigow/dealer/audit/history/internal/game"
	"github.com/paigow/paigow/dealer/internal/games/banked"
	"github.com/paigow/paigow/internal/textfile"
	"github.com/paigow/paigow/paigow"
	"github.com/paigow/paigow/paigow/houseway"
	"github.com/paigow/paigow/paigow/poker"
	"github.com/paigow/paigow/paigow/sidebet"
)

// A Table is the rows of one table that are held to one set of rules.
type Table struct {
	House House
	// Number is that of Name in [History.TableNames].
	Name   string
	Number uint32
	Keys   []Key
	// Terms are nil until the game is known.
	*game.Terms

	// sideBets has each that has been asked for. One that is not offered is nil.
	sideBets map[Kind]*SideBet
}

// CurrentTable is the table that was last opened under a name, in any case, or nil.
func (h *History) CurrentTable(name string) *Table {
	if number := h.TableNames.Number(name); int(number) < len(h.current) {
		return h.current[number]
	}
	return nil
}

// OpenTable returns a table for rows that are to be held to these rules.
func (h *History) OpenTable(name string, house House) *Table {
	number := h.TableNames.Number(name)
	t := &Table{House: house, Name: h.TableNames.List[number], Number: number, sideBets: map[Kind]*SideBet{}}
	if house.Game != "" {
		h.SetGame(t, house.Game)
	}
	for int(number) >= len(h.current) {
		h.current = append(h.current, nil)
	}
	h.current[number] = t
	h.Tables = append(h.Tables, t)
	return t
}

// A gameKey has what a game is made of. Tables that differ only in money share a game, with its odds.
type gameKey struct {
	name     string
	ranking  paigow.Ranking
	way      *houseway.Way
	cards    poker.Rules
	pokerWay *poker.Way
}

// SetGame says whether a table plays tiles or poker.
func (h *History) SetGame(t *Table, name string) {
	t.House.Game = name
	key := gameKey{
		name:     name,
		ranking:  t.House.Rules.Ranking,
		way:      cmp.Or(t.House.Way, houseway.Standard),
		cards:    t.House.Cards,
		pokerWay: cmp.Or(t.House.PokerWay, poker.Foxwoods),
	}
	if h.games[key] == nil {
		h.games[key] = h.newGame(key)
	}
	terms := game.Terms{Game: h.games[key], Money: t.House.Rules}
	if h.terms[terms] == nil {
		h.terms[terms] = &terms
	}
	t.Terms = h.terms[terms]
}

func (h *History) newGame(key gameKey) (g game.Game) {
	if key.name == banked.Poker {
		g = game.Cards(key.cards, key.pokerWay)
	} else {
		g = game.Tiles(key.ranking, key.way)
	}
	if !h.oneCore {
		// Both will be needed, and another core can make them while the rows are read.
		// If making one panics, so does the call that needs it.
		go panics.Try(func() {
			g.Deck().Grades()
			g.Theory()
		})
	}
	return g
}

// A SideBet is a pay table that has been read. Tables that offer the same one share it.
type SideBet struct {
	*sidebet.Bet
	PayTable paigow.PayTable
}

var shippedPayTables = sidebet.Shipped("")

// SideBet finds the pay table of a kind of side bet, or nil if the table has none of that name.
func (h *History) SideBet(t *Table, kind Kind) *SideBet {
	bet, known := t.sideBets[kind]
	if !known {
		bet = h.findSideBet(t, h.SideBetName(kind))
		t.sideBets[kind] = bet
	}
	return bet
}

func (h *History) findSideBet(t *Table, name string) *SideBet {
	offered := slices.Concat(t.House.PayTables, shippedPayTables)
	i := slices.IndexFunc(offered, func(p paigow.PayTable) bool { return p.Name == name })
	if i < 0 {
		i = slices.IndexFunc(offered, func(p paigow.PayTable) bool { return textfile.Fold(p.Name) == textfile.Fold(name) })
	}
	if i < 0 {
		return nil
	}
	key := fmt.Sprintf("%#v", offered[i])
	if h.sideBets[key] == nil {
		bet, _ := sidebet.New(offered[i]) // the house's own were checked with its rules
		h.sideBets[key] = &SideBet{bet, offered[i]}
	}
	if t.Terms != nil && h.sideBets[key].Game() != t.House.Game {
		return nil
	}
	return h.sideBets[key]
}
