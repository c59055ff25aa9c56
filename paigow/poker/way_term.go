package poker

import (
	"fmt"
	"slices"
	"strings"
)

// A term narrows the settings in the running.
type term struct {
	words  string
	narrow func(s *situation, among options) options
}

// terms apply one after another.
type terms []term

func (all terms) apply(s *situation, among options) options {
	for _, t := range all {
		if among == 0 {
			break
		}
		among = t.narrow(s, among)
	}
	return among
}

func (all terms) String() string {
	words := make([]string, len(all))
	for i, t := range all {
		words[i] = t.words
	}
	return strings.Join(words, ", with ")
}

func readTerms(text string) (all terms, err error) {
	for part := range strings.SplitSeq(strings.ToLower(text), ",") {
		part, prefer := strings.CutPrefix(plain(strings.ReplaceAll(part, " or better", "+")), "prefer ")
		var choices terms
		var words []string
		for choice := range strings.SplitSeq(part, " or ") {
			choice, negated := strings.CutPrefix(choice, "not ")
			t, err := readTerm(choice)
			if err != nil {
				return nil, err
			}
			if plain := t; negated {
				t = term{"anything but " + t.words, func(s *situation, among options) options { return among &^ plain.narrow(s, among) }}
			}
			choices, words = append(choices, t), append(words, t.words)
		}
		said := strings.Join(words, " or ")
		if prefer {
			said += " if you can"
		}
		all = append(all, term{said, func(s *situation, among options) (kept options) {
			s.steps += len(choices)
			for _, t := range choices {
				kept |= t.narrow(s, among)
			}
			if prefer && kept&s.proper == 0 {
				return among
			}
			return kept
		}})
	}
	return all, nil
}

func require(words string, fits func(*situation, *Setting) bool) term {
	return term{words, func(s *situation, among options) options { return s.filter(among, fits) }}
}

// frontRanks has one rank for a pair.
func (s *Setting) frontRanks() rankSet {
	return 1<<s.front.cards.firstRank() | 1<<s.front.cards.rest().firstRank()
}

func pairOf(words string, ranks func(*situation) rankSet) term {
	return require(words+" in front", func(s *situation, o *Setting) bool { return o.front.Category() == Pair && o.frontRanks()&ranks(s) != 0 })
}

func readTerm(text string) (term, error) {
	switch text {
	case "best front":
		return term{"the best front", (*situation).bestFront}, nil
	case "best rear":
		return term{"the best rear", (*situation).bestRear}, nil
	case "worth playing":
		return term{"hands that no other setting beats outright", func(s *situation, among options) options { return among & s.worthPlaying }}, nil
	case "keep":
		return require("odd cards in front and all the rest together in the rear", func(s *situation, o *Setting) bool { return o.frontRanks()&^s.singles == 0 }), nil
	case "split":
		return require("the group split", func(s *situation, o *Setting) bool { return o.frontRanks()&^s.singles != 0 }), nil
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
		return pairOf("the highest pair", func(s *situation) rankSet { return s.pairs &^ s.pairs.belowTop() }), nil
	case "lowest pair", "lower pair":
		return pairOf("the lowest pair", func(s *situation) rankSet { return s.pairs & -s.pairs }), nil
	case "pair from three":
		return pairOf("a pair from the three of a kind", func(s *situation) rankSet { return s.threes }), nil
	case "pair from four":
		return pairOf("a pair from the four of a kind", func(s *situation) rankSet { return s.fours }), nil
	}
	if names, ok := strings.CutPrefix(text, "pair of "); ok {
		ranks, err := parseRanks(names)
		return pairOf(strings.Replace("a pair of "+ranks.words(true), "of of", "of", 1), func(*situation) rankSet { return ranks }), err
	}
	one, other, _ := strings.Cut(strings.TrimSuffix(text, " cards"), " and ")
	if i, j := slices.Index(ordinals, one), slices.Index(ordinals, other); min(i, j) >= 0 && i != j {
		return require(fmt.Sprintf("the %s and %s highest odd cards in front", one, other), func(s *situation, o *Setting) bool {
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
			"pair from the three, pair from the four, or two odd cards by place (second and third)", text)
	}
	// Two cards of one rank are in different suits here, so that they make a pair.
	valueOfTwo := func(a, b rank) value { return frontValue(1<<a | 1<<(16+b)) }
	least, most, words := valueOfTwo(a, b), valueOfTwo(a, b), fmt.Sprintf("%s-%s", a, b)
	if otherErr != nil {
		least, most, words = value(a)<<16, value(a)<<16|0xffff, rankSet(1<<a).words(false)+" and a lower card"
	}
	if orBetter {
		most, words = ^value(0), words+" or better"
	}
	return require(words+" in front", func(_ *situation, o *Setting) bool { return least <= o.front.value && o.front.value <= most }), nil
}

func readRear(text string) (term, error) {
	var wanted uint16
	var words []string
	for _, part := range alternatives.Split(text, -1) {
		name, orBetter := strings.CutSuffix(part, "+")
		name = strings.NewReplacer("two pairs", "two pair", "one pair", "pair", "no pair", "high card").Replace(name)
		category := slices.IndexFunc(categoryNames[:], func(known string) bool { return plain(known) == name })
		if category < 0 {
			return term{}, fmt.Errorf("unknown rear %.40q: use %s, with + for \"or better\"", part, strings.Join(categoryNames[:], ", "))
		}
		wanted, name = wanted|1<<category, categoryNames[category]
		if slices.Contains([]Category{Pair, Straight, Flush, FullHouse, StraightFlush}, Category(category)) {
			name = "a " + name
		}
		if words = append(words, name); orBetter {
			wanted, words = wanted|^uint16(0)<<category, append(words, "better")
		}
	}
	return require(strings.Join(words, " or ")+" in the rear", func(_ *situation, o *Setting) bool { return wanted>>o.rear.Category()&1 != 0 }), nil
}
