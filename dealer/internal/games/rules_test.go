package games_test

import (
	"maps"
	"slices"
	"strings"
	"testing"

	pb "github.com/paigow/paigow/api/paigowv1"
	dt "github.com/paigow/paigow/dealer/internal/dealertest"
	"github.com/paigow/paigow/dealer/internal/games"
	"github.com/paigow/paigow/dealer/internal/games/family"
	"github.com/paigow/paigow/dealer/internal/refusal"
	"github.com/paigow/paigow/paigow/advice"
)

func TestOptionsThatCannotWorkAreRefused(t *testing.T) {
	t.Parallel()
	for given, cause := range map[string]string{
		"mahjong":                                "there is no game",
		"tiles colour=red":                       `no option "colour": choose from allow-player-edge, alone-timeout, banking,`,
		"tiles seats=8":                          "from 1 to 7",
		"tiles min-wager=50 max-wager=10":        "min-wager 50.00 is above",
		"tiles max-wager=100000000.01":           "not between",
		"tiles set-timeout=30":                   "such as 30s",
		"tiles side-bets=fortune":                "pair-fortunes-a",
		"tiles way=nobody":                       "nobody",
		"poker gee-by-face=true":                 "no option",
		"poker variant=ez commission=5%":         "no commission",
		"poker variant=face-up banking=short":    "no player banking",
		"draw seats=4 hand-size=8":               "28",
		"draw reserve=15":                        "reserve",
		"draw stake=-1":                          "not between",
		"block fee=1":                            "no option",
		"basic-trains seats=10 set=9":            "10,000",
		"mexican-train commission-rounding=even": "up, down",
	} {
		game, options, _ := strings.Cut(given, " ")
		if _, err := resolve(game, options); !refusal.Invalid.Matches(err) || !strings.Contains(err.Error(), cause) {
			t.Errorf("%s: %v; want %q", given, err, cause)
		}
	}
}

func TestStoredRulesNameNoPresetAndSpellThemselvesOut(t *testing.T) {
	t.Parallel()
	for _, given := range []string{
		"tiles preset=california", "poker preset=atlantic-city", "poker variant=ez", "basic-trains preset=celko", "matador preset=simple",
	} {
		game, options, _ := strings.Cut(given, " ")
		rules, err := resolve(game, options)
		dt.Must(t, err)
		spelled := rules.Message.GetOptions()
		again, err := games.Resolve(game, spelled, nil, family.ShippedWays)
		if _, named := spelled["preset"]; named || err != nil || !maps.Equal(again.Message.GetOptions(), spelled) {
			t.Errorf("%s is stored as %v: %v", given, spelled, err)
		}
	}
}

func TestRevisingKeepsWhatIsNotNamed(t *testing.T) {
	t.Parallel()
	rules, err := resolve("tiles", "preset=atlantic-city way=canberra min-wager=25")
	dt.Must(t, err)
	own := &pb.PayTable{
		Name: "ours", Bet: "pair-fortunes", Pays: maps.Clone(mustResolve(t, "side-bets=pair-fortunes-a").GetPayTables()[0].GetPays()),
	}
	gone := func(advice.Game, string) (advice.Way, error) { return nil, refusal.NotFound.Errorf("the way has gone") }

	revised, err := revise(rules, map[string]string{"min-wager": "", "max-wager": "900"}, []*pb.PayTable{own}, gone)
	dt.Must(t, err)
	options := revised.Message.GetOptions()
	if options["min-wager"] != "5.00" || options["max-wager"] != "900.00" || options["co-bank"] != "true" ||
		options["side-bets"] != "ours" ||
		!slices.Equal(revised.Message.GetWay(), rules.Message.GetWay()) {
		t.Errorf("got %v", options)
	}
}

func mustResolve(t *testing.T, options string) *pb.Rules {
	rules, err := resolve("tiles", options)
	dt.Must(t, err)
	return rules.Message
}

func TestSideBetsPayAgainstTheHouseWithNoCommission(t *testing.T) {
	t.Parallel()
	for seed, won := 0, 0; won < 3; seed++ {
		m := newTable(t, "tiles", "side-bets=pair-fortunes-a", 1, seed)
		m.must(m.act(1, dt.Bet(20_00, &pb.SideBet{PayTable: "pair-fortunes-a", WagerCents: 2_00})))
		held := m.view(1).GetBanked().GetHolding()
		bet := m.finish().GetBanked().GetBets()[0]
		side := bet.GetSideBets()[0]
		// One pair of twins, and no other pair, pays 3 to 1.
		if side.GetLine() == "identical-pair" {
			won++
			if side.GetNetCents() != 6_00 || len(slices.Compact(slices.Clone(held))) != 3 {
				t.Errorf("%v paid %v", held, side)
			}
		} else if side.GetLine() == "" && side.GetNetCents() != -2_00 {
			t.Errorf("%v lost %v", held, side)
		}
		if m.net(1) != bet.GetNetCents()+side.GetNetCents() || m.balance["commission.t"] != bet.GetCommissionCents() {
			t.Errorf("%v left the ledger at %v", bet, m.balance)
		}
	}
}

func TestPokerFouls(t *testing.T) {
	t.Parallel()
	foul := func(options string) (*mockTable, error) {
		for seed := 0; ; seed++ {
			m := newTable(t, "poker", options, 1, seed)
			m.must(m.act(1, dt.Bet(20_00)))
			// With nothing in the rear, the two highest cards in front are a foul.
			if view := m.view(1); strings.HasSuffix(view.GetChoices()[0].GetSetting().GetRear().GetName(), "high") &&
				!strings.Contains(view.GetChoices()[0].GetSetting().GetRear().GetName(), ",") {
				return m, m.act(1, &pb.Move{Kind: &pb.Move_SetHands{SetHands: &pb.SetHands{Front: view.GetBanked().GetHolding()[:2]}}})
			}
		}
	}
	m, err := foul("")
	m.refuses(err, refusal.Foul, "foul")
	if m, err = foul("foul=lose"); err != nil || m.net(1) != -20_00 {
		t.Errorf("a foul that loses: %v, %d", err, m.net(1))
	}
}

func TestThePotIsSharedWithOddCentsToTheEarliestSeat(t *testing.T) {
	t.Parallel()
	// Of a pot of 9.99, one winner gains 6.66, and two gain 1.67 and 1.66. Each pays 5%, rounded up.
	gains := map[int][]int64{1: {6_32}, 2: {1_58, 1_57}}
	for seed := 0; len(gains) > 0; seed++ {
		m := newTable(t, "mexican-train", "seats=3 set=9 hand-size=1 deals=2 stake=3.33", 3, seed)
		for seat := 1; seat <= 3; seat++ {
			m.must(m.act(seat, dt.Ready))
		}
		m.finish()
		winners := m.finish().GetWestern().GetMatchWinners()
		want := []int64{-3_33, -3_33, -3_33}
		for i, gain := range gains[len(winners)] {
			want[winners[i]-1] = gain
		}
		if got := []int64{m.net(1), m.net(2), m.net(3)}; gains[len(winners)] != nil && !slices.Equal(got, want) {
			t.Errorf("winners %v left the ledger at %v", winners, m.balance)
		}
		delete(gains, len(winners))
	}
}

func TestTheHouseStakesItsBotsAndPlaysOutAPlayerWhoLeaves(t *testing.T) {
	t.Parallel()
	m := newTable(t, "partnership", "stake=10 target=1", 1, 0)
	m.must(m.apply(m.SeatBots("1", false, true, m.now)))
	m.must(m.act(1, dt.Ready))
	for !m.Dealt() {
		m.chore()
	}
	if m.balance["bank.t"] != -30_00 || m.balance["escrow.t"] != 40_00 {
		t.Fatalf("the ledger has %v", m.balance)
	}
	m.must(m.leave(1))
	for !m.AtRest() {
		m.chore()
	}
	want := int64(-10_00)
	if slices.Contains(m.last.GetWestern().GetMatchWinners(), 1) {
		want = 9_50
	}
	if m.net(1) != want || m.balance["escrow.t"] != 0 || len(m.Listing().GetSeats()) != 0 {
		t.Errorf("the ledger has %v, and the table %v", m.balance, m.Listing())
	}
}
