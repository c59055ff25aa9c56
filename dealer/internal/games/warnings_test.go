package games_test

import (
	"context"
	"maps"
	"strings"
	"testing"

	"google.golang.org/protobuf/proto"

	pb "github.com/paigow/paigow/api/paigowv1"
	dt "github.com/paigow/paigow/dealer/internal/dealertest"
	"github.com/paigow/paigow/dealer/internal/games"
	"github.com/paigow/paigow/dealer/internal/games/family"
	"github.com/paigow/paigow/dealer/internal/refusal"
	"github.com/paigow/paigow/dealer/internal/table"
	"github.com/paigow/paigow/internal/messages"
	"github.com/paigow/paigow/paigow/sidebet"
)

func warningsOf(rules *table.Rules) []string {
	risk, _ := rules.Game.Risk(context.Background(), table.Study{PlayMoney: true})
	return risk.Edges
}

func TestRulesThatFavourAnExpertAreWarnedOf(t *testing.T) {
	for given, want := range map[string]string{
		"tiles side-bets=pair-fortunes-a,pair-fortunes-b,pair-fortunes-c,bonanza-melbourne,bonanza-commerce": "",
		"tiles preset=atlantic-city":                  "",
		"tiles preset=california co-bank=true":        "",
		"tiles commission=0":                          "",
		"tiles fee=1 banking=full-cover max-wager=50": "",
		"poker side-bets=fortune":                     "",
		"poker preset=atlantic-city":                  "",
		"poker variant=face-up":                       "",
		"poker commission=0":                          "",
		"poker fee=1 banking=full-cover max-wager=50": "",

		"tiles way=best-rear": "who bets 5000.00, gaining 1.0224% of each wager",
		"tiles commission=0 banking=full-cover": "bets 5000.00 and then banks against the house's bet, " +
			"gaining 0.8291%",
		"tiles fee=1 banking=full-cover": "gaining 0.8091%",
		"tiles banking=full-cover commission-step=1 commission-rounding=down": "bets 19.99 and then banks against the house's bet, " +
			"gaining 0.8291%",
		"poker banking=full-cover commission-step=1 commission-rounding=down": "bets 19.99 and then banks",
		"poker fee=1 banking=full-cover":                                      "bets 5000.00 and then banks",
		"poker preset=california co-bank=true short-co-bank=true":             "set short-co-bank=false",
	} {
		game, options, _ := strings.Cut(given, " ")
		rules, err := resolve(game, options)
		dt.Must(t, err)
		if got := warningsOf(rules); len(got) != min(len(want), 1) || !strings.Contains(strings.Join(got, ""), want) {
			t.Errorf("%s: got %q; want %q", given, got, want)
		}
	}
}

func TestAPayTableThatFavoursThePlayerIsWarnedOfWithItsEdge(t *testing.T) {
	for _, c := range []struct {
		game  string
		usual *pb.PayTable
		line  string
		want  string
	}{
		{"tiles", messages.FromPayTable(sidebet.Shipped("tiles")[0]), "identical-pair", "7.5501%"}, // (4,620 - 1,905) / 35,960
		// (2 * 11,034,204 - 11,970,096) / 154,143,080
		{"poker", messages.FromPayTable(sidebet.Shipped("poker")[0]), "straight", "6.5513%"},
	} {
		pays := maps.Clone(c.usual.Pays)
		pays[c.line] = 4
		own := []*pb.PayTable{{Name: "usual", Bet: c.usual.Bet, Pays: c.usual.Pays}, {Name: "rich", Bet: c.usual.Bet, Pays: pays}}
		rules, err := games.Resolve(c.game, nil, own, family.ShippedWays)
		dt.Must(t, err)
		if got := warningsOf(rules); len(got) != 1 || !strings.Contains(got[0], "Pay table rich favours the player, who gains "+c.want) {
			t.Errorf("%s: got %q; want %s", c.game, got, c.want)
		}
	}
}

func TestACoBankIsShortOnlyIfAskedOrStoredSo(t *testing.T) {
	const options = "preset=california co-bank=true"
	for _, game := range []string{"tiles", "poker"} {
		overbet := func(m *mockTable, coBank bool) error {
			m.must(m.act(1, takeBank(&pb.TakeBank{StakeCents: 50_00, CoBank: coBank})))
			m.must(m.act(2, dt.Bet(40_00)))
			return m.act(3, dt.Bet(100_00))
		}
		m := offeredBank(t, game, options, 3, 0)
		m.refuses(overbet(m, true), refusal.BankCannotCover, "60.00 would do")
		m.must(overbet(offeredBank(t, game, options, 3, 0), false))

		m = offeredBank(t, game, options+" short-co-bank=true", 3, 0)
		m.must(overbet(m, true))

		// Rules stored before there was the option replay that bet.
		message := proto.CloneOf(m.Rules().Message)
		delete(message.Options, "short-co-bank")
		delete(message.GivenOptions, "short-co-bank")
		stored, err := proto.Marshal(message)
		dt.Must(t, err)
		old, err := games.Load(stored)
		dt.Must(t, err)
		state := table.Open(m.steps[0], old, m.Seed())
		for _, step := range m.steps[1:] {
			_, err := state.Apply(step)
			dt.Must(t, err)
		}
		if got := warningsOf(old); !state.Dealt() || len(got) != 1 {
			t.Errorf("%s under the old rules: dealt %v, with warnings %q", game, state.Dealt(), got)
		}
	}
}
