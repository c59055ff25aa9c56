package poker

import (
	"math/rand/v2"
	"strings"
	"testing"
)

func TestHouseWayExamples(t *testing.T) {
	for _, c := range []struct{ cards, foxwoods, trumpPlaza, rule string }{
		{"Jo Kd 9h 7s 5c 3d 2h", "K9", "K9", "no pair"},
		{"8c 8d 4h 4s Kc Jd 2h", "44", "KJ", "two pairs: split"},
		{"Qc Qd 4h 4s Ac 9d 7h", "44", "A9", "two pairs: split"},
		{"9c 9d 9h 2s 2c Ad Kh", "22", "AK", "full house: split"},
		{"Qc Qd Qh Qs Ac 5d 3h", "QQ", "A5", "four of a kind: split"},
		{"Ac Ad Ah As Jo Kd Kh", "KK", "KK", "five aces with a pair of kings"},
		{"Ac Kd Kh Qs Jc Td 4h", "AQ", "K4", "one pair, tens to kings"},
		{"Jo 9c Td Jh Qs 4d 2h", "42", "42", "straight or flush"},
	} {
		for name, want := range map[string]string{"foxwoods": c.foxwoods, "trump-plaza": c.trumpPlaza} {
			setting, rule := must(WayNamed(name)).Set(must(ParseHolding(c.cards)), Rules{})
			front := setting.Front().Cards()
			if got := front[0].String()[:1] + front[1].String()[:1]; got != want {
				t.Errorf("%s sets %s as %s, want %s in front", name, c.cards, setting, want)
			}
			if name == "foxwoods" && !strings.HasPrefix(rule, c.rule) {
				t.Errorf("%s is decided by %q, want %q", c.cards, rule, c.rule)
			}
		}
	}
	_, err := WayNamed("standard")
	refused(t, err, "foxwoods, trump-plaza")
}

// plainSet ranks all 21 splits, and picks one by the published table.
func plainSet(way *Way, holding Holding, rules Rules) Setting {
	splits := rules.Splits(holding)
	var made Setting
	for _, s := range splits {
		if c := s.rear.Category(); c == Straight || c == Flush || c == StraightFlush {
			made = better(made, s)
		}
	}
	front := func(a, b rank) (best Setting) {
		want := value(a)<<16 | value(b)<<12
		if a == b {
			want = value(Pair)<<20 | value(a)<<16
		}
		for _, s := range splits {
			if s.front.value == want {
				best = better(best, s)
			}
		}
		return best
	}
	var of [6][7]rank // of[n] lists the ranks held n times, from the highest
	var kinds [6]int
	for r := ace; r >= 2; r-- {
		if n := (holding.cards & ofRank(r)).count(); n > 0 {
			of[n][kinds[n]] = r
			kinds[n]++
		}
	}
	s, pairs, three, four := of[1], of[2], of[3][0], of[4][0]
	foxwoods := way == Foxwoods
	keeps := func(atFoxwoods, atTrumpPlaza rank) bool {
		return foxwoods && s[0] >= atFoxwoods || !foxwoods && s[0] >= atTrumpPlaza
	}
	const split = ace + 1
	switch {
	case kinds[5] == 1 && pairs[0] == king:
		return front(king, king)
	case kinds[5] == 1:
		return front(ace, ace)
	case four != 0 && max(three, pairs[0]) != 0:
		return front(max(three, pairs[0]), max(three, pairs[0]))
	case four != 0:
		if four <= 6 || four <= ten && keeps(king, king) || four <= king && keeps(split, ace) {
			return front(s[0], s[1])
		}
		return front(four, four)
	case kinds[3] == 2:
		return front(three, three)
	case three != 0 && !foxwoods && pairs[0] == 2 && s[0] == ace && s[1] == king:
		return front(ace, king)
	case three != 0 && kinds[2] > 0, kinds[2] == 3:
		return front(pairs[0], pairs[0])
	case kinds[2] == 2:
		hi, lo := pairs[0], pairs[1]
		if hi <= 6 && keeps(king, king) || hi <= ten && lo <= 6 && keeps(ace, king) ||
			hi <= ten && keeps(ace, ace) || hi <= king && lo <= 6 && keeps(split, ace) {
			return front(s[0], s[1])
		}
		return front(lo, lo)
	case foxwoods && pairs[0] >= ten && pairs[0] <= king && s[0] == ace && front(s[0], s[1]).front.value > made.front.value:
		return front(s[0], s[1])
	case made != Setting{}:
		return made
	case three == ace:
		return front(ace, s[0])
	case three != 0 || kinds[2] == 1:
		return front(s[0], s[1])
	}
	return front(s[1], s[2])
}

func holdToPlainRoute(t *testing.T, holdings int) {
	random, rulesSeen := rand.New(rand.NewPCG(2, 2)), map[string]bool{}
	for i := range holdings {
		holding, rules := Holding{randomSet(random, 7)}, Rules{WheelLowest: i%2 == 0}
		for _, way := range Ways() {
			got, rule := way.Set(holding, rules)
			if want := plainSet(way, holding, rules); got != want || got.isFoul() {
				t.Fatalf("%s under %+v: got %s (%s), want %s", way.Name(), rules, got, rule, want)
			}
			rulesSeen[rule] = true
		}
	}
	if len(rulesSeen) != 17 {
		t.Errorf("the holdings reached %d of the 17 rules: %v", len(rulesSeen), rulesSeen)
	}
}

func TestWaysMatchThePlainRoute(t *testing.T) { holdToPlainRoute(t, 100_000) }

func dealtHoldings(n int) []Holding {
	random, deck := rand.New(rand.NewPCG(3, 3)), Deck()
	var holdings []Holding
	for len(holdings) < n {
		random.Shuffle(len(deck), func(i, j int) { deck[i], deck[j] = deck[j], deck[i] })
		dealt := must(Deal(deck, 0, 3))
		holdings = append(holdings, dealt[:]...)
	}
	return holdings[:n]
}

var sink Setting

func TestSettingDoesNotAllocate(t *testing.T) {
	holdings := dealtHoldings(1000)
	if n := testing.AllocsPerRun(1, func() {
		for _, holding := range holdings {
			sink, _ = Foxwoods.Set(holding, Rules{})
		}
	}); n != 0 {
		t.Errorf("%v allocations", n)
	}
}

func BenchmarkHouseWay(b *testing.B) {
	holdings := dealtHoldings(1 << 16)
	b.Run("fast", func(b *testing.B) {
		for i := 0; b.Loop(); i++ {
			sink, _ = Foxwoods.Set(holdings[i&(1<<16-1)], Rules{})
		}
	})
	b.Run("plain", func(b *testing.B) {
		for i := 0; b.Loop(); i++ {
			sink = plainSet(Foxwoods, holdings[i&(1<<16-1)], Rules{})
		}
	})
}
