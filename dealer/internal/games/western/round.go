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
	"github.com/paigow/paigow/paigow/phrase"
)

// A play is one deal of a match.
type play struct {
	*game
	round *family.Round
	match dominoes.Match

	deal *dominoes.Deal // nil until everyone is ready
	// result is begun at the deal, with what was dealt.
	result *pb.WesternResult
}

func (g *game) Open(carry *pb.Carry, seated table.Positions, now time.Time) table.Round {
	carried := carry.GetWestern()
	match := dominoes.Match{
		Deals: int(carried.GetDeals()), Leader: int(carried.GetLeader()), Out: int(carried.GetOut()),
		Scores: convert[int](carried.GetScores()), Wins: convert[int](carried.GetWins()),
	}
	round := g.NewRound(g.rules.Seats(), seated, func(round *family.Round) family.Gameplay {
		return &play{game: g, round: round, match: match}
	})
	if match.Deals > 0 {
		round.Resume(carried.GetNoStake(), now)
	}
	return round
}

func (p *play) Carry() *pb.Carry {
	carry := &pb.WesternCarry{}
	if p.round.UnderWay() {
		carry = &pb.WesternCarry{
			Deals: int32(p.match.Deals), Leader: int32(p.match.Leader), Out: int32(p.match.Out),
			Scores: convert[int32](p.match.Scores), Wins: convert[int32](p.match.Wins), NoStake: p.round.NoStake(),
		}
	}
	return &pb.Carry{Family: &pb.Carry_Western{Western: carry}}
}

func (*play) People(table.Positions) {}

func (p *play) Escrow() paigow.Cents { return p.round.Stake() }

func (p *play) ReadyLabel() phrase.Phrase {
	switch {
	case p.round.Stake() > 0:
		return phrase.Of("Stake %s", p.Amount(p.round.Stake()))
	case p.round.NoStake():
		return phrase.Of("Play for no stake")
	default:
		return phrase.Of("Ready")
	}
}

func (p *play) Deal(below func(n int) int) error {
	deal, err := p.rules.Deal(p.match, below)
	if err != nil {
		return err
	}
	hands, rest := deal.Dealt()
	p.deal = deal
	p.result = &pb.WesternResult{Deal: int32(p.match.Deals + 1), Shuffles: int32(deal.Shuffles()), Boneyard: spaced(rest)}
	for i, hand := range hands {
		p.result.Seats = append(p.result.Seats, &pb.WesternSeatResult{Position: int32(i + 1), Dealt: spaced(hand)})
	}
	return nil
}

func (p *play) Awaited() table.Positions { return table.Only(p.deal.Turn()) }

func (p *play) Move(command table.Command, effect *table.Effect) (family.Clock, error) {
	move, err := p.readMove(command.Position, command.Move)
	if err != nil {
		return family.KeepClock, err
	}
	if err := p.deal.Apply(command.Position, move); err != nil {
		return family.KeepClock, refusal.IllegalMove.Wrap(err)
	}
	effect.Move = showMove(move)
	effect.Shown = p.showLastMove()
	if ended, over := p.deal.Result(); over {
		return family.KeepClock, p.score(ended, effect)
	}
	// Once the dealer has taken a turn over, it plays all of that turn without waiting again.
	if command.Mover != pb.Mover_MOVER_PLAYER && p.deal.Turn() == command.Position {
		return family.KeepClock, nil
	}
	return family.RestartClock, nil
}

func (p *play) Chooser(position int) func() *pb.Move {
	view, rules := p.deal.View(position), p.rules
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
