package poker

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/paigow/paigow/internal/waylang"
)

func oneTest(words string, fits func(*situation) bool) []test {
	return []test{{Words: []string{words}, Fits: fits}}
}

func readTests(key, text string) ([]test, error) {
	text = strings.ToLower(text)
	switch key {
	case "hand":
		return readHandTests(text)
	case "joker":
		return readJokerTest(text)
	}

	var patterns []rankSet
	var names []string
	for part := range strings.SplitSeq(strings.ReplaceAll(text, " and ", ","), ",") {
		ranks, err := parseRanks(part)
		if err != nil {
			return nil, err
		}
		patterns = append(patterns, ranks)
		names = append(names, ranks.words(false))
	}
	if most := mostListed[key]; len(patterns) > most {
		return nil, fmt.Errorf(`%s lists at most %d, not %d: write alternatives with | or "or"`, key, most, len(patterns))
	}
	switch key {
	case "kicker":
		return oneTest(sayKickers(patterns), func(s *situation) bool { return holdsKickers(s.singles, patterns) }), nil
	case "cards":
		return oneTest(waylang.List(names, "and"), func(s *situation) bool { return holdsCards(s.cards, patterns) }), nil
	case "four":
		return oneTest(sayGroups(4, patterns), func(s *situation) bool { return holdsRanks(s.fours, patterns) }), nil
	case "three":
		return oneTest(sayGroups(3, patterns), func(s *situation) bool { return holdsRanks(s.threes, patterns) }), nil
	}
	return oneTest(sayGroups(2, patterns), func(s *situation) bool { return holdsRanks(s.pairs, patterns) }), nil
}

var mostListed = map[string]int{"four": 1, "three": 2, "pair": 1, "pairs": 3, "kicker": holdingSize, "cards": holdingSize}

func readJokerTest(text string) ([]test, error) {
	switch text {
	case "yes", "true":
		return oneTest("the joker", func(s *situation) bool { return s.cards.hasJoker() }), nil
	case "no", "false":
		return oneTest("no joker", func(s *situation) bool { return !s.cards.hasJoker() }), nil
	}
	return nil, fmt.Errorf("joker is yes or no, not %.40q", text)
}

// holdsKickers reports whether the odd cards fit the patterns, from the highest down.
func holdsKickers(odd rankSet, patterns []rankSet) bool {
	for _, ranks := range patterns {
		if odd == 0 || !ranks.has(odd.highest()) {
			return false
		}
		odd = odd.belowTop()
	}
	return true
}

// holdsRanks reports whether each pattern can have a rank of its own.
func holdsRanks(free rankSet, patterns []rankSet) bool {
	if len(patterns) == 0 {
		return true
	}
	for fit := free & patterns[0]; fit != 0; fit &= fit - 1 {
		if holdsRanks(free&^(fit&-fit), patterns[1:]) {
			return true
		}
	}
	return false
}

// holdsCards reports whether each pattern can have a card of its own, the joker as an ace. By
// Hall's theorem it can if every choice of patterns has as many cards between them.
func holdsCards(cards cardSet, patterns []rankSet) bool {
	for chosen := rankSet(1); chosen < 1<<len(patterns); chosen++ {
		var ranks rankSet
		for rest := chosen; rest != 0; rest &= rest - 1 {
			ranks |= patterns[rest.lowest()]
		}
		if (cards & (everySuit*cardSet(ranks) | cardSet(ranks>>ace)<<63)).count() < chosen.count() {
			return false
		}
	}
	return true
}

func (s *situation) onlyPairs(n int) bool {
	return s.pairs.count() == n && s.singles.count() == holdingSize-2*n
}

type namedHand struct {
	name, words string
	fits        func(*situation) bool
}

// hands are what a holding can be called. The first kindCount are its kind.
var hands = []namedHand{
	{"no pair", "no pair", func(s *situation) bool { return s.onlyPairs(0) }},
	{"one pair", "one pair", func(s *situation) bool { return s.onlyPairs(1) }},
	{"two pairs", "two pairs", func(s *situation) bool { return s.onlyPairs(2) }},
	{"three pairs", "three pairs", func(s *situation) bool { return s.onlyPairs(3) }},
	{"three of kind", "three of a kind", func(s *situation) bool { return s.threes != 0 && s.singles.count() == 4 }},
	{"two threes", "two threes of a kind", func(s *situation) bool { return s.threes.count() == 2 }},
	{"full house", "a full house", func(s *situation) bool { return s.threes != 0 && s.pairs != 0 }},
	{"four of kind", "four of a kind", func(s *situation) bool { return s.fours != 0 }},
	{"five aces", "five aces", func(s *situation) bool { return s.cards.hasFiveAces() }},
	{"straight", "a straight", func(s *situation) bool { return s.cards.straights() != 0 }},
	{"flush", "a flush", func(s *situation) bool { return s.cards.flush() != 0 }},
	{"straight flush", "a straight flush", func(s *situation) bool { return Holding{s.cards}.straightFlushes(5) != 0 }},
	{"royal flush", "a royal flush", func(s *situation) bool { return Holding{s.cards}.hasRoyalFlush() }},
}

const kindCount = 9

// HandKinds names the kinds of hand that a way's sheet is arranged by, the weakest first. Every holding is of exactly one.
func HandKinds() (names []string) {
	for _, hand := range hands[:kindCount] {
		names = append(names, hand.words)
	}
	return names
}

// Kind is the holding's place among [HandKinds].
func (h Holding) Kind() int {
	s := newSituation(h)
	defer s.Release()
	return slices.IndexFunc(hands, func(hand namedHand) bool { return hand.fits(s) })
}

var (
	alternatives = regexp.MustCompile(` ?\| ?| or `)
	handAliases  = map[string]string{
		"pair": "one pair", "two pair": "two pairs", "three pair": "three pairs", "high card": "no pair",
		"trips": "three of kind", "quads": "four of kind", "two three of kinds": "two threes", "two threes of kind": "two threes",
	}
)

// withoutArticles drops the words that mean nothing. An "a" at the end, or before "to", "or" or "in", is an ace.
func withoutArticles(text string) string {
	var words []string
	all := strings.Fields(text)
	for i, word := range all {
		article := (word == "a" || word == "an") && i+1 < len(all) && !slices.Contains([]string{"to", "or", "in", "|", "and"}, all[i+1])
		if !article && word != "the" {
			words = append(words, word)
		}
	}
	return strings.Join(words, " ")
}

// readHandTests gives a test for each part between commas.
func readHandTests(text string) (tests []test, _ error) {
	for part := range strings.SplitSeq(text, ",") {
		part, negated := strings.CutPrefix(withoutArticles(part), "not ")
		var either []namedHand
		var names []string
		for _, name := range alternatives.Split(part, -1) {
			hand, err := handNamed(name)
			if err != nil {
				return nil, err
			}
			either = append(either, hand)
			names = append(names, hand.words)
		}
		words := waylang.List(names, "or")
		if negated {
			words = sayWithout(names)
		}
		tests = append(tests, test{
			Words:  []string{words},
			IsKind: !negated && len(names) == 1 && slices.Contains(HandKinds(), words),
			Fits: func(s *situation) bool {
				return slices.ContainsFunc(either, func(hand namedHand) bool { return hand.fits(s) }) != negated
			},
		})
	}
	return tests, nil
}

func handNamed(name string) (namedHand, error) {
	var known []string
	for _, hand := range slices.Concat(hands, sideBetHands) {
		if hand.name == plainHandName(name) || hand.name == handAliases[name] {
			return hand, nil
		}
		known = append(known, hand.words)
	}
	return namedHand{}, fmt.Errorf("unknown hand %.40q: use %s", name, waylang.List(known, "or"))
}

func span(from, to rank) rankSet { return 1<<(max(from, to)+1) - 1<<min(from, to) }

var bandsByName = map[string]rankSet{
	"low": span(2, 6), "middle": span(7, ten), "medium": span(7, ten), "high": span(jack, king), "any": everyRank,
}

// parseRanks reads alternatives such as "K", "kings", "2-6", "7 to 10", "J+" or "low".
func parseRanks(text string) (ranks rankSet, err error) {
	text = strings.NewReplacer(" or better", "+", " or higher", "+", " through ", "-", " to ", "-", "–", "-").Replace(withoutArticles(text))
	for _, part := range alternatives.Split(text, -1) {
		if band := bandsByName[part]; band != 0 {
			ranks |= band
			continue
		}
		from, to, isSpan := strings.Cut(part, "-")
		if least, orBetter := strings.CutSuffix(part, "+"); orBetter {
			from, to = least, "a"
		} else if !isSpan {
			to = from
		}
		low, lowErr := parseRank(from)
		high, highErr := parseRank(to)
		if lowErr != nil || highErr != nil {
			return 0, fmt.Errorf("unknown rank %.40q: use a rank (9, J, aces), a range (2-6, 10 to K, Q+), low, middle, high or any", part)
		}
		if low == ace && high < jack {
			return 0, fmt.Errorf("%.40q could count the ace high or low: write the lower rank first, and A|2-5 for an ace "+
				"with small cards", part)
		}
		ranks |= span(low, high)
	}
	return ranks, nil
}

func parseRank(word string) (rank, error) {
	word = strings.TrimSpace(word)
	for r := rank(2); r <= ace; r++ {
		short := strings.TrimSuffix(strings.TrimSuffix(word, "s"), "'")
		if word == r.String() || word == r.plural() || strings.EqualFold(short, rankLetters[r-2:r-1]) || r == ten && short == "10" {
			return r, nil
		}
	}
	return 0, errors.New("not a rank")
}
