package poker

import (
	"fmt"
	"slices"
	"strings"
)

func splitTerms(text string) (parts []string) {
	for part := range strings.SplitSeq(strings.ToLower(text), ",") {
		parts = append(parts, withoutArticles(strings.ReplaceAll(part, " or better", "+")))
	}
	return parts
}

func narrowing(words string, narrow func(*situation, options) options) term {
	return term{Words: words, Narrow: func(s *situation, among options, _ int) options { return narrow(s, among) }}
}

func require(words string, fits func(*situation, *Setting) bool) term {
	return term{Words: words, Narrow: func(s *situation, among options, _ int) options { return s.filter(among, fits) }}
}

// frontRanks has one rank for a pair.
func (s *Setting) frontRanks() rankSet {
	return 1<<s.front.cards.firstRank() | 1<<s.front.cards.rest().firstRank()
}

func pairOf(words string, ranks func(*situation) rankSet) term {
	return require(words+" in front", func(s *situation, o *Setting) bool {
		return o.front.Category() == Pair && o.frontRanks()&ranks(s) != 0
	})
}

func readTerm(text string) (term, error) {
	switch text {
	case "best front":
		return narrowing("the best front", (*situation).bestFront), nil
	case "best rear":
		return narrowing("the best rear", (*situation).bestRear), nil
	case "worth playing":
		worthPlaying := func(s *situation, among options) options { return among & s.worthPlaying }
		return narrowing("a setting that no other equals in one hand and beats in the other", worthPlaying), nil
	case "keep":
		return require("two single cards in front", func(s *situation, o *Setting) bool { return o.frontRanks()&^s.singles == 0 }), nil
	case "split":
		return require("a card from a pair, three or four in front", func(s *situation, o *Setting) bool {
			return o.frontRanks()&^s.singles != 0
		}), nil
	}
	for _, side := range []struct {
		name string
		read func(string) (term, error)
	}{{"front", readFront}, {"rear", readRear}} {
		if hand, ok := strings.CutPrefix(text, side.name+" "); ok {
			return side.read(hand)
		}
		if hand, ok := strings.CutSuffix(text, " in "+side.name); ok {
			return side.read(hand)
		}
	}
	return term{}, fmt.Errorf("unknown play %.60q: use terms such as keep, split, best front, lower pair in front, "+
		"second and third in front, front A-K or rear straight+, separated by commas", text)
}

var ordinals = []string{"first", "second", "third", "fourth", "fifth", "sixth", "seventh"}

func readFront(text string) (term, error) {
	switch text {
	case "pair":
		return pairOf("a pair", func(*situation) rankSet { return everyRank }), nil
	case "highest pair", "higher pair":
		return pairOf("the "+text, func(s *situation) rankSet { return s.pairs &^ s.pairs.belowTop() }), nil
	case "lowest pair", "lower pair":
		return pairOf("the "+text, func(s *situation) rankSet { return s.pairs & -s.pairs }), nil
	case "pair from three":
		return pairOf("a pair from the three of a kind", func(s *situation) rankSet { return s.threes }), nil
	case "pair from four":
		return pairOf("a pair from the four of a kind", func(s *situation) rankSet { return s.fours }), nil
	}
	if names, ok := strings.CutPrefix(text, "pair of "); ok {
		ranks, err := parseRanks(names)
		words := strings.Replace("a pair of "+ranks.words(true), "of of", "of", 1)
		return pairOf(words, func(*situation) rankSet { return ranks }), err
	}
	one, other, _ := strings.Cut(strings.TrimSuffix(text, " cards"), " and ")
	if i, j := slices.Index(ordinals, one), slices.Index(ordinals, other); min(i, j) >= 0 && i != j {
		return require(fmt.Sprintf("the %s and %s highest single cards in front", one, other), func(s *situation, o *Setting) bool {
			place := func(r rank) int { return (s.singles >> (r + 1)).count() }
			front := o.frontRanks()
			return front&^s.singles == 0 && place(front.highest()) == min(i, j) && place(front.lowest()) == max(i, j)
		}), nil
	}

	cards, orBetter := strings.CutSuffix(text, "+")
	one, other, _ = strings.Cut(cards, "-")
	a, err := parseRank(one)
	b, otherErr := parseRank(other)
	if err != nil || otherErr != nil && other != "any" && other != "x" {
		return term{}, fmt.Errorf("unknown front %.40q: use two ranks (A-K, A-any, K-Q+), pair, pair of kings, highest pair, lowest pair, "+
			"pair from the three, pair from the four, or two single cards by place (second and third)", text)
	}
	// Two cards of one rank are in different suits here, so that they make a pair.
	valueOfTwo := func(a, b rank) value { return frontValue(1<<a | 1<<(16+b)) }
	least := valueOfTwo(a, b)
	most := least
	words := fmt.Sprintf("%s-%s", a, b)
	if otherErr != nil {
		least = value(a) << 16
		most = least | 0xffff
		words = a.String() + "-high"
	}
	var negated string
	if orBetter {
		most = ^value(0)
		negated = "less than " + words + " in front"
		words += " or better"
	}
	front := require(words+" in front", func(_ *situation, o *Setting) bool { return least <= o.front.value && o.front.value <= most })
	front.Negated = negated
	return front, nil
}

func readRear(text string) (term, error) {
	var wanted uint16
	var royal bool
	var words []string
	for _, part := range alternatives.Split(text, -1) {
		name, orBetter := strings.CutSuffix(part, "+")
		if name == "royal flush" {
			royal = true
			words = append(words, "a royal flush")
			if orBetter {
				wanted |= 1 << FiveAces
				words = append(words, "better")
			}
			continue
		}
		name = strings.NewReplacer("two pairs", "two pair", "one pair", "pair", "no pair", "high card").Replace(name)
		category := slices.IndexFunc(categoryNames[:], func(known string) bool { return withoutArticles(known) == name })
		if category < 0 {
			return term{}, fmt.Errorf("unknown rear %.40q: use %s or royal flush, with + for \"or better\"",
				part, strings.Join(categoryNames[:], ", "))
		}
		wanted |= 1 << category
		name = categoryNames[category]
		if slices.Contains([]Category{Pair, Straight, Flush, FullHouse, StraightFlush}, Category(category)) {
			name = "a " + name
		}
		words = append(words, name)
		if orBetter {
			wanted |= ^uint16(0) << category
			words = append(words, "better")
		}
	}
	fits := func(_ *situation, o *Setting) bool {
		return wanted>>o.rear.Category()&1 != 0 || royal && o.rear.value.isRoyalFlush()
	}
	return require(strings.Join(words, " or ")+" in the rear", fits), nil
}
