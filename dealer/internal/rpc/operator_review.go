package rpc

import (
	"cmp"
	"context"
	"time"

	"google.golang.org/grpc"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer/internal/refusal"
	"github.com/paigow/paigow/internal/waysheet"
	"github.com/paigow/paigow/paigow/houseway"
	"github.com/paigow/paigow/paigow/odds"
	"github.com/paigow/paigow/paigow/poker"
)

// placePatience lets work that was just given up come to its next stop.
const placePatience = 10 * time.Second

// takePlace waits a while for a place, which is held until end is called.
func takePlace(ctx context.Context, places chan struct{}, busyWith string) (end func(), err error) {
	select {
	case places <- struct{}{}:
		return func() { <-places }, nil
	case <-ctx.Done():
		return nil, ctx.Err()
	case <-time.After(placePatience):
		return nil, refusal.Busy(refusal.Shortly, "the dealer is %s; ask again shortly", busyWith)
	}
}

// beginStudy takes the place for long work on a way.
func (s operatorService) beginStudy(ctx context.Context) (end func(), err error) {
	return takePlace(ctx, s.studying, "studying another way")
}

// reporting keeps long work within the budget, and tells of each hundredth of it. The work sees for itself when the call has ended.
func reporting(pace func() error, tell func(share float64) error) func(share float64) {
	told := 0.0
	return func(share float64) {
		if _ = pace(); share >= told+0.01 {
			told, _ = share, tell(share)
		}
	}
}

func (s operatorService) ReviewWay(request *pb.ReviewWayRequest, stream grpc.ServerStreamingServer[pb.ReviewWayResponse]) error {
	ctx := stream.Context()
	forPoker, err := isPoker(request.GetWay().GetGame())
	if err != nil {
		return err
	}
	end, err := s.beginStudy(ctx)
	if err != nil {
		return err
	}
	defer end()
	var review *pb.WayReview
	if forPoker {
		review, err = s.reviewPoker(ctx, request, func(share float64) error { return stream.Send(&pb.ReviewWayResponse{Progress: share}) })
	} else {
		review, err = s.reviewTiles(ctx, request)
	}
	if err != nil {
		return err
	}
	return stream.Send(&pb.ReviewWayResponse{Progress: 1, Review: review})
}

func (s operatorService) reviewTiles(ctx context.Context, request *pb.ReviewWayRequest) (*pb.WayReview, error) {
	reader := s.tileReader(ctx)
	game, gameErr := tileGame(request.GetOptions(), request.GetBanking())
	yardstick, yardstickErr := houseway.Named("unexploitable")
	d, err := reader.sound(ctx, request.GetWay())
	if err = cmp.Or(gameErr, yardstickErr, err); err != nil {
		return nil, err
	}
	house, leaks := odds.Against(d.way, game), waysheet.OfTiles(d.way).Leaks()
	expert := house.BestReply()
	for _, difference := range odds.Diff(d.way, yardstick, expert, game) {
		leaks.Add(d.way.RuleIndex(difference.Holding), difference.Frequency, difference.Cost)
	}
	return &pb.WayReview{
		HouseEdge: game.HouseEdge(house.Exact(d.way)), ExpertHouseEdge: game.HouseEdge(house.Exact(expert)), Leaks: showLeaks(leaks),
		Yardstick: "A rule's cost is the edge that it gives up to an expert, beside the settings of the way unexploitable.",
	}, reader.pace()
}

func (s operatorService) reviewPoker(ctx context.Context, request *pb.ReviewWayRequest, tell func(float64) error) (*pb.WayReview, error) {
	terms, _, err := readPokerTerms(request.GetOptions(), request.GetBanking())
	if err != nil {
		return nil, err
	}
	reader, game := s.pokerReader(ctx), terms.game()
	d, err := reader.sound(ctx, request.GetWay())
	if err != nil {
		return nil, err
	}
	house, err := odds.AgainstPoker(d.way, terms.cards, game)
	if err != nil {
		return nil, refusal.Invalid.Wrap(err)
	}
	progress := reporting(reader.pace, tell)
	if terms.cards.Variant == poker.FaceUp {
		expert, expertErr := house.Optimal(ctx, stage(progress, 0, 0.8))
		own, err := house.Exact(ctx, d.way, stage(progress, 0.8, 1))
		return &pb.WayReview{
			HouseEdge: game.HouseEdge(own), ExpertHouseEdge: game.HouseEdge(expert),
			Yardstick: "In Face Up the best play depends on the dealer's cards, so there is no way to measure the rules against.",
		}, cmp.Or(expertErr, err)
	}
	reply, expert, err := house.BestReply(ctx, stage(progress, 0, 0.7))
	if err != nil {
		return nil, err
	}
	differences, counts, err := house.Diff(ctx, reply, d.way, stage(progress, 0.7, 1))
	leaks := waysheet.OfPoker(d.way).Leaks()
	for _, difference := range differences {
		leaks.Add(d.way.RuleIndex(difference.Class.Holding()), difference.Frequency, difference.Cost)
	}
	return &pb.WayReview{
		HouseEdge: game.HouseEdge(counts[0]), ExpertHouseEdge: game.HouseEdge(expert), Leaks: showLeaks(leaks),
		Yardstick: "A rule's cost is the edge that it gives up to a player who sets the house way, beside an expert's settings.",
	}, err
}

func showLeaks(leaks *waysheet.Leaks) (shown []*pb.WayLeak) {
	for _, leak := range firstForReply(leaks.Totals()) {
		shown = append(shown, &pb.WayLeak{Number: int32(leak.Number), Rule: leak.Rule, Words: leak.Words, Frequency: leak.Frequency, Cost: leak.Cost})
	}
	return shown
}
