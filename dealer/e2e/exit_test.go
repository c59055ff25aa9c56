package e2e_test

import (
	"sync"
	"testing"

	"google.golang.org/grpc/codes"
	"google.golang.org/protobuf/proto"

	pb "github.com/paigow/paigow/api/paigowv1"
	dt "github.com/paigow/paigow/dealer/internal/dealertest"
)

func isRevoked(t *testing.T, p *dt.Player) {
	t.Helper()
	refused(t, errorOf(p.Dealer.GetBalance(t.Context(), &pb.GetBalanceRequest{})), codes.Unauthenticated, "TOKEN_INVALID", "revoked")
}

func TestExitLeavesEveryTableAndEndsTheSession(t *testing.T) {
	t.Parallel()
	_, config := withWallet(t, dt.Table("dealt", "tiles", "seats=2"), dt.Table("open", "tiles", "seats=2"))
	house := dt.Start(t, config)
	mei, li := house.Launch("Mei"), house.Launch("Li").Sit("open")
	mei.Sit("open").Do(dt.Bet(10_00))
	hand := mei.Sit("dealt").Do(dt.Bet(25_00)).GetBanked()

	asked, err := mei.Dealer.Exit(t.Context(), &pb.ExitRequest{UnlessHeld: true})
	dt.Must(t, err)
	if held := asked.GetHeld(); len(held) != 1 || held[0].GetStakedCents() != 25_00 || len(li.View().GetTable().GetSeats()) != 2 {
		t.Fatalf("asking first gave %v", asked)
	}
	dt.Must(t, errorOf(mei.Dealer.Exit(t.Context(), &pb.ExitRequest{})))
	isRevoked(t, mei)
	if view := li.View(); len(view.GetTable().GetSeats()) != 1 || len(view.GetBanked().GetSpots()) != 0 {
		t.Errorf("where her bet was not dealt, she left %v", view)
	}

	mei = house.Launch("Mei").Sit("dealt")
	if back := mei.View().GetBanked(); !proto.Equal(back, hand) {
		t.Errorf("she left %v, and came back to %v", hand, back)
	}
	dt.Must(t, errorOf(mei.Dealer.Exit(t.Context(), &pb.ExitRequest{KeepSeats: true})))
	isRevoked(t, mei)
	mei = house.Launch("Mei")
	mei.Table = "dealt"
	mei.Do(dt.HouseWay)
	dt.Must(t, errorOf(mei.Dealer.Exit(t.Context(), &pb.ExitRequest{UnlessHeld: true})))
	isRevoked(t, mei)
	dt.CheckBooks(t, house.Config)
}

func TestALaunchEndsTheLastAndCostsNoHand(t *testing.T) {
	t.Parallel()
	onBothStores(t, func(t *testing.T, newDB func(testing.TB) string) {
		_, config := withWallet(t, dt.Table("t", "tiles", "seats=2"))
		config.DB = newDB(t)
		house := dt.Start(t, config)
		first, li := house.Launch("Mei").Sit("t"), house.Launch("Li").Sit("t")
		issued, err := house.Operator.CreateToken(t.Context(), &pb.CreateTokenRequest{Role: pb.Role_ROLE_PLAYER, AccountId: first.Account})
		dt.Must(t, err)
		li.Do(dt.Bet(5_00))
		before := first.Do(dt.Bet(25_00))

		launched := make([]*dt.Player, 6)
		var racing sync.WaitGroup
		for i := range launched {
			racing.Go(func() { launched[i] = house.Launch("Mei") })
		}
		racing.Wait()
		isRevoked(t, first)
		working := 0
		for _, p := range launched {
			if errorOf(p.Dealer.GetBalance(t.Context(), &pb.GetBalanceRequest{})) == nil {
				working++
			}
		}
		if after := dt.Join(t, house.Client, issued.GetSecret(), "t").View(); working != 1 || !proto.Equal(after, before) {
			t.Errorf("%d launches work, and the table went from %v to %v", working, before, after)
		}
		li.Do(dt.HouseWay)
	})
}
