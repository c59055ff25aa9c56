package archive

import (
	"context"
	"errors"
	"math"
	"slices"

	"google.golang.org/protobuf/proto"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer/internal/refusal"
	"github.com/paigow/paigow/dealer/internal/store"
	"github.com/paigow/paigow/dealer/internal/table"
)

// OwnRound describes a finished round to one of its players: it names nobody else, and has their part in it.
func (a *Archive) OwnRound(ctx context.Context, seal *store.Seal, account string) (*pb.Round, error) {
	round, err := a.Round(ctx, seal)
	if err != nil {
		return nil, err
	}
	news, err := a.News(ctx, seal)
	if err != nil {
		return nil, err
	}
	round.Players = slices.DeleteFunc(slices.Clone(seal.Players), func(o *pb.Occupant) bool { return o.GetAccountId() != account })
	round.Part = news.Part(account, round.Players, round.GetResult().GetClientSeeds())
	return round, nil
}

// roundsAhead bounds the work of following a player who keeps a seat and never plays.
const roundsAhead = 50

// Afterwards is what a table did for or to a player after a round, until they lost the seat or finished another round.
// The store finds only the rounds that an account was dealt into, so the ones between are reached from those.
func (a *Archive) Afterwards(ctx context.Context, seal *store.Seal, account string) (notices []*pb.Notice, _ error) {
	isOwn := func(o *pb.Occupant) bool { return o.GetAccountId() == account }
	for range roundsAhead {
		next, err := a.store.Seal(ctx, seal.TableID, seal.Round+1)
		open := refusal.NotFound.Matches(err)
		if open {
			next = &store.Seal{TableID: seal.TableID, Round: seal.Round + 1, Last: math.MaxInt64, Rules: seal.Rules}
		} else if err != nil || slices.ContainsFunc(next.Players, isOwn) {
			return notices, err
		}
		news, err := a.newsFrom(ctx, next, seal.Last+1)
		if err != nil {
			return nil, err
		}
		notices = append(notices, news.All(account)...)
		if open || !news.Seats(account) {
			break
		}
		seal = next
	}
	return notices, nil
}

// News is what a finished round did for or to its players.
func (a *Archive) News(ctx context.Context, seal *store.Seal) (*table.News, error) {
	return a.newsFrom(ctx, seal, seal.First)
}

// newsFrom reads a round from an entry, which may come before the opening that it was dealt from.
func (a *Archive) newsFrom(ctx context.Context, seal *store.Seal, first int64) (*table.News, error) {
	rules, err := a.Rules(ctx, seal.Rules)
	if err != nil {
		return nil, err
	}
	entries, err := a.store.Entries(ctx, seal.TableID, first, seal.Last)
	if err != nil {
		return nil, err
	}
	var steps []table.Step
	for _, stored := range entries {
		// An entry that is damaged is for an audit to report, and must not keep a table from being shown.
		step := table.Step{Entry: &pb.Entry{}, Beside: &pb.Beside{}}
		err := errors.Join(proto.Unmarshal(stored.Body, step.Entry), proto.Unmarshal(stored.Beside, step.Beside))
		if err == nil && step.Entry.GetRound() == seal.Round {
			steps = append(steps, step)
		}
	}
	return table.NewsOf(rules.Game, steps), nil
}
