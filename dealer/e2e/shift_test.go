package e2e_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"google.golang.org/grpc/codes"
	"google.golang.org/protobuf/types/known/timestamppb"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer"
	dt "github.com/paigow/paigow/dealer/internal/dealertest"
	"github.com/paigow/paigow/dealer/internal/games"
	"github.com/paigow/paigow/dealer/internal/pgtest"
)

// inDollarsAndYen has the table t in USD, and yen in JPY.
func inDollarsAndYen() dealer.Config {
	yen := dt.Table("yen", "tiles", "")
	yen.Currency = "JPY"
	config := withTables(dt.Table("t", "tiles", "seats=2"), yen)
	config.Currency = "USD"
	return config
}

func onBothDatabases(t *testing.T, config dealer.Config, test func(*testing.T, *dt.House)) {
	t.Run("sqlite", func(t *testing.T) { test(t, dt.Start(t, config)) })
	t.Run("postgres", func(t *testing.T) { test(t, dt.Start(t, sharing(t, pgtest.Shared(t), config))) })
}

func TestTheTillIsTotalledByCurrencyDayAndCashier(t *testing.T) {
	t.Parallel()
	var clock wrongClock
	// This is 23:30 in Macau.
	clock.set(time.Until(time.Date(2040, 3, 14, 15, 30, 0, 0, time.UTC)))
	house, ctx := dt.Start(t, dt.WithClock(inDollarsAndYen(), clock.now)), t.Context()
	token, err := house.Operator.CreateToken(ctx, &pb.CreateTokenRequest{Role: pb.Role_ROLE_CASHIER, Label: `=Ada, "A"`})
	dt.Must(t, err)
	ada := house.As(token.GetSecret()).Operator
	open := func(currency string) string {
		opened, err := ada.CreateAccount(ctx, &pb.CreateAccountRequest{Name: "Mei", Currency: currency})
		dt.Must(t, err)
		return opened.GetAccount().GetId()
	}
	move := func(by pb.OperatorServiceClient, account string, kind pb.TransferKind, cents int64) {
		dt.Must(t, errorOf(by.CreateTransfer(ctx,
			&pb.CreateTransferRequest{AccountId: account, Kind: kind, AmountCents: cents, Reason: "r"})))
	}
	dollars, yen := open("USD"), open("JPY")
	move(ada, dollars, pb.TransferKind_TRANSFER_KIND_DEPOSIT, 100_00)
	move(ada, yen, pb.TransferKind_TRANSFER_KIND_DEPOSIT, 5000_00)
	dt.LaunchWith(t, house.Client, &pb.CreateLaunchRequest{Demo: true})
	clock.set(time.Until(time.Date(2040, 3, 14, 16, 30, 0, 0, time.UTC)))
	move(ada, dollars, pb.TransferKind_TRANSFER_KIND_WITHDRAWAL, 30_50)
	move(house.Operator, dollars, adjustment, -7)

	own, err := ada.GetTill(ctx, &pb.GetTillRequest{TimeZone: "Asia/Macau", Own: true})
	dt.Must(t, err)
	want := `currency,day,time_zone,cashier,deposits,paid_in,withdrawals,paid_out,net,adjustments,adjusted
USD,2040-03-14,Asia/Macau,"'=Ada, ""A"" (ID)",1,100.00,0,0.00,100.00,0,0.00
USD,2040-03-15,Asia/Macau,"'=Ada, ""A"" (ID)",0,0.00,1,30.50,-30.50,0,0.00
USD,total,Asia/Macau,,1,100.00,1,30.50,69.50,0,0.00
JPY,2040-03-14,Asia/Macau,"'=Ada, ""A"" (ID)",1,5000,0,0,5000,0,0
JPY,total,Asia/Macau,,1,5000,0,0,5000,0,0
`
	if got := strings.ReplaceAll(own.GetCsv(), token.GetToken().GetId(), "ID"); got != want {
		t.Errorf("Ada's till is\n%s", got)
	}
	all, err := ada.GetTill(ctx, &pb.GetTillRequest{FromTime: timestamppb.New(time.Date(2040, 3, 14, 16, 0, 0, 0, time.UTC))})
	dt.Must(t, err)
	till := all.GetTills()[0]
	if total := till.GetTotal(); total.GetNetCents() != -30_50 || total.GetAdjustmentsCents() != -7 ||
		len(till.GetDays()) != 1 || len(till.GetCashiers()) != 2 {
		t.Errorf("everyone's till since midnight is %v", till)
	}
	refused(t, errorOf(ada.GetTill(ctx, &pb.GetTillRequest{TimeZone: "Local"})), codes.InvalidArgument, "INVALID_ARGUMENT", "time zone")
}

func TestATillLeavesOutGuestsAndCountsEachOfManyTransfers(t *testing.T) {
	t.Parallel()
	onBothDatabases(t, withTables(), func(t *testing.T, house *dt.House) {
		mei := house.Guest("Mei")
		for range 501 {
			dt.Must(t, errorOf(house.Operator.CreateTransfer(t.Context(),
				&pb.CreateTransferRequest{AccountId: mei.Account, Kind: pb.TransferKind_TRANSFER_KIND_DEPOSIT, AmountCents: 1})))
		}
		all, err := house.Operator.GetTill(t.Context(), &pb.GetTillRequest{})
		dt.Must(t, err)
		if total := all.GetTills()[0].GetTotal(); total.GetDeposits() != 501 || total.GetNetCents() != 501 {
			t.Errorf("the total is %v", total)
		}
	})
}

func TestPostingsSayWhatTheyWereForAndWhyAStakeCameBack(t *testing.T) {
	t.Parallel()
	onBothDatabases(t, inDollarsAndYen(), func(t *testing.T, house *dt.House) {
		ctx := t.Context()
		mei, li := house.Customer("Mei").Sit("t"), house.Customer("Li").Sit("t")
		mei.Do(dt.Bet(5_00))
		mei.Do(dt.Withdraw)
		mei.Do(dt.Bet(5_00))
		for _, status := range []pb.TableStatus{pb.TableStatus_TABLE_STATUS_PAUSED, pb.TableStatus_TABLE_STATUS_OPEN} {
			dt.Must(t, errorOf(house.Operator.UpdateTable(ctx, &pb.UpdateTableRequest{TableId: "t", Status: status})))
		}
		mei.Do(dt.Bet(5_00))
		dt.Must(t, errorOf(house.Operator.Unseat(ctx, &pb.UnseatRequest{TableId: "t", AccountId: mei.Account})))
		mei.Sit("t").Do(dt.Bet(5_00))
		mei.Leave()
		dt.Play(li)
		li.Leave()
		want := []string{"DEPOSIT "}
		for _, why := range []string{
			"the player took it back", "the house paused the table, by staff", "the house took their seat away, by staff",
			"the player left the table",
		} {
			want = append(want, "STAKE "+why, "REFUND "+why)
		}
		mei.Sit("t")
		for seen := map[string]bool{}; len(seen) < 2; {
			before := house.Balance(mei.Account)
			dt.Play(mei)
			want = append(want, "STAKE ")
			if gain := house.Balance(mei.Account) - before; gain >= 0 {
				kind := map[bool]string{true: "WIN ", false: "PUSH "}[gain > 0]
				seen[kind] = true
				want = append(want, kind)
			}
		}
		page, err := house.Operator.ListPostings(ctx, &pb.ListPostingsRequest{AccountId: mei.Account, PageSize: 500})
		dt.Must(t, err)
		var got []string
		for _, p := range page.GetPostings() {
			row := strings.TrimPrefix(p.GetKind().String(), "POSTING_KIND_") + " " + p.GetReturnReason()
			if p.GetReturnAuthor() != "" {
				row += ", by staff"
			}
			got = append(got, row)
		}
		if fmt.Sprintf("%q", got) != fmt.Sprintf("%q", want) {
			t.Errorf("the postings are %q, want %q", got, want)
		}
	})
}

func TestEndingASessionCoversThePerson(t *testing.T) {
	t.Parallel()
	onBothDatabases(t, inDollarsAndYen(), func(t *testing.T, house *dt.House) {
		ctx := t.Context()
		launch := func(currency string, demo bool) *dt.Player {
			return dt.LaunchWith(t, house.Client, &pb.CreateLaunchRequest{ExternalId: "m-17", Currency: currency, Demo: demo})
		}
		end := func(request *pb.EndSessionRequest, players []*dt.Player, stillIn string) *pb.EndSessionResponse {
			t.Helper()
			ended, err := house.Operator.EndSession(ctx, request)
			dt.Must(t, err)
			var got []bool
			for _, p := range players {
				got = append(got, errorOf(p.Dealer.GetBalance(ctx, &pb.GetBalanceRequest{})) == nil)
			}
			if fmt.Sprint(got) != stillIn {
				t.Errorf("after %v, those still signed in are %v, want %s", request, got, stillIn)
			}
			return ended
		}
		dollars, yen, demo := launch("USD", false), launch("JPY", false), launch("USD", true)
		dt.Must(t, errorOf(house.Operator.CreateTransfer(ctx,
			&pb.CreateTransferRequest{AccountId: yen.Account, Kind: pb.TransferKind_TRANSFER_KIND_DEPOSIT, AmountCents: 900_00})))
		end(&pb.EndSessionRequest{AccountId: demo.Account}, []*dt.Player{dollars, yen, demo}, "[true true false]")
		end(&pb.EndSessionRequest{AccountId: dollars.Account},
			[]*dt.Player{dollars, yen, launch("USD", true)}, "[false true false]")

		request := &pb.EndSessionRequest{AccountId: dollars.Account, RequestId: "bye", AllCurrencies: true}
		ended := end(request, []*dt.Player{launch("USD", false), yen, launch("USD", true).Join("t")}, "[false false false]")
		others := ended.GetOthers()
		if len(others) != 2 || !others[0].GetDone() || others[0].GetTransfer() != nil ||
			others[1].GetTransfer().GetAmountCents() != 900_00 {
			t.Errorf("the others ended as %v", others)
		}
		// The same request again ends nothing that has begun since.
		end(request, []*dt.Player{launch("JPY", false), launch("JPY", true)}, "[true true]")
	})
}

func TestTheFloorCountsTheCopiesThatItLeavesOut(t *testing.T) {
	t.Parallel()
	onBothDatabases(t, inDollarsAndYen(), func(t *testing.T, house *dt.House) {
		var players []*dt.Player
		for _, name := range []string{"A", "B", "C", "D", "E", "F", "Zoë"} {
			players = append(players, house.Customer(name).Join("t"))
		}
		players[0].Do(dt.Bet(5_00))
		players[4].Do(dt.Bet(7_00))
		dt.LaunchWith(t, house.Client, &pb.CreateLaunchRequest{Demo: true}).Join("t").Do(dt.Bet(9_00))
		for search, want := range map[string]string{"": "t.2 3", "ZOE": "t.4 0", "nobody": "t.2 3"} {
			page, err := house.Operator.ListSeating(t.Context(), &pb.ListSeatingRequest{MostCopies: new(int32(1)), Search: search})
			dt.Must(t, err)
			seating := page.GetTables()[0]
			counts, copies := seating.GetCopyCounts(), seating.GetCopies()
			if len(copies) != 1 || fmt.Sprint(copies[0].GetTable().GetId(), " ", counts.GetMore()) != want ||
				counts.GetCopies() != 3 || counts.GetPlayers() != 5 || counts.GetDemoPlayers() != 1 || seating.GetEscrowCents() != 12_00 {
				t.Errorf("a search for %q gives %v", search, seating)
			}
		}
	})
}

func TestAccountsAndTokensCanBeListedTheLatestFirst(t *testing.T) {
	t.Parallel()
	onBothDatabases(t, withTables(), func(t *testing.T, house *dt.House) {
		var want, accounts, tokens []string
		for range 5 {
			want = append([]string{house.Guest("Mei").Account}, want...)
		}
		for next := ""; len(accounts) == 0 || next != ""; {
			page, err := house.Operator.ListAccounts(t.Context(),
				&pb.ListAccountsRequest{Kind: pb.AccountKind_ACCOUNT_KIND_PLAYER, LatestFirst: true, PageSize: 2, PageToken: next})
			dt.Must(t, err)
			for _, account := range page.GetAccounts() {
				accounts = append(accounts, account.GetId())
			}
			next = page.GetNextPageToken()
		}
		page, err := house.Operator.ListTokens(t.Context(), &pb.ListTokensRequest{LatestFirst: true, PageSize: 5})
		dt.Must(t, err)
		for _, token := range page.GetTokens() {
			tokens = append(tokens, token.GetAccountId())
		}
		if !slices.Equal(accounts, want) || !slices.Equal(tokens, want) {
			t.Errorf("the accounts are %v and the tokens' %v, want %v", accounts, tokens, want)
		}
	})
}

func TestAPreviewSaysWhatOpeningATableDoesAndStoresNothing(t *testing.T) {
	t.Parallel()
	house, ctx := dt.Start(t, inDollarsAndYen()), t.Context()
	for _, game := range games.Names() {
		create := &pb.CreateTableRequest{TableId: game, Game: game, Currency: "JPY"}
		call := &pb.PreviewTableRequest{Call: &pb.PreviewTableRequest_Create{Create: create}}
		preview, err := house.Operator.PreviewTable(ctx, call)
		dt.Must(t, err)
		created, err := house.Operator.CreateTable(ctx, create)
		dt.Must(t, err)
		for _, change := range preview.GetChanges() {
			if got := created.GetTable().GetOptions()[change.GetTerm()]; got != change.GetTo() {
				t.Errorf("at %s the preview had %v, and the table has %s", game, change, got)
			}
		}
		if isBanked := game == "tiles" || game == "poker"; isBanked != (len(preview.GetEdges()) > 0) {
			t.Errorf("at %s the edges are %v", game, preview.GetEdges())
		}
		refused(t, errorOf(house.Operator.PreviewTable(ctx, call)), codes.AlreadyExists, "ALREADY_EXISTS", game)
	}

	update := &pb.UpdateTableRequest{TableId: "t", Options: map[string]string{"commission": "10%"}}
	preview, err := house.Operator.PreviewTable(ctx, &pb.PreviewTableRequest{Call: &pb.PreviewTableRequest_Update{Update: update}})
	dt.Must(t, err)
	before, after := preview.GetEdgesBefore()[0].GetHouseEdge(), preview.GetEdges()[0].GetHouseEdge()
	if fmt.Sprintf("%.3f", 100*before) != "1.574" || after <= before || len(preview.GetChanges()) != 1 {
		t.Errorf("the preview is %v", preview)
	}
}
