package advice

import (
	"github.com/paigow/paigow/paigow"
	"github.com/paigow/paigow/paigow/odds"
	"github.com/paigow/paigow/paigow/sidebet"
)

// A SideBet is a pay table, priced over every holding.
type SideBet struct {
	Bet *sidebet.Bet
	// Lines are in the order that they are tried.
	Lines []PricedLine
	// Counts are of holdings.
	odds.Counts
	// HouseEdge and StandardDeviation are fractions of the wager, with no rounding to the cent.
	HouseEdge, StandardDeviation float64
}

// A PricedLine is one line of a side bet.
type PricedLine struct {
	odds.Line
	// Chance is its share of all holdings, and Return is what it adds to the player's mean gain on a wager of one.
	Chance, Return float64
}

// Price checks and prices a pay table of either game.
func Price(table paigow.PayTable) (SideBet, error) {
	bet, err := sidebet.New(table)
	if err != nil {
		return SideBet{}, err
	}
	price, err := odds.Price(table)
	if err != nil {
		return SideBet{}, err
	}
	priced := SideBet{Bet: bet, Counts: price.Counts, HouseEdge: price.HouseEdge, StandardDeviation: price.StandardDeviation}
	for _, line := range price.Lines {
		chance := float64(line.Holdings) / float64(price.Deals())
		priced.Lines = append(priced.Lines, PricedLine{Line: line, Chance: chance, Return: chance * line.Pays.Float64()})
	}
	return priced, nil
}
