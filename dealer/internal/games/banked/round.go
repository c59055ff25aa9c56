package banked

import (
	"errors"
	"time"

	"google.golang.org/protobuf/proto"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer/internal/refusal"
	"github.com/paigow/paigow/dealer/internal/table"
	"github.com/paigow/paigow/internal/messages"
	"github.com/paigow/paigow/paigow"
	"github.com/paigow/paigow/paigow/phrase"
)

const (
	offering      = pb.BankedPhase_BANKED_PHASE_OFFERING
	betting       = pb.BankedPhase_BANKED_PHASE_BETTING
	setting       = pb.BankedPhase_BANKED_PHASE_SETTING
	bankerSetting = pb.BankedPhase_BANKED_PHASE_BANKER_SETTING
	settled       = pb.BankedPhase_BANKED_PHASE_UNSPECIFIED // no view is taken of a round that is over
)

type game[H, S any] struct {
	house
	kit kit[H, S]
}

func (g *game[H, S]) Terms() table.Terms {
	return table.Terms{
		Seats: g.seats, MinWager: int64(g.minWager), MaxWager: int64(g.maxWager), Unit: int64(g.Unit()),
		Idle: g.idle, Turn: g.setTime, Alone: g.alone, Shortest: g.shortest,
	}
}

type round[H, S any] struct {
	*game[H, S]
	phase    pb.BankedPhase
	deadline time.Time
	seated   table.Positions

	// The rotation of the bank. The candidates have not yet declined it this round.
	lastWagers [paigow.Positions]paigow.Cents
	lastOffer  int
	candidates table.Positions

	bank     paigow.Bank
	delivery string
	// The house has a wager at position 0 when it plays against a banker.
	wagers   [paigow.Positions]paigow.Cents
	sideBets [paigow.Positions][]*pb.SideBet
	satOut   table.Positions

	deal[H]
	settings [paigow.Positions]S
	set      table.Positions
}

func (g *game[H, S]) Open(carry *pb.Carry, seated table.Positions, now time.Time) table.Round {
	carried := carry.GetBanked()
	r := &round[H, S]{game: g, phase: betting, seated: seated, lastOffer: int(carried.GetLastOffer()), delivery: g.kit.Deliveries()[0]}
	for position := range seated.All() {
		r.lastWagers[position] = paigow.Cents(carried.GetLastWagerCents()[int32(position)])
		if r.lastWagers[position] > 0 && carried.GetOfferDue() && g.Banking != paigow.HouseBanks {
			r.candidates |= table.Only(position)
		}
	}
	r.offerNext(now)
	return r
}

func (r *round[H, S]) Apply(command table.Command) (effect table.Effect, err error) {
	switch {
	case command.Void:
		r.returnAll(&effect)
		return effect, nil
	case command.Move == nil:
		r.reseat(command, &effect)
	default:
		if err := r.move(command, &effect); err != nil {
			return table.Effect{}, err
		}
	}
	return effect, r.advance(command, &effect)
}

func (r *round[H, S]) move(command table.Command, effect *table.Effect) error {
	position := command.Position
	if command.Mover != pb.Mover_MOVER_PLAYER && !proto.Equal(command.Move, r.absentMove()) {
		return errors.New("the dealer may only pass the bank, sit out or set the house way for a player")
	}
	switch move := command.Move.GetKind().(type) {
	case *pb.Move_TakeBank:
		return r.takeBank(position, move.TakeBank, command.Time, effect)
	case *pb.Move_PassBank:
		return r.passBank(position, command.Time, effect)
	case *pb.Move_Bet:
		return r.bet(position, move.Bet, command.Time, effect)
	case *pb.Move_SitOut:
		return r.sitOut(position, effect)
	case *pb.Move_Withdraw:
		return r.withdraw(position, effect)
	case *pb.Move_SetHands:
		return r.setHands(position, move.SetHands, effect)
	case *pb.Move_HouseWay:
		return r.setHouseWay(position, effect)
	default:
		return refusal.IllegalMove.Errorf("that is another game's move; here players bet and set hands")
	}
}

// reseat takes note of who has come and gone.
func (r *round[H, S]) reseat(command table.Command, effect *table.Effect) {
	offered := r.offered()
	for position := range (r.seated &^ command.Seated).All() {
		r.lastWagers[position] = 0
		r.candidates &^= table.Only(position)
		r.satOut &^= table.Only(position)
		if r.phase == betting {
			r.returnBet(position, effect)
		}
	}
	r.seated = command.Seated
	if r.phase == offering && (r.offered() != offered || !r.worthBanking()) {
		r.offerNext(command.Time)
	}
}

// advance moves on through every phase that waits for nobody.
func (r *round[H, S]) advance(command table.Command, effect *table.Effect) error {
	if r.phase == betting {
		if err := r.closeBetting(command, effect); err != nil {
			return err
		}
	}
	if r.phase == setting && r.awaited() == 0 {
		r.phase, r.deadline = bankerSetting, command.Time.Add(r.setTime)
	}
	if r.phase == bankerSetting && r.awaited() == 0 {
		r.settle(effect)
	}
	return nil
}

// bettors are the players who have bet.
func (r *round[H, S]) bettors() (bettors table.Positions) {
	for position := 1; position < len(r.wagers); position++ {
		if r.wagers[position] > 0 {
			bettors |= table.Only(position)
		}
	}
	return bettors
}

// banker is the player who banks, if one does.
func (r *round[H, S]) banker() table.Positions {
	return table.Only(r.bank.Position) &^ table.Only(paigow.House)
}

func (r *round[H, S]) awaited() table.Positions {
	switch r.phase {
	case offering:
		return table.Only(r.offered())
	case betting:
		return r.seated &^ r.bettors() &^ r.satOut &^ r.banker()
	case setting:
		return r.bettors() &^ r.set
	case bankerSetting:
		return r.banker() &^ r.set
	default:
		return 0
	}
}

func (r *round[H, S]) Standing() table.Standing {
	standing := table.Standing{Awaited: r.awaited(), Deadline: r.deadline, UnderWay: r.dealt() && r.phase != settled, Carry: r.carry}
	switch bettors := r.bettors(); {
	case r.phase == settled || bettors|r.banker() == 0:
		standing.AtRest = true
	case r.phase != betting:
		standing.Held = bettors | r.banker()
	case bettors != 0:
		standing.Held = r.banker()
	}
	return standing
}

func (r *round[H, S]) carry() *pb.Carry {
	houseBanked := r.phase == settled && r.banker() == 0
	wagers := r.lastWagers
	if houseBanked {
		wagers = r.wagers
	}
	carry := &pb.BankedCarry{}
	if r.Banking != paigow.HouseBanks {
		carry = &pb.BankedCarry{LastWagerCents: map[int32]int64{}, LastOffer: int32(r.lastOffer), OfferDue: houseBanked ||
			r.phase == offering}
		for position := range r.seated.All() {
			if wagers[position] > 0 {
				carry.LastWagerCents[int32(position)] = int64(wagers[position])
			}
		}
	}
	return &pb.Carry{Family: &pb.Carry_Banked{Banked: carry}}
}

func (r *round[H, S]) Chooser(int) func() *pb.Move {
	move := r.absentMove()
	return func() *pb.Move { return move }
}

func (r *round[H, S]) PlainMove(int) *pb.Move { return r.absentMove() }

// absentMove never stakes an absent player's money.
func (r *round[H, S]) absentMove() *pb.Move {
	switch r.phase {
	case offering:
		return passBankMove
	case betting:
		return sitOutMove
	default:
		return houseWayMove
	}
}

var (
	passBankMove = &pb.Move{Kind: &pb.Move_PassBank{PassBank: &pb.PassBank{}}}
	sitOutMove   = &pb.Move{Kind: &pb.Move_SitOut{SitOut: &pb.SitOut{}}}
	withdrawMove = &pb.Move{Kind: &pb.Move_Withdraw{Withdraw: &pb.Withdraw{}}}
	houseWayMove = &pb.Move{Kind: &pb.Move_HouseWay{HouseWay: &pb.HouseWay{}}}
	faceDownMove = &pb.Move{Kind: &pb.Move_SetHands{SetHands: &pb.SetHands{}}}
)

func (r *round[H, S]) Reasoner(position int) func(*pb.Move) phrase.Phrase {
	reason := phrase.Of("The dealer never stakes your money for you.")
	if r.dealt() {
		_, rule := r.kit.HouseWay(r.holdings[position])
		reason = phrase.Of("The house way's rule: %s", messages.RuleName(rule))
	}
	return func(*pb.Move) phrase.Phrase { return reason }
}

func (*game[H, S]) Did(move *pb.Move) phrase.Phrase {
	switch {
	case move.GetPassBank() != nil:
		return phrase.Of("passed the offer of the bank for you")
	case move.GetSitOut() != nil:
		return phrase.Of("sat you out of the round, with no bet")
	default:
		return phrase.Of("set your hands the house way")
	}
}
