package advice_test

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/paigow/paigow/paigow"
	"github.com/paigow/paigow/paigow/advice"
	"github.com/paigow/paigow/paigow/houseway"
	"github.com/paigow/paigow/paigow/poker"
)

func drawn(t *testing.T, way advice.Way, rounds int) (*advice.Drill, []advice.Question) {
	t.Helper()
	drill, err := advice.NewDrill(way)
	if err != nil {
		t.Fatal(err)
	}
	terms := advice.Terms{Game: advice.GameOf(way), Money: paigow.DefaultRules()}
	questions, err := drill.Draw(terms, rounds, rand.New(rand.NewPCG(1, 2)).IntN)
	if err != nil {
		t.Fatal(err)
	}
	return drill, questions
}

// asksEveryRule checks that each round has exactly the rules that decide a holding.
func asksEveryRule(t *testing.T, questions []advice.Question, deciding map[int]bool) {
	t.Helper()
	if len(questions) != 10*len(deciding) {
		t.Fatalf("10 rounds of %d rules have %d questions", len(deciding), len(questions))
	}
	for round := range slices.Chunk(questions, len(deciding)) {
		for index := range deciding {
			if !slices.ContainsFunc(round, func(q advice.Question) bool { return q.Rule == index+1 }) {
				t.Errorf("a round lacks rule %d", index+1)
			}
		}
	}
}

func TestADrillAsksEveryRuleOfPoker(t *testing.T) {
	t.Parallel()
	way := poker.Foxwoods
	drill, questions := drawn(t, way, 10)
	deciding := map[int]bool{}
	for class := range poker.Class(poker.ClassCount) {
		deciding[way.RuleIndex(class.Holding())] = true
	}
	asksEveryRule(t, questions, deciding)

	// Few rules keep a flush, so it takes more rounds to see one in every suit.
	random := rand.New(rand.NewPCG(3, 4))
	for range 9 {
		more, err := drill.Draw(advice.Terms{Game: advice.Poker}, 10, random.IntN)
		if err != nil {
			t.Fatal(err)
		}
		questions = append(questions, more...)
	}
	flushSuits := map[byte]bool{}
	var severalRight, sorted int
	for _, q := range questions {
		holding, err := poker.ParseHolding(strings.Join(q.Holding, " "))
		if err != nil || way.RuleIndex(holding) != q.Rule-1 {
			t.Fatalf("%v is not decided by rule %d (%v)", q.Holding, q.Rule, err)
		}
		set, _ := way.Set(holding, poker.Rules{})
		for _, split := range (poker.Rules{}).Splits(holding) {
			want := poker.Compare(split.Front(), set.Front()) == 0 && poker.Compare(split.Rear(), set.Rear()) == 0
			got := slices.ContainsFunc(q.Right, func(h advice.Hand) bool { return h.String() == split.Front().String() })
			if got != want {
				t.Errorf("against %v, %v is marked %v", set, split, got)
			}
		}
		if strings.Contains(strings.ToLower(q.Setting.Rear.Name.String()), "flush") {
			flushSuits[q.Setting.Rear.Pieces[2][1]] = true
		}
		if len(q.Right) > 1 {
			severalRight++
		}
		if holding.String() == strings.Join(q.Holding, " ") {
			sorted++
		}
	}
	if len(flushSuits) < 4 || severalRight == 0 || sorted > 3 {
		t.Errorf("flushes in %d suits, %d holdings with equal settings, and %d in order", len(flushSuits), severalRight, sorted)
	}
}

func TestADrillAsksEveryRuleOfTiles(t *testing.T) {
	t.Parallel()
	ranking := paigow.DefaultRules().Ranking
	for _, name := range houseway.Names() {
		way, _ := houseway.Named(name)
		hasChoice := func(h paigow.Holding) bool {
			all, set := h.Settings(), way.Set(h)
			return slices.ContainsFunc(all[:], func(s paigow.Setting) bool {
				return ranking.Level(s.Front()) > ranking.Level(set.Front()) || ranking.Level(s.Rear()) > ranking.Level(set.Rear())
			})
		}
		canTell := map[int]bool{}
		for h := range paigow.Holdings() {
			canTell[way.RuleIndex(h)] = canTell[way.RuleIndex(h)] || hasChoice(h)
		}
		_, questions := drawn(t, way, 10)
		if isTable := len(canTell) == 1; !isTable {
			asksEveryRule(t, questions, canTell)
		}
		for _, q := range questions {
			holding, err := paigow.ParseHolding(strings.Join(q.Holding, " "))
			if err != nil || way.RuleIndex(holding) != q.Rule-1 || hasChoice(holding) != canTell[q.Rule-1] {
				t.Fatalf("%s: %v does not test rule %d (%v)", name, q.Holding, q.Rule, err)
			}
			if !slices.ContainsFunc(q.Right, func(h advice.Hand) bool { return h.String() == q.Setting.Rear.String() }) {
				t.Errorf("%s: %v is not among %v", name, q.Setting, q.Right)
			}
		}
	}
}

func TestADrillOfATableHasTwentyHoldings(t *testing.T) {
	t.Parallel()
	var table bytes.Buffer
	if err := houseway.Standard.WriteCSV(&table); err != nil {
		t.Fatal(err)
	}
	way, err := advice.Tiles.ParseWay("table", table.Bytes(), nil)
	if err != nil {
		t.Fatal(err)
	}
	drill, questions := drawn(t, way, 1)
	if len(drill.Rules()) != 1 || len(questions) != 20 {
		t.Errorf("got the rules %v, and %d questions", drill.Rules(), len(questions))
	}
	for _, rounds := range []int{0, 11} {
		if _, err := drill.Draw(advice.Terms{}, rounds, rand.IntN); err == nil {
			t.Errorf("%d rounds were drawn", rounds)
		}
	}
	if _, err := drill.Draw(advice.Terms{Game: advice.Poker}, 1, rand.IntN); err == nil {
		t.Error("a way for tiles was drilled with cards")
	}
}
