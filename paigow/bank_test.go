package paigow_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"

	"github.com/paigow/paigow/paigow"
)

// houseRules reads options written as "key=value key=value".
func houseRules(t *testing.T, text string) paigow.Rules {
	t.Helper()
	rules, err := paigow.ParseRules(optionsOf(text))
	if err != nil {
		t.Fatal(err)
	}
	return rules
}

func optionsOf(text string) map[string]string {
	options := map[string]string{}
	for _, option := range strings.Fields(text) {
		key, value, _ := strings.Cut(option, "=")
		options[key] = value
	}
	return options
}

func TestCommission(t *testing.T) {
	for _, c := range []struct {
		options   string
		win, want paigow.Cents
	}{
		{"", 2500, 125},
		{"commission-step=0.25", 1100, 75},
		{"commission-step=1 commission-rounding=down", 2500, 100},
		{"commission=1/21", 10500, 500},
		{"", 1, 1},
		{"commission-step=1", 40, 40},
		{"", -2500, 0},
		{"fee=1", 2500, 0},
		{"commission=100% commission-step=1", math.MaxInt64, math.MaxInt64},
	} {
		if got := houseRules(t, c.options).Commission.On(c.win); got != c.want {
			t.Errorf("%q on %s = %s; want %s", c.options, c.win, got, c.want)
		}
	}
}

func TestWorkedBanks(t *testing.T) {
	const lose, push, win = paigow.Lose, paigow.Push, paigow.Win
	bet := func(position int, wager paigow.Cents, outcome paigow.Outcome) paigow.Bet {
		return paigow.Bet{Position: position, Wager: wager, Outcome: outcome}
	}
	for name, c := range map[string]struct {
		options                   string
		bank                      paigow.Bank
		first                     int
		bets                      []paigow.Bet
		nets                      []paigow.Cents
		banker, house, commission paigow.Cents
	}{
		"house": {"", paigow.Bank{}, 0,
			[]paigow.Bet{bet(1, 10000, lose), bet(2, 4000, win)},
			[]paigow.Cents{-10000, 3800}, 0, 6000, 200},
		"full cover": {"banking=full-cover", paigow.Bank{Position: 7, Stake: 21500}, 0,
			[]paigow.Bet{bet(0, 5000, lose), bet(1, 10000, lose), bet(2, 4000, win), bet(3, 2500, push)},
			[]paigow.Cents{-5000, -10000, 3800, 0}, 10450, -5000, 750},
		"co-bank": {"preset=atlantic-city", paigow.Bank{Position: 7, Stake: 7000, CoBank: true}, 0,
			[]paigow.Bet{bet(1, 10000, lose), bet(2, 4000, win)},
			[]paigow.Cents{-10000, 3800}, 2850, 3000, 350},
		"the odd cent lost is the house's": {"commission=0", paigow.Bank{Position: 7, Stake: 51, CoBank: true}, 0,
			[]paigow.Bet{bet(1, 101, win)},
			[]paigow.Cents{101}, -50, -51, 0},
		"short bank": {"banking=short commission=0", paigow.Bank{Position: 4, Stake: 10000}, 5,
			[]paigow.Bet{bet(1, 7000, win), bet(2, 2000, lose), bet(5, 6000, lose), bet(7, 3000, push)},
			[]paigow.Cents{4000, 0, -6000, 0}, 2000, 0, 0},
	} {
		got := houseRules(t, c.options).Settle(c.bank, c.first, c.bets)
		var nets []paigow.Cents
		for _, payout := range got.Payouts {
			nets = append(nets, payout.Net)
		}
		if !reflect.DeepEqual(nets, c.nets) || got.Banker.Net != c.banker || got.House != c.house || got.Commission != c.commission {
			t.Errorf("%s: got %+v", name, got)
		}
	}
}

func TestAnyBankSumsToZeroAndOverdrawsNobody(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	amount := func() paigow.Cents {
		return 1 + paigow.Cents(random.Int64N([]int64{10, 100_000, int64(paigow.MaxWager)}[random.IntN(3)]))
	}
	for range 20_000 {
		rate, err := paigow.NewRate(random.Int64N(22), 21)
		if err != nil {
			t.Fatal(err)
		}
		rules := paigow.Rules{Commission: paigow.Commission{Rate: rate, Step: amount(), RoundDown: random.IntN(2) == 0}}
		var bank paigow.Bank
		if random.IntN(4) > 0 {
			bank = paigow.Bank{Position: 1 + random.IntN(7), Stake: amount(), CoBank: random.IntN(2) == 0}
		}
		var bets []paigow.Bet
		for position := range 8 {
			if position != bank.Position && random.IntN(3) > 0 {
				bets = append(bets, paigow.Bet{Position: position, Wager: amount(), Outcome: paigow.Outcome(random.IntN(3) - 1)})
			}
		}

		got := rules.Settle(bank, random.IntN(8), bets)
		sum := got.Banker.Net + got.House + got.Commission
		for i, payout := range got.Payouts {
			if payout.Position != paigow.House {
				sum += payout.Net
			}
			if payout.Net < -bets[i].Wager || payout.Net > bets[i].Wager {
				t.Fatalf("%+v on %+v", payout, bets[i])
			}
		}
		if sum != 0 || got.Banker.Net < -bank.Stake {
			t.Fatalf("%+v with %+v and %+v gave %+v", rules, bank, bets, got)
		}
	}
}

func TestPresetsCanBeOverriddenAndSpelledOut(t *testing.T) {
	rules := houseRules(t, "preset=california commission=4% banking=full-cover")
	if rules.Fee != 0 || rules.Banking != paigow.FullCover || rules.Ranking != paigow.GeeByFace {
		t.Errorf("got %+v", rules)
	}
	for _, preset := range []string{"default", "atlantic-city", "california"} {
		rules := houseRules(t, "preset="+preset)
		if again, err := paigow.ParseRules(rules.Options()); again != rules || err != nil {
			t.Errorf("%s: %+v came back as %+v, %v", preset, rules, again, err)
		}
	}
}

func TestBadRulesNameTheCause(t *testing.T) {
	for text, cause := range map[string]string{
		"preset=vegas":        "atlantic-city, california, default",
		"commission=5% fee=1": "not both",
		"commission-step=0":   "between 0.01",
		"colour=red":          `there is no option "colour"`,
		"banking=yes":         "house, full-cover, short",
	} {
		if _, err := paigow.ParseRules(optionsOf(text)); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%s: %v; want %q", text, err, cause)
		}
	}
}

func TestEveryHandButTheHousesPaysTheFee(t *testing.T) {
	rules, bank := houseRules(t, "preset=california"), paigow.Bank{Position: 3, Stake: 30_00}
	bets := []paigow.Bet{
		{Position: 1, Wager: 10_00, Outcome: paigow.Push}, {Position: 2, Wager: 20_00, Outcome: paigow.Win},
		{Position: paigow.House, Wager: 10_00, Outcome: paigow.Lose}, {Position: 4, Wager: 5_00, Outcome: paigow.Win},
	}
	// The stake runs out before seat 4, which pays its fee all the same.
	const want = "{[{1 10.00 1.00 -1.00} {2 20.00 1.00 19.00} {0 10.00 0.00 -10.00} {4 0.00 1.00 -1.00}] {3 0.00 1.00 -11.00} -10.00 4.00}"
	if got := fmt.Sprint(rules.Settle(bank, 5, bets)); got != want {
		t.Errorf("got %s", got)
	}
}
