package poker

import (
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/paigow/paigow/internal/wayfile"
)

var conditionKeys = []string{"hand", "four", "three", "pair", "pairs", "kicker", "cards", "joker", "if"}

// A condition is what a rule asks of a holding, and with terms of its settings.
type condition struct {
	tests []func(*situation) bool
	words []string
	terms terms
}

func (c *condition) covers(s *situation) bool {
	for _, test := range c.tests {
		if !test(s) {
			return false
		}
	}
	return true
}

// ParseCondition reads the conditions of a way's rule (hand, pairs, kicker, if and so on) by their
// keys, and returns a test of whether a holding meets them all. It treats a [Class] alike.
func ParseCondition(texts map[string]string) (func(Holding) bool, error) {
	var c condition
	for _, key := range slices.Sorted(maps.Keys(texts)) {
		if !slices.Contains(conditionKeys, key) {
			return nil, fmt.Errorf("unknown key %.40q: a condition on cards takes %s", key, strings.Join(conditionKeys, ", "))
		}
		if err := c.add(key, wayfile.Tidy(texts[key])); err != nil {
			return nil, err
		}
	}
	return func(h Holding) bool {
		s := situations.Get().(*situation)
		defer situations.Put(s)
		s.reset(h.cards)
		return c.covers(s) && (c.terms == nil || c.terms.apply(s, s.properOnes()) != 0)
	}, nil
}

func (s *situation) properOnes() options {
	s.all()
	return s.proper
}

func (c *condition) require(words string, test func(*situation) bool) {
	c.words, c.tests = append(c.words, words), append(c.tests, test)
}

func (c *condition) add(key, text string) (err error) {
	text = strings.ToLower(text)
	switch key {
	case "if":
		c.terms, err = readTerms(text)
		return err
	case "hand":
		return c.addHands(text)
	case "joker":
		wanted, known := map[string]bool{"yes": true, "true": true, "no": false, "false": false}[text]
		if !known {
			return fmt.Errorf("joker is yes or no, not %.40q", text)
		}
		c.require(map[bool]string{true: "the joker", false: "no joker"}[wanted], func(s *situation) bool { return s.cards.hasJoker() == wanted })
		return nil
	}

	var patterns []rankSet
	var names []string
	for part := range strings.SplitSeq(strings.ReplaceAll(text, " and ", ","), ",") {
		ranks, err := parseRanks(part)
		if err != nil {
			return err
		}
		patterns, names = append(patterns, ranks), append(names, ranks.words(key != "kicker" && key != "cards"))
	}
	if most := map[string]int{"four": 1, "three": 2, "pair": 1, "pairs": 3, "kicker": 7, "cards": 7}[key]; len(patterns) > most {
		return fmt.Errorf("%s lists at most %d, not %d: write alternatives with | or \"or\"", key, most, len(patterns))
	}
	if key == "kicker" {
		c.require(strings.Join(slices.Concat([]string{names[0] + " as the best odd card"}, names[1:]), ", then "), func(s *situation) bool {
			odd := s.singles
			for _, ranks := range patterns {
				if odd == 0 || !ranks.has(odd.highest()) {
					return false
				}
				odd = odd.belowTop()
			}
			return true
		})
		return nil
	}
	if key == "cards" {
		c.require(wayfile.List(names, "and"), func(s *situation) bool { return holdsCards(s.cards, patterns) })
		return nil
	}
	prefix, group := "a pair of ", func(s *situation) rankSet { return s.pairs }
	switch key {
	case "three":
		prefix, group = "three ", func(s *situation) rankSet { return s.threes }
	case "four":
		prefix, group = "four ", func(s *situation) rankSet { return s.fours }
	}
	c.require(strings.ReplaceAll(prefix+strings.Join(names, " and "+prefix), "of of", "of"), func(s *situation) bool { return holdsRanks(group(s), patterns) })
	return nil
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

func (s *situation) straightFlushes() rankSet { return s.cards.flush().runs(5, s.cards.hasJoker()) }

// hands are what a holding can be called. Every holding has one of the first nine names.
var hands = []struct {
	name, words string
	fits        func(*situation) bool
}{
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
	{"straight flush", "a straight flush", func(s *situation) bool { return s.straightFlushes() != 0 }},
	{"royal flush", "a royal flush", func(s *situation) bool { return s.straightFlushes().has(ten) }},
}

var (
	alternatives = regexp.MustCompile(` ?\| ?| or `)
	handAliases  = map[string]string{
		"pair": "one pair", "two pair": "two pairs", "three pair": "three pairs", "high card": "no pair",
		"trips": "three of kind", "quads": "four of kind", "two three of kinds": "two threes", "two threes of kind": "two threes",
	}
)

// plain drops the words that mean nothing. An "a" at the end, or before "to", "or" or "in", is an ace.
func plain(text string) string {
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

func (c *condition) addHands(text string) error {
	for part := range strings.SplitSeq(text, ",") {
		part, negated := strings.CutPrefix(plain(part), "not ")
		var tests []func(*situation) bool
		var words, known []string
		for _, name := range alternatives.Split(part, -1) {
			before := len(tests)
			for _, hand := range hands {
				if known = append(known, hand.words); hand.name == name || hand.name == handAliases[name] {
					tests, words = append(tests, hand.fits), append(words, hand.words)
				}
			}
			if len(tests) == before {
				return fmt.Errorf("unknown hand %.40q: use %s", name, wayfile.List(known[:len(hands)], "or"))
			}
		}
		c.require(map[bool]string{true: "not "}[negated]+wayfile.List(words, "or"), func(s *situation) bool {
			return slices.ContainsFunc(tests, func(fits func(*situation) bool) bool { return fits(s) }) != negated
		})
	}
	return nil
}

func span(from, to rank) rankSet { return 1<<(max(from, to)+1) - 1<<min(from, to) }

var bandsByName = map[string]rankSet{"low": span(2, 6), "middle": span(7, ten), "medium": span(7, ten), "high": span(jack, king), "any": everyRank}

// parseRanks reads alternatives such as "K", "kings", "2-6", "7 to 10", "J+" or "low".
func parseRanks(text string) (ranks rankSet, err error) {
	text = strings.NewReplacer(" or better", "+", " or higher", "+", " through ", "-", " to ", "-", "–", "-").Replace(plain(text))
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
			return 0, fmt.Errorf("%.40q could count the ace high or low: write the lower rank first, and A|2-5 for an ace with small cards", part)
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

// words says the ranks: "twos to sixes", or "a king or ace".
func (r rankSet) words(plural bool) string {
	name, article := rank.String, "a "
	switch {
	case r == everyRank && plural:
		return "of any rank"
	case r == everyRank:
		return "any card"
	case plural:
		name, article = rank.plural, ""
	case r.lowest() == 8 || r.lowest() == ace:
		article = "an "
	}
	if r.count() > 2 && r == span(r.lowest(), r.highest()) {
		return article + name(r.lowest()) + " to " + name(r.highest())
	}
	var names []string
	for ; r != 0; r &= r - 1 {
		names = append(names, name(r.lowest()))
	}
	return article + wayfile.List(names, "or")
}
