package sim

import (
	"context"
	"encoding/json"
	"errors"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/paigow/paigow/internal/counting"
	"github.com/paigow/paigow/paigow"
	"github.com/paigow/paigow/paigow/houseway"
	"github.com/paigow/paigow/paigow/poker"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func tiles(seats int, rounds int64) Simulation {
	return Simulation{Game: Tiles{}, Rules: paigow.DefaultRules(), Plan: Plan{Rounds: rounds, Seed: 7, Seats: seats, Wager: 25_00}}
}

func near(t *testing.T, what string, got Estimate, want float64) {
	t.Helper()
	if got.StandardError == 0 || math.Abs(got.Value-want) > 4*got.StandardError {
		t.Errorf("%s: got %.5f ± %.5f, want %.5f", what, got.Value, got.StandardError, want)
	}
}

func TestWithinFourStandardErrorsOfExact(t *testing.T) {
	bestRear := must(houseway.Named("best-rear"))
	for _, c := range []struct {
		seats  int
		preset string
		bank   Bank
	}{{1, "default", House}, {2, "california", House}, {7, "default", House}, {1, "default", Always}} {
		s := tiles(c.seats, 300_000)
		s.Rules, s.Bank = must(paigow.ParseRules(map[string]string{"preset": c.preset})), c.bank
		game := counting.Game{Rules: s.Rules, Wager: s.Wager, Banking: c.bank == Always}
		house := counting.Against(bestRear, game)
		s.Game = Tiles{Way: bestRear, Player: house.BestReply()}
		exact, got := house.Exact(house.BestReply()), must(s.Run(t.Context()))
		near(t, "edge", got.HouseEdge(), game.HouseEdge(exact))
		near(t, "wins", got.Rate(paigow.Win), float64(exact.Wins)/counting.Deals)
		near(t, "losses", got.Rate(paigow.Lose), float64(exact.Losses)/counting.Deals)
		if bets := got.Count(paigow.Win) + got.Count(paigow.Push) + got.Count(paigow.Lose); bets != s.Rounds*int64(c.seats) {
			t.Errorf("%+v: %d bets", c, bets)
		}
	}
}

func TestLookupsJudgeAsTheRulesDo(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	reply := counting.Against(houseway.Standard, counting.Game{Rules: paigow.Rules{Ranking: paigow.GeeByFace}}).BestReply()
	l := newLookup(reply, paigow.GeeByFace)
	var previous paigow.Holding
	var bank levels
	for i, holding := range slices.Collect(paigow.Holdings()) {
		var tiles [4]uint8
		for to, from := range random.Perm(4) {
			tiles[to] = uint8(holding.Tiles()[from])
		}
		bet := *l.levelsOf(&tiles)
		if l.byHolding[i] != uint64(bet)<<32|uint64(holding.TileSet()) {
			t.Fatalf("the two tables differ on %v", holding)
		}
		if i > 0 && paigow.Outcome(bet.beats(bank))-1 != paigow.GeeByFace.Outcome(reply.Set(holding), reply.Set(previous)) {
			t.Fatalf("%v against %v is misjudged", holding, previous)
		}
		previous, bank = holding, bet
	}
}

func TestEveryTileIsEquallyLikelyEverywhere(t *testing.T) {
	const shuffles, n = 32_000, paigow.TileCount
	random := rand.NewPCG(3, 4)
	var seen [n - 4][n]float64
	for range shuffles {
		s := newShuffler(n, len(seen))
		s.shuffle(random)
		for place := range seen {
			seen[place][s.pieces[n-1-place]]++
		}
	}
	chiSquare, freedom := 0.0, float64(len(seen)*(n-1))
	for _, counts := range seen {
		for _, count := range counts {
			chiSquare += (count - shuffles/n) * (count - shuffles/n) / (shuffles / n)
		}
	}
	if math.Abs(chiSquare-freedom) > 4*math.Sqrt(2*freedom) {
		t.Errorf("chi-square is %.0f with %.0f degrees of freedom", chiSquare, freedom)
	}
}

func TestSeatsInARoundAreCorrelated(t *testing.T) {
	one, seven := must(tiles(1, 70_000).Run(t.Context())), must(tiles(7, 10_000).Run(t.Context()))
	if ratio := seven.HouseEdge().StandardError / one.HouseEdge().StandardError; ratio < 1.5 || ratio > math.Sqrt(7) {
		t.Errorf("as many bets at seven seats have %.2f times the standard error", ratio)
	}
}

// The plain route: real woodpiles, the dealer's rules, and no tables.
func TestRotatingBankMatchesAPlainTable(t *testing.T) {
	bestFront := must(houseway.Named("best-front"))
	for _, plan := range []Plan{{Seats: 7}, {Seats: 4, CoBank: true}, {Seats: 5, Stake: 60_00}} {
		s := tiles(plan.Seats, 60_000)
		s.Game, s.Bank, s.CoBank, s.Stake = Tiles{Player: bestFront}, Rotate, plan.CoBank, plan.Stake
		s.Rules.Banking = paigow.ShortBank
		got := must(s.Run(t.Context()))

		var plain Result
		plain.Plan = got.Plan
		random := rand.New(rand.NewPCG(5, 6))
		for round := range 30_000 {
			banker, first := round%s.Seats+1, random.IntN(paigow.Positions)
			dealt := paigow.ShuffleWoodpile(random.Shuffle).Deal(paigow.Plain, first)
			set := func(position int) paigow.Setting {
				if position == paigow.House || position == banker && s.CoBank {
					return houseway.Standard.Set(dealt[position])
				}
				return bestFront.Set(dealt[position])
			}
			bets := s.betsAgainst(banker)
			for i, bet := range bets {
				bets[i].Outcome = s.Rules.Ranking.Outcome(set(bet.Position), set(banker))
			}
			settlement := s.Rules.Settle(paigow.Bank{Position: banker, Stake: got.Plan.Stake, CoBank: s.CoBank}, first, bets)
			plain.Banking.add(int64(settlement.Banker.Net), 1)
		}
		edge, want := got.BankingEdge(), plain.BankingEdge()
		edge.StandardError = math.Hypot(edge.StandardError, want.StandardError)
		near(t, "banking", edge, want.Value)
		if spread := got.Banking.StandardDeviation() / plain.Banking.StandardDeviation(); got.Banking.Count() != 30_000 ||
			math.Abs(spread-1) > 0.03 {
			t.Errorf("%+v: %d rounds banked, with %.3f times the spread", plan, got.Banking.Count(), spread)
		}
	}
}

func TestPokerNearItsPublishedRates(t *testing.T) {
	s := tiles(6, 30_000)
	s.Game = Poker{Way: poker.TrumpPlaza}
	got := must(s.Run(t.Context()))
	near(t, "wins", got.Rate(paigow.Win), 0.2861)
	near(t, "pushes", got.Rate(paigow.Push), 0.4148)

	s.Rounds, s.Game = 2000, Poker{Rules: poker.Rules{Variant: poker.FaceUp}}
	blind := must(s.Run(t.Context()))
	s.Game = Poker{Rules: poker.Rules{Variant: poker.FaceUp}, Optimal: true}
	if seeing := must(s.Run(t.Context())); seeing.Count(paigow.Win) <= blind.Count(paigow.Win) ||
		seeing.Count(paigow.Lose) >= blind.Count(paigow.Lose) {
		t.Error("seeing the dealer's cards did not help")
	}
}

func TestSameResultOnAnyWorkersAndShards(t *testing.T) {
	for _, plan := range []Plan{{Seats: 1}, {Seats: 3, Bank: Rotate, Bankroll: 200_00, Hands: 77},
		{Seats: 2, Bankroll: 900_00, Hands: 5000}} {
		for _, game := range []Game{Tiles{}, Poker{}} {
			s := tiles(0, 0)
			plan.Rounds, plan.Wager = 18_001, 10_00
			s.Plan, s.Game, s.Workers = plan, game, 1
			whole := must(s.Run(t.Context()))

			s.Shards, s.Workers = 3, 2
			var shards []Result
			for s.Shard = 3; s.Shard > 0; s.Shard-- {
				var shard Result
				if err := json.Unmarshal(must(json.Marshal(must(s.Run(t.Context())))), &shard); err != nil {
					t.Fatal(err)
				}
				shards = append(shards, shard)
			}
			merged := must(Merge(shards...))
			if !reflect.DeepEqual(merged.tallies(), whole.tallies()) || merged.Ruined != whole.Ruined ||
				merged.Played() != whole.Plan.Rounds {
				t.Errorf("%+v: the shards do not add up to the whole", plan)
			}
		}
	}
}

func TestMergeRefusesWhatDoesNotBelong(t *testing.T) {
	s := tiles(1, 10_000)
	s.Shards = 2
	first := must(s.Run(t.Context()))
	s.Shard, s.Game = 2, Tiles{Player: must(houseway.Named("canberra"))}
	otherWay := must(s.Run(t.Context()))
	s.Seed++
	otherSeed := must(s.Run(t.Context()))
	for want, second := range map[string]Result{"given twice": first, "ways or options": otherWay, "Seed:8": otherSeed, "damaged": {}} {
		if _, err := Merge(first, second); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestRiskOfRuinMatchesTheRandomWalk(t *testing.T) {
	s := tiles(1, 600_000)
	s.Rules.Commission, s.Bankroll, s.Hands = paigow.Commission{}, 3*s.Wager, 20
	exact := counting.Exact(houseway.Standard, houseway.Standard, counting.Game{})
	chances := [25]float64{3: 1} // by wagers left
	for range s.Hands {
		next := [25]float64{chances[0]}
		for left := 1; left < len(next)-1; left++ {
			next[left+1] += chances[left] * float64(exact.Wins) / counting.Deals
			next[left] += chances[left] * float64(exact.Pushes) / counting.Deals
			next[left-1] += chances[left] * float64(exact.Losses) / counting.Deals
		}
		chances = next
	}
	got := must(s.Run(t.Context()))
	near(t, "ruin", got.RiskOfRuin(), chances[0])
	if got.Sessions.Count() != 30_000 || got.Sessions.Quantile(0) != -int64(s.Bankroll) {
		t.Errorf("%d sessions, the worst %d", got.Sessions.Count(), got.Sessions.Quantile(0))
	}
}

func TestNoRuinStillLeavesAnInterval(t *testing.T) {
	if low, high := (Result{Sessions: Tally{0: 100}}).RuinInterval(); low > 1e-12 || math.Abs(high-0.037) > 0.0005 {
		t.Errorf("got %v to %v", low, high)
	}
}

func TestTally(t *testing.T) {
	tally := Tally{-30: 1, -1: 2, 0: 3, 45: 2}
	want := []Bin{{-40, -20, 1}, {-20, 0, 2}, {0, 20, 3}, {20, 40, 0}, {40, 60, 2}}
	if got := tally.Histogram(5, 10); !reflect.DeepEqual(got, want) || tally.Mean() != 7.25 || tally.Quantile(0.5) != 0 ||
		tally.Quantile(1) != 45 {
		t.Errorf("got %v, mean %v, median %d", got, tally.Mean(), tally.Quantile(0.5))
	}
}

func TestStoppingGivesTheResultSoFar(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	s := tiles(1, maxRounds)
	s.Progress = func(int64, int64) { cancel() }
	if got, err := s.Run(ctx); !errors.Is(err, context.Canceled) || got.Played() == 0 || !got.consistent() {
		t.Errorf("got %d rounds and %v", got.Played(), err)
	}
}

func TestFaultySimulations(t *testing.T) {
	for want, spoil := range map[string]func(*Simulation){
		"rounds must be":     func(s *Simulation) { s.Rounds = 0 },
		"1 to 7 seats":       func(s *Simulation) { s.Seats = 8 },
		"1 to 6 seats":       func(s *Simulation) { s.Game, s.Seats = Poker{}, 7 },
		"wager must be":      func(s *Simulation) { s.Wager = -1 },
		"workers must be":    func(s *Simulation) { s.Workers = -1 },
		"no shard 3/2":       func(s *Simulation) { s.Shard, s.Shards = 3, 2 },
		"put up 50.00":       func(s *Simulation) { s.Bank, s.Stake = Rotate, 10_00 },
		"a player who banks": func(s *Simulation) { s.CoBank = true },
		"the option short-co-bank": func(s *Simulation) {
			s.Rules.Banking, s.Bank, s.CoBank, s.Stake = paigow.ShortBank, Rotate, true, 10_00
		},
		"not a whole number":   func(s *Simulation) { s.Rules.WholeAmounts, s.Wager = true, 25_50 },
		"a second seat":        func(s *Simulation) { s.Bank, s.CoBank, s.Seats = Rotate, true, 1 },
		"needs a session":      func(s *Simulation) { s.Bankroll = 100_00 },
		"which one round":      func(s *Simulation) { s.Bankroll, s.Hands = 1_00, 10 },
		"only the house banks": func(s *Simulation) { s.Game, s.Bank = Poker{Rules: poker.Rules{Variant: poker.EZ}}, Rotate },
		"the variant face-up":  func(s *Simulation) { s.Game = Poker{Optimal: true} },
	} {
		s := tiles(2, 10)
		spoil(&s)
		if _, err := s.Run(t.Context()); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestRoundsAgainstTheHouseDoNotAllocate(t *testing.T) {
	for _, seats := range []int{1, 7} {
		s := tiles(seats, blockRounds)
		newDealer, _, err := s.Game.prepare(&s)
		if err = errors.Join(err, s.prepare()); err != nil {
			t.Fatal(err)
		}
		table := newTable(&s, newDealer(), s.housePayouts())
		if n := testing.AllocsPerRun(3, func() { table.playBlock(0, 0, blockRounds) }); n != 0 {
			t.Errorf("%d seats: %v allocations", seats, n)
		}
	}
}

// Each case is a whole Run, set-up included, and an operation is one round.
func BenchmarkRound(b *testing.B) {
	b.Run("baseline-shuffle", func(b *testing.B) {
		random := rand.New(rand.NewPCG(1, 2))
		var set [paigow.TileCount]paigow.Tile
		for b.Loop() {
			random.Shuffle(len(set), func(i, j int) { set[i], set[j] = set[j], set[i] })
		}
	})
	run := func(name string, game Game, seats, workers int, bank Bank) {
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			s := tiles(seats, int64(b.N))
			s.Game, s.Workers, s.Bank = game, workers, bank
			must(s.Run(b.Context()))
		})
	}
	run("one-seat", Tiles{}, 1, 1, House)
	run("one-seat-two-ways", Tiles{Player: must(houseway.Named("jb-easy"))}, 1, 1, House)
	run("one-seat-two-workers", Tiles{}, 1, 2, House)
	run("seven-seats", Tiles{}, 7, 1, House)
	run("seven-seats-two-workers", Tiles{}, 7, 2, House)
	run("seven-seats-rotating", Tiles{}, 7, 1, Rotate)
	run("poker-one-seat", Poker{}, 1, 1, House)
}
