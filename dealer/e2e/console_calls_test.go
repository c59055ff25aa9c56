package e2e_test

import (
	"fmt"
	"strings"
	"testing"

	"google.golang.org/grpc/codes"

	pb "github.com/paigow/paigow/api/paigowv1"
	dt "github.com/paigow/paigow/dealer/internal/dealertest"
)

func TestStaffSeeWhoTheyAreAndWhoSitsWhere(t *testing.T) {
	t.Parallel()
	house, ctx := dt.Start(t, withTables(dt.Table("a", "tiles", ""), dt.Table("b", "block", ""))), t.Context()
	cashier := house.As(staffToken(t, house, pb.Role_ROLE_CASHIER)).Operator
	if me, err := cashier.GetCaller(ctx, &pb.GetCallerRequest{}); me.GetToken().GetRole() != pb.Role_ROLE_CASHIER || me.GetWallet() {
		t.Errorf("a cashier is %v, %v", me, err)
	}

	first, second := house.Guest("Mei").Sit("a"), house.Guest("Mei").Sit("a")
	second.Do(dt.Bet(25_00))
	page, err := cashier.ListSeating(ctx, &pb.ListSeatingRequest{PageSize: 1})
	dt.Must(t, err)
	var got []any
	for _, sitter := range page.GetTables()[0].GetSitters() {
		got = append(got, sitter.GetPosition(), sitter.GetAccountId(), sitter.GetStakedCents())
	}
	if want := []any{1, first.Account, 0, 2, second.Account, 25_00}; fmt.Sprint(got) != fmt.Sprint(want) {
		t.Errorf("the sitters are %v, want %v", got, want)
	}
	page, err = cashier.ListSeating(ctx, &pb.ListSeatingRequest{PageToken: page.GetNextPageToken()})
	tables := page.GetTables()
	if len(tables) != 1 || tables[0].GetTable().GetId() != "b" || tables[0].GetRound() != 1 || len(tables[0].GetSitters()) != 0 {
		t.Errorf("the next page is %v, %v", page, err)
	}

	refused(t, errorOf(cashier.ListTokens(ctx, &pb.ListTokensRequest{Staff: true})), codes.PermissionDenied, "NOT_ALLOWED",
		"players' tokens only")
	refused(t, errorOf(cashier.ListAccounts(ctx, &pb.ListAccountsRequest{ExternalId: "x", Search: "x"})), codes.InvalidArgument,
		"INVALID_ARGUMENT", "no search")
}

func TestAnAuditIsExplainedOnlyWhenAsked(t *testing.T) {
	t.Parallel()
	house, ctx := dt.Start(t, withTables(dt.Table("t", "tiles", ""))), t.Context()
	mei := house.Guest("<b>Mei").Sit("t")
	dt.Play(mei)
	dt.Must(t, errorOf(house.Operator.CreateTransfer(ctx,
		&pb.CreateTransferRequest{AccountId: mei.Account, Kind: adjustment, AmountCents: -7, Reason: "a slip"})))
	if plain, err := house.Operator.Audit(ctx, &pb.AuditRequest{}); plain.GetRounds() != 1 || plain.GetExplanation() != nil {
		t.Errorf("a plain audit gives %v, %v", plain, err)
	}
	audit, err := house.Operator.Audit(ctx, &pb.AuditRequest{Explain: true})
	dt.Must(t, err)
	e := audit.GetExplanation()
	if audit.GetRounds() != 1 || audit.GetFindingCount() != 0 || e.GetAdjustmentCount() != 1 ||
		e.GetAdjustments()[0].GetAmountCents() != -7 {
		t.Errorf("got %v", audit)
	}
	if !strings.Contains(e.GetHtml(), "&lt;b&gt;Mei") || !strings.Contains(e.GetHtml(), "by the dealer itself") {
		t.Errorf("the page is %s", e.GetHtml())
	}
}
