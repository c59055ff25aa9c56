package e2e_test

import (
	"testing"

	"google.golang.org/grpc/codes"

	pb "github.com/paigow/paigow/api/paigowv1"
	dt "github.com/paigow/paigow/dealer/internal/dealertest"
)

func unseated(view *pb.View) bool { return view.GetPosition() == 0 }

// leaveAgainstBots has a player leave a staked match at their own turn.
func leaveAgainstBots(t *testing.T, p *dt.Player) {
	t.Helper()
	p.Sit("t").SeatBots()
	p.Do(dt.Ready)
	p.Await(func(view *pb.View) bool { return view.GetDealt() && dt.Awaited(view) })
	p.Leave()
	if view := p.View(); view.GetHoldUntil() == nil || !view.GetDeadline().AsTime().Equal(view.GetHoldUntil().AsTime()) {
		t.Fatalf("after leaving, the view is %v", view)
	}
}

func TestAHeldMatchOutlivesARestartAndEndsWhenItIsWanted(t *testing.T) {
	t.Parallel()
	house := dt.Start(t, withTables(dt.Table("t", "draw", "stake=10 deals=2 turn-timeout=1ms")))
	mei, li := house.Guest("Mei"), house.Guest("Li")
	leaveAgainstBots(t, mei)
	before := mei.View()
	house.Restart()
	if back := mei.Sit("t").View(); len(back.GetPlays()) != len(before.GetPlays()) || len(back.GetChoices()) == 0 {
		t.Fatalf("she left %v, and came back to %v", before, back)
	}
	mei.Leave()

	refused(t, errorOf(li.Dealer.Sit(t.Context(), &pb.SitRequest{TableId: "t"})), codes.FailedPrecondition, "TABLE_FULL", "taken")
	mei.Await(unseated)

	leaveAgainstBots(t, li)
	dt.Must(t, errorOf(li.Dealer.Leave(t.Context(), &pb.LeaveRequest{TableId: "t", PlayOut: true})))
	li.Await(unseated)

	leaveAgainstBots(t, mei)
	dt.Must(t, errorOf(house.Operator.EndSession(t.Context(), &pb.EndSessionRequest{AccountId: mei.Account, RequestId: "end"})))
	li.Await(func(view *pb.View) bool { return len(view.GetTable().GetSeats()) == 0 })
	if rounds := dt.CheckBooks(t, house.Config); rounds != 6 {
		t.Errorf("three matches of two deals took %d rounds", rounds)
	}
}
