//go:build long

package cardrules

import (
	"cmp"
	"context"
	"math/bits"
	"math/rand/v2"
	"slices"
	"sync"
	"testing"

	"go.yaml.in/yaml/v4"

	"github.com/paigow/paigow/internal/waylang"
	"github.com/paigow/paigow/paigow/poker"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

var foxwoodsPlays = sync.OnceValue(func() *Plays {
	return must(ListPlays(context.Background(), poker.Foxwoods, poker.Rules{}, func(float64) {}))
})

func written(rules []Rule) *poker.Way {
	var keys []waylang.RuleKeys
	for _, r := range rules {
		keys = append(keys, r.RuleKeys)
	}
	return must(poker.ParseWay("", must(yaml.Dump(map[string]any{"extends": "foxwoods", "rules": keys})), nil))
}

func settingsOf(way *poker.Way) []poker.Setting {
	settings := make([]poker.Setting, poker.ClassCount)
	for class := range poker.Class(poker.ClassCount) {
		settings[class], _ = way.Set(class.Holding(), poker.Rules{})
	}
	return settings
}

func TestLongARuleAsWrittenDecidesWhatItWasValuedFor(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(1, 1))
	var rules []Rule
	for range 60 {
		r := rule{kind: random.IntN(len(kinds))}
		r.play = random.IntN(len(kinds[r.kind].plays))
		for feature := range limits {
			choices := kinds[r.kind].limits(feature)
			r.allowed[feature] = anything
			if random.IntN(2) == 0 {
				r.allowed[feature] = choices[random.IntN(len(choices))].allowed
			}
		}
		// A higher pair that is below the lower is no rule that a search would keep.
		if kinds[r.kind].hand != "two pairs" || bits.Len16(r.allowed[firstGroup]) > bits.TrailingZeros16(r.allowed[secondGroup])+1 {
			rules = append(rules, Rule{RuleKeys: r.keys(), rule: r})
		}
	}
	want, got := foxwoodsPlays().Apply(rules), settingsOf(written(rules))
	if slices.Equal(want, settingsOf(poker.Foxwoods)) {
		t.Fatal("the rules change nothing")
	}
	for class := range want {
		if got[class] != want[class] {
			t.Fatalf("the way plays %v, and the rules were valued for %v", got[class], want[class])
		}
	}
}

func TestLongFitFindsTheRulesThatMadeTheGains(t *testing.T) {
	t.Parallel()
	plays := foxwoodsPlays()
	hidden := settingsOf(must(poker.ParseWay("", []byte(`{extends: foxwoods, rules: [
		{hand: two pairs, pairs: [J-K, 2-5], kicker: [A, Q+], play: "keep, best front, worth playing"},
		{hand: full house, pair: 2-4, kicker: [A, K], play: keep},
		{hand: "one pair, flush", pair: 5-8, play: "rear flush+, best front"}]}`), nil)))
	gains := make(Gains, poker.ClassCount)
	for class := range poker.Class(poker.ClassCount) {
		for _, setting := range plays.Settings(class) {
			gain := 0.0
			if setting == hidden[class] {
				gain = float64(class.Size()) / poker.Holdings
			}
			gains[class] = append(gains[class], gain)
		}
	}
	rules := must(Fit(t.Context(), plays, gains, 10))
	if len(rules) != 3 || !slices.Equal(settingsOf(written(rules)), hidden) {
		t.Errorf("got %+v", rules)
	}
	if !slices.IsSortedFunc(rules, func(a, b Rule) int { return cmp.Compare(b.Gain, a.Gain) }) {
		t.Errorf("the best is not first: %+v", rules)
	}
}
