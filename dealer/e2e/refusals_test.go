package e2e_test

import (
	"math"
	"slices"
	"strings"
	"sync"
	"testing"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/proto"

	"github.com/paigow/paigow/api"
	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer"
	dt "github.com/paigow/paigow/dealer/internal/dealertest"
)

func withTables(tables ...dealer.TableConfig) dealer.Config { return dealer.Config{Tables: tables} }

// refused checks an error's code, its reason and a part of its message.
func refused(t *testing.T, err error, code codes.Code, reason, words string) {
	t.Helper()
	if status.Code(err) != code || api.ReasonOf(err).String() != "REASON_"+reason ||
		!strings.Contains(status.Convert(err).Message(), words) {
		t.Errorf("got %v (%s); want %s, %s, %q", err, api.ReasonOf(err), code, reason, words)
	}
}

func errorOf[Reply any](_ Reply, err error) error { return err }

func setHands(front, rear string) *pb.Move {
	return &pb.Move{Kind: &pb.Move_SetHands{SetHands: &pb.SetHands{Front: strings.Fields(front), Rear: strings.Fields(rear)}}}
}

func TestBadInputIsRefusedAndChangesNothing(t *testing.T) {
	t.Parallel()
	config := withTables(dt.Table("t", "tiles", "seats=2 side-bets=pair-fortunes-a"))
	config.GuestBalance = "100"
	house := dt.Start(t, config)
	ctx := t.Context()
	mei := house.Guest("Mei").Sit("t")
	li := house.Guest("Li").Sit("t")
	outsider := house.Guest("Jo")
	dt.Play(mei, li)

	unchanged := func(try func()) {
		t.Helper()
		view, balance := mei.View(), house.Balance(mei.Account)
		try()
		if !proto.Equal(view, mei.View()) || house.Balance(mei.Account) != balance {
			t.Error("a refusal changed the table or the balance")
		}
	}
	altered := func(alter func(*pb.ActRequest)) error {
		request := api.NewAct(mei.View(), dt.Bet(10_00))
		alter(request)
		return errorOf(mei.Dealer.Act(ctx, request))
	}
	side := func(name string, cents int64) *pb.SideBet { return &pb.SideBet{PayTable: name, WagerCents: cents} }

	unchanged(func() {
		for wager, words := range map[int64]string{
			0: "wager 0.00 is below", -5_00: "wager -5.00 is below", 3_00: "wager 3.00 is below this table's minimum of 5.00",
			5000_01: "above this table's maximum of 5000.00", math.MaxInt64: "is above", math.MinInt64: "is below",
		} {
			refused(t, errorOf(mei.Try(dt.Bet(wager))), codes.InvalidArgument, "WAGER_OUT_OF_LIMITS", words)
		}
		refused(t, errorOf(mei.Try(dt.Bet(200_00))), codes.FailedPrecondition, "INSUFFICIENT_FUNDS", "takes 200.00")
		refused(t, errorOf(mei.Try(dt.Bet(5_00, side("pair-fortunes-a", math.MaxInt64)))), codes.InvalidArgument,
			"WAGER_OUT_OF_LIMITS", "side bet")
		refused(t, errorOf(mei.Try(dt.Bet(5_00, side("fortune", 1_00)))), codes.InvalidArgument, "INVALID_ARGUMENT", "pair-fortunes-a")
		refused(t, errorOf(mei.Try(dt.HouseWay)), codes.FailedPrecondition, "ILLEGAL_MOVE", "nothing is dealt")
		refused(t, errorOf(mei.Try(dt.Ready)), codes.FailedPrecondition, "ILLEGAL_MOVE", "another game")
		refused(t, errorOf(mei.Try(nil)), codes.InvalidArgument, "INVALID_ARGUMENT", "no move")

		refused(t, altered(func(r *pb.ActRequest) {
			r.Round = 1
		}), codes.FailedPrecondition, "STALE_MOVE", "too late: round 1 is over, and this is round 2")
		refused(t, altered(func(r *pb.ActRequest) { r.Turn = 2 }), codes.FailedPrecondition, "STALE_MOVE", "turn 2")
		refused(t, altered(func(r *pb.ActRequest) {
			r.Commitment = strings.Repeat("0", 64)
		}), codes.FailedPrecondition, "STALE_MOVE", "stale")
		refused(t, altered(func(r *pb.ActRequest) { r.Commitment = "" }), codes.InvalidArgument, "INVALID_ARGUMENT", "needs the commitment")
		refused(t, altered(func(r *pb.ActRequest) { r.ClientSeed = "a b" }), codes.InvalidArgument, "INVALID_ARGUMENT", "client seed")
		refused(t, altered(func(r *pb.ActRequest) { r.TableId = "nowhere" }), codes.NotFound, "NOT_FOUND", "nowhere")
		refused(t, altered(func(r *pb.ActRequest) { r.TableId = "t\x00" }), codes.InvalidArgument, "INVALID_ARGUMENT", "control character")
		refused(t, altered(func(r *pb.ActRequest) {
			r.RequestId = strings.Repeat("x", 129)
		}), codes.InvalidArgument, "INVALID_ARGUMENT", "request_id")

		refused(t, errorOf(outsider.Dealer.Sit(ctx, &pb.SitRequest{TableId: "t", Position: 1})), codes.AlreadyExists,
			"SEAT_TAKEN", "seat 1")
		refused(t, errorOf(outsider.Dealer.Sit(ctx, &pb.SitRequest{TableId: "t"})), codes.FailedPrecondition, "TABLE_FULL", "all 2 seats")
		for _, position := range []int32{-1, 3, 16, 17, math.MaxInt32} {
			refused(t, errorOf(outsider.Dealer.Sit(ctx, &pb.SitRequest{TableId: "t", Position: position})), codes.InvalidArgument,
				"INVALID_ARGUMENT", "seats 1 to 2")
		}
		refused(t, errorOf(outsider.Dealer.Leave(ctx, &pb.LeaveRequest{TableId: "t"})), codes.FailedPrecondition, "NOT_SEATED", "no seat")
		refused(t, errorOf(mei.Dealer.SeatBots(ctx, &pb.SeatBotsRequest{TableId: "t"})), codes.FailedPrecondition,
			"ILLEGAL_MOVE", "no bots")

		bet := api.NewAct(mei.View(), dt.Bet(10_00))
		refused(t, errorOf(mei.As("").Dealer.Act(ctx, bet)), codes.Unauthenticated, "TOKEN_INVALID", "needs a token")
		refused(t, errorOf(mei.As(mei.Token+"x").Dealer.Act(ctx, bet)), codes.Unauthenticated, "TOKEN_INVALID",
			"not one that this dealer issued")
	})

	mei.Do(dt.Bet(10_00))
	held := li.Do(dt.Bet(10_00)).GetBanked().GetHolding()
	own := mei.View().GetBanked().GetHolding()
	faces := []string{"6-6", "1-1", "4-4", "1-3", "5-5"}
	foreign := faces[slices.IndexFunc(faces, func(face string) bool { return !slices.Contains(own, face) })]
	unchanged(func() {
		refused(t, errorOf(mei.Try(setHands(own[0]+" "+foreign, ""))), codes.InvalidArgument, "PIECE_NOT_HELD", foreign)
		refused(t, errorOf(mei.Try(setHands(own[0]+" "+own[1], own[2]+" "+foreign))), codes.InvalidArgument, "PIECE_NOT_HELD", foreign)
		refused(t, errorOf(mei.Try(setHands(own[0]+" 5-7", ""))), codes.InvalidArgument, "INVALID_ARGUMENT", "5-7 is not a Chinese tile")
		refused(t, errorOf(mei.Try(setHands("", ""))), codes.InvalidArgument, "INVALID_ARGUMENT", "name the pieces")
		refused(t, errorOf(mei.Try(dt.Withdraw)), codes.FailedPrecondition, "ILLEGAL_MOVE", "betting has closed")
	})
	li.Do(setHands(held[3]+" "+held[2], ""))
	dt.CheckBooks(t, house.Config)
}

func TestARequestIDWorksOnceAcrossRestartsAndTokens(t *testing.T) {
	t.Parallel()
	house := dt.Start(t, withTables(dt.Table("t", "tiles", ""), dt.Table("u", "tiles", "")))
	ctx := t.Context()
	mei := house.Guest("Mei").Sit("t")
	bet := api.NewAct(mei.View(), dt.Bet(25_00))
	var clicks sync.WaitGroup
	for range 5 {
		clicks.Go(func() {
			if _, err := mei.Dealer.Act(ctx, bet); err != nil {
				t.Error(err)
			}
		})
	}
	clicks.Wait()
	if house.Balance(mei.Account) != 9975_00 {
		t.Fatalf("five sends left %d", house.Balance(mei.Account))
	}

	after := mei.Do(dt.HouseWay)
	house.Restart()
	mei.View() // waits for the connection, which a call that issues a token would not
	token, err := house.Operator.CreateToken(ctx, &pb.CreateTokenRequest{Role: pb.Role_ROLE_PLAYER, AccountId: mei.Account})
	dt.Must(t, err)
	again, err := mei.As(token.GetSecret()).Dealer.Act(ctx, bet)
	if err != nil || !proto.Equal(again.GetView(), after) {
		t.Errorf("the bet sent again gave %v, %v", again, err)
	}

	other := api.NewAct(after, dt.Bet(25_00))
	other.RequestId = bet.GetRequestId()
	refused(t, errorOf(mei.Dealer.Act(ctx, other)), codes.AlreadyExists, "REQUEST_ID_REUSED", bet.GetRequestId())
	refused(t, errorOf(mei.Dealer.Sit(ctx, &pb.SitRequest{RequestId: bet.GetRequestId(), TableId: "u"})), codes.AlreadyExists,
		"REQUEST_ID_REUSED", "different")
	if !proto.Equal(mei.View(), after) {
		t.Error("a reused id changed the table")
	}

	// Ids are the account's own, and a refusal does not use one up.
	_, err = house.Guest("Li").Dealer.Sit(ctx, &pb.SitRequest{RequestId: bet.GetRequestId(), TableId: "u"})
	dt.Must(t, err)
	small := api.NewAct(after, dt.Bet(1))
	refused(t, errorOf(mei.Dealer.Act(ctx, small)), codes.InvalidArgument, "WAGER_OUT_OF_LIMITS", "")
	small.Move = dt.Bet(5_00)
	dt.Must(t, errorOf(mei.Dealer.Act(ctx, small)))
	dt.CheckBooks(t, house.Config)
}

func TestOnePlayerAtSeveralTablesCannotOverdraw(t *testing.T) {
	t.Parallel()
	tables := []string{"a", "b", "c", "d"}
	config := dealer.Config{GuestBalance: "100"}
	for _, id := range tables {
		config.Tables = append(config.Tables, dt.Table(id, "tiles", ""))
	}
	house := dt.Start(t, config)
	for range 15 {
		mei := house.Guest("Mei")
		errs := make([]error, len(tables))
		var bets []*pb.ActRequest
		for _, id := range tables {
			bets = append(bets, api.NewAct(mei.Sit(id).View(), dt.Bet(60_00)))
		}
		var all sync.WaitGroup
		for i, bet := range bets {
			all.Go(func() { _, errs[i] = mei.Dealer.Act(t.Context(), bet) })
		}
		all.Wait()

		taken := slices.Index(errs, nil)
		if taken < 0 || house.Balance(mei.Account) != 40_00 {
			t.Fatalf("the bets gave %v and left %d", errs, house.Balance(mei.Account))
		}
		for i, id := range tables {
			mei.Table = id
			if i == taken {
				mei.Do(dt.HouseWay)
			} else {
				refused(t, errs[i], codes.FailedPrecondition, "INSUFFICIENT_FUNDS", "40.00")
			}
			mei.Leave()
		}
	}
	dt.CheckBooks(t, house.Config)
}
