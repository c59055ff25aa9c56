package dominoes

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"
)

func simulate(t *testing.T, table string, deals int64, bots ...Bot) Report {
	return must(Simulation{Rules: rulesOf(table), Bots: bots, Deals: deals, Seed: 1}.Run(t.Context()))
}

// The first two are the figures of OpenSpiel and abw333/dominoes.
func TestShareBlockedInRandomPlay(t *testing.T) {
	for table, want := range map[string]float64{
		"partnership opening=any": 0.265, "block opening=any": 0.706, "block": 0.658, "draw": 0.176, "matador": 0.661,
		"sebastopol": 0.088, "blind": 0.46, "blind seats=3": 0.19, "blind seats=4": 0.09,
	} {
		got := simulate(t, table, 12_000, RandomBot).BlockedShare()
		t.Logf("%s: %.4f", table, got)
		if math.Abs(got-want) > 0.015 {
			t.Errorf("%s: %.3f of deals are blocked, want %.3f", table, got, want)
		}
	}
}

func TestOneDrawDealIn345HasNoDouble(t *testing.T) {
	const deals = 69_000
	rules := rulesOf("draw")
	random := seeded(1)
	without := 0.0
	for range deals {
		if !must(rules.Deal(Match{}, random.IntN)).Legal()[0].Tile.IsDouble() {
			without++
		}
	}
	if want := deals / 345.0; math.Abs(without-want) > 4*math.Sqrt(want) {
		t.Errorf("%v deals had no double, want about %v", without, want)
	}
}

// againstRandom returns the tallies of the default bot, on one side, and of the
// random bots in the other seats.
func againstRandom(t *testing.T, table string, deals int64) (own, others Tally) {
	rules := rulesOf(table)
	bots := slices.Repeat([]Bot{RandomBot}, rules.Seats())
	for seat := 0; seat < len(bots); seat += rules.sides() {
		bots[seat] = DefaultBot
	}
	report := simulate(t, table, deals, bots...)
	return report.Bots[0], report.Bots[1]
}

func TestTheDefaultBotBeatsRandom(t *testing.T) {
	for game, deals := range map[string]int64{
		"draw": 30, "block": 60, "partnership": 25, "matador": 30, "basic-trains": 60, "mexican-train": 60,
	} {
		if own, others := againstRandom(t, game, deals); own.WinRate() <= others.WinRate() {
			t.Errorf("%s: default wins %.2f of its deals, and random %.2f", game, own.WinRate(), others.WinRate())
		}
	}
}

// Each table is played for its own way of scoring, so it is the points that must differ.
func TestTheDefaultBotOutscoresRandom(t *testing.T) {
	for table, deals := range map[string]int64{"bergen": 60, "sebastopol": 150, "blind": 300, "all-fives": 30} {
		own, others := againstRandom(t, table, deals)
		t.Logf("%s: %.1f against %.1f", table, own.PointsPerDeal(), others.PointsPerDeal())
		if own.PointsPerDeal() < 1.25*others.PointsPerDeal() {
			t.Errorf("%s: default scores %.1f a deal, and random %.1f", table, own.PointsPerDeal(), others.PointsPerDeal())
		}
	}
}

func TestTheDefaultBotRemembersWhatAPassShowed(t *testing.T) {
	d := script{table: "block hand-size=3", tiles: "6-6 1-6 2-6 / 0-1 0-4 3-3", steps: "1 6-6, 2 pass"}.play(t)
	known, random := line{}.recall(d.rules, d.View(1)), seeded(1)
	for range 100 {
		known.guess(random)
		if known.deal.hands[1].size != 3 || known.deal.hands[1].suit(6) > 0 {
			t.Fatalf("guessed %v for a hand that passed on sixes", known.deal.hands[1].tiles())
		}
	}
}

func TestASeedGivesOneReportOnAnyWorkers(t *testing.T) {
	for _, s := range []Simulation{
		{Rules: rulesOf("mexican-train seats=2"), Bots: []Bot{RandomBot}, Deals: 1500, Seed: 7, Workers: 1},
		{Rules: rulesOf("block"), Bots: []Bot{DefaultBot, RandomBot}, Deals: 10, Seed: 7, Workers: 1},
	} {
		want := must(s.Run(t.Context()))
		var done int64
		s.Workers, s.Progress = 5, func(n int64) { done = n }
		if got := must(s.Run(t.Context())); !reflect.DeepEqual(got, want) || done != s.Deals || got.Deals != s.Deals {
			t.Errorf("got %+v after %d deals, want %+v", got, done, want)
		}
		if wins := want.Seats[0].Wins + want.Seats[1].Wins; wins+want.Tied != s.Deals {
			t.Errorf("%d wins and %d ties in %d deals", wins, want.Tied, s.Deals)
		}
		s.Seed++
		if reflect.DeepEqual(must(s.Run(t.Context())), want) {
			t.Error("another seed gave the same report")
		}
	}
}

type passer struct{}

func (passer) Name() string                       { return "passer" }
func (passer) Move(*Rules, View, *rand.Rand) Move { return Move{Kind: Pass} }

func TestASimulationThatCannotFinish(t *testing.T) {
	rules := rulesOf("draw seats=3")
	for want, s := range map[string]Simulation{
		"needs rules":                {Deals: 1},
		"at least 1 deal":            {Rules: rules},
		"-1 workers":                 {Rules: rules, Deals: 1, Workers: -1},
		"2 bots cannot fill 3 seats": {Rules: rules, Deals: 1, Bots: []Bot{RandomBot, RandomBot}},
		"a bot in every seat":        {Rules: rules, Deals: 1, Bots: []Bot{nil}},
		"bot passer in seat":         {Rules: rules, Deals: 10, Bots: []Bot{passer{}}},
	} {
		_, err := s.Run(t.Context())
		refused(t, err, want)
	}
	_, err := BotNamed("clever")
	refused(t, err, "default or random")

	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	report, err := Simulation{Rules: rules, Deals: 1 << 40, Workers: 1, Progress: func(int64) { cancel() }}.Run(ctx)
	if !errors.Is(err, context.Canceled) || report.Deals != 1 {
		t.Errorf("a cancelled run gave %d deals and %v", report.Deals, err)
	}
}
