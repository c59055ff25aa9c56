package record

import (
	"errors"
	"fmt"
	"slices"
	"strings"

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
	// SideBets names the shipped pay tables that are offered, for a file that calls one "Pair Fortunes" or only "Side bet".
	SideBets []string
	Limits   Limits
	// Currency, unless empty, is the ISO 4217 code of this table's amounts that do not show theirs. That of a change is not read.
	Currency string
	// From is empty, or for rules that took the place of others, a time such as 2026-03-15 06:00.
	From string
	// Changes are the rules that came later, each with its From, in any order.
	Changes []House
}

// Limits are the least and the most that may be bet. One that is 0 is not checked.
type Limits struct{ MinWager, MaxWager, MinSideBet, MaxSideBet paigow.Cents }

// withOffer adds the limits and the side bets that some sound options give. A dealer's default limits say nothing of another casino's.
func (h House) withOffer(options map[string]string) House {
	limit := func(key string) paigow.Cents {
		amount, _ := paigow.ParseCents(options[key]) // 0 if it is not given
		return amount
	}
	h.Limits = Limits{limit("min-wager"), limit("max-wager"), limit("min-side-bet"), limit("max-side-bet")}
	h.SideBets = strings.FieldsFunc(options["side-bets"], func(c rune) bool { return c == ',' || c == ' ' })
	return h
}

// TileHouse reads the options of a tile table. Way, unless nil, stands in for the one that they name.
func TileHouse(options map[string]string, way *houseway.Way, payTables []paigow.PayTable) (House, error) {
	terms, name, err := banked.ReadTerms(advice.Tiles, options)
	if err != nil {
		return House{}, err
	}
	if way == nil {
		if way, err = houseway.Named(name); err != nil {
			return House{}, err
		}
	}
	house := House{Game: banked.Tiles, Rules: terms.Money, Way: way, PayTables: payTables}
	return house.withOffer(options), CheckHouse(house)
}

// PokerHouse is [TileHouse] for a poker table.
func PokerHouse(options map[string]string, way *poker.Way, payTables []paigow.PayTable) (House, error) {
	terms, name, err := banked.ReadTerms(advice.Poker, options)
	if err != nil {
		return House{}, err
	}
	if way == nil {
		if way, err = poker.WayNamed(name); err != nil {
			return House{}, err
		}
	}
	house := House{Game: banked.Poker, Rules: terms.Money, Cards: terms.Cards, PokerWay: way, PayTables: payTables}
	return house.withOffer(options), CheckHouse(house)
}

// CheckHouse refuses another game, and a pay table that is faulty or of the other game.
func CheckHouse(h House) error {
	if h.Game != "" && h.Game != banked.Tiles && h.Game != banked.Poker {
		return fmt.Errorf("a hand history is of tiles or poker, not %q", h.Game)
	}
	for _, payTable := range h.PayTables {
		bet, err := sidebet.New(payTable)
		if err != nil {
			return err
		}
		if h.Game != "" && bet.Game() != h.Game {
			return fmt.Errorf("pay table %s is not a side bet on %s", payTable.Name, h.Game)
		}
	}
	return checkChanges(h)
}

func checkChanges(h House) error {
	var starts []Start
	for _, change := range h.Changes {
		start, err := ParseStart(change.From)
		switch {
		case err != nil:
			return err
		case start.IsZero() || change.Changes != nil:
			return errors.New("a change of rules needs a time from which it applies, and has no changes of its own")
		case slices.ContainsFunc(starts, func(other Start) bool { return start.Compare(other) == 0 }):
			return fmt.Errorf("two sets of rules apply from %v", start)
		case change.Game != "" && h.Game != "" && change.Game != h.Game:
			return fmt.Errorf("a table plays one game, and the rules from %v are for %s, not %s", start, change.Game, h.Game)
		}
		if err := CheckHouse(change); err != nil {
			return err
		}
		starts = append(starts, start)
	}
	return nil
}
