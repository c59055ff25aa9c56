package poker

import (
	"fmt"

	"github.com/paigow/paigow/paigow"
)

// FortuneBet is the Fortune side bet, as [paigow.PayTable.Bet] names it.
const FortuneBet = "fortune"

// FortunePayTable returns the usual pay table, which is named after the bet.
// Under any table, a holding is paid what Pays gives for the Name of its [Fortune] line.
func FortunePayTable() paigow.PayTable {
	table := paigow.PayTable{Name: FortuneBet, Bet: FortuneBet, Pays: map[string]int64{}}
	for _, line := range FortuneLines() {
		table.Pays[line.Name] = line.Pays
	}
	return table
}

// ValidatePayTable checks a house's own pay table for the Fortune bet.
func ValidatePayTable(table paigow.PayTable) error {
	if table.Bet != FortuneBet {
		return fmt.Errorf("%.40q is not a side bet on poker: the only one is %s", table.Bet, FortuneBet)
	}
	var names []string
	for _, line := range FortuneLines() {
		names = append(names, line.Name)
	}
	return table.ValidateLines(names)
}
