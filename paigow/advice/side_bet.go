package advice

import (
	"cmp"
	"fmt"
	"math"

	"github.com/paigow/paigow/paigow"
	"github.com/paigow/paigow/paigow/odds"
	"github.com/paigow/paigow/paigow/sidebet"
)

// UsualSideWager is what a side bet is priced on, if no wager is given and its envy asks for none.
const UsualSideWager paigow.Cents = 5_00

// SideBetTerms are what envy and a progressive depend on. The zero value is a lone player and an empty meter.
type SideBetTerms struct {
	// Seats counts the players who are dealt in, the bettor among them and a banker not.
	Seats int
	// Wager is by default the least that earns envy, or else [UsualSideWager].
	Wager paigow.Cents
	Meter paigow.Cents
}

// A SideBet is a pay table, priced over every holding.
type SideBet struct {
	Bet *sidebet.Bet
	// Terms have their defaults filled in.
	Terms SideBetTerms
	// Lines are in the order that they are tried.
	Lines []PricedLine
	// Counts are of holdings, or of deals for a bet on both the player's hand and the banker's.
	odds.Counts
	// HouseEdge and StandardDeviation are fractions of the wager, with no rounding to the cent.
	// The edge counts envy, and the deviation leaves it out.
	HouseEdge, StandardDeviation float64
	// EdgeBySeats is the house edge with one player, two, and so on up to a full table. It is nil for a bet with no envy.
	EdgeBySeats []float64
	// BreakEvenMeter is where a progressive has no edge, to the nearest cent. It is 0 if the rest of the bet leaves the house none.
	BreakEvenMeter paigow.Cents
	// Remarks are sentences on what the pay table's writer may not have meant.
	Remarks []string
}

// A PricedLine is one line of a side bet.
type PricedLine struct {
	odds.Line
	// Chance is its share of all holdings, and Return is what it adds to the player's mean gain on a wager of one, without envy.
	Chance, Return float64
}

// Price checks and prices a pay table of either game.
func Price(table paigow.PayTable, terms SideBetTerms) (SideBet, error) {
	bet, err := sidebet.New(table)
	if err != nil {
		return SideBet{}, err
	}
	terms.Seats = cmp.Or(terms.Seats, 1)
	terms.Wager = cmp.Or(terms.Wager, bet.EnvyFrom(), UsualSideWager)
	if err := terms.check(bet); err != nil {
		return SideBet{}, err
	}

	wager := float64(terms.Wager)
	meter := float64(terms.Meter) / wager
	price := odds.Of(bet, meter)
	priced := SideBet{
		Bet: bet, Terms: terms, Counts: price.Counts, HouseEdge: price.HouseEdge, StandardDeviation: price.StandardDeviation,
		Remarks: bet.Remarks(),
	}
	// envy is the mean that each other player brings, in wagers, and meterPaid is the mean share of the meter that is won.
	var envy, meterPaid float64
	for _, line := range price.Lines {
		chance := float64(line.Holdings) / float64(price.Deals())
		priced.Lines = append(priced.Lines, PricedLine{Line: line, Chance: chance, Return: chance * line.Pays.Gain(meter)})
		meterPaid += chance * line.Pays.Meter.Float64()
		if bet.EarnsEnvy(terms.Wager) {
			envy += chance * float64(line.Envy) / wager
		}
	}

	if bet.HasEnvy() {
		for others := range mostSeats(bet) {
			priced.EdgeBySeats = append(priced.EdgeBySeats, price.HouseEdge-float64(others)*envy)
		}
		priced.HouseEdge = priced.EdgeBySeats[terms.Seats-1]
	}
	if meterPaid > 0 {
		breakEven := math.Round(wager * (meter + priced.HouseEdge/meterPaid))
		if breakEven >= math.MaxInt64 {
			return SideBet{}, fmt.Errorf("%s pays so little of its meter that no meter would break even", bet.Name())
		}
		priced.BreakEvenMeter = paigow.Cents(max(0, breakEven))
	}
	return priced, nil
}

func mostSeats(bet *sidebet.Bet) int { return Game(bet.Game()).seats() }

func (t SideBetTerms) check(bet *sidebet.Bet) error {
	switch {
	case t.Seats < 1 || t.Seats > mostSeats(bet):
		return fmt.Errorf("a table of %s has 1 to %d seats, not %d", bet.Game(), mostSeats(bet), t.Seats)
	case t.Wager < 1 || t.Wager > paigow.MaxWager:
		return fmt.Errorf("a wager is from 0.01 to %v, not %v", paigow.MaxWager, t.Wager)
	case t.Meter < 0 || t.Meter > sidebet.MaxMeter:
		return fmt.Errorf("a meter is from 0.00 to %v, not %v", sidebet.MaxMeter, t.Meter)
	case t.Meter > 0 && !bet.IsProgressive():
		return fmt.Errorf("%s has no line that pays from a meter", bet.Name())
	}
	return nil
}
