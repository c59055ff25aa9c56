package family

import (
	"time"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer/internal/refusal"
	"github.com/paigow/paigow/dealer/internal/table"
	"github.com/paigow/paigow/paigow"
	"github.com/paigow/paigow/paigow/phrase"
)

// Gameplay is a game's own part of a round between players: its pieces, its moves and its score.
// The [Round] around it gets the players ready, holds their stakes and keeps the timer.
type Gameplay interface {
	// People is told which seats people have, whenever that may have changed before the deal.
	People(people table.Positions)
	// Escrow is what a seat must put up to join the match now.
	Escrow() paigow.Cents
	// ReadyLabel is what the move that joins the match is called.
	ReadyLabel() phrase.Phrase
	// Deal deals, once everyone is ready.
	Deal(below func(n int) int) error
	// Move makes a move of the game's own, which may come before the deal, or refuses it and changes nothing.
	// If it ends the deal, it sets the effect's result. If it ends the match, it calls [Round.Pay].
	Move(command table.Command, effect *table.Effect) (Clock, error)
	// Carry is what the round hands on.
	Carry() *pb.Carry
	// View fills in the game's part of a view. Once there is a deal, that includes the choices.
	View(position int, view *pb.View, language phrase.Language)

	// These are as in [table.Standing] and [table.Round], and are called only once there is a deal.
	Awaited() table.Positions
	Chooser(position int) func() *pb.Move
	Reasoner(position int) func(*pb.Move) phrase.Phrase
}

// Clock is what a move does to the turn's timer.
type Clock bool

// A move starts the timer again, or leaves it to run on.
const (
	RestartClock Clock = true
	KeepClock    Clock = false
)

// ErrNotDealt refuses a game's move before the deal.
var ErrNotDealt = refusal.IllegalMove.Errorf("nothing is dealt yet")

// A Round is the [table.Round] of a game between players: one deal of a match.
type Round struct {
	match *Match
	play  Gameplay

	everyone, seated, ready table.Positions
	// held can differ between seats, if the game's escrow changed while they were getting ready.
	held     [table.MaxSeats + 1]paigow.Cents
	noStake  bool
	deadline time.Time
	// begun says that the match has been dealt, in this round or an earlier one, and paid that it is over.
	begun, dealt, paid bool
}

// NewRound returns a round in which a match has yet to begin. The gameplay that newGameplay makes for it may keep it.
func (m *Match) NewRound(seats int, seated table.Positions, newGameplay func(*Round) Gameplay) *Round {
	r := &Round{match: m, everyone: table.Seats(seats), seated: seated}
	r.play = newGameplay(r)
	r.play.People(seated)
	return r
}

// Resume makes a new round a later deal of its match, whose stakes are already in escrow.
// Only then is there a deadline to get ready, since nobody is hurried into staking money.
func (r *Round) Resume(noStake bool, now time.Time) {
	r.begun = true
	r.noStake = noStake
	r.deadline = now.Add(r.match.ReadyTime)
	for position := range r.everyone.All() {
		r.held[position] = r.play.Escrow()
	}
}

// NoStake reports whether this match is for no stake, since it has bots that the house does not stake.
func (r *Round) NoStake() bool { return r.noStake }

// Stake is the table's stake in this match.
func (r *Round) Stake() paigow.Cents {
	if r.noStake {
		return 0
	}
	return r.match.Stake
}

// IsReady reports whether a seat is ready for this deal.
func (r *Round) IsReady(position int) bool { return r.ready.Has(position) }

// UnderWay reports whether the match has been dealt and is not over.
func (r *Round) UnderWay() bool { return r.begun && !r.paid }

// Pot is all that is in escrow.
func (r *Round) Pot() (pot paigow.Cents) {
	for _, held := range r.held {
		pot += held
	}
	return pot
}

// Staked is what a position has in escrow.
func (r *Round) Staked(position int) int64 { return int64(r.held[position]) }

// Standing is where the round stands.
func (r *Round) Standing() table.Standing {
	standing := table.Standing{Deadline: r.deadline, UnderWay: r.UnderWay(), Carry: r.play.Carry}
	switch {
	case r.paid:
		standing.AtRest = true
	case r.dealt:
		standing.Held = r.everyone
		standing.Awaited = r.play.Awaited() & r.everyone
	case r.begun:
		standing.Held = r.everyone
		standing.Awaited = r.everyone &^ r.ready
	default:
		standing.AtRest = r.ready == 0
		standing.Awaited = r.seated &^ r.ready
	}
	return standing
}

// Apply carries out a command, or refuses it and changes nothing.
func (r *Round) Apply(command table.Command) (effect table.Effect, err error) {
	switch command.Move.GetKind().(type) {
	case nil:
		r.reseat(command, &effect)
	case *pb.Move_Ready:
		err = r.getReady(command, &effect)
	case *pb.Move_Withdraw:
		err = r.withdraw(command.Position, &effect)
	default:
		err = r.move(command, &effect)
	}
	return effect, err
}

func (r *Round) reseat(command table.Command, effect *table.Effect) {
	r.seated = command.Seated
	if r.begun {
		return
	}
	r.play.People(command.Seated &^ command.Bots)
	if command.Void {
		r.release(r.ready, effect)
		r.noStake = command.NoStake
	}
	r.release(r.ready&^r.seated, effect)
}

// release lets players out of a match that has not begun.
func (r *Round) release(players table.Positions, effect *table.Effect) {
	for position := range players.All() {
		effect.Stake(position, -r.Staked(position))
		r.held[position] = 0
	}
	r.ready &^= players
}

func (r *Round) withdraw(position int, effect *table.Effect) error {
	switch {
	case r.begun:
		return refusal.IllegalMove.Errorf("the match has begun, so a stake that was dealt in stays until it ends")
	case !r.ready.Has(position):
		return refusal.IllegalMove.Errorf("you have no stake to withdraw")
	}
	r.release(table.Only(position), effect)
	effect.Move = withdrawMove
	return nil
}

func (r *Round) getReady(command table.Command, effect *table.Effect) error {
	position := command.Position
	if r.ready.Has(position) {
		return refusal.IllegalMove.Errorf("you are already in this deal")
	}
	isLast := r.ready|table.Only(position) == r.everyone
	if isLast {
		if err := r.play.Deal(command.Shuffle(r.everyone)); err != nil {
			return err
		}
	}
	if !r.begun {
		r.held[position] = r.play.Escrow()
		effect.Stake(position, r.Staked(position))
	}
	r.ready |= table.Only(position)
	if isLast {
		r.begun = true
		r.dealt = true
		r.deadline = command.Time.Add(r.match.TurnTime)
	}
	effect.Move = readyMove
	return nil
}

func (r *Round) move(command table.Command, effect *table.Effect) error {
	clock, err := r.play.Move(command, effect)
	switch {
	case err != nil:
		return err
	case effect.Result != nil:
		r.deadline = time.Time{}
	case clock == RestartClock:
		r.deadline = command.Time.Add(r.match.TurnTime)
	}
	return nil
}

// A Payout is how one seat came out of a match.
type Payout struct {
	// Net is after the commission.
	Escrow, Commission, Net int64
}

// Pay ends the match and empties the escrow. It takes what each seat won or lost, from seat 1. That must sum
// to zero, and nobody can lose more than they put up. Each win is charged the table's commission.
func (r *Round) Pay(won []paigow.Cents, effect *table.Effect) []Payout {
	payouts := make([]Payout, len(won))
	var commissions int64
	for i, gain := range won {
		commission := r.match.Money.Commission.On(gain)
		payout := Payout{Escrow: r.Staked(i + 1), Commission: int64(commission), Net: int64(gain - commission)}
		effect.Gain(pb.Purse_PURSE_PLAYER, i+1, payout.Escrow+payout.Net)
		commissions += payout.Commission
		payouts[i] = payout
	}
	effect.Gain(pb.Purse_PURSE_ESCROW, 0, -int64(r.Pot()))
	effect.Gain(pb.Purse_PURSE_COMMISSION, 0, commissions)
	clear(r.held[:])
	r.paid = true
	return payouts
}

// View fills in what a position may know, and the moves that it may make.
func (r *Round) View(position int, view *pb.View, language phrase.Language) {
	r.play.View(position, view, language)
	if r.dealt || !r.seated.Has(position) {
		return
	}
	switch ready := r.ready.Has(position); {
	case !ready && r.begun:
		view.Choices = []*pb.Choice{{Move: readyMove, Label: phrase.Of("Ready").In(language)}}
	case !ready:
		view.Choices = []*pb.Choice{{Move: readyMove, Label: r.play.ReadyLabel().In(language)}}
	case !r.begun:
		view.Choices = []*pb.Choice{{Move: withdrawMove, Label: phrase.Of("Withdraw").In(language)}}
	}
}

// Chooser gets ready before the deal, and after it is the game's.
func (r *Round) Chooser(position int) func() *pb.Move {
	if !r.dealt {
		return func() *pb.Move { return readyMove }
	}
	return r.play.Chooser(position)
}

// Reasoner says what speaks for the Chooser's move.
func (r *Round) Reasoner(position int) func(*pb.Move) phrase.Phrase {
	if !r.dealt {
		return func(*pb.Move) phrase.Phrase { return phrase.Of("Nothing is dealt until everyone is ready.") }
	}
	return r.play.Reasoner(position)
}

// PlainMove gets ready before the deal, and after it is the first of the position's choices.
func (r *Round) PlainMove(position int) *pb.Move {
	if !r.dealt {
		return readyMove
	}
	view := &pb.View{}
	r.play.View(position, view, phrase.English)
	if len(view.GetChoices()) == 0 {
		return nil
	}
	return view.GetChoices()[0].GetMove()
}
