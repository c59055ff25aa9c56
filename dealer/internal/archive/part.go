package archive

import (
	"context"
	"errors"
	"slices"

	"google.golang.org/protobuf/proto"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer/internal/store"
	"github.com/paigow/paigow/dealer/internal/table"
	"github.com/paigow/paigow/paigow/phrase"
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
	round.Part = news.Part(account, round.Players, round.GetResult().GetClientSeeds(), phrase.FromContext(ctx))
	return round, nil
}

// News is what a finished round did for or to its players.
func (a *Archive) News(ctx context.Context, seal *store.Seal) (*table.News, error) {
	rules, err := a.Rules(ctx, seal.Rules)
	if err != nil {
		return nil, err
	}
	entries, err := a.store.Entries(ctx, seal.TableID, seal.First, seal.Last)
	if err != nil {
		return nil, err
	}
	var steps []table.Step
	for _, stored := range entries {
		// An entry that is damaged is for an audit to report, and must not keep a table from being shown.
		step := table.Step{Entry: &pb.Entry{}, Beside: &pb.Beside{}}
		if errors.Join(proto.Unmarshal(stored.Body, step.Entry), proto.Unmarshal(stored.Beside, step.Beside)) == nil {
			steps = append(steps, step)
		}
	}
	return table.NewsOf(rules.Game, steps), nil
}
