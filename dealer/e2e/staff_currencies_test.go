package e2e_test

import (
	"testing"

	"google.golang.org/grpc/codes"

	pb "github.com/paigow/paigow/api/paigowv1"
	dt "github.com/paigow/paigow/dealer/internal/dealertest"
)

func TestRiskAndTheAuditTakeEachCurrencyApart(t *testing.T) {
	t.Parallel()
	ctx, house := t.Context(), dt.Start(t, inDollars(inThreeCurrencies()...))
	simulate := func(request *pb.SimulateHouseRequest) (answer *pb.SimulateHouseResponse, _ error) {
		request.Players = &pb.SupposedPlayers{Seats: 1}
		stream, err := house.Operator.SimulateHouse(ctx, request)
		for err == nil && answer.GetHouse() == nil {
			answer, err = stream.Recv()
		}
		return answer, err
	}
	for words, request := range map[string]*pb.SimulateHouseRequest{
		"HKD, JPY, USD, which cannot be added up": {},
		"usd plays in USD and table jpy in JPY":   {TableIds: []string{"usd", "jpy"}},
		`usd plays in USD, not "JPY"`:             {TableIds: []string{"usd"}, Currency: "JPY"},
		`is open in "EUR"`:                        {Currency: "EUR"},
	} {
		refused(t, errorOf(simulate(request)), codes.InvalidArgument, "INVALID_ARGUMENT", words)
	}
	yen, err := simulate(&pb.SimulateHouseRequest{Currency: "jpy"})
	if tables := yen.GetHouse().GetTables(); err != nil || yen.GetCurrency() != "JPY" || len(tables) != 1 || tables[0].GetId() != "jpy" {
		t.Errorf("in yen it gives %v, %v", yen, err)
	}

	dt.Must(t, errorOf(house.Operator.CreateTransfer(ctx, &pb.CreateTransferRequest{
		AccountId: dt.CustomerIn(t, house.Client, "Aiko", "JPY").Account, Kind: pb.TransferKind_TRANSFER_KIND_ADJUSTMENT,
		AmountCents: 700_00, Reason: "a gift",
	})))
	audited, err := house.Operator.Audit(ctx, &pb.AuditRequest{Explain: true})
	dt.Must(t, err)
	if e := audited.GetExplanation(); len(e.GetCurrencies()) != 3 || e.GetAdjustments()[0].GetCurrency() != "JPY" {
		t.Errorf("the audit has %v and %v", e.GetCurrencies(), e.GetAdjustments())
	}
}
