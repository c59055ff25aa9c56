// Package odds prices side bets exactly, for tiles and for poker. Package advice has the odds of the main bet.
package odds

import (
	"math"

	"github.com/paigow/paigow/paigow"
	"github.com/paigow/paigow/paigow/sidebet"
)

// Counts are deals or holdings, by the player's outcome.
type Counts struct{ Wins, Pushes, Losses int64 }

// Deals is the number counted.
func (c Counts) Deals() int64 { return c.Wins + c.Pushes + c.Losses }

// A SideBet is the exact worth of a pay table.
type SideBet struct {
	// Lines are in the order that they are tried.
	Lines []Line
	// Counts are of holdings, or of deals for a bet on both the player's hand and the banker's.
	// A push is one that makes a line that returns the wager.
	Counts
	// HouseEdge and StandardDeviation are fractions of the wager, with no rounding to the cent.
	HouseEdge, StandardDeviation float64
}

// A Line is one line of a pay table, and the holdings whose first line it is.
type Line struct {
	sidebet.Line
	Holdings int64
}

// Price checks a pay table for tiles or poker, and prices it over every holding. A long one on cards can take seconds.
// The price is for a lone player and an empty meter: package advice counts envy and progressives.
func Price(table paigow.PayTable) (SideBet, error) {
	bet, err := sidebet.New(table)
	if err != nil {
		return SideBet{}, err
	}
	return Of(bet, 0), nil
}

// Of prices a bet for a lone player. A progressive's meter holds so many wagers.
func Of(bet *sidebet.Bet, meter float64) SideBet {
	byLine, holdings := bet.Count()
	var price SideBet
	var paid, squares float64
	for i, line := range bet.Lines() {
		made := byLine[i]
		price.Lines = append(price.Lines, Line{line, made})
		pays := line.Pays.Gain(meter)
		if line.Pays.Win == 0 {
			price.Pushes += made
		} else {
			price.Wins += made
		}
		paid += float64(made) * pays
		squares += float64(made) * pays * pays
	}
	price.Losses = holdings - price.Wins - price.Pushes
	price.HouseEdge = (float64(price.Losses) - paid) / float64(holdings)
	meanSquare := (squares + float64(price.Losses)) / float64(holdings)
	price.StandardDeviation = math.Sqrt(max(0, meanSquare-price.HouseEdge*price.HouseEdge))
	return price
}
