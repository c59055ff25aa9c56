// Package odds prices side bets exactly, for tiles and for poker. Package advice has the odds of the main bet.
package odds

import (
	"math"
	"slices"

	"github.com/paigow/paigow/paigow"
	"github.com/paigow/paigow/paigow/poker"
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
	// Counts are of holdings. A push is one that makes a line that returns the wager.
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
func Price(table paigow.PayTable) (SideBet, error) {
	bet, err := sidebet.New(table)
	if err != nil {
		return SideBet{}, err
	}
	byLine, holdings := countLines(table, bet)
	var price SideBet
	var paid, squares float64
	for _, line := range bet.Lines() {
		made := byLine[line.Name]
		price.Lines = append(price.Lines, Line{line, made})
		pays := line.Pays.Float64()
		if pays == 0 {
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
	return price, nil
}

// countLines counts the holdings that are paid on each line, by its name, and all that there are.
func countLines(table paigow.PayTable, bet *sidebet.Bet) (byLine map[string]int64, holdings int64) {
	byLine = map[string]int64{}
	if bet.Game() != "poker" {
		for class := range paigow.Class(paigow.ClassCount) {
			line, _ := bet.OnTiles(class.Holding())
			byLine[line.Name] += int64(class.Size())
		}
		return byLine, paigow.HoldingCount
	}
	sameName := func(own sidebet.Line, usual poker.FortuneLine) bool { return own.Name == usual.Name }
	if table.Bet == "fortune" && slices.EqualFunc(bet.Lines(), poker.FortuneLines(), sameName) {
		for _, line := range poker.FortuneLines() {
			byLine[line.Name] = line.Holdings
		}
	} else {
		countCardLines(bet, byLine)
	}
	return byLine, poker.Holdings
}

func countCardLines(bet *sidebet.Bet, counts map[string]int64) {
	count := func(h poker.Holding, holdings int) {
		if line, made := bet.OnCards(h); made {
			counts[line.Name] += int64(holdings)
		}
	}
	lines := poker.FortuneLines()
	royal := lines[slices.IndexFunc(lines, func(line poker.FortuneLine) bool { return line.Name == "royal-flush" })].Makes
	for class := range poker.Class(poker.ClassCount) {
		h := class.Holding()
		if !royal(h) {
			count(h, class.Size())
			continue
		}
		// A royal match is the one line that looks at the suits beside a flush. One time in three, two such cards share one.
		cards := h.Cards()
		idle := slices.DeleteFunc(slices.Clone(cards), func(c poker.Card) bool { return c == poker.Joker || c%4 == 3 })
		if len(idle) != 2 || idle[0]/4 == idle[1]/4 {
			count(h, class.Size())
			continue
		}
		for suit := range poker.Card(3) {
			others := slices.Clone(cards)
			others[slices.Index(cards, idle[0])] = idle[0]/4*4 + suit
			h, _ = poker.NewHolding(others...) // still seven different cards
			count(h, class.Size()/3)
		}
	}
}
