package paigow

import (
	"cmp"
	"slices"
)

// Outcome is how a player's two hands fared against the banker's.
type Outcome int8

// An outcome's value is what it pays on a wager of one, before commission.
const (
	Lose Outcome = -1
	Push Outcome = 0
	Win  Outcome = 1
)

// String is "win", "push" or "lose".
func (o Outcome) String() string {
	switch o {
	case Win:
		return "win"
	case Lose:
		return "lose"
	default:
		return "push"
	}
}

// House is the house's position at the table.
const House = 0

// A Bank is who covers a round's bets. The zero Bank is the house's, which has no limit.
type Bank struct {
	Position int
	// Stake is what a player who banks has put up.
	Stake Cents
	// CoBank has the house match that stake and take half of the result.
	CoBank bool
}

// Cover is the most that a player's bank can pay out.
func (b Bank) Cover() Cents {
	if b.CoBank {
		return 2 * b.Stake
	}
	return b.Stake
}

// A Bet is one hand's wager against the bank, and how it fared.
// A bet at position House is the house's own, against a player who banks.
type Bet struct {
	Position int
	Wager    Cents
	Outcome  Outcome
}

// A Payout is what one position gained or lost. A flat fee counts as commission.
type Payout struct {
	Position int
	// Action is the part of the wager that the bank covered.
	Action     Cents
	Commission Cents
	// Net is the gain after commission, negative on a loss.
	Net Cents
}

// A Settlement is the end of a round. The players' nets, a player banker's
// net, House and Commission sum to zero.
type Settlement struct {
	// Payouts are in the order of the bets.
	Payouts []Payout
	// Banker is the result of a player who banked, and zero when the house did.
	Banker Payout
	// House is the house's gain from banking, co-banking or playing a hand.
	House Cents
	// Commission is all the commission that was paid.
	Commission Cents
}

// Charge is what the house takes from a player's hand that gained or lost this much.
func (r Rules) Charge(gain Cents) Cents { return r.Commission.On(gain) + r.Fee }

// Settle pays the bets of one round. First is the position that got the first
// hand: a short bank settles counterclockwise from there until its stake is used up.
func (r Rules) Settle(bank Bank, first int, bets []Bet) Settlement {
	settlement := Settlement{Payouts: make([]Payout, len(bets))}
	var bankGain Cents
	cover := bank.Cover()
	for _, i := range settlingOrder(first, bets) {
		bet := bets[i]
		action := bet.Wager
		if bank.Position != House {
			action = min(action, cover)
			if bet.Outcome != Push {
				cover -= action
			}
		}
		gain := action * Cents(bet.Outcome)
		bankGain -= gain
		settlement.Payouts[i] = settlement.pay(r, bet.Position, gain)
		settlement.Payouts[i].Action = action
	}

	if bank.CoBank {
		// The odd cent, won or lost, stays with the house.
		half := (bankGain / 2).Truncate(r.Unit())
		settlement.House += bankGain - half
		bankGain = half
	}
	if banker := settlement.pay(r, bank.Position, bankGain); bank.Position != House {
		settlement.Banker = banker
	}
	return settlement
}

// pay books a position's gain. Everyone but the house is charged for it.
func (s *Settlement) pay(rules Rules, position int, gain Cents) Payout {
	if position == House {
		s.House += gain
		return Payout{Net: gain}
	}
	taken := rules.Charge(gain)
	s.Commission += taken
	return Payout{Position: position, Commission: taken, Net: gain - taken}
}

// settlingOrder lists the bets' indexes counterclockwise from first.
func settlingOrder(first int, bets []Bet) []int {
	const lap = 8
	order := make([]int, len(bets))
	for i := range order {
		order[i] = i
	}
	slices.SortFunc(order, func(a, b int) int {
		return cmp.Compare((bets[a].Position-first+lap)%lap, (bets[b].Position-first+lap)%lap)
	})
	return order
}
