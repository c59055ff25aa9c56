package archive

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"google.golang.org/protobuf/proto"

	pb "github.com/paigow/paigow/api/paigowv1"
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
	steps := make([]table.Step, len(entries))
	for i, stored := range entries {
		steps[i] = table.Step{Entry: &pb.Entry{}, Beside: &pb.Beside{}}
		if errors.Join(proto.Unmarshal(stored.Body, steps[i].Entry), proto.Unmarshal(stored.Beside, steps[i].Beside)) != nil {
			return nil, fmt.Errorf("entry %d at table %s cannot be read; run an audit", stored.Sequence, seal.TableID)
		}
	}
	return table.NewsOf(rules.Game, steps), nil
}
