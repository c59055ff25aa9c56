package poker

import (
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func refused(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got error %v, want one that says %q", err, want)
	}
}

// everySet adds n more cards, from this card up, to a set in every way.
func everySet(set cardSet, from Card, n int, visit func(cardSet)) {
	for card := from; card <= Joker; card++ {
		if n == 1 {
			visit(set | card.bit())
		} else {
			everySet(set|card.bit(), card+1, n-1, visit)
		}
	}
}

// randomSet draws half its sets from a few neighbouring ranks, the aces and the
// joker, where the rare hands are.
func randomSet(random *rand.Rand, n int) cardSet {
	from, span := 0, 48
	if random.IntN(2) == 0 {
		span = 8 + random.IntN(16)
		from = random.IntN(49 - span)
	}
	var set cardSet
	for set.count() < n {
		if i := random.IntN(span + 5); i < span {
			set |= Card(from + i).bit()
		} else {
			set |= Card(48 + i - span).bit()
		}
	}
	return set
}

func TestCardsReadAsTheyAreWritten(t *testing.T) {
	deck := Deck()
	if got := join(deck); !strings.HasPrefix(got, "2c 2d 2h 2s 3c") || !strings.HasSuffix(got, "Ks Ac Ad Ah As Jo") {
		t.Errorf("start order: %s", got)
	}
	for _, card := range deck {
		var got Card
		if err := got.UnmarshalText(must(card.MarshalText())); err != nil || got != card {
			t.Errorf("%s came back as %s, %v", card, got, err)
		}
	}
	if got := join(must(ParseCards(" 10d,tH  AS,\tjoker"))); got != "Td Th As Jo" {
		t.Errorf("got %s", got)
	}
	for _, text := range []string{"", "A", "1s", "10", "Ax", "Ass", "100d", "é"} {
		_, err := ParseCard(text)
		refused(t, err, "is not a card")
	}
	_, err := ParseHolding("As As 2c 3c 4c 5c 6c")
	refused(t, err, "As appears twice")
	_, err = ParseHolding("As Ks")
	refused(t, err, "seven cards, not 2")
	_, err = Rules{}.ParseHand("As Ks Qs")
	refused(t, err, "two cards or five, not 3")
	_, err = Rules{}.NewHand(1, 53)
	refused(t, err, "no card 53")
}

func TestFiveCardCounts(t *testing.T) {
	want := [...]int{1_418_964, 1_215_024, 138_600, 63_360, 20_532, 7_804, 4_368, 828, 204, 1}
	var got [len(want)]int
	seen, values := make([]bool, len(want)<<20), 0
	everySet(0, 0, 5, func(rear cardSet) {
		v := Rules{}.rearValue(rear)
		got[v.category()]++
		if !seen[v] {
			seen[v] = true
			values++
		}
	})
	if got != want || values != 7463 {
		t.Errorf("got %v in %d values, want %v in 7463", got, values, want)
	}
}

// plainValue ranks five cards by trying the joker as every card.
func plainValue(rules Rules, cards []Card) value {
	if cards[0] != Joker {
		return naturalValue(rules, cards)
	}
	var best value
	for card := range Joker {
		v := naturalValue(rules, append([]Card{card}, cards[1:]...))
		completes := slices.Contains([]Category{Straight, Flush, StraightFlush}, v.category())
		if completes || card/4 == 12 {
			best = max(best, v)
		}
	}
	return best
}

func naturalValue(rules Rules, cards []Card) value {
	count, suited := map[value]int{}, true
	for _, card := range cards {
		count[value(card/4+2)]++
		suited = suited && card%4 == cards[0]%4
	}
	ranks := slices.SortedFunc(maps.Keys(count), func(a, b value) int { return 16*(count[b]-count[a]) + int(b) - int(a) })
	category := map[[2]int]Category{
		{5, 1}: FiveAces, {4, 2}: FourOfAKind, {3, 2}: FullHouse, {3, 3}: ThreeOfAKind, {2, 3}: TwoPair, {2, 4}: Pair,
	}[[2]int{count[ranks[0]], len(ranks)}]
	if len(ranks) == 5 {
		wheel := ranks[0] == 14 && ranks[1] == 5
		switch straight := wheel || ranks[0]-ranks[4] == 4; {
		case straight && suited:
			category = StraightFlush
		case straight:
			category = Straight
		case suited:
			category = Flush
		}
		if wheel && rules.WheelLowest {
			ranks = ranks[1:]
		}
		if category == Straight || category == StraightFlush {
			ranks = ranks[:2]
		}
	}
	v := value(category) << 20
	for i, r := range ranks {
		v |= r << (16 - 4*i)
	}
	return v
}

func TestRankingMatchesThePlainRoute(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for i := range 5000 {
		rules, rear := Rules{WheelLowest: i%2 == 0}, randomSet(random, 5)
		if got, want := rules.rearValue(rear), plainValue(rules, rear.list()); got != want {
			t.Fatalf("%s under %+v: got %x, want %x", join(rear.list()), rules, got, want)
		}
	}
}

func TestNames(t *testing.T) {
	for text, want := range map[string]string{
		"Kd Kh": "Pair of kings", "Jo Ac": "Pair of aces", "9h Jo": "Ace-nine",
		"Qc 9d 7h 4s 2c": "Queen high", "6c 6d 9h 9s 2c": "Two pair, nines and sixes",
		"Jo Ac Ad 9h 2s": "Three aces", "Jo Kc Kd 9h 2s": "Pair of kings",
		"Jo Kc Qd Jh Ts": "Straight, ace high", "Jo 2c 3d 4h 5s": "Straight, ace to five",
		"Jo 9c 7c 4c 2c": "Flush, ace high", "Jo Ac 3c 3d 3h": "Full house, threes over aces",
		"Jo 7c 7d 7h 7s": "Four sevens", "Jo 5c 6c 7c 8c": "Straight flush, nine high",
		"Jo Ac Kc Qc Tc": "Royal flush", "Jo Ac Ad Ah As": "Five aces",
	} {
		if got := must(Rules{}.ParseHand(text)).Name(); got != want {
			t.Errorf("%s is named %q, want %q", text, got, want)
		}
	}
	if got := must(Rules{WheelLowest: true}.ParseHand("Jo 2c 3d 4h 5s")).Name(); got != "Straight, six high" {
		t.Errorf("with the wheel lowest, the joker should be a six: %s", got)
	}
}

func TestCompareAndExplain(t *testing.T) {
	for _, c := range []struct {
		lowest bool
		a, b   string
		order  int
		reason string
	}{
		{false, "2c 2d", "Ac Kd", 1, "pair beats high card"},
		{false, "Jo Kc", "As Kd", 0, "a copy (ace-king)"},
		{false, "Kc Kd", "Qc Qd", 1, "kings beat queens"},
		{false, "Ac 9d", "Kc Qd", 1, "the top card decides: ace beats king"},
		{false, "Kc Kd 9h 4s 3c", "Kh Ks 9d 4c 2c", 1, "three beats two"},
		{false, "Kc Kd 4h 3s 2c", "Kh Ks", 1, "the longer hand takes a tie"},
		{false, "Jo Ac 9c 4c 2c", "Ad Kd 9d 4d 2d", 0, "a copy (flush, ace high)"},
		{false, "Ac 2d 3h 4s 5c", "Kc Qd Jh Ts 9c", 1, "A-2-3-4-5 is the second-best straight"},
		{false, "Ad Kc Qd Jh Ts", "Ac 2d 3h 4s 5c", 1, "A-K-Q-J-10 is the best straight"},
		{true, "6d 2c 3c 4c 5d", "Ac 2d 3h 4s 5c", 1, "A-2-3-4-5 is the lowest straight"},
		{false, "Jo Ac Ad Ah As", "Kc Qc Jc Tc 9c", 1, "five aces beats straight flush"},
	} {
		rules := Rules{WheelLowest: c.lowest}
		a, b := must(rules.ParseHand(c.a)), must(rules.ParseHand(c.b))
		if Compare(a, b) != c.order || Compare(b, a) != -c.order {
			t.Errorf("%s against %s: got %d, want %d", a, b, Compare(a, b), c.order)
		}
		if got := Explain(b, a); !strings.Contains(got, c.reason) || got != Explain(a, b) {
			t.Errorf("%s against %s: %q does not say %q", a, b, got, c.reason)
		}
	}
}
