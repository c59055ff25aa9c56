package games_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"google.golang.org/protobuf/proto"

	pb "github.com/paigow/paigow/api/paigowv1"
	dt "github.com/paigow/paigow/dealer/internal/dealertest"
	"github.com/paigow/paigow/dealer/internal/games"
	"github.com/paigow/paigow/dealer/internal/games/family"
	"github.com/paigow/paigow/dealer/internal/ledger"
	"github.com/paigow/paigow/dealer/internal/refusal"
)

// lookout pays 2 to 1 if the banker holds a piece, or 3 to 1 if the player does. For the player's it pays envy of 1.00, from 5.00.
func lookout(game string) (_ *pb.PayTable, piece string) {
	holds, piece := map[string]string{"tiles": "teen"}, "6-6"
	if game == "poker" {
		holds, piece = map[string]string{"cards": "K"}, "K"
	}
	return &pb.PayTable{
		Name: "lookout", Game: game, Envy: &pb.Envy{FromCents: 5_00, PaysCents: map[string]int64{"Mine": 1_00}},
		Lines: []*pb.PayLine{{Name: "Mine", Pays: "3", When: holds}, {Name: "Theirs", Pays: "2", Banker: holds}},
	}, piece
}

func holds(s *pb.Setting, piece string) bool {
	pieces := slices.Concat(s.GetFront().GetPieces(), s.GetRear().GetPieces())
	return slices.ContainsFunc(pieces, func(held string) bool { return strings.HasPrefix(held, piece) })
}

// Seat 1 banks every other round, against the house's own bet. Seat 2 earns envy, 3 bets too little, 4 has no side bet and 5 sits out.
func TestEnvyAndTheBankersHandArePaid(t *testing.T) {
	t.Parallel()
	for _, game := range []string{"tiles", "poker"} {
		payTable, piece := lookout(game)
		rules, err := games.Resolve(game, map[string]string{"banking": "full-cover"}, []*pb.PayTable{payTable}, family.ShippedWays)
		dt.Must(t, err)
		seen := map[string]bool{}
		for seed := range 40 {
			m := tableWith(t, rules, 5, seed)
			for _, playerBanks := range []bool{false, true} {
				clear(m.balance)
				bet := dt.Bet(10_00, &pb.SideBet{PayTable: "lookout", WagerCents: 5_00})
				if playerBanks {
					m.must(m.act(1, takeBank(&pb.TakeBank{StakeCents: 500_00})))
					m.refuses(m.act(1, bet), refusal.IllegalMove, "you hold the bank")
				} else {
					m.must(m.act(1, dt.Bet(10_00)))
				}
				m.must(m.act(2, bet))
				m.must(m.act(3, dt.Bet(10_00, &pb.SideBet{PayTable: "lookout", WagerCents: 4_99})))
				m.must(m.act(4, dt.Bet(10_00)))
				m.must(m.act(5, dt.SitOut))
				result := m.finish().GetBanked()
				for _, seat := range []int{2, 3} {
					side := checkLookout(t, m, result, seat, piece)
					seen[fmt.Sprint(side.GetLine(), side.GetEnvyCents() > 0)] = true
				}
			}
		}
		if len(seen) != 6 {
			t.Errorf("%s: only these lines came up, with envy and without: %v", game, seen)
		}
	}
}

func checkLookout(t *testing.T, m *mockTable, result *pb.BankedResult, seat int, piece string) *pb.SideBetResult {
	t.Helper()
	own := result.GetBets()[slices.IndexFunc(result.GetBets(), func(b *pb.BetResult) bool { return int(b.GetPosition()) == seat })]
	got := own.GetSideBets()[0]
	wager := got.GetWagerCents()
	want := &pb.SideBetResult{PayTable: "lookout", WagerCents: wager, NetCents: -wager}
	if holds(own.GetSetting(), piece) {
		want.Line, want.Pays, want.NetCents = "Mine", "3 to 1", 3*wager
	} else if holds(result.GetBankerSetting(), piece) {
		want.Line, want.Pays, want.NetCents = "Theirs", "2 to 1", 2*wager
	}
	for _, other := range result.GetBets() {
		if wager >= 5_00 && other != own && other.GetPosition() != 0 && holds(other.GetSetting(), piece) {
			want.Envied = append(want.Envied, &pb.EnviedHand{Position: other.GetPosition(), Line: "Mine", EnvyCents: 1_00})
			want.EnvyCents += 1_00
			want.NetCents += 1_00
		}
	}
	if !proto.Equal(got, want) || m.net(seat) != own.GetNetCents()+want.GetNetCents() || m.balance["escrow.t"] != 0 {
		t.Fatalf("seat %d was paid %v, not %v, in %v; the ledger has %v", seat, got, want, result, m.balance)
	}
	return got
}

func TestNobodyBetsOnABankersHandThatTheyHaveSeen(t *testing.T) {
	t.Parallel()
	bet := dt.Bet(10_00, &pb.SideBet{PayTable: "ace-high-bonus", WagerCents: 5_00})
	m := newTable(t, "poker", "variant=face-up side-bets=ace-high-bonus", 2, 0)
	m.must(m.act(1, bet))
	if shown := m.view(2).GetBanked().GetBankerSetting(); shown != nil {
		t.Errorf("the house shows %v while bets are open", shown)
	}
	m.must(m.act(2, dt.SitOut))
	if m.view(2).GetBanked().GetBankerSetting() == nil {
		t.Fatal("the house's hand is not face up")
	}
	m.refuses(m.act(2, bet), refusal.IllegalMove, "betting has closed")
	m.refuses(m.act(1, dt.Withdraw), refusal.IllegalMove, "betting has closed")
}

func TestATableIsJudgedWithItsEnvyAndRefusesWhatItCannotPay(t *testing.T) {
	t.Parallel()
	pairs := func(pays string, from, envy int64) *pb.PayTable {
		return &pb.PayTable{
			Name: "pairs", Lines: []*pb.PayLine{{Name: "Two", Pays: pays, When: map[string]string{"pair": "two"}}},
			Envy: &pb.Envy{FromCents: from, PaysCents: map[string]int64{"Two": envy}},
		}
	}
	// Two pairs are 120 of 35,960 holdings. At 250 to 1 the house keeps 5,840 wagers, and each envy of 20 wagers costs it 2,400.
	for _, c := range []struct {
		currency ledger.Currency
		given    string
		payTable *pb.PayTable
		want     string
	}{
		{"USD", "tiles seats=3", pairs("250", 5_00, 100_00), ""},
		{"USD", "tiles", pairs("250", 5_00, 100_00), "gains 10.4561% of each side bet on average. That is by its envy"},
		{"USD", "tiles seats=4", pairs("250", 5_00, 100_00), "seats=3"},
		{"USD", "tiles min-side-bet=10", pairs("250", 5_00, 100_00), ""},
		{"USD", "tiles seats=2", pairs("250", 0, 100_00), "on a side bet of 1.00"},
		{"USD", "tiles max-side-bet=4", pairs("250", 5_00, 1_00), "above max-side-bet 4.00"},
		{"JPY", "tiles", pairs("250", 5_00, 1_50), "the envy of pay table pairs: the sum 1.50"},
		{"", "tiles", pairs("10% of meter", 5_00, 1_00), "a progressive, which can be priced but not dealt"},
	} {
		_, err := approve(t, c.currency, c.given, c.payTable)
		if (err == nil) != (c.want == "") || err != nil && !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %v, want %q", c.given, err, c.want)
		}
	}
	if _, err := approve(t, "JPY", "poker side-bets=fortune-with-envy,insurance,queen-high-bonus"); err != nil {
		t.Error(err)
	}
}

func TestATablesOwnPayTableKeepsItsNameAndItsLines(t *testing.T) {
	t.Parallel()
	pair := map[string]string{"hand": "one pair"}
	// An earlier release took this one, though its name is now shipped and its second line never pays.
	own := &pb.PayTable{Name: "insurance", Game: "poker", Lines: []*pb.PayLine{
		{Name: "Pair", Pays: "1", When: pair}, {Name: "Hidden", Pays: "9", When: pair},
	}}
	rules, err := games.Resolve("poker", map[string]string{"side-bets": "insurance"}, []*pb.PayTable{own}, family.ShippedWays)
	dt.Must(t, err)
	renewed, err := games.Renew(rules)
	dt.Must(t, err)
	if offered := renewed.Message.GetPayTables(); len(offered) != 1 || !proto.Equal(offered[0], own) {
		t.Errorf("the table offers %v", offered)
	}
}

func TestAChangeOfEnvyOrOfTheBankersLinesIsAChangeOfTerms(t *testing.T) {
	t.Parallel()
	payTable, _ := lookout("tiles")
	rules, err := games.Resolve("tiles", nil, []*pb.PayTable{payTable}, family.ShippedWays)
	dt.Must(t, err)
	for term, want := range map[string]string{
		"envy on Mine": "1.00", "least bet for envy": "5.00", "Theirs": "2 to 1 (banker's tiles: teen)",
	} {
		if got := rules.Values()["lookout/"+term]; got != want {
			t.Errorf("%s is %q, not %q", term, got, want)
		}
	}
}
