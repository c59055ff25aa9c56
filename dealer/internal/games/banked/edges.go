package banked

import (
	"context"
	"errors"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer/internal/table"
	"github.com/paigow/paigow/paigow/advice"
)

// Edges are those that [game.Risk] judges rules by: on the main bet, and then on each side bet. A game that is not banked has none.
func Edges(ctx context.Context, rules *table.Rules, study table.Study) ([]*pb.BetEdge, error) {
	banked, isBanked := rules.Game.(interface {
		edges(context.Context, table.Study) ([]*pb.BetEdge, error)
	})
	if !isBanked {
		return nil, nil
	}
	return banked.edges(ctx, study)
}

func (g *game[H, S]) edges(ctx context.Context, study table.Study) ([]*pb.BetEdge, error) {
	edge, against, err := g.leastEdge(ctx, study)
	edges := []*pb.BetEdge{{HouseEdge: &edge, Against: against}}
	if errors.Is(err, errUncounted) {
		edges[0].HouseEdge = nil
	} else if err != nil {
		return nil, err
	}
	for _, offered := range g.payTables {
		price, err := advice.Price(offered.PayTable, advice.SideBetTerms{Seats: g.seats, Wager: g.envyFrom(offered)})
		if err != nil {
			return nil, err
		}
		edges = append(edges, &pb.BetEdge{SideBet: offered.Name, HouseEdge: &price.HouseEdge})
	}
	return edges, nil
}
