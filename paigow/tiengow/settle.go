package tiengow

import "github.com/paigow/paigow/paigow"

const (
	par           = 4 // the stacks at which a loser pays nothing
	noStacks      = 5 // what a loser with none pays
	supremeBonus  = 2
	supremeFinish = 2
	halfSweep     = 2
	fullSweep     = 4
)

// A Finish is a way of taking the last trick that multiplies what the losers pay. Any other is "".
type Finish string

// The finishes.
const (
	SupremeFinish Finish = "supreme" // a led Gee Joon, or the civil supreme
	LowestFinish  Finish = "lowest"  // a led 1-2, or with the civil supreme a led 1-5
	QuartetFinish Finish = "quartet"
	Capture       Finish = "capture"
)

// A Sweep is a way of having all eight stacks. Without them it is "".
type Sweep string

// The sweeps. The last four are dealt wins.
const (
	HalfSweep     Sweep = "half" // the last play was a single tile that might have been beaten
	FullSweep     Sweep = "full"
	OneRedPip     Sweep = "one-red-pip"
	SevenMilitary Sweep = "seven-military"
	NoRedPip      Sweep = "no-red-pip"
	EightMilitary Sweep = "eight-military"
)

// A Payment is what one seat pays another: Base times three factors, each 1 where it does not apply.
type Payment struct {
	From, To int
	// Trick is the trick, from 1, for which this is a bonus. Otherwise it is 0, and
	// this settles the stacks of Loser, who is neither payer nor payee if a captured seat pays for them.
	Trick, Loser              int
	Base, Finish, Sweep, Bank int
}

// Units is the amount.
func (p Payment) Units() int { return p.Base * p.Finish * p.Sweep * p.Bank }

// A Result is a finished deal, with nothing hidden. Its arrays are by seat, from seat 1.
type Result struct {
	Bank, NextBank Bank
	Dealt          [Seats][]paigow.Tile
	Tricks         []Trick
	Stacks         [Seats]int
	Winner         int
	Finish         Finish
	Sweep          Sweep
	// Payments are the bonuses, and then one for each loser, even one at par.
	Payments []Payment
	// Net is what those come to. It sums to zero.
	Net [Seats]int
}

// Result is how the deal ended, if it has.
func (d *Deal) Result() (_ Result, over bool) {
	if d.winner == 0 {
		return Result{}, false
	}
	end := d.ending()
	result := Result{
		Bank: d.bank, NextBank: d.rules.nextBank(d.bank, d.winner), Tricks: d.View(0).Tricks, Stacks: d.stacks,
		Winner: d.winner, Finish: end.finish, Sweep: end.sweep, Payments: d.rules.settle(end, d.bonuses(nil)),
	}
	result.Net = net(result.Payments)
	for i, hand := range d.dealt {
		result.Dealt[i] = listed(hand)
	}
	return result, true
}

func net(payments []Payment) (units [Seats]int) {
	for _, p := range payments {
		units[p.From-1] -= p.Units()
		units[p.To-1] += p.Units()
	}
	return units
}

// between is the factor on a payment between two seats.
func (b Bank) between(one, other int) int {
	if b.Seat == one || b.Seat == other {
		return b.Factor
	}
	return 1
}

// bonuses appends those of the tricks taken so far. The last trick has a finish instead.
func (d *Deal) bonuses(payments []Payment) []Payment {
	for i := range d.taken {
		switch t := &d.tricks[i]; {
		case d.winner != 0 && i == d.taken-1:
		case d.rules.isSupreme(t.lead.tiles):
			payments = d.bank.bonus(i+1, t.holder, supremeBonus, payments)
		case t.lead.kind == Quartet:
			payments = d.bank.bonus(i+1, t.holder, d.rules.quartetBonus, payments)
		}
	}
	return payments
}

func (b Bank) bonus(trick, taker, base int, payments []Payment) []Payment {
	for seat := 1; seat <= Seats; seat++ {
		if seat != taker {
			payments = append(payments,
				Payment{From: seat, To: taker, Trick: trick, Base: base, Finish: 1, Sweep: 1, Bank: b.between(seat, taker)})
		}
	}
	return payments
}

// An ending is all that the last settlement depends on.
type ending struct {
	bank               Bank
	stacks             [Seats]int
	winner, lastLeader int
	finish             Finish
	sweep              Sweep
}

func (d *Deal) ending() ending {
	end := ending{bank: d.bank, stacks: d.stacks, winner: d.winner, sweep: d.dealtWin}
	if d.dealtWin != "" {
		return end
	}
	last := &d.tricks[d.taken-1]
	captors := d.rules.captors(last.lead.tiles)
	stood := last.holder == last.leader
	end.lastLeader = last.leader
	switch {
	case last.lead.kind == Quartet:
		end.finish = QuartetFinish
	case stood && d.rules.isSupreme(last.lead.tiles):
		end.finish = SupremeFinish
	case stood && captors != 0:
		end.finish = LowestFinish
	case d.rules.capture != 0 && last.best.tiles&captors != 0:
		end.finish = Capture
	}
	if d.stacks[d.winner-1] == HandSize {
		end.sweep = HalfSweep
		if last.size > 1 || end.finish == LowestFinish || d.bettersShown(last.best) {
			end.sweep = FullSweep
		}
	}
	return end
}

// bettersShown reports whether every tile that beats a single has been played face up.
func (d *Deal) bettersShown(single *Combination) bool {
	var unshown paigow.TileSet
	for _, c := range ofKind[single.kind] {
		if c.rank < single.rank {
			unshown |= c.tiles
		}
	}
	for _, t := range d.tricks {
		for _, p := range t.plays {
			if !p.faceDown {
				unshown &^= p.tiles
			}
		}
	}
	return unshown == 0
}

// settle appends each loser's payment.
func (r Rules) settle(end ending, payments []Payment) []Payment {
	for loser := 1; loser <= Seats; loser++ {
		p := Payment{From: loser, To: end.winner, Loser: loser, Finish: 1, Sweep: 1, Bank: 1}
		switch stacks := end.stacks[loser-1]; {
		case loser == end.winner:
			continue
		case stacks < par:
			p.Base = par - stacks
			p.Finish = r.finishFactor(end.finish)
			p.Sweep = end.sweep.factor()
			p.Bank = end.bank.between(loser, end.winner)
			if stacks == 0 {
				p.Base = noStacks
			}
			if end.finish == Capture {
				p.From = end.lastLeader
			}
		case stacks > par:
			p.From = end.winner
			p.To = loser
			p.Base = stacks - par
			if end.winner == end.bank.Seat {
				p.Bank = end.bank.Factor
			}
			if r.overParFinish {
				p.Finish = r.finishFactor(end.finish)
			}
		}
		payments = append(payments, p)
	}
	return payments
}

func (r Rules) finishFactor(finish Finish) int {
	switch finish {
	case SupremeFinish, LowestFinish:
		return supremeFinish
	case QuartetFinish:
		return r.quartetFinish
	case Capture:
		return r.capture
	default:
		return 1
	}
}

func (s Sweep) factor() int {
	switch s {
	case HalfSweep, OneRedPip, SevenMilitary:
		return halfSweep
	case FullSweep, NoRedPip, EightMilitary:
		return fullSweep
	default:
		return 1
	}
}
