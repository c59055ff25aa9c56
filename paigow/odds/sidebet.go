package odds

import (
	"fmt"
	"math"

	"github.com/paigow/paigow/paigow"
	"github.com/paigow/paigow/paigow/poker"
)

// A SideBet is the exact worth of a pay table.
type SideBet struct {
	// Lines are best first.
	Lines []Line
	// Wins are the holdings that make a line, out of Holdings.
	Wins, Holdings int64
	// HouseEdge and StandardDeviation are fractions of the wager.
	HouseEdge, StandardDeviation float64
}

// A Line is one line of a pay table, and the holdings whose best line it is.
type Line struct {
	Name           string
	Pays, Holdings int64
}

// Price checks a pay table for tiles or poker, and prices it over every holding.
func Price(table paigow.PayTable) (SideBet, error) {
	var bet SideBet
	var err error
	switch table.Bet {
	case poker.FortuneBet:
		bet.Holdings, err = poker.Holdings, poker.ValidatePayTable(table)
		for _, line := range poker.FortuneLines() {
			bet.Lines = append(bet.Lines, Line{line.Name, table.Pays[line.Name], line.Holdings})
		}
	case paigow.PairFortunes, paigow.Bonanza:
		bet.Holdings, err = paigow.HoldingCount, table.Validate()
		counts := map[string]int64{}
		for class := range paigow.Class(paigow.ClassCount) {
			line, _ := table.Line(class.Holding())
			counts[line] += int64(class.Size())
		}
		for _, name := range table.Lines() {
			bet.Lines = append(bet.Lines, Line{name, table.Pays[name], counts[name]})
		}
	default:
		err = fmt.Errorf("bet %.40q is not one of %s, %s, %s", table.Bet, paigow.PairFortunes, paigow.Bonanza, poker.FortuneBet)
	}
	if err != nil {
		return SideBet{}, err
	}

	var paid, squares int64
	for _, line := range bet.Lines {
		bet.Wins += line.Holdings
		paid += line.Holdings * line.Pays
		squares += line.Holdings * line.Pays * line.Pays
	}
	lost := bet.Holdings - bet.Wins
	bet.HouseEdge = float64(lost-paid) / float64(bet.Holdings)
	bet.StandardDeviation = math.Sqrt(float64(squares+lost)/float64(bet.Holdings) - bet.HouseEdge*bet.HouseEdge)
	return bet, nil
}
