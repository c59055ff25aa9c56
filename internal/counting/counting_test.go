package counting

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/paigow/paigow/paigow"
	"github.com/paigow/paigow/paigow/houseway"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

var fivePercent = Game{Rules: paigow.DefaultRules()}

func everyGame() (games []Game) {
	for _, ranking := range []paigow.Ranking{paigow.GeeLast, paigow.GeeByFace} {
		for _, banking := range []bool{false, true} {
			game := fivePercent
			game.Rules.Ranking, game.Banking = ranking, banking
			games = append(games, game)
		}
	}
	return games
}

func randomWay(random *rand.Rand) *houseway.Way {
	return must(houseway.New("random", "", func(h paigow.Holding) (paigow.Setting, string) {
		return h.Setting(random.IntN(3)), "chance"
	}))
}

func TestPublishedFigures(t *testing.T) {
	for _, c := range []struct {
		way, player string
		banking     bool
		counts      Counts
		edge        string
	}{
		{"standard", "standard", false, Counts{Wins: 216_236_280, Pushes: 296_830_540, Losses: 223_214_180}, "0.024162"},
		{"standard", "standard", true, Counts{Wins: 223_214_180, Pushes: 296_830_540, Losses: 216_236_280}, "0.005681"},
		{"standard", "optimal", false, Counts{}, "0.015741"},
		{"standard", "optimal", true, Counts{}, "-0.002494"},
		{"best-front", "best-front", false, Counts{Wins: 268_894_332, Pushes: 193_406_044, Losses: 273_980_624}, "0.025168"},
		{"best-rear", "best-rear", false, Counts{Wins: 221_111_048, Pushes: 284_356_856, Losses: 230_813_096}, "0.028192"},
		{"standard", "jb-easy", false, Counts{}, "0.019"}, // published: 1.90% against another house way
	} {
		game := Game{Rules: paigow.DefaultRules(), Banking: c.banking}
		opponent := Against(must(houseway.Named(c.way)), game)
		var player Strategy
		if c.player == "optimal" {
			player = opponent.BestReply()
		} else {
			player = must(houseway.Named(c.player))
		}
		got := opponent.Exact(player)
		digits := len(c.edge) - slices.Index([]byte(c.edge), '.') - 1
		if edge := fmt.Sprintf("%.*f", digits, game.HouseEdge(got)); edge != c.edge || got.Deals() != 736_281_000 ||
			c.counts != (Counts{}) && got != c.counts {
			t.Errorf("%+v: got %+v, edge %f", c, got, game.HouseEdge(got))
		}
	}
}

func settingsOf(s Strategy) (settings []paigow.Setting) {
	for h := range paigow.Holdings() {
		settings = append(settings, s.Set(h))
	}
	return settings
}

// plainCounts judges one setting against every other by the dealer's own rule.
func plainCounts(mine paigow.Setting, theirs []paigow.Setting, game Game) Counts {
	var counts [3]int64
	tiles := mine.Holding().TileSet()
	for _, other := range theirs {
		switch {
		case other.Holding().TileSet()&tiles != 0:
		case game.Banking:
			counts[1-game.Rules.Ranking.Outcome(other, mine)]++
		default:
			counts[1+game.Rules.Ranking.Outcome(mine, other)]++
		}
	}
	return Counts{Wins: counts[2], Pushes: counts[1], Losses: counts[0]}
}

func TestFastCountEqualsThePlainLoop(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for _, game := range everyGame() {
		way := randomWay(random)
		opponent, theirs, mine := Against(way, game), settingsOf(way), settingsOf(randomWay(random))
		sample := []paigow.Setting{
			must(paigow.ParseSetting("2-4 1-4", "6-6 6-6")), must(paigow.ParseSetting("1-2 1-4", "5-5 4-6")),
			must(paigow.ParseSetting("gee gee", "6-6 6-6")), must(paigow.ParseSetting("5-6 4-5", "5-5 4-6")),
		}
		for range 25 {
			sample = append(sample, mine[random.IntN(len(mine))])
		}
		for _, setting := range sample {
			if got, want := opponent.Counts(setting), plainCounts(setting, theirs, game); got != want {
				t.Errorf("%v in %+v: got %v, want %v", setting, game, got, want)
			}
		}
	}
}

func TestSamplesStandForEveryHolding(t *testing.T) {
	game := everyGame()[2]
	opponent := Against(randomWay(rand.New(rand.NewPCG(2, 2))), game)
	reply := opponent.BestReply()
	var want Counts
	for h := range paigow.Holdings() {
		counts := opponent.Counts(reply.Set(h))
		add(&want, counts, 1)
		if h.Tiles()[3].Kind() == paigow.GeeJoon && game.gain(counts) != game.gain(opponent.Options(h)[0].Counts) {
			t.Fatalf("%v is not the best setting", reply.Set(h))
		}
	}
	if got := opponent.Exact(reply); got != want {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestChargesAndSpread(t *testing.T) {
	counts := Counts{Wins: 1, Pushes: 2, Losses: 1}
	for _, c := range []struct {
		preset          string
		wager           paigow.Cents
		edge, deviation float64
	}{
		{"default", 0, 0.05 / 4, math.Sqrt((0.95*0.95+1)/4 - 0.0125*0.0125)},
		{"atlantic-city", 1000, 0.05 / 4, math.Sqrt((0.95*0.95+1)/4 - 0.0125*0.0125)},
		{"atlantic-city", 100, 0.25 / 4, math.Sqrt((0.75*0.75+1)/4 - 0.0625*0.0625)},
		{"california", 2500, 0.04, math.Sqrt(0.5)},
	} {
		game := Game{Rules: must(paigow.ParseRules(map[string]string{"preset": c.preset})), Wager: c.wager}
		if edge, deviation := game.HouseEdge(counts),
			game.StandardDeviation(counts); math.Abs(edge-c.edge)+math.Abs(deviation-c.deviation) > 1e-12 {
			t.Errorf("%+v: got %v, %v", c, edge, deviation)
		}
	}
}

func TestDiffAccountsForTheWholeGap(t *testing.T) {
	first, second := houseway.Standard, must(houseway.Named("canberra"))
	for _, game := range everyGame() {
		sum, last := 0.0, math.Inf(1)
		for _, d := range Diff(first, second, first, game) {
			if math.Abs(d.Cost) > last {
				t.Fatalf("%v is out of order", d.Holding)
			}
			sum, last = sum+d.Cost, math.Abs(d.Cost)
		}
		if gap := game.HouseEdge(Exact(first, first, game)) - game.HouseEdge(Exact(first, second, game)); gap == 0 ||
			math.Abs(sum-gap) > 1e-12 {
			t.Errorf("%+v: costs sum to %v, but the edges differ by %v", game, sum, gap)
		}
	}
}

func TestUnexploitableHoldsAgainstItsBestReply(t *testing.T) {
	opponent := Against(must(houseway.Named("unexploitable")), fivePercent)
	if holds := fivePercent.HouseEdge(opponent.Exact(opponent.BestReply())); holds < 0.02374 || holds > 0.023754 {
		t.Errorf("it holds %f", holds)
	}
}

func TestSolveStopsWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	if _, err := Solve(ctx, paigow.Rate{}, func(int, int) { cancel() }); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

// plainExact is the loop over all pairs of holdings, with each setting's levels looked up beforehand.
func plainExact(player, banker Strategy, ranking paigow.Ranking) (counts Counts) {
	type entry struct {
		tiles       paigow.TileSet
		front, rear uint8
	}
	entries := func(s Strategy) (all []entry) {
		for _, s := range settingsOf(s) {
			all = append(all, entry{s.Holding().TileSet(), uint8(ranking.Level(s.Front())), uint8(ranking.Level(s.Rear()))})
		}
		return all
	}
	bankers := entries(banker)
	for _, p := range entries(player) {
		for _, b := range bankers {
			switch front, rear := p.front > b.front, p.rear > b.rear; {
			case p.tiles&b.tiles != 0:
			case front && rear:
				counts.Wins++
			case front || rear:
				counts.Pushes++
			default:
				counts.Losses++
			}
		}
	}
	return counts
}

func BenchmarkExact(b *testing.B) {
	player := must(houseway.Named("jb-easy"))
	want := Exact(player, houseway.Standard, fivePercent)
	for _, route := range []struct {
		name  string
		count func() Counts
	}{
		{"plain-loop", func() Counts { return plainExact(player, houseway.Standard, paigow.GeeLast) }},
		{"bit-sets", func() Counts { return Exact(player, houseway.Standard, fivePercent) }},
	} {
		b.Run(route.name, func(b *testing.B) {
			for b.Loop() {
				if got := route.count(); got != want {
					b.Fatalf("got %v, want %v", got, want)
				}
			}
		})
	}
}
