package western

import (
	"hash/fnv"
	"math/rand/v2"
	"time"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer/internal/games/family"
	"github.com/paigow/paigow/dealer/internal/refusal"
	"github.com/paigow/paigow/dealer/internal/table"
	"github.com/paigow/paigow/paigow"
	"github.com/paigow/paigow/paigow/dominoes"
)

// A round is one deal of a match.
type round struct {
	*game
	match         dominoes.Match
	seated, ready table.Positions
	deadline      time.Time
	noStake       bool

	deal *dominoes.Deal // nil until everyone is ready
	// result is begun at the deal, with what was dealt.
	result    *pb.WesternResult
	matchOver bool
}

func (g *game) Open(carry *pb.Carry, seated table.Positions, now time.Time) table.Round {
	carried := carry.GetWestern()
	r := &round{game: g, seated: seated, noStake: carried.GetNoStake(), match: dominoes.Match{
		Deals: int(carried.GetDeals()), Leader: int(carried.GetLeader()), Out: int(carried.GetOut()),
		Scores: convert[int](carried.GetScores()), Wins: convert[int](carried.GetWins()),
	}}
	// Nobody is hurried into staking money, so the dealer never gets ready for a first deal.
	if r.underWay() {
		r.deadline = now.Add(g.ReadyTime)
	}
	return r
}

func (r *round) underWay() bool { return (r.match.Deals > 0 || r.deal != nil) && !r.matchOver }

// stake is what each seat puts up for this match.
func (r *round) stake() paigow.Cents {
	if r.noStake {
		return 0
	}
	return r.Stake
}

func (r *round) everyone() table.Positions { return table.Only(r.rules.Seats()+1) - table.Only(1) }

func (r *round) Standing() table.Standing {
	standing := table.Standing{Deadline: r.deadline, UnderWay: r.underWay(), Carry: r.carry}
	switch {
	case r.matchOver:
		standing.AtRest = true
	case r.deal != nil:
		standing.Held, standing.Awaited = r.everyone(), table.Only(r.deal.Turn())&r.everyone()
	case r.underWay():
		standing.Held, standing.Awaited = r.everyone(), r.everyone()&^r.ready
	default:
		standing.AtRest, standing.Awaited = r.ready == 0, r.seated&^r.ready
	}
	return standing
}

func (r *round) carry() *pb.Carry {
	carry := &pb.WesternCarry{}
	if r.underWay() {
		carry = &pb.WesternCarry{
			Deals: int32(r.match.Deals), Leader: int32(r.match.Leader), Out: int32(r.match.Out),
			Scores: convert[int32](r.match.Scores), Wins: convert[int32](r.match.Wins), NoStake: r.noStake,
		}
	}
	return &pb.Carry{Family: &pb.Carry_Western{Western: carry}}
}

func (r *round) Apply(command table.Command) (effect table.Effect, err error) {
	switch command.Move.GetKind().(type) {
	case nil:
		r.reseat(command, &effect)
	case *pb.Move_Ready:
		err = r.getReady(command, &effect)
	case *pb.Move_Withdraw:
		err = r.withdraw(command.Position, &effect)
	case *pb.Move_Lay, *pb.Move_Draw, *pb.Move_Pass, *pb.Move_EndTurn, *pb.Move_TurnUp:
		err = r.play(command, &effect)
	default:
		err = refusal.IllegalMove.Errorf("that is another game's move; at a domino table, get ready and then lay tiles")
	}
	return effect, err
}

func (r *round) reseat(command table.Command, effect *table.Effect) {
	r.seated = command.Seated
	switch {
	case r.underWay():
	case command.Void:
		r.returnStakes(r.ready, effect)
		r.noStake = command.NoStake
	default:
		r.returnStakes(r.ready&^r.seated, effect)
	}
}

// returnStakes lets players out of a match that has not begun.
func (r *round) returnStakes(players table.Positions, effect *table.Effect) {
	for position := range players.All() {
		effect.Stake(position, -int64(r.stake()))
	}
	r.ready &^= players
}

func (r *round) withdraw(position int, effect *table.Effect) error {
	switch {
	case r.underWay():
		return refusal.IllegalMove.Errorf("the match has begun, so the stakes stay in the pot")
	case !r.ready.Has(position):
		return refusal.IllegalMove.Errorf("you have no stake to withdraw")
	}
	r.returnStakes(table.Only(position), effect)
	effect.Move = family.Withdraw
	return nil
}

func (r *round) getReady(command table.Command, effect *table.Effect) error {
	switch {
	case r.ready.Has(command.Position):
		return refusal.IllegalMove.Errorf("you are already in this deal")
	case !r.underWay():
		effect.Stake(command.Position, int64(r.stake()))
	}
	effect.Move = family.Ready
	if r.ready |= table.Only(command.Position); r.ready != r.everyone() {
		return nil
	}

	deal, err := r.rules.Deal(r.match, command.Shuffle(r.ready))
	if err != nil {
		return err
	}
	hands, rest := deal.Dealt()
	result := &pb.WesternResult{Deal: int32(r.match.Deals + 1), Shuffles: int32(deal.Shuffles()), Boneyard: spaced(rest)}
	for seat := range r.ready.All() {
		result.Seats = append(result.Seats, &pb.WesternSeatResult{Position: int32(seat), Dealt: spaced(hands[seat-1])})
	}
	r.deal, r.result, r.deadline = deal, result, command.Time.Add(r.TurnTime)
	return nil
}

func (r *round) play(command table.Command, effect *table.Effect) error {
	if r.deal == nil {
		return refusal.IllegalMove.Errorf("nothing is dealt yet")
	}
	move, err := r.readMove(command.Position, command.Move)
	if err != nil {
		return err
	}
	if err := r.deal.Apply(command.Position, move); err != nil {
		return refusal.IllegalMove.Wrap(err)
	}
	effect.Move, effect.Shown = showMove(move), r.showLastMove()

	// Once the dealer has taken a turn over, it plays all of that turn without waiting again.
	if command.Mover == pb.Mover_MOVER_PLAYER || r.deal.Turn() != command.Position {
		r.deadline = command.Time.Add(r.TurnTime)
	}
	if ended, over := r.deal.Result(); over {
		return r.score(ended, effect)
	}
	return nil
}

func (r *round) Chooser(position int) func() *pb.Move {
	if r.deal == nil {
		return func() *pb.Move { return family.Ready }
	}
	view, rules := r.deal.View(position), r.rules
	return func() *pb.Move {
		// Seeded from the view alone, so the choice can be made again and tells nothing hidden.
		hand := fnv.New64a()
		hand.Write([]byte(spaced(view.Hand)))
		random := rand.New(rand.NewPCG(hand.Sum64(), uint64(len(view.History))))
		return showMove(dominoes.DefaultBot.Move(rules, view, random))
	}
}

func convert[To, From int | int32](numbers []From) (converted []To) {
	for _, number := range numbers {
		converted = append(converted, To(number))
	}
	return converted
}
