package collusion

import (
	"math/rand/v2"
	"testing"

	"github.com/paigow/paigow/paigow"
)

// Friends who lose to each other on purpose choose among outcomes, so every outcome is tried.
func TestLosingToAFriendTakesNothingFromTheHouse(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for _, options := range []map[string]string{{}, {"commission": "0"}, {"commission-step": "0.25"}} {
		rules, err := paigow.ParseRules(options)
		if err != nil {
			t.Fatal(err)
		}
		houseGain := func(bank paigow.Bank, bets []paigow.Bet) paigow.Cents {
			paid := rules.Settle(bank, random.IntN(paigow.Positions), bets)
			return paid.House + paid.Commission
		}
		for round := range 81 * 50 {
			var bets []paigow.Bet
			var total paigow.Cents
			for outcomes, i := round, 0; i < 4; outcomes, i = outcomes/3, i+1 {
				bet := paigow.Bet{
					Position: []int{paigow.House, 2, 3, 4}[i], Wager: 1 + paigow.Cents(random.IntN(500_00)),
					Outcome: paigow.Outcome(outcomes%3 - 1),
				}
				bets = append(bets, bet)
				total = total + bet.Wager
			}
			friends, covering := bets[1:], paigow.Bank{Position: 1, Stake: total}

			if got, alone := houseGain(covering, bets), houseGain(covering, bets[:1]); got < alone {
				t.Fatalf("%v, full cover: the house gains %s from %v, and %s from the banker alone", options, got, bets, alone)
			}
			if got := houseGain(paigow.Bank{Position: 1, Stake: 1 + paigow.Cents(random.Int64N(int64(total)))}, friends); got < 0 {
				t.Fatalf("%v, short bank: the house gains %s from %v", options, got, friends)
			}
			covering.CoBank = true
			if got, own := houseGain(covering, friends), houseGain(paigow.Bank{}, friends); 2*got < own-1 { // less the odd cent
				t.Fatalf("%v, co-bank: the house gains %s from %v, and %s when it banks them itself", options, got, friends, own)
			}
		}
	}
}
