package e2e_test

import (
	"slices"
	"testing"

	"google.golang.org/protobuf/proto"

	pb "github.com/paigow/paigow/api/paigowv1"
	dt "github.com/paigow/paigow/dealer/internal/dealertest"
)

func TestATienGowDealWithABonusIsOneDebitAndOneCredit(t *testing.T) {
	t.Parallel()
	wallet, config := withWallet(t, dt.Table("t", "tien-gow", "stake=0.01 stake-bots=always allow-player-edge=true civil-supreme=true"))
	house := dt.Start(t, config)
	mei := house.Launch("Mei").Sit("t")
	deals, won := 0, int64(0)
	for bonus := false; !bonus; deals++ {
		result := dt.Play(mei)
		won += dt.Gains(result)[1]
		bonus = slices.ContainsFunc(result.GetTienGow().GetPayments(), func(p *pb.TienGowPayment) bool { return p.GetTrick() != 0 })
	}
	squared(t, house, wallet)
	if made, _ := wallet.Debits(); made != deals || wallet.Gain("Mei") != won || house.Balance("escrow.t") != 0 {
		t.Errorf("she won %d in %d deals; after %d debits the wallet says %d", won, deals, made, wallet.Gain("Mei"))
	}
}

func TestTheTienGowBankAndADealOutlastARestart(t *testing.T) {
	t.Parallel()
	house := dt.Start(t, withTables(dt.Table("t", "tien-gow", "stake=1 turn-timeout=1h ready-timeout=1h")))
	mei, li := house.Guest("Mei").Sit("t"), house.Guest("Li").Sit("t")
	first := dt.Play(mei, li).GetTienGow()
	house.Restart()
	mei.SeatBots()
	halfPlay(mei, li)
	before := mei.View().GetTienGow()
	house.Restart()
	if !proto.Equal(before, mei.View().GetTienGow()) {
		t.Errorf("the deal stood at %v, and stands at %v", before, mei.View())
	}
	second := dt.Play(mei, li).GetTienGow()
	if second.GetByLot() || second.GetBanker() != first.GetWinner() || second.GetBankFactor() != first.GetNextBankFactor() {
		t.Errorf("after %v came %v", first, second)
	}
	dt.CheckBooks(t, house.Config)
}
