package odds

import (
	"math"
	"slices"

	"github.com/paigow/paigow/paigow"
	"github.com/paigow/paigow/paigow/poker"
	"github.com/paigow/paigow/paigow/sidebet"
)

// A SideBet is the exact worth of a pay table.
type SideBet struct {
	// Lines are in the order that they are tried.
	Lines []Line
	// Wins are the holdings that make a line that pays, out of Holdings.
	Wins, Holdings int64
	// HouseEdge and StandardDeviation are fractions of the wager, with no rounding to the cent.
	HouseEdge, StandardDeviation float64
	// Pushes are the holdings that make a line that returns the wager.
	Pushes int64
	// Payouts are what each of Lines pays, exactly.
	Payouts []sidebet.Payout
}

// A Line is one line of a pay table, and the holdings whose best line it is.
// Pays is to 1, less any fraction.
type Line struct {
	Name           string
	Pays, Holdings int64
}

// Price checks a pay table for tiles or poker, and prices it over every holding.
func Price(table paigow.PayTable) (SideBet, error) {
	bet, err := sidebet.New(table)
	if err != nil {
		return SideBet{}, err
	}
	price, counts := SideBet{Holdings: poker.Holdings}, map[string]int64{}
	switch {
	case bet.Game() != "poker":
		price.Holdings = paigow.HoldingCount
		for class := range paigow.Class(paigow.ClassCount) {
			line, _ := bet.OnTiles(class.Holding())
			counts[line.Name] += int64(class.Size())
		}
	case poker.ValidatePayTable(table) == nil: // the usual lines, whose counts are known
		for _, line := range poker.FortuneLines() {
			counts[line.Name] = line.Holdings
		}
	default:
		countCardLines(bet, counts)
	}

	lost := price.Holdings
	var paid, squares float64
	for _, line := range bet.Lines() {
		holdings, pays := counts[line.Name], line.Pays.Float64()
		price.Lines, price.Payouts = append(price.Lines, Line{line.Name, int64(pays), holdings}), append(price.Payouts, line.Pays)
		if pays == 0 {
			price.Pushes += holdings
		} else {
			price.Wins += holdings
		}
		lost, paid, squares = lost-holdings, paid+float64(holdings)*pays, squares+float64(holdings)*pays*pays
	}
	price.HouseEdge = (float64(lost) - paid) / float64(price.Holdings)
	price.StandardDeviation = math.Sqrt(max(0, (squares+float64(lost))/float64(price.Holdings)-price.HouseEdge*price.HouseEdge))
	return price, nil
}

func countCardLines(bet *sidebet.Bet, counts map[string]int64) {
	count := func(h poker.Holding, holdings int) {
		if line, made := bet.OnCards(h); made {
			counts[line.Name] += int64(holdings)
		}
	}
	royal := poker.MakesFortuneLine("royal-flush")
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
