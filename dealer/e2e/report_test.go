package e2e_test

import (
	"fmt"
	"strings"
	"testing"

	"golang.org/x/sync/errgroup"
	"google.golang.org/protobuf/proto"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer"
	dt "github.com/paigow/paigow/dealer/internal/dealertest"
)

func reportBy(t *testing.T, house *dt.House, by string) *pb.GetReportResponse {
	report, err := house.Operator.GetReport(t.Context(), &pb.GetReportRequest{By: by})
	dt.Must(t, err)
	return report
}

func TestAReportCountsWhatChangedHandsAndTheLedgersCommission(t *testing.T) {
	t.Parallel()
	house := dt.Start(t, withTables(dt.Table("t", "tien-gow", "stake=1")))
	mei := house.Guest("Mei").Sit("t")
	var paid, ownCommission int64
	for deals := 0; deals < 3 || house.Balance("commission.t") == ownCommission; deals++ {
		result := dt.Play(mei).GetTienGow()
		ownCommission += result.GetSeats()[0].GetCommissionCents()
		for _, payment := range result.GetPayments() {
			if payment.GetPayer() == 1 {
				paid += payment.GetCents()
			}
		}
	}
	commission, hold := house.Balance("commission.t"), 10000_00-house.Balance(mei.Account)
	for _, by := range []string{"day", "table", "game", "player"} {
		report := reportBy(t, house, by)
		var ofLines int64
		for _, line := range report.GetLines() {
			ofLines += line.GetCommissionCents()
		}
		total := report.GetTotal()
		if total.GetWagersCents() != paid || total.GetHoldCents() != hold || total.GetCommissionCents() != commission ||
			ofLines != commission {
			t.Errorf("she paid %d and lost %d, the commission is %d, and the report by %s is %v", paid, hold, commission, by, report)
		}
	}
	bots := reportBy(t, house, "player").GetLines()[0]
	if bots.GetKey() != "bots" || bots.GetCommissionCents() != commission-ownCommission {
		t.Errorf("the bots' line is %v", bots)
	}
	token := staffToken(t, house, pb.Role_ROLE_AUDITOR)
	get(t, house.URL()+"/metrics", headers{"Authorization": "Bearer " + token}).is(t, 200,
		fmt.Sprintf("paigow_paid_cents_total{currency=\"\",game=\"tien-gow\"} %d\n", paid-hold))
}

func TestABankCountsAsTheBetsThatItMet(t *testing.T) {
	t.Parallel()
	house := dt.Start(t, withTables(dt.Table("t", "tiles", "banking=short")))
	mei, li := house.Guest("Mei").Sit("t"), house.Guest("Li").Sit("t")
	for _, round := range []struct{ bank, bet, wagers int64 }{{5000_00, 20_00, 2 * 20_00}, {30_00, 900_00, 2 * 30_00}} {
		for mei.View().GetBanked().GetOffer().GetPosition() != 1 {
			dt.Play(mei, li)
		}
		before := reportBy(t, house, "day").GetTotal().GetWagersCents()
		mei.Do(dt.TakeBank(round.bank))
		li.Do(dt.Bet(round.bet))
		dt.Play(mei, li)
		total := reportBy(t, house, "day").GetTotal()
		if total.GetWagersCents()-before != round.wagers || total.GetHoldCents() != house.Balance("bank.t")+house.Balance("commission.t") {
			t.Errorf("a bank of %d against a bet of %d took the wagers from %d to %v", round.bank, round.bet, before, total)
		}
	}
}

func TestABankThatWasRunUpForNoStakeIsNotPlayedForOne(t *testing.T) {
	t.Parallel()
	house := dt.Start(t, withTables(dt.Table("t", "tien-gow", "stake=0")))
	var players []*dt.Player
	for range 4 {
		players = append(players, house.Guest("Mei").Sit("t"))
	}
	first := dt.Play(players...).GetTienGow()
	for last := first; last.GetNextBankFactor() <= first.GetBankFactor(); {
		last = dt.Play(players...).GetTienGow()
	}
	dt.Must(t, setOptions(t, house, "t", "stake=1"))
	if staked := dt.Play(players...).GetTienGow(); staked.GetBankFactor() != first.GetBankFactor() || !staked.GetByLot() {
		t.Errorf("the first deal for a stake was %v", staked)
	}
	dt.CheckBooks(t, house.Config)
}

func TestAReportComesInPartsThatAStockClientTakes(t *testing.T) {
	t.Parallel()
	house := dt.Start(t, dealer.Config{})
	mei := house.Guest("Mei").Sit("tiles")
	dt.Play(mei)
	var adjusting errgroup.Group
	adjusting.SetLimit(200)
	for range 2200 { // of 2 KB each
		adjusting.Go(func() error {
			return errorOf(house.Operator.CreateTransfer(t.Context(), &pb.CreateTransferRequest{
				AccountId: mei.Account, Kind: adjustment, AmountCents: 1, Reason: strings.Repeat("🀄", 500),
			}))
		})
	}
	dt.Must(t, adjusting.Wait())
	whole, err := house.Operator.GetReport(t.Context(), &pb.GetReportRequest{})
	dt.Must(t, err)

	stock, merged := pb.NewOperatorServiceClient(plainConnection(t, house)), &pb.GetReportResponse{}
	stream, err := stock.ReadReport(bearing(t.Context(), staffToken(t, house, pb.Role_ROLE_AUDITOR)), &pb.ReadReportRequest{})
	dt.Must(t, err)
	for merged.GetTotal() == nil {
		response, err := stream.Recv()
		dt.Must(t, err)
		proto.Merge(merged, response.GetPart())
	}
	if proto.Size(whole) <= 4<<20 || !proto.Equal(merged, whole) {
		t.Errorf("the parts make %d bytes, and the whole report %d", proto.Size(merged), proto.Size(whole))
	}
}
