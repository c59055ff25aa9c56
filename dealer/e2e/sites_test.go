package e2e_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
	"google.golang.org/grpc/codes"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/timestamppb"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer"
	"github.com/paigow/paigow/dealer/internal/crowd"
	dt "github.com/paigow/paigow/dealer/internal/dealertest"
	"github.com/paigow/paigow/dealer/internal/pgtest"
)

func TestALaunchSignsAPlayerInOnceWithinAMinute(t *testing.T) {
	t.Parallel()
	var clock wrongClock
	var log lockedBuffer
	config := dt.WithClock(inDollars(dt.Table("t", "tiles", "")), clock.now)
	config.Log = log.logger()
	house := dt.Start(t, config)
	cashier := house.As(staffToken(t, house, pb.Role_ROLE_CASHIER)).Operator
	launch := func(request *pb.CreateLaunchRequest) *pb.CreateLaunchResponse {
		launched, err := cashier.CreateLaunch(t.Context(), request)
		dt.Must(t, err)
		return launched
	}
	redeem := func(code string) (*pb.RedeemLaunchResponse, error) {
		return house.As("").Dealer.RedeemLaunch(t.Context(), &pb.RedeemLaunchRequest{Code: code})
	}

	first := launch(&pb.CreateLaunchRequest{ExternalId: "m-17", Name: "Mei", TableId: "t", ReturnUrl: "https://casino.example/lobby?a=b"})
	redeemed, err := redeem(first.GetCode())
	dt.Must(t, err)
	mei := dt.Join(t, house.Client, redeemed.GetToken(), "t")
	if mei.Account != first.GetAccount().GetId() || first.GetAccount().GetWallet() ||
		first.GetUrl() != house.URL()+"/#/launch/"+first.GetCode() || redeemed.GetTableId() != "t" ||
		redeemed.GetReturnUrl() != "https://casino.example/lobby?a=b" {
		t.Errorf("%v was redeemed as %v", first, redeemed)
	}
	refused(t, errorOf(redeem(first.GetCode())), codes.Unauthenticated, "TOKEN_INVALID", "already been used")

	unnamed := launch(&pb.CreateLaunchRequest{ExternalId: "m-17"})
	renamed := launch(&pb.CreateLaunchRequest{ExternalId: "m-17", Name: "Mei L."})
	if unnamed.GetAccount().GetName() != "Mei" || renamed.GetAccount().GetName() != "Mei L." ||
		renamed.GetAccount().GetId() != first.GetAccount().GetId() {
		t.Errorf("later launches gave %v and %v", unnamed, renamed)
	}
	clock.set(61 * time.Second)
	refused(t, errorOf(redeem(renamed.GetCode())), codes.Unauthenticated, "TOKEN_INVALID", "expired")

	for words, request := range map[string]*pb.CreateLaunchRequest{
		"external_id": {Name: "Mei"}, "return_url": {ExternalId: "m-17", ReturnUrl: "javascript://casino.example/%0aalert(1)"},
	} {
		refused(t, errorOf(cashier.CreateLaunch(t.Context(), request)), codes.InvalidArgument, "INVALID_ARGUMENT", words)
	}
	refused(t, errorOf(cashier.CreateLaunch(t.Context(), &pb.CreateLaunchRequest{ExternalId: "m-17", TableId: "none"})), codes.NotFound,
		"NOT_FOUND", "none")
	dt.Must(t, errorOf(cashier.UpdateAccount(t.Context(),
		&pb.UpdateAccountRequest{AccountId: first.GetAccount().GetId(), Suspended: new(true)})))
	refused(t, errorOf(cashier.CreateLaunch(t.Context(), &pb.CreateLaunchRequest{ExternalId: "m-17"})), codes.PermissionDenied,
		"ACCOUNT_SUSPENDED", "m-17")
	if strings.Contains(log.String(), first.GetCode()) {
		t.Error("a code was logged")
	}
}

func TestALaunchLeadsToThePublicAddressWhichOnlyTheOriginsMayFrame(t *testing.T) {
	t.Parallel()
	for prefix, config := range map[string]dealer.Config{
		"https://casino.example/tables/#/": {PublicURL: "https://casino.example/tables/"},
		"https://tables.example/#/":        {Hosts: []string{"tables.example"}, BehindProxy: true},
		"http://tables.example:":           {Hosts: []string{"tables.example"}},
	} {
		launched, err := dt.Start(t, config).Operator.CreateLaunch(t.Context(), &pb.CreateLaunchRequest{ExternalId: "m-17"})
		if err != nil || !strings.HasPrefix(launched.GetUrl(), prefix) {
			t.Errorf("got %v, %v; want %s", launched, err, prefix)
		}
	}
	for wanted, origins := range map[string][]string{
		"'none'": nil, "https://a.example https://b.example": {"https://a.example", "https://b.example"},
	} {
		policy := get(t, dt.Start(t, dealer.Config{Origins: origins}).URL(), nil).header.Get("Content-Security-Policy")
		if !strings.HasSuffix(policy, "frame-ancestors "+wanted) {
			t.Errorf("the policy is %s", policy)
		}
	}
}

func TestEndingASessionPaysOutEverythingOnceTheLastHandIsOver(t *testing.T) {
	t.Parallel()
	onBothStores(t, func(t *testing.T, newDB func(testing.TB) string) {
		config := inDollars(dt.Table("t", "tiles", ""), dt.Table("block", "block", "stake=10"))
		config.DB = newDB(t)
		house := dt.Start(t, config)
		mei, li := house.Customer("Mei"), house.Customer("Li").Sit("t")
		mei.Sit("block").Do(dt.Ready)
		mei.Sit("t").Do(dt.Bet(50_00))
		li.Do(dt.Bet(5_00))
		got, err := house.Operator.GetAccount(t.Context(), &pb.GetAccountRequest{AccountId: mei.Account})
		if err != nil || got.GetAccount().GetInPlayCents() != 60_00 {
			t.Errorf("the account is %v, %v", got, err)
		}

		request := &pb.EndSessionRequest{RequestId: "bye", AccountId: mei.Account, Reference: "session-9"}
		end := func() *pb.EndSessionResponse {
			ended, err := house.Operator.EndSession(t.Context(), request)
			dt.Must(t, err)
			return ended
		}
		if ended := end(); ended.GetDone() || ended.GetTransfer() != nil || ended.GetAccount().GetInPlayCents() != 50_00 {
			t.Errorf("in mid-hand the ending is %v", ended)
		}
		refused(t, errorOf(mei.Dealer.GetBalance(t.Context(), &pb.GetBalanceRequest{})), codes.Unauthenticated, "TOKEN_INVALID", "revoked")

		house.Restart()
		net := li.Do(dt.HouseWay).GetLastResult().GetBanked().GetBets()[1].GetNetCents()
		crowd.Eventually(t, "the dealer pays out by itself", func() bool { return house.Balance(mei.Account) == 0 })
		dt.Must(t, errorOf(house.Operator.CreateTransfer(t.Context(),
			&pb.CreateTransferRequest{AccountId: mei.Account, Kind: deposit, AmountCents: 7})))
		if ended := end(); !ended.GetDone() || ended.GetTransfer().GetAmountCents() != 10000_00+net ||
			ended.GetTransfer().GetReference() != "session-9" || house.Balance(mei.Account) != 7 {
			t.Errorf("after a gain of %d and a new deposit, the ending is %v", net, ended)
		}
		request.Reference = "another"
		refused(t, errorOf(house.Operator.EndSession(t.Context(), request)), codes.AlreadyExists, "REQUEST_ID_REUSED", "bye")

		all, err := house.Operator.ListTransfers(t.Context(), &pb.ListTransfersRequest{AccountId: "cashier"})
		if err != nil || len(all.GetTransfers()) != 4 {
			t.Errorf("the cashier's transfers are %v, %v", all, err)
		}
		dt.CheckBooks(t, house.Config)
	})
}

func TestAPlayerWhoComesBackCallsThePayoutOff(t *testing.T) {
	t.Parallel()
	house := dt.Start(t, inDollars(dt.Table("t", "tiles", "")))
	mei, li := house.Launch("Mei").Sit("t"), house.Customer("Li").Sit("t")
	dt.Must(t, errorOf(house.Operator.CreateTransfer(t.Context(),
		&pb.CreateTransferRequest{AccountId: mei.Account, Kind: deposit, AmountCents: 100_00})))
	mei.Do(dt.Bet(50_00))
	li.Do(dt.Bet(5_00))
	request := &pb.EndSessionRequest{AccountId: mei.Account}
	calledOff := func() bool {
		ended, err := house.Operator.EndSession(t.Context(), request)
		dt.Must(t, err)
		if ended.GetDone() {
			t.Errorf("in mid-hand the ending is %v", ended)
		}
		return ended.GetCalledOff()
	}
	calledOff()
	dt.Must(t, errorOf(house.Operator.CreateLaunch(t.Context(), &pb.CreateLaunchRequest{ExternalId: "Mei"})))
	unredeemed := calledOff()
	house.Launch("Mei")
	if unredeemed || !calledOff() {
		t.Error("it is a launch that is redeemed, and no other, that should call it off")
	}
}

func TestTheFeedAndTheReportTellOfEveryStake(t *testing.T) {
	t.Parallel()
	onBothStores(t, func(t *testing.T, newDB func(testing.TB) string) {
		config := inDollars(dt.Table("t", "tiles", "fee=1 max-wager=50"), dt.Table("block", "block", "stake=10 deals=2"))
		config.DB = newDB(t)
		house := dt.Start(t, config)
		mei, li := house.Customer("Mei").Sit("t"), house.Customer("Li").Sit("t")
		mei.Do(dt.Bet(25_00))
		mei.Do(dt.Withdraw)
		mei.Do(dt.Bet(30_00))
		early, cursor := dt.Events(t, house.Client, "")
		since := timestamppb.Now()
		for range 20 { // which has a loss in it, all but surely
			dt.Play(mei, li)
		}
		dt.Play(mei.Sit("block"), li.Sit("block"))
		dt.Play(mei, li)
		dt.Must(t, errorOf(house.Operator.CreateTransfer(t.Context(),
			&pb.CreateTransferRequest{AccountId: li.Account, Kind: adjustment, AmountCents: -7, Reason: "a slip"})))
		house.Restart()
		late, end := dt.Events(t, house.Client, cursor)

		var story []string
		for _, event := range early {
			story = append(story,
				fmt.Sprint(event.GetKind().String()[len("EVENT_KIND_"):], " ", event.GetCents(), " ", event.GetStakeCents()))
		}
		got := strings.Join(story, ", ")
		if got != "TRANSFER 1000000 0, TRANSFER 1000000 0, STAKE -2600 0, REFUND 2600 2600, STAKE -3100 0" {
			t.Errorf("the feed begins %s", got)
		}
		sums := map[string]int64{}
		ids := map[string]bool{}
		results := 0
		for _, event := range slices.Concat(early, late) {
			sums[event.GetAccountId()] += event.GetCents()
			ids[event.GetId()] = true
			if event.GetKind() == pb.EventKind_EVENT_KIND_RESULT {
				results++
			}
		}
		again, same := dt.Events(t, house.Client, end)
		if sums[mei.Account] != house.Balance(mei.Account) || sums[li.Account] != house.Balance(li.Account) || results != 42 ||
			len(ids) != len(early)+len(late) || again != nil || same != end {
			t.Errorf("%d results and %d ids come to %v, and then came %v", results, len(ids), sums, again)
		}
		refused(t, errorOf(house.Operator.ListEvents(t.Context(), &pb.ListEventsRequest{After: "3-abc"})), codes.InvalidArgument,
			"INVALID_ARGUMENT", "restored")

		commission := house.Balance("commission.t") + house.Balance("commission.block")
		for by, lines := range map[string]int{"table": 2, "game": 2, "player": 2} {
			report, err := house.Operator.GetReport(t.Context(), &pb.GetReportRequest{By: by, FromTime: since})
			dt.Must(t, err)
			wanted := &pb.ReportLine{
				Key: "total", Stakes: 42, WagersCents: 31_00 + 39*6_00 + 20_00, CommissionCents: commission,
				HoldCents: commission + house.Balance("bank.t"),
			}
			wanted.WinsCents = wanted.WagersCents - wanted.HoldCents
			if !proto.Equal(report.GetTotal(), wanted) || len(report.GetLines()) != lines ||
				!strings.Contains(report.GetAdjustments()[0].GetAuthor(), "operator.token") {
				t.Errorf("by %s the report is %v; want the total %v", by, report, wanted)
			}
		}
		if report, err := house.Operator.GetReport(t.Context(), &pb.GetReportRequest{ToTime: since}); err != nil ||
			report.GetLines() != nil || report.GetAdjustments() != nil {
			t.Errorf("before anything was settled the report is %v, %v", report, err)
		}
	})
}

// A transfer whose id was drawn first can commit last.
func TestTheFeedMissesNoTransferThatWasOvertaken(t *testing.T) {
	t.Parallel()
	house := dt.Start(t, sharing(t, pgtest.Shared(t), withTables()))
	mei := house.Guest("Mei")
	slow, err := pgx.Connect(t.Context(), house.Config.DB)
	dt.Must(t, err)
	defer func() { dt.Must(t, slow.Close(t.Context())) }()
	// Only the dealer can make a transfer, so Mei's is taken out and put back slowly.
	dt.Must(t, errorOf(slow.Exec(t.Context(), `CREATE TEMP TABLE held AS SELECT * FROM transfers; DELETE FROM transfers`)))
	dt.Must(t, errorOf(slow.Exec(t.Context(), `BEGIN; INSERT INTO transfers OVERRIDING SYSTEM VALUE SELECT * FROM held`)))
	house.Guest("Li")
	before, cursor := dt.Events(t, house.Client, "")
	dt.Must(t, errorOf(slow.Exec(t.Context(), `COMMIT`)))
	after, _ := dt.Events(t, house.Client, cursor)
	if len(before) != 1 || len(after) != 1 || after[0].GetTransfer().GetAccountId() != mei.Account {
		t.Errorf("the feed gave %v, and then %v", before, after)
	}
}
