package record

import (
	"cmp"

	"github.com/sourcegraph/conc/panics"

	"github.com/paigow/paigow/dealer/audit/history/internal/game"
	"github.com/paigow/paigow/dealer/internal/games/banked"
	"github.com/paigow/paigow/paigow"
	"github.com/paigow/paigow/paigow/houseway"
	"github.com/paigow/paigow/paigow/poker"
)

// A Table is the rows of one table that are held to one set of rules.
type Table struct {
	House House
	// Number is that of Name in [History.TableNames].
	Name   string
	Number uint32
	// OriginalName and Original are those of the table that this is a copy of, or else its own.
	// A copy numbers its own rounds, and is counted under its original.
	OriginalName string
	Original     uint32
	Keys         []Key
	// Currency is the number of the one that its limits are in: the one that the user gave, or else its commonest.
	Currency uint8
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
func (h *History) OpenTable(name string, house House) *Table { return h.OpenCopy(name, name, house) }

// OpenCopy is [History.OpenTable] for one that is counted under another.
func (h *History) OpenCopy(name, original string, house House) *Table {
	number := h.TableNames.Number(name)
	t := &Table{House: house, Name: h.TableNames.List[number], Number: number, sideBets: map[Kind]*SideBet{}}
	t.Original = h.TableNames.Number(original)
	t.OriginalName = h.TableNames.List[t.Original]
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

// Under returns a table with the same name, game and currency, and no rows, for those that are held to other rules.
func (h *History) Under(t *Table, house House) *Table {
	other := &Table{
		House: house, Name: t.Name, Number: t.Number, OriginalName: t.OriginalName, Original: t.Original,
		Currency: t.Currency, sideBets: map[Kind]*SideBet{},
	}
	if t.Terms != nil {
		h.SetGame(other, t.House.Game)
	}
	return other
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
