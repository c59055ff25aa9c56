package e2e_test

import (
	"math"
	"slices"
	"testing"
	"time"

	"google.golang.org/grpc/codes"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/timestamppb"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer"
	dt "github.com/paigow/paigow/dealer/internal/dealertest"
)

const (
	deposit    = pb.TransferKind_TRANSFER_KIND_DEPOSIT
	withdrawal = pb.TransferKind_TRANSFER_KIND_WITHDRAWAL
	adjustment = pb.TransferKind_TRANSFER_KIND_ADJUSTMENT
)

func TestTransfersAndPostings(t *testing.T) {
	t.Parallel()
	house := dt.Start(t, dealer.Config{Currency: "USD"})
	ctx, operator := t.Context(), house.Operator
	refused(t, errorOf(house.Client.Dealer.CreateGuest(ctx, &pb.CreateGuestRequest{})), codes.PermissionDenied, "NOT_ALLOWED", "no guests")
	created, err := operator.CreateAccount(ctx, &pb.CreateAccountRequest{Name: " Mei  Lin ", ExternalId: "m-17"})
	dt.Must(t, err)
	id := created.GetAccount().GetId()
	refused(t, errorOf(operator.CreateAccount(ctx, &pb.CreateAccountRequest{Name: "Li", ExternalId: "m-17"})), codes.AlreadyExists,
		"ALREADY_EXISTS", "m-17")
	found, err := operator.ListAccounts(ctx, &pb.ListAccountsRequest{ExternalId: "m-17"})
	if err != nil || len(found.GetAccounts()) != 1 || !proto.Equal(found.GetAccounts()[0], created.GetAccount()) ||
		created.GetAccount().GetName() != "Mei Lin" {
		t.Fatalf("created %v and found %v, %v", created, found, err)
	}

	transfer := func(requestID string, kind pb.TransferKind, cents int64, reason string) (*pb.CreateTransferResponse, error) {
		return operator.CreateTransfer(ctx, &pb.CreateTransferRequest{
			RequestId: requestID, AccountId: id, Kind: kind, AmountCents: cents, Reference: "till-3", Reason: reason,
		})
	}
	first, err := transfer("one", deposit, 500_00, "")
	dt.Must(t, err)
	house.Restart()
	if again, err := transfer("one", deposit, 500_00, ""); err != nil || !proto.Equal(again, first) {
		t.Errorf("the deposit was %v, and sent again %v, %v", first, again, err)
	}
	refused(t, errorOf(transfer("one", deposit, 0, "")), codes.AlreadyExists, "REQUEST_ID_REUSED", "one")
	refused(t, errorOf(transfer("", withdrawal, 500_01, "")), codes.FailedPrecondition, "INSUFFICIENT_FUNDS", "500.00")
	refused(t, errorOf(transfer("", adjustment, -500_01, "slip")), codes.FailedPrecondition, "INSUFFICIENT_FUNDS", "500.00")
	refused(t, errorOf(transfer("", adjustment, 1, " ")), codes.InvalidArgument, "INVALID_ARGUMENT", "reason")
	for _, cents := range []int64{0, -1, math.MaxInt64, math.MinInt64} {
		refused(t, errorOf(transfer("", deposit, cents, "")), codes.InvalidArgument, "INVALID_ARGUMENT", "")
		refused(t, errorOf(transfer("", withdrawal, cents, "")), codes.InvalidArgument, "INVALID_ARGUMENT", "")
	}
	for _, account := range []string{"cashier", "bank.tiles"} {
		_, err = operator.CreateTransfer(ctx, &pb.CreateTransferRequest{AccountId: account, Kind: deposit, AmountCents: 1})
		refused(t, err, codes.InvalidArgument, "INVALID_ARGUMENT", "house's accounts")
	}
	second, err := transfer("", withdrawal, 120_50, "")
	dt.Must(t, err)
	dt.Must(t, errorOf(transfer("", adjustment, -50, "slip")))

	postings := func(from, to *timestamppb.Timestamp) (cents []int64) {
		for request := (&pb.ListPostingsRequest{AccountId: id, FromTime: from, ToTime: to, PageSize: 2}); ; {
			page, err := operator.ListPostings(ctx, request)
			dt.Must(t, err)
			for _, posting := range page.GetPostings() {
				cents = append(cents, posting.GetCents())
			}
			request.PageToken = page.GetNextPageToken()
			if request.PageToken == "" {
				return cents
			}
		}
	}
	then := second.GetTransfer().GetCreateTime()
	all := postings(nil, nil)
	before := postings(nil, then)
	since := postings(then, nil)
	if !slices.Equal(all, []int64{500_00, -120_50, -50}) ||
		!slices.Equal(before, all[:1]) || !slices.Equal(since, all[1:]) || house.Balance("cashier") != -379_00 {
		t.Errorf("the postings are %v: %v, then %v", all, before, since)
	}
	dt.CheckBooks(t, house.Config)
}

func TestASuspendedPlayerFinishesTheHandAndStakesNoMore(t *testing.T) {
	t.Parallel()
	house := dt.Start(t, dealer.Config{})
	mei := house.Guest("Mei").Sit("tiles")
	mei.Do(dt.Bet(25_00))
	suspend := func(suspended bool) {
		dt.Must(t, errorOf(house.Operator.UpdateAccount(t.Context(),
			&pb.UpdateAccountRequest{AccountId: mei.Account, Suspended: &suspended})))
	}
	suspend(true)
	mei.Do(dt.HouseWay)
	refused(t, errorOf(mei.Try(dt.Bet(25_00))), codes.PermissionDenied, "ACCOUNT_SUSPENDED", "suspended")
	refused(t, errorOf(mei.Dealer.Sit(t.Context(), &pb.SitRequest{TableId: "poker"})), codes.PermissionDenied, "ACCOUNT_SUSPENDED",
		"suspended")
	suspend(false)
	mei.Sit("tiles").Do(dt.Bet(25_00))
}

func TestChangesWaitForTheMatchToEnd(t *testing.T) {
	t.Parallel()
	house := dt.Start(t, withTables(dt.Table("t", "tiles", "")))
	update := func(request *pb.UpdateTableRequest) *pb.Table {
		request.TableId = "t"
		updated, err := house.Operator.UpdateTable(t.Context(), request)
		dt.Must(t, err)
		return updated.GetTable()
	}
	mei := house.Guest("Mei").Sit("t")
	mei.Do(dt.Bet(25_00))
	update(&pb.UpdateTableRequest{Options: map[string]string{"min-wager": "100", "fee": "2"}})
	if table := update(&pb.UpdateTableRequest{Status: pb.TableStatus_TABLE_STATUS_PAUSED}); !table.GetChangePending() ||
		table.GetMinWagerCents() != 5_00 {
		t.Fatalf("in mid-round the table became %v", table)
	}
	view := mei.Do(dt.HouseWay)
	if bet := view.GetLastResult().GetBanked().GetBets()[0]; bet.GetCommissionCents() == 2_00 ||
		view.GetTable().GetMinWagerCents() != 100_00 || len(view.GetChoices()) > 0 {
		t.Errorf("after the round the view is %v", view)
	}
	refused(t, errorOf(mei.Try(dt.Bet(100_00))), codes.FailedPrecondition, "TABLE_NOT_OPEN", "paused")

	update(&pb.UpdateTableRequest{Status: pb.TableStatus_TABLE_STATUS_OPEN})
	if bet := dt.Play(mei).GetBanked().GetBets()[0]; bet.GetWagerCents() != 100_00 || bet.GetCommissionCents() != 2_00 {
		t.Errorf("under the new rules the bet was %v", bet)
	}
	if table := update(&pb.UpdateTableRequest{Status: pb.TableStatus_TABLE_STATUS_CLOSED}); len(table.GetSeats()) > 0 {
		t.Errorf("a closed table is %v", table)
	}
	refused(t, errorOf(mei.Dealer.Sit(t.Context(), &pb.SitRequest{TableId: "t"})), codes.FailedPrecondition, "TABLE_NOT_OPEN", "closed")
	dt.CheckBooks(t, house.Config)
}

func TestATableDealsByAnInstalledWayAndOldRoundsKeepTheirs(t *testing.T) {
	t.Parallel()
	house := dt.Start(t, withTables())
	ctx := t.Context()
	install := func(source string) error {
		return errorOf(house.Operator.InstallWay(ctx, &pb.InstallWayRequest{Name: "ours", Source: []byte(source)}))
	}
	refused(t, install("extends: standard\nrules:\n  - nickname: x\n"), codes.InvalidArgument, "INVALID_ARGUMENT", "ours: line 3")
	dt.Must(t, install("extends: best-rear\n"))
	dt.Must(t, errorOf(house.Operator.CreateTable(ctx, &pb.CreateTableRequest{TableId: "t", Options: map[string]string{"way": "ours"}})))
	refused(t, errorOf(house.Operator.CreateTable(ctx, &pb.CreateTableRequest{TableId: "t"})), codes.AlreadyExists,
		"ALREADY_EXISTS", "table t")
	refused(t, errorOf(house.Operator.CreateTable(ctx, &pb.CreateTableRequest{TableId: "T 1"})), codes.InvalidArgument,
		"INVALID_ARGUMENT", "lower-case")

	mei := house.Guest("Mei").Sit("t")
	dealsBy := func(way string) {
		for range 15 {
			banker := dt.Play(mei).GetBanked().GetBankerSetting()
			want, err := house.Advisor.SetHolding(ctx, &pb.SetHoldingRequest{
				Holding: slices.Concat(banker.GetFront().GetPieces(), banker.GetRear().GetPieces()),
				Way:     &pb.WayChoice{Way: &pb.WayChoice_Name{Name: way}},
			})
			dt.Must(t, err)
			if banker.GetFront().GetName() != want.GetSetting().GetFront().GetName() ||
				banker.GetRear().GetName() != want.GetSetting().GetRear().GetName() {
				t.Fatalf("the house set %v, and %s sets %v", banker, way, want)
			}
		}
	}
	dt.Must(t, install("extends: best-front\n"))
	dealsBy("best-rear")
	dt.Must(t, errorOf(house.Operator.UpdateTable(ctx, &pb.UpdateTableRequest{TableId: "t", Options: map[string]string{"way": "ours"}})))
	dealsBy("best-front")
	dt.CheckBooks(t, house.Config)
}

func TestRevokedAndExpiredTokensStopWorking(t *testing.T) {
	t.Parallel()
	house := dt.Start(t, dealer.Config{})
	ctx := t.Context()
	mei := house.Guest("Mei").Sit("tiles")
	issue := func(expiry *timestamppb.Timestamp) *pb.CreateTokenResponse {
		token, err := house.Operator.CreateToken(ctx,
			&pb.CreateTokenRequest{Role: pb.Role_ROLE_PLAYER, AccountId: mei.Account, ExpireTime: expiry})
		dt.Must(t, err)
		return token
	}
	token := issue(nil)
	views := 0
	for _, err := range house.As(token.GetSecret()).Watch(ctx, "tiles") {
		if err != nil {
			refused(t, err, codes.Unauthenticated, "TOKEN_INVALID", "revoked")
			break
		}
		views++
		if views > 1 {
			t.Fatal("a revoked token was sent its hand")
		}
		dt.Must(t, errorOf(house.Operator.RevokeToken(ctx, &pb.RevokeTokenRequest{TokenId: token.GetToken().GetId()})))
		mei.Do(dt.Bet(25_00))
	}

	expiry := time.Now().Add(time.Second)
	brief := house.As(issue(timestamppb.New(expiry)).GetSecret())
	<-time.After(time.Until(expiry) + time.Millisecond)
	refused(t, errorOf(brief.Dealer.GetBalance(ctx, &pb.GetBalanceRequest{})), codes.Unauthenticated, "TOKEN_INVALID", "expired")
}

func TestHistoryIsOwnRoundsLatestFirst(t *testing.T) {
	t.Parallel()
	house := dt.Start(t, dealer.Config{})
	mei, li := house.Guest("Mei").Sit("tiles"), house.Guest("Li").Sit("tiles")
	want := []*pb.Result{dt.Play(mei, li)}
	mei.Do(dt.SitOut)
	dt.Play(li)
	want = append(want, dt.Play(mei.Sit("poker")), dt.Play(mei.Sit("draw")))
	slices.Reverse(want)

	var got []*pb.Result
	for request := (&pb.ListRoundsRequest{PageSize: 2}); len(got) == 0 || request.PageToken != ""; {
		page, err := mei.Dealer.ListRounds(t.Context(), request)
		dt.Must(t, err)
		for _, round := range page.GetRounds() {
			got = append(got, round.GetResult())
			if len(round.GetPlayers()) != 1 || round.GetPlayers()[0].GetAccountId() != mei.Account {
				t.Errorf("the history names %v", round.GetPlayers())
			}
		}
		request.PageToken = page.GetNextPageToken()
	}
	if !slices.EqualFunc(got, want, func(a, b *pb.Result) bool { return proto.Equal(a, b) }) {
		t.Errorf("the history is %v; want %v", got, want)
	}
	refused(t, errorOf(mei.Dealer.GetReceipt(t.Context(), &pb.GetReceiptRequest{TableId: "tiles", Round: 2})), codes.PermissionDenied,
		"NOT_ALLOWED", "did not play")
}
