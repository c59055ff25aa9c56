package games_test

import (
	"testing"

	pb "github.com/paigow/paigow/api/paigowv1"
	dt "github.com/paigow/paigow/dealer/internal/dealertest"
)

func TestACoBankerSeesNothingUntilTheShowdown(t *testing.T) {
	t.Parallel()
	for _, game := range []string{"tiles", "poker"} {
		for _, coBank := range []bool{false, true} {
			m := offeredBank(t, game, "preset=atlantic-city", 2, 0)
			m.must(m.act(1, takeBank(&pb.TakeBank{StakeCents: 100_00, CoBank: coBank})))
			m.must(m.act(2, dt.Bet(10_00)))
			view := m.view(1)
			banked := view.GetBanked()
			if !view.GetDealt() || (banked.GetHolding() == nil) != coBank || banked.GetSetting() != nil || view.GetChoices() != nil {
				t.Errorf("%s, co-bank %v: while the others set, the banker sees %v", game, coBank, view)
			}
		}
	}
}
