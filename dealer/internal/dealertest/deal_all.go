package dealertest

import (
	"context"

	"golang.org/x/sync/errgroup"

	"github.com/paigow/paigow/api"
	pb "github.com/paigow/paigow/api/paigowv1"
)

// DealAll has each player play so many rounds at once, in the least number of calls: two a round.
func DealAll(ctx context.Context, players []*Player, rounds int) error {
	var group errgroup.Group
	for _, player := range players {
		group.Go(func() error {
			first, err := player.Dealer.GetView(ctx, &pb.GetViewRequest{TableId: player.Table})
			for view, i := first.GetView(), 0; err == nil && i < 2*rounds; i++ {
				var reply *pb.ActResponse
				reply, err = player.Dealer.Act(ctx, api.NewAct(view, []*pb.Move{Bet(5_00), HouseWay}[i%2]))
				view = reply.GetView()
			}
			return err
		})
	}
	return group.Wait()
}
