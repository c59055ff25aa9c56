package record

import (
	"fmt"
	"slices"
	"strings"

	"github.com/paigow/paigow/internal/textfile"
	"github.com/paigow/paigow/paigow"
	"github.com/paigow/paigow/paigow/sidebet"
)

// A SideBet is a pay table that has been read. Tables that offer the same one share it.
type SideBet struct {
	*sidebet.Bet
	PayTable paigow.PayTable
}

// SideBet finds the pay table of a kind of side bet, or nil if the table has none that the name could only mean.
func (h *History) SideBet(t *Table, kind Kind) *SideBet {
	bet, known := t.sideBets[kind]
	if !known {
		bet = h.findSideBet(t, h.SideBetName(kind))
		t.sideBets[kind] = bet
	}
	return bet
}

// SideBets lists those that the table's rows were held to, by name.
func (t *Table) SideBets() (bets []*SideBet) {
	for _, bet := range t.sideBets {
		if bet != nil && !slices.Contains(bets, bet) {
			bets = append(bets, bet)
		}
	}
	slices.SortFunc(bets, func(a, b *SideBet) int { return strings.Compare(a.Name(), b.Name()) })
	return bets
}

var shippedPayTables = sidebet.Shipped("")

// vagueWords say that a bet is a side bet, and not which.
var vagueWords = strings.NewReplacer("sidebet", "", "side", "", "bonus", "")

// findSideBet prefers what the table offers, so that a house's own pays for Fortune come before the shipped ones.
func (h *History) findSideBet(t *Table, name string) *SideBet {
	var offered, shipped []*SideBet
	for i, payTable := range slices.Concat(t.House.PayTables, shippedPayTables) {
		bet := h.readPayTable(payTable)
		switch {
		case t.Terms != nil && bet.Game() != t.House.Game:
		case slices.ContainsFunc(offered, func(b *SideBet) bool { return b.Name() == bet.Name() }):
		case i < len(t.House.PayTables) || slices.Contains(t.House.SideBets, payTable.Name):
			offered = append(offered, bet)
		default:
			shipped = append(shipped, bet)
		}
	}
	folded := textfile.Fold(name)
	bare := vagueWords.Replace(folded)
	isNamed := func(name string) bool {
		return textfile.Fold(name) == folded || bare != "" && textfile.Fold(name) == bare
	}
	byExactName := func(b *SideBet) bool { return b.PayTable.Name == name }
	byName := func(b *SideBet) bool { return isNamed(b.PayTable.Name) }
	byBet := func(b *SideBet) bool { return bare == "" || isNamed(b.PayTable.Bet) }
	// In a history that shows envy being paid, Fortune is the one that pays it.
	withEnvy := func(b *SideBet) bool { return len(h.Envy) > 0 && b.HasEnvy() && isNamed(b.PayTable.Bet) }
	for _, fitting := range [][]*SideBet{
		those(offered, byExactName), those(offered, byName), those(offered, byBet), those(shipped, withEnvy), those(shipped, byName),
	} {
		if len(fitting) == 1 {
			return fitting[0]
		}
	}
	return nil
}

func those(bets []*SideBet, fits func(*SideBet) bool) []*SideBet {
	return slices.DeleteFunc(slices.Clone(bets), func(b *SideBet) bool { return !fits(b) })
}

func (h *History) readPayTable(payTable paigow.PayTable) *SideBet {
	key := fmt.Sprintf("%#v", payTable)
	if h.sideBets[key] == nil {
		bet, _ := sidebet.New(payTable) // the house's own were checked with its rules
		h.sideBets[key] = &SideBet{bet, payTable}
	}
	return h.sideBets[key]
}
