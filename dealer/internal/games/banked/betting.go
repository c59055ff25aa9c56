package banked

import (
	"slices"
	"time"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer/internal/refusal"
	"github.com/paigow/paigow/dealer/internal/table"
	"github.com/paigow/paigow/paigow"
	"github.com/paigow/paigow/paigow/phrase"
)

func (r *round[H, S]) checkBetsOpen() error {
	switch r.phase {
	case betting:
		return nil
	case offering:
		return refusal.IllegalMove.Errorf("bets open once seat %d has answered the offer of the bank", r.offered())
	default:
		return refusal.IllegalMove.Errorf("betting has closed for this round")
	}
}

func (r *round[H, S]) checkMayBet(position int) error {
	switch err := r.checkBetsOpen(); {
	case err != nil:
		return err
	case r.banker().Has(position):
		return refusal.IllegalMove.Errorf("you hold the bank this round")
	case r.wagers[position] > 0:
		return refusal.IllegalMove.Errorf("you have already bet %s; withdraw it first", r.amount(r.wagers[position]))
	}
	return nil
}

// coversAll says that a player's bank takes no bet that it could not pay. A short co-bank
// would let friends pass the house's money, by pushing, to whichever of them holds a winner.
func (r *round[H, S]) coversAll() bool {
	return r.Banking == paigow.FullCover || r.bank.CoBank && !r.ShortCoBank
}

// room is the largest bet that the table and the bank would take.
func (r *round[H, S]) room() paigow.Cents {
	if r.banker() == 0 || !r.coversAll() {
		return r.maxWager
	}
	return min(r.coverLeft(), r.maxWager)
}

// coverLeft is what a player's bank has beyond the bets so far. It is below zero if a short bank has taken more.
func (r *round[H, S]) coverLeft() paigow.Cents {
	left := r.bank.Cover()
	for _, wager := range r.wagers {
		left -= wager
	}
	return left
}

func (h *house) checkLimits(what string, amount, least, most paigow.Cents) error {
	name := phrase.Term("amount", what)
	switch {
	case amount < least:
		return refusal.WagerOutOfLimits.Errorf("%s %s is below this table's minimum of %s", name, h.amount(amount), h.amount(least))
	case amount > most:
		return refusal.WagerOutOfLimits.Errorf("%s %s is above this table's maximum of %s", name, h.amount(amount), h.amount(most))
	}
	return refusal.WagerOutOfLimits.Wrap(h.CheckWhole(what, amount))
}

func (r *round[H, S]) bet(position int, bet *pb.Bet, now time.Time, effect *table.Effect) error {
	if err := r.checkMayBet(position); err != nil {
		return err
	}
	wager := paigow.Cents(bet.GetWagerCents())
	if err := r.checkLimits("wager", wager, r.minWager, r.maxWager); err != nil {
		return err
	}
	if room := r.room(); room < r.minWager {
		return refusal.BankCannotCover.Errorf("the bank has %s left to cover bets, which is below the minimum of %s", r.amount(room),
			r.amount(r.minWager))
	} else if wager > room {
		return refusal.BankCannotCover.Errorf("the bank cannot cover %s; %s would do", r.amount(wager), r.amount(room))
	}
	sideBets, err := r.readSideBets(bet.GetSideBets())
	if err != nil {
		return err
	}

	r.wagers[position], r.sideBets[position] = wager, sideBets
	r.satOut &^= table.Only(position)
	if r.deadline.IsZero() {
		r.deadline = now.Add(r.betTime)
	}
	effect.Stake(position, r.escrowed(position))
	effect.Move = &pb.Move{Kind: &pb.Move_Bet{Bet: &pb.Bet{WagerCents: int64(wager), SideBets: sideBets}}}
	return nil
}

func (r *round[H, S]) readSideBets(asked []*pb.SideBet) (sideBets []*pb.SideBet, _ error) {
	for _, bet := range asked {
		name := bet.GetPayTable()
		if _, offered := r.payTable(name); !offered {
			return nil, refusal.Invalid.Errorf("there is no side bet %q at this table; its side bets are: %s", name, r.house.sideBets)
		}
		if slices.ContainsFunc(sideBets, func(earlier *pb.SideBet) bool { return earlier.GetPayTable() == name }) {
			return nil, refusal.Invalid.Errorf("side bet %s is given twice", name)
		}
		if err := r.checkLimits("side bet", paigow.Cents(bet.GetWagerCents()), r.minSideBet, r.maxSideBet); err != nil {
			return nil, err
		}
		sideBets = append(sideBets, &pb.SideBet{PayTable: name, WagerCents: bet.GetWagerCents()})
	}
	return sideBets, nil
}

func (h *house) payTable(name string) (payTable, bool) {
	for _, offered := range h.payTables {
		if offered.Name == name {
			return offered, true
		}
	}
	return payTable{}, false
}

// escrowed is all that a bettor has in escrow.
func (r *round[H, S]) escrowed(position int) int64 {
	total := int64(r.wagers[position] + r.Fee)
	for _, bet := range r.sideBets[position] {
		total += bet.GetWagerCents()
	}
	return total
}

func (r *round[H, S]) sitOut(position int, effect *table.Effect) error {
	if err := r.checkMayBet(position); err != nil {
		return err
	}
	if r.satOut.Has(position) {
		return refusal.IllegalMove.Errorf("you are already sitting out")
	}
	r.satOut |= table.Only(position)
	effect.Move = sitOutMove
	return nil
}

func (r *round[H, S]) checkMayWithdraw(position int) error {
	switch err := r.checkBetsOpen(); {
	case err != nil:
		return err
	case r.banker().Has(position) && r.bettors() != 0:
		return refusal.IllegalMove.Errorf("the bank cannot be withdrawn once bets are in")
	case !(r.banker() | r.bettors()).Has(position):
		return refusal.IllegalMove.Errorf("you have no bet to withdraw")
	}
	return nil
}

func (r *round[H, S]) withdraw(position int, effect *table.Effect) error {
	if err := r.checkMayWithdraw(position); err != nil {
		return err
	}
	r.returnBet(position, effect)
	if r.banker().Has(position) {
		r.returnBank(effect)
	}
	effect.Move = withdrawMove
	return nil
}

func (r *round[H, S]) returnBet(position int, effect *table.Effect) {
	if r.wagers[position] > 0 {
		effect.Stake(position, -r.escrowed(position))
		r.wagers[position], r.sideBets[position] = 0, nil
	}
}

func (r *round[H, S]) returnAll(effect *table.Effect) {
	for position := range r.bettors().All() {
		r.returnBet(position, effect)
	}
	r.returnBank(effect)
}

// closeBetting deals, once there is a bet and everyone has bet or sat out.
func (r *round[H, S]) closeBetting(command table.Command, effect *table.Effect) (err error) {
	if r.bettors() == 0 {
		bankerLeft := r.banker()&^r.seated != 0
		if nobodyPlays := r.awaited() == 0 && r.wagers[paigow.House] == 0; bankerLeft || nobodyPlays {
			r.returnBank(effect)
		}
		if r.banker() == 0 {
			r.deadline = time.Time{}
			return nil
		}
	}
	if r.awaited() != 0 {
		return nil
	}

	if r.deal, err = r.kit.Shuffle(command.Shuffle(r.bettors()|r.banker()), r.bank.Position, r.delivery); err != nil {
		return err
	}
	r.phase, r.deadline = setting, command.Time.Add(r.setTime)
	r.setByWay(paigow.House)
	if r.bank.CoBank {
		r.setByWay(r.bank.Position)
	}
	return nil
}
