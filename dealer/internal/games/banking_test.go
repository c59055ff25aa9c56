package games_test

import (
	"slices"
	"strings"
	"testing"

	pb "github.com/paigow/paigow/api/paigowv1"
	dt "github.com/paigow/paigow/dealer/internal/dealertest"
	"github.com/paigow/paigow/dealer/internal/refusal"
)

func takeBank(take *pb.TakeBank) *pb.Move { return &pb.Move{Kind: &pb.Move_TakeBank{TakeBank: take}} }

// offeredBank plays a round in which everyone bets 50.00, so that seat 1 is offered the bank. It clears the balances.
func offeredBank(t *testing.T, game, options string, players, seed int) *mockTable {
	m := newTable(t, game, options, players, seed)
	for seat := 1; seat <= players; seat++ {
		m.must(m.act(seat, dt.Bet(50_00)))
	}
	m.finish()
	clear(m.balance)
	return m
}

func (m *mockTable) refuses(err error, reason refusal.Reason, words string) {
	m.t.Helper()
	if !reason.Matches(err) || !strings.Contains(err.Error(), words) {
		m.t.Errorf("got %v; want a refusal that says %q", err, words)
	}
}

// Each worked case is dealt until the pieces fall as it needs, and then checked in the ledger.
func TestWorkedBanksToTheCent(t *testing.T) {
	t.Parallel()
	const lose, push, win = pb.Outcome_OUTCOME_LOSE, pb.Outcome_OUTCOME_PUSH, pb.Outcome_OUTCOME_WIN
	for name, c := range map[string]struct {
		options  string
		take     *pb.TakeBank
		wagers   []int64      // of seats 2 and up
		outcomes []pb.Outcome // by position
		firsts   []int32      // where the first hand may go, if it matters
		nets     []int64      // of seats 1 and up
		bank     int64
		taken    int64
	}{
		"full cover": {"banking=full-cover", &pb.TakeBank{StakeCents: 215_00}, []int64{100_00, 40_00, 25_00},
			[]pb.Outcome{lose, lose, win, push}, nil, []int64{104_50, -100_00, 38_00, 0}, -50_00, 7_50},
		"co-bank": {"preset=atlantic-city", &pb.TakeBank{StakeCents: 70_00, CoBank: true}, []int64{100_00, 40_00},
			[]pb.Outcome{lose, win}, nil, []int64{28_50, -100_00, 38_00}, 30_00, 3_50},
		"short bank": {"banking=short commission=0", &pb.TakeBank{StakeCents: 100_00}, []int64{60_00, 30_00, 70_00, 20_00},
			[]pb.Outcome{lose, push, win, lose}, []int32{6, 7, 0, 1, 2}, []int64{20_00, -60_00, 0, 40_00, 0}, 0, 0},
		"flat fee": {"preset=california", &pb.TakeBank{StakeCents: 100_00}, []int64{60_00, 30_00},
			[]pb.Outcome{win, push}, nil, []int64{-61_00, 59_00, -1_00}, 0, 3_00},
	} {
		for _, game := range []string{"tiles", "poker"} {
			for seed := 0; ; seed++ {
				m := offeredBank(t, game, c.options, 1+len(c.wagers), seed)
				m.must(m.act(1, takeBank(c.take)))
				for i, wager := range c.wagers {
					m.must(m.act(2+i, dt.Bet(wager)))
				}
				result := m.finish().GetBanked()
				if c.firsts != nil && !slices.Contains(c.firsts, result.GetFirstPosition()) ||
					!slices.EqualFunc(result.GetBets(), c.outcomes, func(b *pb.BetResult, o pb.Outcome) bool {
						return b.GetOutcome() == o
					}) {
					continue
				}
				var nets []int64
				for seat := range c.nets {
					nets = append(nets, m.net(1+seat))
				}
				if !slices.Equal(nets, c.nets) || m.balance["bank.t"] != c.bank || m.balance["commission.t"] != c.taken ||
					m.balance["escrow.t"] != 0 {
					t.Errorf("%s, %s: the ledger has %v", name, game, m.balance)
				}
				break
			}
		}
	}
}

func TestTheBankRotatesAndAlternatesWithTheHouse(t *testing.T) {
	t.Parallel()
	m := offeredBank(t, "tiles", "preset=atlantic-city idle-timeout=24h", 3, 0)
	offered := func() int32 { return m.view(0).GetBanked().GetOffer().GetPosition() }
	betAll := func(seats ...int) {
		for _, seat := range seats {
			m.must(m.act(seat, dt.Bet(10_00)))
		}
	}
	m.refuses(m.act(2, takeBank(&pb.TakeBank{StakeCents: 100_00})), refusal.IllegalMove, "on offer to seat 1")
	m.refuses(m.act(2, dt.Bet(10_00)), refusal.IllegalMove, "once seat 1 has answered")

	m.chore() // silence
	m.chore() // declines
	if offered() != 2 {
		t.Fatalf("after seat 1's silence the offer is at %d", offered())
	}
	m.must(m.act(2, takeBank(&pb.TakeBank{StakeCents: 100_00, Delivery: "jung-quat"})))
	betAll(1, 3)
	if bank := m.finish().GetBanked().GetBank(); bank.GetPosition() != 2 || bank.GetDelivery() != "jung-quat" || offered() != 0 {
		t.Fatalf("seat 2 banked as %v, and then the offer was at %d", bank, offered())
	}

	// Seat 3 is next, but does not bet against the house.
	betAll(1, 2)
	m.must(m.act(3, dt.SitOut))
	m.finish()
	if offered() != 1 {
		t.Errorf("the offer is at %d", offered())
	}
}

func TestWhatTheBankCannotCoverIsRefusedWithWhatWouldDo(t *testing.T) {
	t.Parallel()
	m := offeredBank(t, "tiles", "preset=atlantic-city", 3, 0)
	m.refuses(m.act(1, takeBank(&pb.TakeBank{StakeCents: 40_00})), refusal.BankCannotCover, "50.00 would do")
	m.refuses(m.act(1, takeBank(&pb.TakeBank{StakeCents: 80_00, HouseWagerCents: new(int64(60_00))})), refusal.WagerOutOfLimits,
		"0.00 to 50.00")
	m.refuses(m.act(1, takeBank(&pb.TakeBank{StakeCents: 1<<63 - 1})), refusal.WagerOutOfLimits, "not between")
	m.refuses(m.act(1, takeBank(&pb.TakeBank{StakeCents: 80_00, Delivery: "dragon"})), refusal.Invalid, "cup-say")
	m.must(m.act(1, takeBank(&pb.TakeBank{StakeCents: 80_00, HouseWagerCents: new(int64(20_00))})))

	m.refuses(m.act(2, dt.Bet(60_01)), refusal.BankCannotCover, "60.00 would do")
	m.must(m.act(2, dt.Bet(58_00)))
	m.refuses(m.act(3, dt.Bet(5_00)), refusal.BankCannotCover, "2.00 left")
	m.refuses(m.act(1, dt.Withdraw), refusal.IllegalMove, "once bets are in")
}

func TestABankerWhoLeavesIsSetTheHouseWayOnceBetsAreIn(t *testing.T) {
	t.Parallel()
	m := offeredBank(t, "tiles", "preset=california", 3, 0)
	m.must(m.act(1, takeBank(&pb.TakeBank{StakeCents: 80_00})))
	m.must(m.act(2, dt.Bet(20_00)))
	m.must(m.leave(1))
	m.must(m.act(3, dt.SitOut))
	m.must(m.act(2, dt.HouseWay))
	m.chore()
	result := m.last.GetBanked()
	if m.Round() != 3 || result.GetBank().GetPosition() != 1 || m.net(1) != result.GetBankerNetCents() || m.view(1).GetPosition() != 0 {
		t.Errorf("round %d, after %v, with %v", m.Round(), result, m.balance)
	}

	m = offeredBank(t, "tiles", "preset=california", 3, 0)
	m.must(m.act(1, takeBank(&pb.TakeBank{StakeCents: 80_00})))
	m.must(m.leave(1))
	if m.net(1) != 0 || m.view(2).GetBanked().GetBank().GetPosition() != 0 {
		t.Errorf("with no bets in, the banker left with %d", m.net(1))
	}
}

func TestTheBankerSetsLast(t *testing.T) {
	t.Parallel()
	m := offeredBank(t, "poker", "banking=full-cover", 2, 0)
	m.must(m.act(1, takeBank(&pb.TakeBank{StakeCents: 80_00})))
	m.must(m.act(2, dt.Bet(20_00)))
	m.refuses(m.act(1, dt.HouseWay), refusal.IllegalMove, "sets last")
	m.must(m.act(2, dt.HouseWay))
	own := m.view(1).GetChoices()[2]
	m.must(m.act(1, own.GetMove()))
	if got := m.last.GetBanked().GetBankerSetting(); !slices.Equal(got.GetFront().GetPieces(), own.GetSetting().GetFront().GetPieces()) {
		t.Errorf("the banker chose %v and got %v", own.GetSetting(), got)
	}
}
