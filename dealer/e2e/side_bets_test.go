package e2e_test

import (
	"fmt"
	"strings"
	"testing"

	"google.golang.org/grpc/codes"

	pb "github.com/paigow/paigow/api/paigowv1"
	dt "github.com/paigow/paigow/dealer/internal/dealertest"
	"github.com/paigow/paigow/dealer/telling"
)

func TestEnvyIsPaidToldAndAudited(t *testing.T) {
	t.Parallel()
	house, ctx := dt.Start(t, withTables()), t.Context()
	teen := map[string]string{"tiles": "teen"}
	payTable := &pb.PayTable{
		Name:  "lookout",
		Lines: []*pb.PayLine{{Name: "Their Teen", Pays: "1", Banker: teen}, {Name: "Teen", Pays: "1", When: teen}},
		Envy:  &pb.Envy{FromCents: 5_00, PaysCents: map[string]int64{"Teen": 2_00}},
	}
	_, err := house.Operator.CreateTable(ctx, &pb.CreateTableRequest{TableId: "t", PayTables: []*pb.PayTable{payTable}})
	dt.Must(t, err)
	ann, ben := house.Guest("Ann").Sit("t"), house.Guest("Ben").Sit("t")

	unseen := map[string]bool{
		"Seat 1 was also paid 2.00 in envy on lookout, since Seat 2 made Teen.": true,
		"made Their Teen on the banker's hand":                                  true,
	}
	balance := house.Balance(ann.Account)
	for round := int64(1); len(unseen) > 0; round++ {
		if round > 200 {
			t.Fatalf("no telling says %v", unseen)
		}
		ann.Do(dt.Bet(5_00, &pb.SideBet{PayTable: "lookout", WagerCents: 5_00}))
		ben.Do(dt.Bet(5_00))
		ann.Do(dt.HouseWay)
		bet := ben.Do(dt.HouseWay).GetLastResult().GetBanked().GetBets()[0]
		balance += bet.GetNetCents() + bet.GetSideBets()[0].GetNetCents()

		receipt, err := ann.Dealer.GetReceipt(ctx, &pb.GetReceiptRequest{TableId: "t", Round: round})
		dt.Must(t, err)
		told, err := telling.Tell(&pb.Evidence{Receipt: receipt.GetReceipt(), PublicKey: house.PublicKey()})
		if err != nil || telling.Headline(told.GetVerdict()) != "The round verifies." {
			t.Fatalf("got %v, %v", told, err)
		}
		for words := range unseen {
			if strings.Contains(fmt.Sprint(told.GetSummary()), words) {
				delete(unseen, words)
			}
		}
	}
	if got := house.Balance(ann.Account); got != balance {
		t.Errorf("the balance is %d, not %d", got, balance)
	}

	payTable.Lines = append(payTable.Lines, &pb.PayLine{Name: "Teens", Pays: "9", When: map[string]string{"pair": "teen"}})
	_, err = house.Operator.UpdateTable(ctx, &pb.UpdateTableRequest{TableId: "t", PayTables: []*pb.PayTable{payTable}})
	refused(t, err, codes.InvalidArgument, "INVALID_ARGUMENT", `as "Teen" takes 6-6 6-6`)
	house.Stop()
	if findings := auditOfStore(t, house.Config); len(findings) > 0 {
		t.Error(findings)
	}
}
