package banked

import (
	"github.com/paigow/paigow/dealer/internal/games/family"
	"github.com/paigow/paigow/dealer/internal/table"
	"github.com/paigow/paigow/paigow/advice"
)

// Plays reports whether a game is of this family.
func Plays(game string) bool { return game == Tiles || game == Poker }

// ForAdvice is what bears on the money that a table makes by some rules, which are those of a game that this family [Plays].
func ForAdvice(id string, rules *table.Rules) (advice.Table, error) {
	h := rules.Game.(interface{ options() *house }).options()
	way, err := family.StoredWays(rules.Message.GetWay())(h.name, h.way)
	if err != nil {
		return advice.Table{}, err
	}
	t := advice.Table{
		ID: id, Terms: h.terms(), Way: way, Seats: h.seats,
		MinWager: h.minWager, MaxWager: h.maxWager, MinSideBet: h.minSideBet, MaxSideBet: h.maxSideBet,
	}
	for _, offered := range h.payTables {
		t.PayTables = append(t.PayTables, offered.PayTable)
	}
	return t, nil
}

func (h *house) options() *house { return h }
