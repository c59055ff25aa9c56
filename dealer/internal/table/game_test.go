package table_test

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"time"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer/internal/refusal"
	"github.com/paigow/paigow/dealer/internal/table"
	"github.com/paigow/paigow/paigow/phrase"
)

// The terms of fingers.
const (
	seats      = 3
	commission = 5
	turnTime   = 30 * time.Second
	gatherTime = time.Minute
	idleTime   = 5 * time.Minute
	aloneTime  = 10 * time.Minute
)

// fingers is a game for these tests. Each of three players stakes, is dealt a hidden number, and puts out
// 0, 1 or 2 fingers in secret. The total of the numbers and the fingers counts round the seats to the winner.
type fingers struct{ stake int64 }

func (g fingers) Terms() table.Terms {
	return table.Terms{
		Seats: seats, MinWager: g.stake, MaxWager: g.stake, Unit: 1, Bots: true, StakeBots: table.InPlayMoney,
		Idle: idleTime, Turn: turnTime, Alone: aloneTime, Gather: gatherTime,
	}
}

func (g fingers) Open(_ *pb.Carry, seated table.Positions, _ time.Time) table.Round {
	return &round{game: g, stake: g.stake, seated: seated}
}

func (fingers) Explain(*pb.Result, phrase.Language)                   {}
func (fingers) Did(*pb.Move) phrase.Phrase                            { return phrase.Text("moved for you") }
func (fingers) Charged(*pb.Result, int) int64                         { return 0 }
func (fingers) Sign() table.Sign                                      { return table.Sign{} }
func (fingers) Unplayed(*pb.Result, int) int64                        { return 0 }
func (fingers) Risk(context.Context, table.Study) (table.Risk, error) { return table.Risk{}, nil }

var (
	everyone = table.Seats(seats)
	ready    = &pb.Move{Kind: &pb.Move_Ready{Ready: &pb.Ready{}}}
	withdraw = &pb.Move{Kind: &pb.Move_Withdraw{Withdraw: &pb.Withdraw{}}}
	faceDown = &pb.Move{Kind: &pb.Move_PutOut{PutOut: &pb.PutOut{FaceDown: true}}}
)

func putOut(count int) *pb.Move {
	return &pb.Move{Kind: &pb.Move_PutOut{PutOut: &pb.PutOut{Tiles: []string{strconv.Itoa(count)}}}}
}

type round struct {
	game                 fingers
	stake                int64
	seated, ready, moved table.Positions
	deadline             time.Time
	numbers              [seats + 1]int
	total                int
}

func (r *round) dealt() bool { return r.ready == everyone }
func (r *round) over() bool  { return r.moved == everyone }

func (r *round) Standing() table.Standing {
	standing := table.Standing{Carry: func() *pb.Carry { return nil }}
	switch {
	case r.over():
		standing.AtRest = true
	case r.dealt():
		standing.UnderWay = true
		standing.Held = everyone
		standing.Awaited = everyone &^ r.moved
		standing.Deadline = r.deadline
	default:
		standing.AtRest = r.ready == 0
		standing.Awaited = r.seated &^ r.ready
	}
	return standing
}

func (r *round) Staked(position int) int64 {
	if r.over() || !r.ready.Has(position) {
		return 0
	}
	return r.stake
}

func (r *round) Apply(command table.Command) (effect table.Effect, err error) {
	if command.Move == nil {
		r.reseat(command, &effect)
		return effect, nil
	}
	position := command.Position
	if !slices.ContainsFunc(r.choices(position), func(move *pb.Move) bool { return move.String() == command.Move.String() }) {
		return effect, refusal.IllegalMove.Errorf("that is not one of your choices")
	}
	effect.Move = command.Move
	switch {
	case command.Move.GetWithdraw() != nil:
		r.release(table.Only(position), &effect)
	case command.Move.GetReady() != nil:
		r.getReady(command, &effect)
	default:
		r.putOut(command, &effect)
	}
	return effect, nil
}

func (r *round) reseat(command table.Command, effect *table.Effect) {
	r.seated = command.Seated
	switch {
	case r.dealt():
	case command.Void:
		r.release(r.ready, effect)
		r.stake = r.game.stake
		if command.NoStake {
			r.stake = 0
		}
	default:
		r.release(r.ready&^r.seated, effect)
	}
}

func (r *round) release(players table.Positions, effect *table.Effect) {
	for position := range players.All() {
		effect.Stake(position, -r.stake)
	}
	r.ready &^= players
}

func (r *round) getReady(command table.Command, effect *table.Effect) {
	effect.Stake(command.Position, r.stake)
	r.ready |= table.Only(command.Position)
	if !r.dealt() {
		return
	}
	below := command.Shuffle(everyone)
	for position := range everyone.All() {
		r.numbers[position] = below(1_000_000)
		r.total += r.numbers[position]
	}
	r.deadline = command.Time.Add(turnTime)
}

func (r *round) putOut(command table.Command, effect *table.Effect) {
	count, _ := strconv.Atoi(command.Move.GetPutOut().GetTiles()[0])
	r.total += count
	r.moved |= table.Only(command.Position)
	effect.Shown = faceDown
	if !r.over() {
		return
	}
	pot, charged := seats*r.stake, min(commission, r.stake)
	effect.Gain(pb.Purse_PURSE_PLAYER, 1+r.total%seats, pot-charged)
	effect.Gain(pb.Purse_PURSE_ESCROW, 0, -pot)
	effect.Gain(pb.Purse_PURSE_COMMISSION, 0, charged)
	effect.Result = &pb.Result{}
}

func (r *round) choices(position int) []*pb.Move {
	switch {
	case r.moved.Has(position):
		return nil
	case r.dealt():
		return []*pb.Move{putOut(0), putOut(1), putOut(2)}
	case r.ready.Has(position):
		return []*pb.Move{withdraw}
	default:
		return []*pb.Move{ready}
	}
}

// View borrows the dominoes' message for a player's hidden number.
func (r *round) View(position int, view *pb.View, _ phrase.Language) {
	if r.dealt() && position != 0 {
		view.Family = &pb.View_Western{Western: &pb.WesternView{Note: fmt.Sprint(r.numbers[position])}}
	}
	for _, move := range r.choices(position) {
		view.Choices = append(view.Choices, &pb.Choice{Move: move})
	}
}

func (r *round) PlainMove(position int) *pb.Move { return r.choices(position)[0] }

func (r *round) Chooser(position int) func() *pb.Move {
	choices := r.choices(position)
	return func() *pb.Move { return choices[len(choices)-1] }
}

func (*round) Reasoner(int) func(*pb.Move) phrase.Phrase {
	return func(*pb.Move) phrase.Phrase { return phrase.Text("It is the last choice.") }
}
