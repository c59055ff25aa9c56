package advice_test

import (
	"math"
	"reflect"
	"strings"
	"testing"

	"github.com/paigow/paigow/internal/sim"
	"github.com/paigow/paigow/paigow"
	"github.com/paigow/paigow/paigow/advice"
	"github.com/paigow/paigow/paigow/sidebet"
)

// tableOf has options such as "fee=1 variant=ez".
func tableOf(t *testing.T, game advice.Game, options string, payTables ...paigow.PayTable) advice.Table {
	t.Helper()
	given := map[string]string{}
	for _, option := range strings.Fields(options) {
		key, value, _ := strings.Cut(option, "=")
		given[key] = value
	}
	terms, err := advice.ReadTerms(game, given)
	if err != nil {
		t.Fatal(err)
	}
	table := terms.Table(nil)
	table.PayTables = payTables
	return table
}

func shippedPayTable(name string) paigow.PayTable {
	for _, table := range sidebet.Shipped("") {
		if table.Name == name {
			return table
		}
	}
	panic(name)
}

func oneRound(players advice.Players, tables ...advice.Table) advice.RiskQuestion {
	players.Pace = 1
	return advice.RiskQuestion{Floors: [][]advice.Table{tables}, Players: players, Hours: 1, Sample: 50_000, Seed: 1}
}

func riskOf(t *testing.T, q advice.RiskQuestion, workers int) advice.Risk {
	t.Helper()
	risks, err := advice.NewCache().Risk(t.Context(), q, advice.Work{Workers: workers})
	if err != nil {
		t.Fatal(err)
	}
	return risks[0]
}

func near(t *testing.T, what string, got paigow.Cents, want, within float64) {
	t.Helper()
	if !(math.Abs(float64(got)-want) <= within) {
		t.Errorf("%s is %d cents, want %.1f within %.1f", what, got, want, within)
	}
}

// dragon pays on the player's tiles, the banker's and both, with envy, and with a win that is rounded.
var dragon = paigow.PayTable{
	Name: "dragon",
	PayLines: []paigow.PayLine{
		{Name: "Both", Pays: "300", When: map[string]string{"pair": "any"}, Banker: map[string]string{"pair": "two"}},
		{Name: "Two pairs", Pays: "50", When: map[string]string{"pair": "two"}},
		{Name: "Pair", Pays: "7 to 2", When: map[string]string{"pair": "any"}},
	},
	Envy: paigow.Envy{From: 3_00, Pays: map[string]paigow.Cents{"Two pairs": 20_00, "Pair": 1_00}},
}

func dealtMeanAgrees(t *testing.T, table advice.Table, skill advice.Player, sample int64) {
	t.Helper()
	q := oneRound(advice.Players{Wagers: []paigow.Cents{5_00, 12_00}, SideWager: 5_00, Skill: skill}, table)
	q.Hours = 1000
	q.Sample = sample
	r := riskOf(t, q, 0)
	near(t, "the dealt mean with "+table.Terms.String(), r.SimulatedMean, float64(r.Mean), 2*float64(r.SimulatedMeanMargin))
}

func TestTheRoundsDealtAgreeWithTheExactMean(t *testing.T) {
	dealtMeanAgrees(t, tableOf(t, advice.Tiles, "", dragon), advice.Player{}, 100_000)
	dealtMeanAgrees(t, tableOf(t, advice.Tiles, "fee=1 whole-amounts=true", dragon), advice.Expert, 100_000)
	dealtMeanAgrees(t, tableOf(t, advice.Poker, "variant=face-up", shippedPayTable("fortune-with-envy")), advice.Player{}, 50_000)
}

func TestTheExactMeanIsThatOfTheEdges(t *testing.T) {
	table := tableOf(t, advice.Tiles, "", dragon)
	players := advice.Players{Seats: 4, Wagers: []paigow.Cents{20_00, 100_00}, SideWager: 4_00}
	q := oneRound(players, table, table, tableOf(t, advice.Tiles, ""))
	q.Hours = 1000
	side, err := advice.Price(dragon, advice.SideBetTerms{Seats: 4, Wager: 4_00})
	if err != nil {
		t.Fatal(err)
	}
	const edge = (223_214_180 - 0.95*216_236_280) / 736_281_000
	r := riskOf(t, q, 0)
	near(t, "the mean", r.Mean, 1000*4*(3*60_00*edge+2*4_00*side.HouseEdge), 1)
	// A period this long is nearly normal, whatever luck the sample had.
	near(t, "the median", r.Percentiles[4].Gain, float64(r.Mean), 0.06*float64(r.StandardDeviation))

	players.Pace = 40
	worth, err := advice.NewCache().Worth(t.Context(), table, players, advice.Work{})
	if err != nil {
		t.Fatal(err)
	}
	near(t, "an hour's worth", worth.Mean, 40*(60_00*edge+4_00*side.HouseEdge), 1)
}

func TestSeatsShareTheBankersHand(t *testing.T) {
	plain, err := sim.Simulation{
		Plan: sim.Plan{Rounds: 500_000, Seats: 7, Wager: 25_00}, Game: sim.Tiles{}, Rules: paigow.DefaultRules(),
	}.Run(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	r := riskOf(t, oneRound(advice.Players{}, tableOf(t, advice.Tiles, "")), 0)
	near(t, "the deviation", r.StandardDeviation, plain.Net.StandardDeviation(), 2*float64(r.StandardDeviationMargin))
	var losing int64
	for gain, rounds := range plain.Net {
		if gain > 0 {
			losing += rounds
		}
	}
	if want := float64(losing) / 500_000; math.Abs(r.LosingShare-want) > 0.01 {
		t.Errorf("the house loses %v of rounds, want %v", r.LosingShare, want)
	}
}

func TestJackpotsHaveTheirExactWeightInASmallSample(t *testing.T) {
	fortune, err := advice.Price(shippedPayTable("fortune"), advice.SideBetTerms{})
	if err != nil {
		t.Fatal(err)
	}
	// The main bet is too small to matter, and 50,000 rounds would seldom hold a seven-card straight flush.
	players := advice.Players{Seats: 1, Wagers: []paigow.Cents{1}, SideWager: 100_00}
	q := oneRound(players, tableOf(t, advice.Poker, "variant=face-up", shippedPayTable("fortune")))
	q.Hours = 10_000
	r := riskOf(t, q, 0)
	want := 100 * 100_00 * fortune.StandardDeviation
	near(t, "the deviation", r.StandardDeviation, want, 0.01*want)
	// The top line pays 800,000.00 in one period of 482.
	near(t, "the worst period in a thousand", r.Percentiles[0].Gain, float64(r.Mean)-800_000_00, 50_000_00)
}

func TestAJackpotOnTheBankersHandPaysEverySeatAtOnce(t *testing.T) {
	line := paigow.PayLine{Name: "Top", Pays: "8000", Banker: map[string]string{"tiles": "teen, teen, day, day"}}
	table := tableOf(t, advice.Tiles, "", paigow.PayTable{Name: "top", PayLines: []paigow.PayLine{line}})
	players := advice.Players{Wagers: []paigow.Cents{1}, SideWager: 10_00}
	const chance = 1.0 / paigow.HoldingCount
	ofSeat := 8001 * 10_00 * math.Sqrt(chance*(1-chance))
	near(t, "the deviation", riskOf(t, oneRound(players, table), 0).StandardDeviation, 7*ofSeat, 5)

	players.Pace = 1
	worth, err := advice.NewCache().Worth(t.Context(), table, players, advice.Work{})
	if err != nil {
		t.Fatal(err)
	}
	near(t, "one player's deviation", worth.StandardDeviation, ofSeat, 2)
}

func TestASeedGivesOneAnswerOnAnyNumberOfWorkers(t *testing.T) {
	q := oneRound(advice.Players{Wagers: []paigow.Cents{10_00, 25_00}, SideWager: 5_00}, tableOf(t, advice.Tiles, "", dragon))
	q.Sample = 10_000
	one := riskOf(t, q, 1)
	if many := riskOf(t, q, 5); !reflect.DeepEqual(one, many) {
		t.Errorf("one worker gives %+v, and five %+v", one, many)
	}
	q.Seed++
	if other := riskOf(t, q, 1); reflect.DeepEqual(one, other) {
		t.Error("another seed gives the same")
	}
}
