package e2e_test

import (
	"fmt"
	"strings"
	"sync"
	"testing"

	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/proto"

	"github.com/paigow/paigow/api"
	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer"
	dt "github.com/paigow/paigow/dealer/internal/dealertest"
)

func TestANoticeIsItsPlayersAloneAndLastsUntilTheyMove(t *testing.T) {
	t.Parallel()
	house := dt.Start(t, dealer.Config{Tables: []dealer.TableConfig{dt.Table("t", "tiles", "set-timeout=1s alone-timeout=1ms")}})
	mei := house.Guest("Mei").Sit("t")
	mei.Do(dt.Bet(5_00))
	live := mei.Await(pastRound(1))
	want := &pb.Notice{
		Kind: pb.NoticeKind_NOTICE_KIND_TIMED_OUT, Round: 1, Moves: []*pb.Move{dt.HouseWay},
		Text: "Your time ran out, so the dealer set your hands the house way.",
	}
	if notices := live.GetNotices(); len(notices) != 1 || !proto.Equal(notices[0], want) {
		t.Errorf("the notices are %v", notices)
	}
	house.Restart()
	if loaded := mei.View(); !proto.Equal(loaded, live) {
		t.Errorf("the view was %v, and after a restart is %v", live, loaded)
	}
	rounds, err := mei.Dealer.ListRounds(t.Context(), &pb.ListRoundsRequest{})
	dt.Must(t, err)
	if part := rounds.GetRounds()[0].GetPart(); !proto.Equal(part, &pb.Part{Position: 1, Notices: []*pb.Notice{want}}) {
		t.Errorf("the history has %v", part)
	}
	if notices := mei.Do(dt.SitOut).GetNotices(); notices != nil {
		t.Errorf("after a move the notices are %v", notices)
	}

	_, err = house.Operator.Unseat(t.Context(), &pb.UnseatRequest{TableId: "t", Position: 1})
	dt.Must(t, err)
	next := house.Guest("Mei").Sit("t").View()
	if next.GetNotices() != nil || !proto.Equal(next.GetLastPart(), &pb.Part{}) || !next.GetLastSeats()[0].GetGone() {
		t.Errorf("the next in the seat sees %v", next)
	}
	if notices := mei.View().GetNotices(); len(notices) != 1 || notices[0].GetKind() != pb.NoticeKind_NOTICE_KIND_UNSEATED {
		t.Errorf("unseated, the notices are %v", notices)
	}
}

func TestAFreshStartGivesNoMoreThanANewGuestGets(t *testing.T) {
	t.Parallel()
	config := dealer.Config{GuestBalance: "100", Tables: []dealer.TableConfig{dt.Table("t", "tiles", "")}}
	config.Limits.GuestsPerHour = 12
	house := dt.Start(t, config)
	refill := func(p *dt.Player, id string) error {
		_, err := p.Dealer.RefillGuest(t.Context(), &pb.RefillGuestRequest{RequestId: id})
		return err
	}
	spend := func(p *dt.Player, cents int64) {
		_, err := house.Operator.CreateTransfer(t.Context(),
			&pb.CreateTransferRequest{AccountId: p.Account, Kind: pb.TransferKind_TRANSFER_KIND_WITHDRAWAL, AmountCents: cents})
		dt.Must(t, err)
	}
	mei := house.Guest("Mei")
	staked := house.Guest("Li").Sit("t")
	customer := house.Customer("An")
	staked.Do(dt.Bet(100_00))
	spend(customer, 10000_00)
	for who, p := range map[string]*dt.Player{
		"a guest who has it all": mei, "a guest with it all in play": staked, "a customer": customer,
	} {
		if err := refill(p, ""); api.ReasonOf(err) != pb.Reason_REASON_NOT_ALLOWED {
			t.Errorf("%s: %v", who, err)
		}
	}

	spend(mei, 99_00)
	dt.Must(t, refill(mei, "once"))
	spend(mei, 40_00)
	dt.Must(t, refill(mei, "once"))
	if house.Balance(mei.Account) != 60_00 {
		t.Errorf("the same request again leaves %d", house.Balance(mei.Account))
	}
	var racing sync.WaitGroup
	for range 6 {
		racing.Go(func() { _ = refill(mei, "") })
	}
	racing.Wait()
	if house.Balance(mei.Account) != 100_00 {
		t.Errorf("six at once leave %d", house.Balance(mei.Account))
	}

	var err error
	for tries := 0; err == nil && tries < 12; tries++ {
		spend(mei, 1_00)
		err = refill(mei, "")
	}
	if api.ReasonOf(err) != pb.Reason_REASON_LIMIT_REACHED {
		t.Errorf("past the limit on guests: %v", err)
	}
	dt.CheckBooks(t, house.Config)
}

func TestANoticeCountsTheMovesOfAWholeMatch(t *testing.T) {
	t.Parallel()
	house := dt.Start(t, dealer.Config{Tables: []dealer.TableConfig{dt.Table("t", "block", "deals=4")}})
	mei := house.Guest("Mei").Sit("t")
	mei.SeatBots()
	mei.Do(dt.Ready)
	mei.Await(func(view *pb.View) bool { return view.GetDealt() })
	_, err := mei.Dealer.Leave(t.Context(), &pb.LeaveRequest{TableId: "t", PlayOut: true})
	dt.Must(t, err)
	notices := mei.Await(pastRound(4)).GetNotices()

	rounds, err := mei.Dealer.ListRounds(t.Context(), &pb.ListRoundsRequest{})
	dt.Must(t, err)
	made := 0
	for _, round := range rounds.GetRounds() {
		ofDeal := round.GetPart().GetNotices()
		if len(ofDeal) != 1 || ofDeal[0].GetEarlierMoves() != 0 {
			t.Fatalf("a deal's own notices are %v", ofDeal)
		}
		made += len(ofDeal[0].GetMoves())
	}
	if want := fmt.Sprintf("the dealer made %d moves for you", made); len(notices) != 1 || !strings.Contains(notices[0].GetText(), want) {
		t.Errorf("%d deals have %d moves, and the notices are %v", len(rounds.GetRounds()), made, notices)
	}
}

func TestTheMostThatWouldDoAllowsForTheFeeAndSideBets(t *testing.T) {
	t.Parallel()
	tables := []dealer.TableConfig{dt.Table("t", "tiles", "fee=1 side-bets=pair-fortunes-a")}
	mei := dt.Start(t, dealer.Config{GuestBalance: "20", Tables: tables}).Guest("Mei").Sit("t")
	side := func(cents int64) *pb.SideBet { return &pb.SideBet{PayTable: "pair-fortunes-a", WagerCents: cents} }
	for want, bet := range map[string]*pb.Move{
		"that takes 21.00 in all, and the balance is 20.00; the most that would do is 19.00": dt.Bet(20_00),
		"that takes 23.00 in all, and the balance is 20.00; the most that would do is 17.00": dt.Bet(20_00, side(2_00)),
		"that takes 24.00 in all, and the balance is 20.00":                                  dt.Bet(5_00, side(18_00)),
	} {
		if _, err := mei.Try(bet); status.Convert(err).Message() != want || api.ReasonOf(err) != pb.Reason_REASON_INSUFFICIENT_FUNDS {
			t.Errorf("%v: %v", bet, err)
		}
	}
	mei.Do(dt.Bet(17_00, side(2_00)))
}
